from typing import Any

from django.contrib import admin
from django.utils.translation import gettext as _
from unfold.widgets import UnfoldAdminPasswordWidget

from orgchart.admin import TenantAdmin
from orgchart.admin.base import TenantForm
from orgchart.middleware import EmployeeRequest
from tools.incoming import mailboxes
from tools.incoming.models import Mailbox


class MailboxForm(TenantForm):
    def clean(self) -> None:
        super().clean()
        # A stored password must not follow the mailbox to a server of this admin's choosing.
        moves = not self.instance.account.keys().isdisjoint(self.changed_data)
        if (moves or not self.instance.password) and not self.cleaned_data.get("password"):
            self.add_error("password", _("Enter the password for this server and username."))


@admin.register(Mailbox)
class MailboxAdmin(TenantAdmin):
    icon = "mark_email_unread"
    form = MailboxForm
    fields = ["host", "port", "security", "username", "password", "folder", "is_active"]
    list_display = ["username", "host", "is_active", "checked_at", "fault"]

    def get_fields(self, request: EmployeeRequest, obj: Any = None) -> list[str]:
        return [*self.fields, *self.get_readonly_fields(request, obj)]

    def get_readonly_fields(self, request: EmployeeRequest, obj: Any = None) -> list[str]:
        return ["checked_at", "fault"] if obj else []

    def has_add_permission(self, request: EmployeeRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request) and not Mailbox.objects.exists()

    def formfield_for_dbfield(self, db_field: Any, request: Any, **options: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **options)
        if db_field.name == "password":
            field.widget = UnfoldAdminPasswordWidget(field.widget.attrs)
        return field

    def save_record(self, request: EmployeeRequest, record: Mailbox) -> None:
        mailboxes.save(record, by=request.employee)
