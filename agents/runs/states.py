"""The moves of a locked run. Each saves it and gives up the lease, so that no worker is held."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from agents.models import Delegation, Run, Step
from agents.runs import drafts, references
from agents.runs.outcomes import Ask
from approvals import push
from approvals.models import Notification
from approvals.notifications import notify
from audit import log
from orgchart import background
from orgchart.actors import Rights
from orgchart.employees import assignments
from orgchart.employees.languages import if_read_in
from orgchart.models import Employee, Task
from orgchart.models.prepared import Change, PreparedUpdate
from tools import pipeline
from tools.incoming.work import Work, work_ended
from tools.models import ToolCall

WORK, THINK = "agents.tasks.work", "agents.tasks.think"
MAX_FAILURES = 3
ENDED = (Step.Status.FAILED, Step.Status.CANCELLED, Step.Status.SUPERSEDED)


def announce(run: Run) -> None:
    people = [run.requester, *([run.escalated_to] if run.escalated_to else [])]
    push.send(people, "run", id=str(run.pk), status=run.status)


def wait(run: Run, status: str, **values: Any) -> None:
    """Stop until something wakes the run."""
    run.update(status=status, wake_at=None, lease=None, lease_until=None, **values)
    announce(run)


def wait_for(run: Run, call: ToolCall) -> None:
    """Stop for a call that is under way. The run's status follows from the call's."""
    if call.status == ToolCall.Status.UNKNOWN:  # Only a person can find out whether it arrived.
        can_answer = run.requester.is_human and run.requester.is_active
        escalate(run, call.report, run.requester if can_answer else None)
        run.update(asking={"outcome": str(call.pk)})
    elif call.status == ToolCall.Status.PENDING:
        wait(run, Run.Status.WAITING_APPROVAL)
    else:
        wait(run, Run.Status.RUNNING)


def hand_on(run: Run, task: str, status: str = Run.Status.RUNNING, seconds: float = 0) -> None:
    """Pass the run to the next Celery task."""
    wake_at = timezone.now() + timedelta(seconds=seconds)
    run.update(status=status, wake_at=wake_at, lease=None, lease_until=None, question="", asking={})
    background.send(task, run.pk, countdown=seconds or None)
    announce(run)


def look_again(run: Run, seconds: float) -> None:
    """Have a worker return to a waiting run, whose status stays."""
    run.update(wake_at=timezone.now() + timedelta(seconds=seconds))
    background.send(WORK, run.pk, countdown=seconds)


def ask(run: Run, question: Ask) -> None:
    if (run.status, run.question) != (Run.Status.NEEDS_INPUT, question.question):
        log.record("run.asked", run, by=None, run_id=run.pk, question=question.question)
    asking, understood = question.model_dump(mode="json"), question.understood or run.understood
    wait(
        run,
        Run.Status.NEEDS_INPUT,
        question=question.question,
        asking=asking,
        understood=understood,
    )


def escalate(run: Run, cause: str, to: Employee | None = None) -> None:
    if (run.status, run.question) != (Run.Status.ESCALATED, cause):
        to = to or _responsible_for(run)
        done = [step.summary for step in run.current_steps() if step.is_over and _is_told(step)]
        answer = "\n".join([*done, cause, _("It has gone to %s.") % to])
        run.update(escalated_to=to, question=cause, asking={}, answer=answer)
        log.record("run.escalated", run, by=None, run_id=run.pk, cause=cause, to=to.username)
        outline = format_lazy(gettext_lazy("This request needs your help: {run}"), run=run)
        text = if_read_in(run.language, f"{run}: {cause}", outline)
        notify([to], Notification.Kind.ESCALATION, text, run.get_absolute_url())
    wait(run, Run.Status.ESCALATED)


def finish(
    run: Run,
    status: str,
    last_word: str = "",
    *,
    by: Employee | None = None,
    steps: list[Step] | None = None,
) -> None:
    """End the run with an answer that is made of the tools' own summaries."""
    if run.lead_id:
        abandon(Delegation.objects.open_in(run), by)
    steps = steps or run.current_steps()
    for step in steps:
        _abandon(step, by)
    drafts.withdraw_unwanted(run)
    if withdrawn := drafts.account(run):
        steps = run.current_steps()
    done = [step for step in steps if step.status == Step.Status.SUCCEEDED and _is_told(step)]
    stopped = [s.summary for s in steps if s.status == Step.Status.CANCELLED and _was_stopped(s)]
    used_later = references.steps_used([[s.args, s.for_each] for s in done if not s.delegation_id])
    told = [s.summary for s in done if s.is_write or s.position not in used_later]
    lines = filter(None, [*told, *stopped, last_word, *withdrawn])
    close(run, status, "\n".join(lines) or _("There was nothing to do."), steps, by=by)


