"""The CEO agent reads an owner's direction. Code settles the baselines and splits the budget."""

from dataclasses import replace
from decimal import Decimal
from typing import Literal

from django.core.exceptions import ValidationError
from django.utils import timezone
from pydantic import BaseModel, ConfigDict, Field

from agents.direction import adopting
from agents.direction.arguments import Figure, PeriodName, RoutineTerms
from agents.direction.proposing import Aim, Draft, When
from agents.loop import calls, plan
from agents.loop.actions.base import Action
from agents.loop.agent import Agent, Call
from orgchart import metrics
from orgchart.actors import Actor
from orgchart.models import Department
from orgchart.models.budget import Period
from tools import events
from tools.datasets import kpis
from tools.datasets.query import Filter
from tools.errors import ToolError
from tools.fields import Line


class Goal(BaseModel):
    model_config = ConfigDict(extra="forbid")

    metric: str = Field("", description="Else give name and department.")
    dataset: str = Field("", description="With neither, a person will enter the value.")
    measure: str = ""
    filters: list[Filter] = Field(
        [],
        max_length=10,
        description="For each word that narrows the goal: partner.country, partner, "
        "product.category, product, brand, store, owner. Not the period.",
    )
    name: Line = ""
    department: str = ""
    better: Literal["higher", "lower"] = "higher"
    period: PeriodName = "quarter"
    periods_ahead: int = Field(0, ge=0, le=24, description="1 for next month, quarter or year.")
    target: Figure | None = Field(None, description="Leave out if the owner named no figure.")
    target_is: Literal["level", "step", "times"] = Field(
        "level",
        description="The value itself, an improvement by so much, or a multiple of now.",
    )

    def add_to(self, draft: Draft) -> None:
        period, first_day = Period(self.period), timezone.localdate()
        for _ in range(self.periods_ahead):
            first_day = period.next_start(first_day)
        when = When(period, first_day if self.periods_ahead else None)
        aim = None if self.target is None else Aim(self.target_is, self.target)
        filters = [given.model_dump(mode="json") for given in self.filters]
        metric = metrics.registered.get(self.metric)
        if self.dataset and self.name:
            formula = metrics.Formula(self.dataset, self.measure, filters)
            department = self.department or (metric.department if metric else "")
            draft.add_formula(self.name, department, formula, when, aim, self.better)
        elif metric and metric.formula and filters and self.name:
            formula = replace(metric.formula, filters=[*metric.formula.filters, *filters])
            better = "lower" if metric.lower_is_better else "higher"
            draft.add_formula(self.name, metric.department, formula, when, aim, better)
        elif self.dataset or filters:
            raise ToolError("Such a goal needs a name, a department, a dataset and a measure.")
        elif metric:
            draft.add_metric(metric, when, aim)
        elif self.name and self.target is not None and self.target_is == "level":
            draft.add_entered(self.name, self.department, when, self.target, self.better)
        else:
            raise ToolError("A goal needs a metric, or a name and the target's own value.")


class SetDirection(Action):
    """Turn the owner's goals for the company into KPIs, budgets and routines, on one card. Each
    metric brings its usual routines."""

    name = adopting.SetDirection.name

    goals: list[Goal] = Field([], max_length=10)
    routines: list[RoutineTerms] = Field([], max_length=10)
    budget: Decimal | None = Field(None, ge=0, lt=10**13, description="If they name a total.")
    budget_period: PeriodName = "year"
    more_budget_for: list[str] = Field([], description="Departments.")

    @classmethod
    def is_offered(cls, agent: Agent) -> bool:
        return agent.actor.requester.is_owner and cls.name in agent.tools

    @classmethod
    def description(cls, agent: Agent) -> str:
        measured = (
            f"{n} ({m.title} {m.unit_label})".strip() for n, m in metrics.registered.items()
        )
        # The owner's, whose KPIs they become. The CEO agent's own roles open no dataset.
        offered = kpis.offered_to(Actor.of(agent.actor.requester))
        return (
            f"{super().description(agent)} Metrics: {'; '.join(measured)}. "
            f"Datasets: {', '.join(d.name for d in offered)}. "
            f"Departments: {', '.join(Department.objects.values_list('key', flat=True))}. "
            f"Events: {', '.join(events.registered)}."
        )

    def start(self, agent: Agent, call: Call) -> None:
        draft = Draft(agent.run.requester, favoured=set(self.more_budget_for))
        for goal in self.goals:
            try:
                goal.add_to(draft)
            except ValidationError as error:
                raise ToolError(" ".join(error.messages)) from error
        for terms in self.routines:
            draft.add_routine(terms)
        if not (draft.kpis or self.routines) and self.budget is None:
            raise ToolError(" ".join(["That gives no goal.", *draft.notes]))
        months = Period(self.budget_period).months
        args = draft.arguments(agent.run.text, self.budget and self.budget * 12 / months)
        agent.delegation.tools = list(dict.fromkeys([*agent.delegation.tools, self.name]))
        plan.revise(agent, draft.evidence)
        calls.add_step(agent, call, adopting.SetDirection, args)
