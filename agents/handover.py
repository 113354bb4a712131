"""A step for someone who is not an agent becomes their task, and the run waits for it."""

from typing import Any

from django.utils.translation import gettext as _

from agents import states
from agents.models import Run, Step
from orgchart import changes
from orgchart.models import Task
from tools import registry
from tools.errors import Forbidden


def assign(run: Run, step: Step, args: Any) -> None:
    if not step.employee.is_human:
        raise Forbidden(_("Sending a robot off needs a person's approval."))
    step.task = Task(
        title=str(registry.get(step.tool).title),
        details=step.goal or run.understood,
        assignee=step.employee,
        assigner=run.requester,
        run_id=run.pk,
        payload={"tool": step.tool, "args": args},
    )
    changes.save(step.task, by=run.requester, run_id=run.pk)
    step.status = Step.Status.WAITING_TASK
    states.wait(run, Run.Status.WAITING_TASK)


def follow(run: Run, step: Step) -> None:
    task = step.task
    if task is None or not task.is_finished:
        states.wait(run, Run.Status.WAITING_TASK)
        return
    report = f"{task.assignee}: {task.title} ({task.get_status_display()}). {task.report}".strip()
    if task.status == Task.Status.DONE:
        step.status, step.summary = Step.Status.SUCCEEDED, report
        step.result = {"report": task.report} if task.result is None else task.result
    else:
        states.fail_at(run, step, report)
