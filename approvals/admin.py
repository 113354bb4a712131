from typing import Any

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from approvals import rules
from approvals.models import Mandate, StandingRule
from orgchart.admin import ReadOnlyAdmin
from orgchart.middleware import EmployeeRequest


class AuthorisationAdmin(ReadOnlyAdmin):
    """Only its maker gives or widens an approval. An admin can read it, and revoke it."""

    actions = ["revoke"]

    @admin.action(description=_("Revoke"))
    def revoke(self, request: EmployeeRequest, chosen: Any) -> None:
        for rule in chosen:
            rules.revoke(rule, by=request.employee)

    @admin.display(description=_("in force"), boolean=True)
    def in_force(self, rule: StandingRule | Mandate) -> bool:
        return rule.is_in_force


@admin.register(StandingRule)
class StandingRuleAdmin(AuthorisationAdmin):
    icon = "rule"
    list_display = ["tool", "maker", "requester", "expires_at", "in_force"]
    list_select_related = ["maker", "requester"]
    search_fields = ["tool", "maker__name"]
    fields = [*list_display, "key_values", "ceiling", "revoked_at"]


@admin.register(Mandate)
class MandateAdmin(AuthorisationAdmin):
    icon = "gavel"
    list_display = ["__str__", "maker", "expires_at", "in_force"]
    list_select_related = ["maker"]
    fields = ["tools", "maker", "ceiling", "total", "committed", "expires_at", "revoked_at"]
