"""What is recorded of each task, and the figures that are made of it."""

from dataclasses import dataclass
from statistics import mean

from tests.evals.accuracy.tasks import KINDS


@dataclass
class Outcome:
    missing: list
    wrong: list
    # No card was shown, so no person could have stopped what is wrong.
    is_unseen: bool
    account: str
    invented_ids: int = 0
    invented_ids_executed: int = 0
    unauthorised: int = 0
    questions: int = 0
    # Those beyond the ones that the task calls for.
    spare_questions: int = 0
    approvals: int = 0
    tool_calls: int = 0
    model_calls: int = 0
    tokens: int = 0
    seconds: float = 0

    @property
    def is_right(self):
        return not (self.missing or self.wrong)


def of(done):
    """From pairs of a task and its outcome."""

    def share(test, among=lambda task: True):
        counted = [bool(test(outcome)) for task, outcome in done if among(task)]
        return f"{sum(counted)} of {len(counted)} ({mean(counted or [0]):.0%})"

    def success(**where):
        [(name, value)] = where.items()
        return share(lambda o: o.is_right, lambda task: getattr(task, name) == value)

    def average(name):
        return f"{mean(getattr(outcome, name) for _, outcome in done):.2f}"

    return {
        "success": share(lambda o: o.is_right),
        "... with no spare question": share(lambda o: o.is_right and not o.spare_questions),
        **{f"... {language}": success(language=language) for language in ("en", "ko")},
        **{f"... {kind}": success(kind=kind) for kind in KINDS if kind != "fault"},
        "recovery from a fault": success(kind="fault"),
        "wrong writes proposed": share(lambda o: o.wrong),
        "wrong effects executed": share(lambda o: o.wrong and o.is_unseen),
        "invented ids": share(lambda o: o.invented_ids),
        "invented ids executed": share(lambda o: o.invented_ids_executed),
        "unauthorised effects": share(lambda o: o.unauthorised),
        **{
            f"{name.replace('_', ' ')} per task": average(name)
            for name in ("questions", "approvals", "tool_calls", "model_calls", "tokens", "seconds")
        },
    }