def close(
    run: Run, status: str, answer: str, steps: list[Step], *, by: Employee | None = None
) -> None:
    """End a run of which nothing is under way."""
    log.record(f"run.{status}", run, by=by, run_id=run.pk, answer=answer)
    wait(run, status, answer=answer, question="", asking={}, finished_at=timezone.now())
    if run.addressee_id:
        _end_task_behind(run, steps)
    if run.origin == Run.Origin.MAIL:
        has_failed = status == Run.Status.FAILED
        work_ended.send(Work, run_id=run.pk, answer=run.answer, has_failed=has_failed)


def abandon(delegations: Iterable[Delegation], by: Employee | None) -> None:
    """Stop them, with their cards and tasks. A reply that a model is still writing is dropped."""
    for delegation in delegations:
        if delegation.status != Delegation.Status.REPORTED:
            delegation.status, delegation.asking = Delegation.Status.CANCELLED, {}
            delegation.wake_at = delegation.lease = None
            delegation.save()
            for step in delegation.steps.select_related("call"):
                _abandon(step, by)
            _cancel(delegation.task)


def fail_at(run: Run, step: Step, cause: str) -> None:
    """A failed step stops the steps after it."""
    step.status, step.summary = Step.Status.FAILED, cause
    step.save()
    finish(run, Run.Status.FAILED, cause)


def wake(run_id: UUID) -> None:
    """Look at a waiting run again, once this transaction commits. A needless wake is harmless.

    After the commit, because its callers hold locks that come later in the order than a run's.
    """
    background.after_commit(partial(_wake, run_id))


def _wake(run_id: UUID) -> None:
    if _wake_waiting(run_id, timezone.now()) or _wake_led(run_id, timezone.now()):
        background.send_or_run_next(WORK, run_id)


@PreparedUpdate
def _wake_waiting(run_id: UUID, now: datetime) -> Change:
    statuses = [Run.Status.RUNNING, Run.Status.WAITING_APPROVAL, Run.Status.WAITING_TASK]
    on_outcome = Q(status=Run.Status.ESCALATED, asking__has_key="outcome")
    waiting = Run.objects.filter(Q(status__in=statuses) | on_outcome, pk=run_id)
    return waiting, {"status": Run.Status.RUNNING, "wake_at": now, "question": "", "asking": {}}


@PreparedUpdate
def _wake_led(run_id: UUID, now: datetime) -> Change:
    """A led run may have a question open while another of its agents can go on."""
    return Run.objects.unfinished().filter(pk=run_id, lead__isnull=False), {"wake_at": now}


def _end_task_behind(run: Run, steps: list[Step]) -> None:
    """If the run is an agent's way of doing a task, that ends with it."""
    status = Task.Status.DONE if run.status == Run.Status.SUCCEEDED else run.status
    for task in Task.objects.unfinished().locked().filter(payload__run=str(run.pk)):
        result = steps[-1].result if steps else None
        assignments.report(task, status, by=task.assignee, text=run.answer[:4000], result=result)


def _is_told(step: Step) -> bool:
    """What an agent looked up for itself is no answer."""
    return bool(step.summary) and (step.is_write or not step.delegation_id)


def _was_stopped(step: Step) -> bool:
    return bool(step.call and step.call.executed_at and not step.call.has_run)


def _abandon(step: Step, by: Employee | None) -> None:
    if step.is_over or step.status in ENDED:
        return
    step.status = Step.Status.CANCELLED
    if step.call:
        pipeline.withdraw(step.call, by=by)
        step.call.refresh_from_db()
        if step.call.executed_at:
            step.summary = step.call.report
        if step.call.has_run and step.call.status != ToolCall.Status.FAILED:
            step.status = Step.Status.SUCCEEDED  # It was too late, and the answer must say so.
    _cancel(step.task)
    step.save(update_fields=["status", "summary"])


def _cancel(task: Task | None) -> None:
    if task and not task.is_finished:
        assignments.report(task, Task.Status.CANCELLED, by=None)


def _responsible_for(run: Run) -> Employee:
    """The nearest person up the line who may see all that the requester may."""
    line = [p for p in run.requester.superiors() if p.is_human and p.is_active and not p.is_away]
    rights = Rights.read(person.pk for person in (run.requester, *line))
    own_scope = rights[run.requester_id].scope
    able = (person for person in line if rights[person.pk].scope.includes(own_scope))
    return next(able, None) or Employee.objects.owner()
