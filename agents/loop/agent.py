"""An agent at work on one delegation, with everyone's rights as they stand now."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from agents.models import Delegation, Run, Turn
from agents.staffing import roster
from orgchart.access.scope import Scope
from orgchart.actors import Actor
from orgchart.models import AgentProfile
from tools import registry
from tools.definition import AnyTool

MAX_DEPTH = 3
ALWAYS_SHOWN = ("query", "calculate")


@dataclass(frozen=True)
class Call:
    """One of the calls in a model's turn. It is known by its place, as ids can repeat."""

    turn: Turn
    index: int

    @property
    def name(self) -> str:
        return self.turn.calls[self.index]["name"]

    @property
    def args(self) -> dict[str, Any]:
        return self.turn.calls[self.index]["args"]

    @property
    def others(self) -> list[str]:
        return [call["name"] for i, call in enumerate(self.turn.calls) if i != self.index]

    @property
    def is_last(self) -> bool:
        return self.index == len(self.turn.calls) - 1


@dataclass
class Agent:
    run: Run
    delegation: Delegation

    @cached_property
    def actor(self) -> Actor:
        return self.run.actor(self.delegation.employee_id)

    @cached_property
    def is_ceo(self) -> bool:
        return roster.is_ceo(self.delegation.employee_id)

    @property
    def is_lead(self) -> bool:
        return self.delegation.parent_id is None

    def sees_all_that(self, scope: Scope) -> bool:
        """Whether what was found for the requester within `scope` is within its own scope too."""
        scopes = {party.employee.pk: party.scope for party in self.actor.parties}
        own = scopes[self.delegation.employee_id]
        return own.includes(scope) or own.includes(scopes[self.run.requester_id])

    @property
    def is_paused(self) -> bool:
        return any(party.employee.is_paused for party in self.actor.parties)

    @property
    def may_delegate(self) -> bool:
        if self.run.confinement:
            return False
        works_in_a_team = self.actor.employee.autonomy >= AgentProfile.Autonomy.TEAM
        return self.is_ceo or (works_in_a_team and len(self.delegation.chain()) <= MAX_DEPTH)

    @cached_property
    def tools(self) -> dict[str, AnyTool]:
        """All that its roles, the requester's and their token allow, in the plan or not."""
        if not self.actor.employee.is_agent:
            return {}
        return {
            tool.name: tool
            for tool in registry.available_to(self.actor)
            if not self.is_ceo or tool.kit == roster.MANAGEMENT_KIT
        }

    @cached_property
    def reads(self) -> list[AnyTool]:
        return [tool for tool in self.tools.values() if tool.is_read()]

    @property
    def unplanned_writes(self) -> list[AnyTool]:
        planned = self.planned_tools
        return [tool for tool in self.tools.values() if tool.name not in planned]

    @property
    def planned_tools(self) -> list[str]:
        return [*(tool.name for tool in self.reads), *self.delegation.tools]

    def is_shown(self, tool: AnyTool) -> bool:
        """Whether the model gets its whole schema. Other look-ups go through `look_up`."""
        return tool.name in (*ALWAYS_SHOWN, *self.delegation.tools)

    @property
    def has_read(self) -> bool:
        """Whether anything but people's own words can have swayed it."""
        return self.run.last_position() > 0

    @property
    def is_swayed(self) -> bool:
        """As `has_read`, counting outside text that reached it through the conversation."""
        return self.run.has_read_outside or self.has_read

    def was_warned(self, fault: str, turn: Turn) -> bool:
        """A model gets one chance to mend each kind of fault. This uses it up."""
        return self.delegation.warnings.setdefault(fault, turn.number) < turn.number
