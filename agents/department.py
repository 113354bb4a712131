"""A department agent fills the gaps in its step, or revises it after a refusal."""

from agents.models import Run, Step
from agents.outcomes import Decline, Filling, Planned
from agents.playbooks import revising


def fill(run: Run, step: Step, earlier: list[Step]) -> Filling | Planned:
    note = run.notes[-1]
    was_rejected = note["kind"] in ("rejected", "already_rejected")
    revised = note["kind"] == "rejected" and revising.after_rejection(
        run, step, earlier, note["given"]
    )
    return revised or Decline(step.summary, is_failure=not was_rejected)
