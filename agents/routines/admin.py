from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from agents.routines import editing
from agents.routines.models import Routine
from orgchart.admin import TenantAdmin
from orgchart.middleware import EmployeeRequest


@admin.register(Routine)
class RoutineAdmin(TenantAdmin):
    icon = "schedule"
    list_display = ["name", "starts", "accountable", "is_active"]
    list_filter = ["is_active", "event", "schedule"]
    list_select_related = ["accountable"]
    search_fields = ["name", "accountable__name"]

    def save_record(self, request: EmployeeRequest, record: Routine) -> None:
        editing.save(record, by=request.employee)

    def delete_record(self, request: EmployeeRequest, record: Routine) -> None:
        editing.remove(record, by=request.employee)

    @admin.display(description=_("starts"))
    def starts(self, routine: Routine) -> str:
        return routine.trigger
