"""The actions that make a new version of the plan."""

from typing import Any

from pydantic import Field

from agents import offline
from agents.loop import calls, org_chart, plan, results
from agents.loop.actions.base import Action, only_silent_beside
from agents.loop.agent import Agent, Call
from agents.loop.results import Result
from agents.models import Delegation
from agents.playbooks import library
from agents.playbooks.schema import Playbook
from agents.runs import plans
from orgchart.actors import Actor
from tools.errors import Forbidden, NotFound, ToolError


class Delegate(Action):
    """Give work to an employee, and get their report. Calls in one turn run side by side."""

    name = "delegate"

    employee: str = Field(description="A username.")
    brief: str = Field(min_length=1, max_length=4000)
    tools: list[str] = Field([], max_length=30, description="The write tools that they may use.")
    report_back: bool = Field(
        False,
        description="True if you will act on the report. Otherwise, if this is your only "
        "delegation, its report goes straight to the requester as the answer.",
    )

    @classmethod
    def is_offered(cls, agent: Agent) -> bool:
        return agent.may_delegate

    def start(self, agent: Agent, call: Call) -> None:
        staff, own = org_chart.colleagues(agent), agent.delegation
        if not (colleague := staff.get(self.employee)):
            raise NotFound(f"You can delegate to: {', '.join(staff) or 'nobody'}.")
        employee = colleague.employee
        if not (employee.is_agent or employee.is_human):
            raise ToolError("A robot is sent off by an agent, with dispatch_robot.")
        held = {tool.name for tool in colleague.tools}
        if employee.is_agent and (lacking := [name for name in self.tools if name not in held]):
            raise Forbidden(
                f"The roles of {self.employee} and of the requester do not both allow "
                f"{', '.join(lacking)}."
            )
        tools = [name for name in colleague.writes if name in self.tools and employee.is_agent]
        is_all_the_work = not (own.children.exists() or own.steps.exists() or self.report_back)
        Delegation.objects.create(
            run=agent.run,
            parent=own,
            turn=call.turn,
            call_index=call.index,
            employee=employee,
            brief=self.brief,
            tools=tools,
            # A department agent's choice may rest on what it has read; the CEO agent reads nothing.
            added_tools=tools if agent.has_read and not agent.is_ceo else [],
            gives_answer=own.gives_answer and is_all_the_work and only_silent_beside(call),
        )
        plan.revise(agent)


class NeedTools(Action):
    """Add write tools to your plan. The requester sees that you did."""

    name = "need_tools"

    tools: list[str] = Field(min_length=1, max_length=30)

    @classmethod
    def is_offered(cls, agent: Agent) -> bool:
        return bool(agent.unplanned_writes)

    def start(self, agent: Agent, call: Call) -> Result:
        if lacking := [name for name in self.tools if name not in agent.tools]:
            raise Forbidden(
                f"Your roles and the requester's do not both allow {', '.join(lacking)}."
            )
        own = agent.delegation
        if new := [tool.name for tool in agent.unplanned_writes if tool.name in self.tools]:
            own.tools = [*own.tools, *new]
            own.added_tools = [*own.added_tools, *(new if agent.has_read else [])]
            plan.revise(agent)
        return results.ok(your_write_tools=own.tools)


class RunPlaybook(Action):
    """Run one of the company's own procedures. Prefer it where it does what is asked."""

    name = "run_playbook"

    playbook: str
    slots: dict[str, Any] = Field({}, description="Each in the requester's words, or an id.")

    @classmethod
    def is_offered(cls, agent: Agent) -> bool:
        return agent.is_lead and not agent.run.confinement and bool(_playbooks(agent))

    @classmethod
    def description(cls, agent: Agent) -> str:
        lines = [super().description(agent)]
        for name, playbook in _playbooks(agent).items():
            slots = (
                f"{n}{'' if slot.ask else '?'}:{slot.type}" for n, slot in playbook.slots.items()
            )
            lines.append(f"- {name}({', '.join(slots)}): {playbook.description}")
        return "\n".join(lines)

    def start(self, agent: Agent, call: Call) -> None:
        if not (playbook := _playbooks(agent).get(self.playbook)):
            raise NotFound(f"The playbooks are: {', '.join(_playbooks(agent))}.")
        first = agent.run.last_position() + 1
        specs = offline.fill_playbook(playbook, self.slots, Actor.of(agent.run.requester), first)
        try:
            steps = plans.validate(agent.run, specs, first)
        except plans.InvalidPlan as error:
            raise ToolError(str(error)) from error
        if other := next((step.employee for step in steps if not step.employee.is_agent), None):
            raise ToolError(f"A step of it falls to {other}, who is no agent. Delegate the work.")
        calls.add_playbook(agent, call, steps, self.slots, playbook.name)


def _playbooks(agent: Agent) -> dict[str, Playbook]:
    if not (own := [p for p in library.current().values() if p.kit == library.OWN_KIT]):
        return {}
    requester = agent.run.actor(agent.run.requester_id)
    return {p.name: p for p in own if library.may_run(requester, p)}
