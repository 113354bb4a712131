"""A department agent fills the gaps in its step, or revises it after a refusal."""

from agents import roster, steps
from agents.llm.errors import ModelError, Outage
from agents.llm.step_loop import StepLoop
from agents.models import Plan, Run, Step
from agents.outcomes import Decline, Escalate, Filling, Later, Planned
from agents.playbooks import revising

TOOL_SAID_NO = steps.AN_AGENT_COULD_FIX - {"missing_arguments"}


def fill(run: Run, step: Step, earlier: list[Step]) -> Filling | Planned:
    note = run.notes[-1]
    # New figures in a reason are read by code, with or without a model.
    if note["kind"] == "rejected" and (
        revised := revising.after_rejection(run, step, earlier, note["given"])
    ):
        return revised
    has_no_reason = note["kind"] == "rejected" and not note["given"]
    has_failed = note["kind"] not in steps.TURNED_DOWN
    # A playbook's values are the person's own: a model may not swap them for ones that would pass.
    is_as_asked = step.plan.source == Plan.Source.PLAYBOOK and note["kind"] in TOOL_SAID_NO
    if has_no_reason or is_as_asked or not roster.has_model(step.employee):
        return Decline(step.summary, is_failure=has_failed)
    try:
        return StepLoop(run, step, earlier).work()
    except Outage as outage:
        return Later(outage.retry_after, str(outage))
    except ModelError as error:
        return Escalate(str(error))
