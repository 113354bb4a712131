"""Doing a task that names a tool: the assignee makes the call, and the task ends with it."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.db.models.fields.json import KT
from django.db.models.lookups import Exact
from django.utils.translation import gettext as _

from agents.models import Run, Step
from audit import log
from orgchart import changes
from orgchart.actors import Actor
from orgchart.employees import assignments
from orgchart.errors import Conflict
from orgchart.models import Employee, Task
from orgchart.models.prepared import Prepared
from tools import pipeline, registry
from tools.models import ToolCall

UNDER_WAY = (ToolCall.Status.PENDING, ToolCall.Status.DELIVERING, ToolCall.Status.UNKNOWN)


def intent_of(
    task: Task, *, by: Employee, args: Any = None, key: str | None = None
) -> pipeline.Intent:
    """The call as `perform` would make it, for a preview."""
    if by.pk != task.assignee_id:
        raise PermissionDenied(_("This task is not yours."))
    if "tool" not in task.payload:
        raise Conflict(_("This task names no tool. Report it done instead."))
    if by.is_human:
        # The result goes back to whoever asked, so their rights bound the call too.
        actor = Actor.read(by.pk, by.pk, task.assigner_id)
    elif args in (None, task.payload["args"]):
        actor = Actor.of(by, task.assigner)
    else:
        raise PermissionDenied(_("A robot does the job as it was approved."))
    return pipeline.Intent(
        actor,
        registry.get(task.payload["tool"]),
        task.payload["args"] if args is None else args,
        key=key,
        reason=task.details,
    )


def perform(task: Task, *, by: Employee, args: Any = None, key: str | None = None) -> ToolCall:
    """Make the task's call, with other `args` if a person corrects them.

    If the call fails or is rejected, the task stays open. Asking again while it is under way, or
    after it has succeeded, returns the same call.
    """
    with log.atomic():
        # The run first, as its worker takes them.
        run = Run.objects.locked().filter(steps__task=task).first()
        task = Task.objects.locked().get(pk=task.pk)
        intent = intent_of(task, by=by, args=args, key=key)
        earlier = call_of(task)
        if earlier and earlier.status in (*UNDER_WAY, ToolCall.Status.SUCCEEDED):
            return earlier
        if task.is_finished:
            raise Conflict(_("This task has already ended."))
        call = pipeline.submit(
            replace(intent, run_id=run.pk, choices=run.choices) if run else intent
        )
        if call.status != ToolCall.Status.FAILED:
            Step.objects.filter(task=task).update(call=call)
        task.payload = task.payload | {"call": str(call.pk)}
        changes.save(task, by=by, run_id=task.run_id)
        _follow(task, call)
    return call


def call_of(task: Task) -> ToolCall | None:
    """The latest attempt at it."""
    return (
        ToolCall.objects.filter(pk=task.payload["call"]).first() if "call" in task.payload else None
    )


def after_call(call: ToolCall) -> None:
    for task in _waiting_for(str(call.pk)):
        _follow(task, call)


@Prepared
def _waiting_for(call_id: str) -> QuerySet[Task]:
    return Task.objects.unfinished().locked().filter(Exact(KT("payload__call"), call_id))


def withdraw_call(task_id: UUID) -> None:
    """A task that has ended some other way leaves no card behind."""
    if call := call_of(Task.objects.get(pk=task_id)):
        pipeline.withdraw(call, by=None)


def _follow(task: Task, call: ToolCall) -> None:
    text = call.report[:4000]
    if call.status == ToolCall.Status.SUCCEEDED:
        assignments.report(task, Task.Status.DONE, by=task.assignee, text=text, result=call.result)
    else:
        status = Task.Status.STARTED if call.status in UNDER_WAY else task.status
        assignments.report(task, status, by=task.assignee, text=text)
