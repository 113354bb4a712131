"""The tasks: what is asked, and how the database and the mail must stand afterwards."""

from dataclasses import dataclass, field
from pathlib import Path

import yaml

SETS = ("tuning", "set_aside")
KINDS = ("plain", "vague", "misspelt", "steps", "fault", "refuse")


@dataclass(frozen=True)
class Task:
    id: str
    department: str
    kind: str
    text: str
    by: str = "manager"
    # Names of functions in scenes.py.
    given: str = ""
    fault: str = ""
    # What the person knows, and says when asked.
    answers: list = field(default_factory=list)
    # Each is {model: filter}, and must match one row that was made or changed.
    changes: list = field(default_factory=list)
    # Every address that gets a mail, once for each.
    mail: list = field(default_factory=list)
    # Facts that the tools must have returned.
    shows: list = field(default_factory=list)

    @property
    def language(self):
        return "ko" if any("가" <= letter <= "힣" for letter in self.text) else "en"


def load(name):
    """One task of each department in turn, so that the first few are a fair sample."""
    departments = yaml.safe_load(Path(__file__).with_name(f"{name}.yaml").read_bytes())
    numbered = [
        (number, Task(id=f"{department}-{number}", department=department, **task))
        for department, tasks in departments.items()
        for number, task in enumerate(tasks, 1)
    ]
    return [task for _, task in sorted(numbered, key=lambda pair: pair[0])]
