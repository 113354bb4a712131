"""A run's past: the earlier runs of its conversation."""

import json
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from agents import states
from agents.models import Plan, Run
from agents.playbooks import library
from agents.playbooks.jobs import Job
from memory import session
from memory.session import Entry
from tools import undo
from tools.models import ToolCall

RUNS_REMEMBERED = 50
WITHDRAWABLE = (Run.Status.WAITING_APPROVAL, Run.Status.NEEDS_INPUT, Run.Status.HELD)


def earlier_runs(run: Run) -> QuerySet[Run]:
    """Newest first. Only the requester's own, so nothing comes from another person's scope."""
    return Run.objects.filter(
        conversation=run.conversation, requester=run.requester_id, created_at__lte=run.created_at
    ).exclude(pk=run.pk)


def remembered(run: Run) -> list[Entry]:
    """The part of the conversation that a model is shown."""
    cached = session.recall(run.conversation)
    runs = list(earlier_runs(run)[:RUNS_REMEMBERED])[::-1]
    entries = {past.pk: cached.get(past.pk) or _entries(past) for past in runs}
    session.keep(run.conversation, {past.pk: entries[past.pk] for past in runs if past.is_finished})
    return session.window((entry for own in entries.values() for entry in own), about=run.text)


def last_jobs(run: Run) -> tuple[Run | None, list[Job]]:
    """The latest earlier run that was understood as playbooks, and what it was understood as."""
    for past in earlier_runs(run)[:5]:
        plan = past.plans.last()
        if stored := past.asking.get("memo", {}).get("jobs"):
            return past, _unless_changed(stored)
        if plan:
            return past, jobs_of(plan)
    return None, []


def jobs_of(plan: Plan) -> list[Job]:
    return _unless_changed(plan.slots.get("jobs", []))


def withdraw(run_id: UUID, *, in_favour_of: Run) -> bool:
    """End a run that still waits, with its card and its drafts. False if it has gone on."""
    earlier = Run.objects.locked().get(pk=run_id)
    calls = ToolCall.objects.filter(run_id=run_id)
    if earlier.status not in WITHDRAWABLE or calls.filter(reversible=False).exclude(
        executed_at=None
    ):
        return False
    by = in_favour_of.requester
    states.finish(earlier, Run.Status.CANCELLED, _("Withdrawn by a later request."), by=by)
    with suppress(undo.CannotUndo):
        account = undo.undo_all(calls, by=by)
        earlier.answer = "\n".join([_("Withdrawn by a later request."), account])
    earlier.save()
    return True


def _unless_changed(stored: list[dict[str, Any]]) -> list[Job]:
    jobs = [Job(**job) for job in stored]
    return jobs if jobs and library.are_unchanged(jobs) else []


def _entries(run: Run) -> list[Entry]:
    results = [
        Entry("result", f"{step.summary} {json.dumps(step.result, ensure_ascii=False)}")
        for step in run.current_steps()
        if step.is_over and step.summary
    ]
    feedback = [
        Entry("feedback", n["text"]) for n in run.notes if n["kind"] in ("reply", "rejected")
    ]
    understood = [Entry("understood", f"{run.understood} [{run.status}]")] if run.understood else []
    return [Entry("request", run.text), *understood, *results, *feedback]
