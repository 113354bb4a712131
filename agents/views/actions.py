"""Doing by hand what an agent would do: a form for each tool, a preview, and the outcome."""

import json
from contextlib import suppress
from typing import Any
from uuid import UUID, uuid4

from django.apps import apps
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.generic import TemplateView

from agents import cards, duties
from agents.views.inbox.cards import say_approved
from orgchart.models import Employee, Task
from orgchart.views.base import EmployeeView, refusals_on
from tools import pipeline, registry
from tools.definition import AnyTool
from tools.errors import NotFound, ToolError
from tools.models import OutboxMessage, ToolCall
from tools.pipeline import verbs
from tools.policy import bounds
from tools.results import undo
from tools.templatetags.record_links import with_pages
from tools.views import effects
from tools.views.schema_forms import ArgumentsForm
from tools.views.schema_forms.form import without_cleared


def described(tool: AnyTool) -> dict[str, Any]:
    """For a template, which would otherwise call the class."""
    try:
        kit = apps.get_app_config(tool.kit).verbose_name
    except LookupError:
        kit = tool.kit
    facts = {"reversible": tool.reversible, "is_read": tool.is_read()}
    return {"name": tool.name, "title": tool.title, "kit": kit, **facts}


class ActionIndex(EmployeeView, TemplateView):
    template_name = "tools/action_index.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        query = self.request.GET.get("q", "")
        tools = [
            described(tool)
            for tool in registry.available_to(self.request.actor)
            if not tool.is_read()
            and query.casefold() in f"{tool.title} {tool.description()}".casefold()
        ]
        return {"tools": sorted(tools, key=lambda tool: str(tool["kit"])), "query": query}


class ActionForm(EmployeeView):
    """`?argument=value` fills a field in; `?_args=JSON`, `?_call=ID` or `?_task=ID` fill all."""

    is_kept_for_back = True

    def get(self, request: HttpRequest, name: str) -> HttpResponse:
        return self._page(self._form(name))

    def post(self, request: HttpRequest, name: str) -> HttpResponse:
        form = self._form(name)
        key, approved = request.POST.get("_key", "")[:100], request.POST.get("_approve")
        seen = approved or request.POST.get("_confirm")
        readable = ToolCall.objects.visible_to(self.request.actor)
        made = readable.filter(keys__key=key, keys__employee=self.request.employee)
        if seen and (call := made.first()):  # A second click on the same button.
            return self._outcome(call)
        if not form.is_valid():
            return self._page(form)
        args = without_cleared(form.arguments())
        key, me = key or self._new_key(), self.request.employee
        if self.task:
            intent = duties.intent_of(self.task, by=me, args=args)
        else:
            intent = pipeline.Intent(self.request.actor, form.tool, args, key=key)
        with refusals_on(form):
            answer = verbs.preview_action(intent, "")
            if answer.error:
                raise ToolError(answer.error.message)
            if not form.tool.is_read() and seen != answer.result["digest"]:
                return self._page(form, answer.result, is_new_preview=bool(seen))
            if self.task:
                call = duties.perform(self.task, by=me, args=args, key=key)
            else:
                call = pipeline.submit(intent)
            if call.status == ToolCall.Status.FAILED:
                raise ToolError(call.summary)
            warnings = request.POST.getlist("_warning")
            if approved and (
                card := cards.approve_own(call, by=me, digest=approved, warnings=warnings)
            ):
                say_approved(request, card)
            return self._outcome(call)
        return self._page(form)

    def _form(self, name: str) -> ArgumentsForm:
        try:
            tool = registry.get(name)
        except NotFound:
            raise Http404 from None
        if not registry.may_call(self.request.actor, tool):
            raise PermissionDenied
        query = self.request.GET
        given = self._given(tool)
        self.task = None
        if "_task" in query:
            mine = Task.objects.unfinished().filter(assignee=self.request.employee)
            with suppress(ValueError):
                self.task = mine.filter(pk=UUID(query["_task"]), payload__tool=name).first()
            if self.task is None:
                raise Http404
            given = self.task.payload.get("args") or {}
        data = self.request.POST if self.request.method == "POST" else None
        return ArgumentsForm(tool, self.request.actor, given, data)

    def _given(self, tool: AnyTool) -> Any:
        query = self.request.GET
        try:
            if "_call" in query:
                calls = ToolCall.objects.visible_to(self.request.actor).filter(tool=tool.name)
                return get_object_or_404(calls, pk=UUID(query["_call"])).args
            given = query.dict() | json.loads(query.get("_args", "{}"), parse_float=str)
            bounds.check_json(given)
        except (ValueError, TypeError, RecursionError, ToolError):
            raise Http404 from None
        return {name: given[name] for name in tool.arguments.model_fields if name in given}

    def _outcome(self, call: ToolCall) -> HttpResponse:
        """With `?_then=record`, work goes on at the record that was made, which also has Undo."""
        is_done = call.status == ToolCall.Status.SUCCEEDED and call.is_write
        if is_done and self.request.GET.get("_then") == "record":
            for made in with_pages(call.answer.get("result_refs", []))[:1]:
                messages.success(self.request, call.report)
                return redirect("record", made["type"], made["id"])
        return _outcome(call)

    def _new_key(self) -> str:
        """It starts with the task's id, by which the task's page finds the call."""
        return f"{self.task.pk if self.task else 'form'}:{uuid4()}"

    def _page(
        self, form: ArgumentsForm, preview: Any = None, is_new_preview: bool = False
    ) -> HttpResponse:
        context = {"form": form, "tool": described(form.tool), "task": self.task}
        if preview:
            context |= {
                "preview": preview,
                "entries": effects.entries_of(preview),
                "approver": Employee.objects.filter(user__username=preview["approver"]).first(),
                "is_new_preview": is_new_preview,
                "key": self._new_key(),
            }
        return render(self.request, "tools/action_form.html", context)


def _outcome(call: ToolCall) -> HttpResponse:
    if call.status == ToolCall.Status.PENDING and call.approval:
        return redirect(call.approval)
    return redirect("call", call.pk)


class CallPage(EmployeeView):
    def get(self, request: HttpRequest, pk: UUID) -> HttpResponse:
        call = self._call(pk)
        context = {
            "call": call,
            "title": registry.title_of(call.tool),
            "sent": OutboxMessage.objects.visible_to(self.request.actor).filter(call=call),
            "may_undo": undo.can_be_taken_back(call)
            and call.status == ToolCall.Status.SUCCEEDED
            and undo.may_undo(self.request.employee, call.requester),
        }
        return render(request, "tools/call.html", context)

    def post(self, request: HttpRequest, pk: UUID) -> HttpResponse:
        call = undo.undo(self._call(pk), by=self.request.employee)
        if call.status == ToolCall.Status.UNDONE:
            messages.success(request, _("It has been undone."))
        return _outcome(call)

    def _call(self, pk: UUID) -> ToolCall:
        return get_object_or_404(ToolCall.objects.visible_to(self.request.actor), pk=pk)
