from typing import Any

from django.contrib import admin

from agents.models import Run, Step
from orgchart.admin import ReadOnlyAdmin, ReadOnlyInline
from orgchart.middleware import EmployeeRequest


class StepInline(ReadOnlyInline):
    model = Step
    fields = ["employee", "tool", "status", "summary"]

    def get_queryset(self, request: EmployeeRequest) -> Any:
        return super().get_queryset(request).select_related("employee")


@admin.register(Run)
class RunAdmin(ReadOnlyAdmin):
    icon = "forum"
    inlines = [StepInline]
    list_display = ["created_at", "__str__", "requester", "status"]
    list_filter = ["status", "origin"]
    list_select_related = ["requester"]
    search_fields = ["text", "understood"]
    fields = ["created_at", "requester", "text", "understood", "status", "answer", "finished_at"]
