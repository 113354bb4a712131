"""The one validator for every plan, wherever it came from."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db.models import Max
from django.utils.translation import gettext as _
from pydantic_core import ErrorDetails

from agents.models import Plan, Run, Step
from agents.models.notes import NoteKind
from agents.runs import references, states
from agents.runs.outcomes import MAX_STEPS, Planned, StepSpec
from agents.staffing.roster import Roster
from approvals.models import Notification
from approvals.notifications import notify
from audit import log
from orgchart.errors import Refusal
from orgchart.models import AgentProfile, Employee
from tools import registry
from tools.definition import AnyTool
from tools.errors import Forbidden, ToolError
from tools.pipeline import checks
from tools.policy import bounds

MAX_VERSIONS = 5


class InvalidPlan(Refusal):
    code = "invalid_plan"


class PlanNotAllowed(InvalidPlan):
    """The plan is sound, but the requester or the staff lack a right that it needs."""

    code = "forbidden"


def validate(run: Run, specs: list[StepSpec], first: int = 1) -> list[Step]:
    """Return the unsaved steps, numbered from `first`, each with its employee."""
    if not 0 < len(specs) <= MAX_STEPS:
        raise InvalidPlan(_("A plan has from 1 to %s steps.") % MAX_STEPS)
    roster = Roster(run)
    tools = []
    for position, spec in enumerate(specs, first):
        with _naming_step(position):
            tools.append(_checked_tool(spec, position, roster))
    steps: list[Step] = []
    for index, (spec, tool) in enumerate(zip(specs, tools, strict=True)):
        with _naming_step(first + index):
            previous = steps[-1].employee if steps else None
            employee = roster.pick(tool, spec.employee, previous, tools[index:])
        steps.append(_step(run, spec, tool, employee, first + index))
    return steps


def adopt(run: Run, planned: Planned, *, by: Employee | None) -> list[Step]:
    """Save a new version of the run's plan. What earlier versions finished stays done."""
    version, first = 1, 1
    if last := run.latest_plan():
        over = run.steps.filter(status__in=Step.OVER).aggregate(last=Max("position", default=0))
        version, first = last.version + 1, over["last"] + 1
    if version > MAX_VERSIONS:
        raise InvalidPlan(_("The plan has been rewritten %s times.") % MAX_VERSIONS)
    steps = validate(run, planned.steps, first)
    if last:
        run.steps.filter(position__gte=first).update(status=Step.Status.SUPERSEDED)
    plan = Plan.objects.create(
        run=run,
        version=version,
        source=planned.source,
        playbook=planned.playbook,
        slots=planned.slots,
        model=planned.model,
        evidence=[evidence.model_dump(mode="json") for evidence in planned.evidence],
    )
    for step in steps:
        step.plan = plan
    Step.objects.bulk_create(steps)
    titles = " → ".join(str(registry.get(step.tool).title) for step in steps)
    run.update(understood=planned.understood or titles)
    log.record(
        "plan.made",
        plan,
        by=by,
        run_id=run.pk,
        version=version,
        source=planned.source,
        playbook=planned.playbook,
        understood=run.understood,
        steps=[{"employee": s.employee.username, "tool": s.tool, "args": s.args} for s in steps],
    )
    return steps


def start(run: Run, steps: list[Step]) -> None:
    if must_wait_for_start(run, (step.employee for step in steps)):
        hold(run)
    else:
        states.hand_on(run, states.WORK)


def must_wait_for_start(run: Run, staff: Iterable[Employee]) -> bool:
    """Below level 3 an agent starts no work of its own accord: the plan waits for a click."""
    is_unasked = run.origin in (Run.Origin.ROUTINE, Run.Origin.HANDOVER)
    if not (run.hold or is_unasked) or (run.lead_id and run.has_note(NoteKind.STARTED)):
        return False
    return any(
        run.hold or (employee.is_agent and employee.autonomy < AgentProfile.Autonomy.TEAM)
        for employee in staff
    )


def hold(run: Run) -> None:
    if run.origin != Run.Origin.REQUEST and run.status != Run.Status.HELD:
        text = _("“%s” is ready, and waits for you to start it.") % (run.understood or run)
        notify([run.requester], Notification.Kind.TASK, text, run.get_absolute_url())
    states.wait(run, Run.Status.HELD)


@contextmanager
def _naming_step(position: int) -> Iterator[None]:
    prefix = _("Step %s") % position
    try:
        yield
    except references.BadReference as error:
        raise InvalidPlan(f"{prefix}: " + _("%s is not a valid reference.") % error) from error
    except Forbidden as error:
        raise PlanNotAllowed(f"{prefix}: {error}") from error
    except ToolError as error:
        raise InvalidPlan(f"{prefix}: {error}") from error


def _checked_tool(spec: StepSpec, position: int, roster: Roster) -> AnyTool:
    bounds.check_json(spec.model_dump())
    tool, *helpers = map(registry.get, [spec.tool, *spec.helpers])
    for needed in (tool, *helpers):
        roster.check_requester_may_call(needed)
    if not all(helper.is_read() for helper in helpers):
        raise ToolError(_("Only reads can help a step."))
    if any(
        not 0 < n < position for n in references.steps_used([spec.args, spec.for_each, spec.when])
    ):
        raise ToolError(_("It refers to a step that does not come before it."))
    if spec.for_each == "" and any(e.startswith("item") for e in references.expressions(spec.args)):
        raise ToolError(_("It refers to an item, but has no for_each."))

    def known_only_later(problem: ErrorDetails) -> bool:
        if problem["type"] == "missing":
            return bool(spec.goal) or roster.has_model
        return problem["type"] != "extra_forbidden" and any(
            references.expressions(problem["input"])
        )

    checks.check_arguments(tool, spec.args, known_only_later)
    return tool


def _step(run: Run, spec: StepSpec, tool: AnyTool, employee: Employee, position: int) -> Step:
    return Step(
        tenant=run.tenant,
        run=run,
        position=position,
        employee=employee,
        goal=spec.goal,
        tool=tool.name,
        helpers=spec.helpers,
        tag=tool.tag(),
        reversible=tool.reversible,
        args=spec.args,
        for_each=None if spec.for_each == "" else spec.for_each,
        when=spec.when,
    )
