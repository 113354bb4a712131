"""A run's past: the earlier runs of its conversation."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from agents.loop.results import as_json
from agents.models import Plan, Run
from agents.models.notes import NoteKind
from agents.models.run import RunQuerySet
from agents.playbooks import library
from agents.playbooks.jobs import Job
from agents.runs import states
from memory import session
from memory.session import Entry
from orgchart.models.prepared import Prepared
from tools.models import ToolCall
from tools.results import undo

RUNS_REMEMBERED = 50
WITHDRAWABLE = (Run.Status.WAITING_APPROVAL, Run.Status.NEEDS_INPUT, Run.Status.HELD)


def earlier_runs(run: Run) -> RunQuerySet:
    """Newest first. Only the requester's own, and only those that they may still read."""
    readable = Run.objects.visible_to(run.actor(run.requester_id).unconfined())
    if run.confinement:  # What staff asked in between may rest on anything.
        readable = readable.filter(confined_to=run.confined_to, confined_since=run.confined_since)
    return readable.filter(
        conversation=run.conversation, requester=run.requester_id, created_at__lte=run.created_at
    ).exclude(pk=run.pk)


def remembered(run: Run) -> list[Entry]:
    """The part of the conversation that a model is shown."""
    cached = session.recall(run.conversation)
    runs = list(earlier_runs(run)[:RUNS_REMEMBERED])[::-1]
    entries = {past.pk: cached.get(past.pk) or _entries(past) for past in runs}
    session.keep(run.conversation, {past.pk: entries[past.pk] for past in runs if past.is_finished})
    return session.window((entry for own in entries.values() for entry in own), about=run.text)


def waiting(run: Run) -> Run | None:
    """The latest earlier request that has not ended, which this one may be correcting."""
    # As a rule there is none, which this finds out without reading anybody's rights.
    has_others = any(pk != run.pk for pk in _unfinished_in(run.conversation))
    return earlier_runs(run).unfinished().first() if has_others else None


@Prepared
def _unfinished_in(conversation: UUID) -> QuerySet[Run, UUID]:
    return Run.objects.unfinished().filter(conversation=conversation).values_list("pk", flat=True)


def take_over_from(run: Run) -> bool:
    """End the request that waits, and leave its drafts to this one. False if it has gone ahead."""
    earlier = earlier_runs(run).unfinished().locked().first()
    # What ran after this request was made, its agent may not have been told of.
    since = ToolCall.objects.filter(reversible=False, executed_at__gte=run.created_at)
    if not earlier or since.filter(run_id=earlier.pk).exists():
        return False
    earlier.note(NoteKind.DRAFT_KEPT, "")
    states.finish(
        earlier, Run.Status.CANCELLED, _("Withdrawn by a later request."), by=run.requester
    )
    run.update(replaces=earlier)
    return True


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
    asker = by if in_favour_of.origin == Run.Origin.REQUEST else None
    states.finish(earlier, Run.Status.CANCELLED, _("Withdrawn by a later request."), by=asker)
    with suppress(undo.CannotUndo):
        account = undo.undo_all(calls, by=by)
        earlier.update(answer="\n".join([_("Withdrawn by a later request."), account]))
    return True


def _unless_changed(stored: list[dict[str, Any]]) -> list[Job]:
    jobs = [Job(**job) for job in stored]
    return jobs if jobs and library.are_unchanged(jobs) else []


def _entries(run: Run) -> list[Entry]:
    entries = [Entry("request", run.text or run.understood)]
    for step in run.current_steps():
        if (call := step.call) and (step.is_over or call.status == ToolCall.Status.REJECTED):
            records = call.answer.get("result_refs", []) if step.is_write else []
            made = f"{step.tool} {as_json(call.args)} → {call.status}: {step.summary}"
            entries.append(Entry("result", " ".join([made, *(r["label"] for r in records)])))
    entries += [Entry("feedback", words) for words in run.words[1:]]
    return [*entries, Entry("answer", f"[{run.status}] {run.answer}")]
