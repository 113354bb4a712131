"""A led run's plan: its delegations, each with the write tools that it may use."""

from collections.abc import Iterator, Sequence

from django.db.models import Q

from agents.loop.agent import Agent
from agents.models import Plan, Run
from audit import log
from orgchart.models import Employee
from tools.answers import Evidence


def current(agent: Agent) -> Plan:
    return agent.run.latest_plan() or revise(agent)


def revise(agent: Agent, evidence: Sequence[Evidence] = (), playbook: str = "") -> Plan:
    """Save the delegations as they now stand as a new version."""
    run = agent.run
    agent.delegation.save()
    entries = [
        {"employee": one.employee.username, "brief": one.brief, "tools": one.tools}
        for one in run.delegations.select_related("employee__user")
        if one.parent_id or one.tools
    ]
    plan = Plan.objects.create(
        run=run,
        version=run.plans.count() + 1,
        source=Plan.Source.MODEL,
        playbook=playbook,
        slots={"delegations": entries},
        model=run.model_calls.values_list("model", flat=True).first() or "",
        evidence=[one.model_dump(mode="json") for one in evidence],
    )
    log.record(
        "plan.made",
        plan,
        by=agent.actor.employee,
        run_id=run.pk,
        version=plan.version,
        source=plan.source,
        playbook=playbook,
        delegations=entries,
        summary="; ".join(f"{e['employee']}: {e['brief']}" for e in entries),
    )
    return plan


def staff(run: Run) -> Iterator[Employee]:
    """Who has been given work in it. Nothing is read until the first is asked for."""
    given = Q(pk__in=run.delegations.exclude(parent=None).values("employee"))
    stepped = Q(pk__in=run.steps.values("employee"))
    yield from Employee.objects.filter(given | stepped).select_related("agent_profile")
