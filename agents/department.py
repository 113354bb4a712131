"""A department agent fills the gaps in its step, or revises it after a refusal."""

from agents.models import Run, Step
from agents.outcomes import Decline, Filling


def fill(run: Run, step: Step, earlier: list[Step]) -> Filling:
    was_rejected = run.notes[-1]["kind"] in ("rejected", "already_rejected")
    return Decline(step.summary, is_failure=not was_rejected)
