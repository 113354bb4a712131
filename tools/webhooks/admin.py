from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from orgchart.admin import ReadOnlyAdmin, TenantAdmin
from orgchart.middleware import EmployeeRequest
from tools.webhooks import sending, subscriptions
from tools.webhooks.models import Delivery, Webhook


@admin.register(Webhook)
class WebhookAdmin(TenantAdmin):
    icon = "webhook"
    fields = ["name", "kind", "url", "events", "shows_values", "is_active"]
    list_display = ["name", "kind", "events", "is_active"]

    def get_readonly_fields(self, request: EmployeeRequest, obj: Any = None) -> list[str]:
        return ["kind"] if obj else []

    def save_record(self, request: EmployeeRequest, record: Webhook) -> None:
        subscriptions.save(record, by=request.employee)

    def response_add(self, request: EmployeeRequest, obj: Webhook, *args: Any) -> HttpResponse:
        if not obj.secret:
            return super().response_add(request, obj, *args)
        return self.page(request, "webhooks/secret.html", title=str(obj), webhook=obj)

    def get_deleted_objects(self, objs: Any, request: EmployeeRequest) -> tuple[Any, ...]:
        named, counts, _forbidden, protected = super().get_deleted_objects(objs, request)
        return named, counts, set(), protected  # Its read-only log goes with it.


@admin.register(Delivery)
class DeliveryAdmin(ReadOnlyAdmin):
    icon = "outbox"
    fields = ["webhook", "action", "status", "due_at", "attempts", "payload"]
    list_display = ["created_at", "webhook", "action", "status", "last_outcome"]
    list_filter = ["status", "webhook"]
    list_select_related = ["webhook"]
    actions = ["send_again"]

    @admin.display(description=_("last attempt"))
    def last_outcome(self, delivery: Delivery) -> str:
        return delivery.attempts[-1]["outcome"] if delivery.attempts else ""

    @admin.action(description=_("Send again"), permissions=["view"])
    def send_again(self, request: EmployeeRequest, deliveries: QuerySet[Delivery]) -> None:
        for delivery in deliveries:
            sending.send_again(delivery)
        self.message_user(request, _("They will be sent shortly, if their webhook is active."))
