"""Reads a person's answer to a step's question."""

import re

from agents.models import Run, Step
from agents.outcomes import Ask, Option

ADDRESS = re.compile(r"[A-Za-z0-9._%+'-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+")


def chosen(options: list[Option], text: str) -> Option | None:
    for number, option in enumerate(options, 1):
        if text.casefold() in (option.value.casefold(), option.label.casefold(), str(number)):
            return option
    return None


def apply(run: Run, step: Step, asked: Ask, text: str) -> bool:
    """Put the answer where the step will find it. False if it does not answer the question."""
    option = chosen(asked.options, text)
    value = option.value if option else text
    if asked.given:
        run.choices = run.choices | {asked.given: value}
    elif asked.expects == "email":
        if not (addresses := ADDRESS.findall(text)):
            return False
        step.answers = step.answers | {asked.argument: addresses if addresses[1:] else addresses[0]}
    elif asked.argument:
        step.answers = step.answers | {asked.argument: value}
    return True
