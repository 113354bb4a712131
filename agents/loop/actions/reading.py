from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from pydantic import Field

from agents.loop import calls, results
from agents.loop.actions.base import Action
from agents.loop.agent import Agent, Call
from agents.loop.results import Result
from agents.models import Turn
from orgchart.models.prepared import Prepared
from tools import registry
from tools.errors import NotFound


class LookUp(Action):
    """Call one of the look-ups that your instructions list."""

    name = "look_up"

    tool: str
    args: dict[str, Any] = {}

    @classmethod
    def is_offered(cls, agent: Agent) -> bool:
        return not all(map(agent.is_shown, agent.reads))

    def start(self, agent: Agent, call: Call) -> None:
        calls.add_step(agent, call, registry.get(self.tool), self.args)


class ReadMore(Action):
    """Read on in a result that was cut."""

    name = "read_more"

    step: int = Field(ge=1, le=30_000)
    offset: int = Field(ge=0)

    @classmethod
    def is_offered(cls, agent: Agent) -> bool:
        return any(
            results.was_cut(result)
            for own in _results_of(agent.delegation.pk)
            for result in filter(None, own)
        )

    def start(self, agent: Agent, call: Call) -> Result:
        if not (step := agent.delegation.steps.filter(position=self.step).first()):
            raise NotFound(f"You have made no step {self.step}.")
        return results.of_step(step, self.offset)


@Prepared
def _results_of(delegation_id: UUID) -> QuerySet[Turn, list[Result | None]]:
    return Turn.objects.filter(delegation=delegation_id).values_list("results", flat=True)
