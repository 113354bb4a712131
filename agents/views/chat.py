"""Asking, and following a conversation as its runs unfold."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from agents import references, roster, runs
from agents.models import Run, Step
from agents.playbooks.suggestions import examples_for
from approvals.models import ApprovalRequest
from approvals.views.cards import Card
from config.templatetags.staffroom import tone
from config.views.base import EmployeeView, refusals_on
from orgchart.actors import Actor
from orgchart.models import Employee
from tools.models import OutboxMessage, ToolCall
from tools.views.actions import title_of

RUNS_SHOWN = 10
RECENT_CONVERSATIONS = 5
TAGS = {"read": _("Read"), "transform": _("Transform"), "write": _("Write"), "send": _("Send")}


class AskForm(forms.Form):
    text = forms.CharField(max_length=runs.LONGEST_REQUEST)
    hold = forms.BooleanField(required=False)
    addressee = forms.ModelChoiceField(
        Employee.objects.employed().filter(kind=Employee.Kind.AGENT),
        required=False,
        empty_label=_("Whoever fits"),
        widget=forms.Select({"aria-label": _("Give it to")}),
    )


@dataclass
class Exchange:
    """One run of a conversation, as one person sees it."""

    run: Run
    actor: Actor

    @cached_property
    def steps(self) -> list[dict[str, Any]]:
        steps = self.run.steps.exclude(status=Step.Status.SUPERSEDED)
        found = list(steps.select_related("call", "employee", "plan"))
        repeated_over = references.steps_used([step.for_each for step in found])
        return [
            {
                "step": step,
                "title": title_of(step.tool),
                "tag": TAGS[step.tag],
                "tone": "" if step.status == Step.Status.PENDING else tone(step.status),
                "feeds_a_batch": step.position in repeated_over,
            }
            for step in found
        ]

    @property
    def memories(self) -> list[dict[str, Any]]:
        """Those that the plan cites, for their owner to correct."""
        if not self.steps or self.run.requester_id != self.actor.employee.pk:
            return []
        cited = self.steps[-1]["step"].plan.evidence
        return [one for one in cited if (one["source"] or {}).get("type") == "memory"]

    @property
    def done(self) -> list[ToolCall]:
        steps = (row["step"] for row in self.steps)
        return [step.call for step in steps if step.call and step.status == Step.Status.SUCCEEDED]

    @property
    def tabled(self) -> ToolCall | None:
        """The last call with a table, unless a later one was edited, and so outdates it."""
        for call in reversed(self.done):
            if call.table:
                return call
            if call.approval and call.approval.was_edited:
                break
        return None

    @property
    def records(self) -> list[dict[str, str]]:
        """What the run made or changed or, if it only read, what it last found."""
        calls = [call for call in self.done if call.is_write] or self.done[-1:]
        return [reference for call in calls for reference in call.answer.get("result_refs", [])]

    @cached_property
    def cards(self) -> list[Card]:
        if self.run.is_finished:
            return []
        pending = ApprovalRequest.objects.visible_to(self.actor).pending()
        return [Card(request, self.actor) for request in pending.filter(run_id=self.run.pk)]

    @cached_property
    def sent(self) -> list[OutboxMessage]:
        visible = OutboxMessage.objects.visible_to(self.actor).defer("payload")
        return list(visible.filter(call__run_id=self.run.pk))

    @cached_property
    def may_steer(self) -> bool:
        return runs.may_steer(self.actor.employee, self.run)

    @property
    def may_undo(self) -> bool:
        return self.run.is_finished and any(
            step.status == Step.Status.SUCCEEDED and step.tag == "write" and step.reversible
            for step in (row["step"] for row in self.steps)
        )

    @property
    def replies(self) -> list[dict[str, str]]:
        return [_as_said(note) for note in self.run.notes if note["kind"] == "reply"]


def _as_said(reply: dict[str, Any]) -> dict[str, str]:
    asked = reply.get("asked", {})
    labels = {option["value"]: option["label"] for option in asked.get("options", [])}
    return {"question": asked.get("question", ""), "text": labels.get(reply["text"], reply["text"])}


class Ask(EmployeeView):
    def get(self, request: HttpRequest) -> HttpResponse:
        return self._page(AskForm(initial={"text": request.GET.get("text", "")}))

    def post(self, request: HttpRequest) -> HttpResponse:
        form = AskForm(request.POST)
        if form.is_valid():
            with refusals_on(form):
                return redirect(runs.create(self.request.employee, **form.cleaned_data))
        return self._page(form)

    def _page(self, form: AskForm) -> HttpResponse:
        mine = Run.objects.filter(requester=self.request.employee, origin=Run.Origin.REQUEST)
        latest: dict[UUID, Run] = {}
        for run in mine[: RECENT_CONVERSATIONS * RUNS_SHOWN]:
            latest.setdefault(run.conversation, run)
        context = {
            "form": form,
            "examples": examples_for(self.request.actor, get_language()),
            "recent": list(latest.values())[:RECENT_CONVERSATIONS],
            "has_model": roster.has_model(roster.ceo_agent()),
        }
        return render(self.request, "agents/ask.html", context)


class RunView(EmployeeView):
    @cached_property
    def run(self) -> Run:
        return get_object_or_404(Run.objects.visible_to(self.request.actor), pk=self.kwargs["pk"])


class Conversation(RunView):
    def get(self, request: HttpRequest, pk: UUID) -> HttpResponse:
        return self._page(AskForm())

    def post(self, request: HttpRequest, pk: UUID) -> HttpResponse:
        """Answer the run's open question, or else ask something more."""
        form, run, me = AskForm(request.POST), self.run, self.request.employee
        if form.is_valid():
            with refusals_on(form):
                if run.status == Run.Status.NEEDS_INPUT:
                    runs.reply(run, form.cleaned_data["text"], by=me)
                else:
                    run = runs.create(me, conversation=run.conversation, **form.cleaned_data)
                return redirect(f"{run.get_absolute_url()}#latest")
        return self._page(form)

    def _page(self, form: AskForm) -> HttpResponse:
        run, actor = self.run, self.request.actor
        conversation = Run.objects.visible_to(actor).filter(conversation=run.conversation)
        so_far = conversation.filter(created_at__lte=run.created_at)
        shown = so_far.select_related("requester", "escalated_to")[:RUNS_SHOWN]
        context = {
            "run": run,
            "form": form,
            "exchanges": [Exchange(earlier, actor) for earlier in reversed(shown)],
            "later": conversation.filter(created_at__gt=run.created_at).first(),
            "has_model": roster.has_model(roster.ceo_agent()),
        }
        return render(self.request, "agents/conversation.html", context)


class Steer(RunView):
    MOVES = {
        "start": runs.start,
        "cancel": runs.cancel,
        "undo": runs.undo_run,
        "take-over": runs.take_over,
    }

    def post(self, request: HttpRequest, pk: UUID, move: str) -> HttpResponse:
        if move == "reply":
            runs.reply(self.run, request.POST.get("text", ""), by=self.request.employee)
        else:
            self.MOVES[move](self.run, by=self.request.employee)
        return redirect(f"{self.run.get_absolute_url()}#latest")
