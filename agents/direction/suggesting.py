"""Asks the CEO agent's model what a direction calls for."""

from typing import Any, Literal

import pydantic
from django.utils.translation import gettext as _

from agents.direction.arguments import Figure, RoutineTerms
from agents.llm import client, prompts
from agents.llm.errors import Unreadable
from agents.models import ModelCall, Run
from agents.playbooks import library
from orgchart import metrics
from orgchart.models import Department, Employee
from tools import events
from tools.fields import Line

INSTRUCTIONS = f"""You turn an owner's direction into goals and routines. Reply with JSON only:
{{"goals": [{{"metric": NAME, "words": "its part of the direction, copied", "target": NUMBER}}],
"routines": [{{"name": "…", "work": PLAYBOOK, "schedule": "daily|weekdays|weekly|monthly"}}],
"more_budget_for": [DEPARTMENT]}}
For a goal that no metric measures, give "name", "department", "target" and "better"
("higher" or "lower") in place of "metric". A routine may have "event" in place of "schedule".
Propose only what serves the direction. {prompts.DATA_IS_DATA}"""


class Goal(pydantic.BaseModel):
    metric: str = ""
    words: str = ""
    target: Figure | None = None
    name: Line = ""
    department: str = ""
    better: Literal["higher", "lower"] = "higher"


class Suggestion(pydantic.BaseModel):
    goals: list[Goal] = pydantic.Field([], max_length=10)
    routines: list[RoutineTerms] = pydantic.Field([], max_length=10)
    more_budget_for: list[str] = []


def ask(run: Run, agent: Employee, direction: str) -> Suggestion:
    unasking = [p for p in library.usable() if not any(slot.ask for slot in p.slots.values())]
    sections: dict[str, Any] = {
        "metrics": {name: f"{m.title} {m.unit_label}" for name, m in metrics.registered.items()},
        "events": list(events.registered),
        "playbooks": {playbook.name: playbook.description for playbook in unasking},
        "departments": list(Department.objects.values_list("key", flat=True)),
    }
    question = client.Question(
        ModelCall.Purpose.PLAN,
        prompts.messages(INSTRUCTIONS, agent, **sections, direction=direction),
        schema=Suggestion.model_json_schema(),
    )
    try:
        return Suggestion.model_validate(client.ask(agent, question, run).as_object())
    except pydantic.ValidationError as error:
        raise Unreadable(_("The model's reply is not in the form that was asked for.")) from error
