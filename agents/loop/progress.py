"""Moves a led run on. Its status follows from its delegations and their steps."""

from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from agents.loop import acting, plan, reports, results, turns
from agents.loop.agent import Agent
from agents.loop.calls import Batch
from agents.models import Delegation, Run, Step
from agents.runs import drafts, plans, states
from agents.runs.outcomes import Ask
from agents.staffing import roster
from orgchart import background, changes
from orgchart.models import Employee, Task
from orgchart.models.prepared import Prepared
from tools.models import ToolCall

TAKE_TURN = "agents.tasks.take_turn"


def lead_for(run: Run) -> Employee | None:
    """The agent whose model is to read the request, if it has one."""
    addressee = run.addressee
    lead = addressee if addressee and addressee.is_agent else roster.ceo_agent()
    return lead if lead and roster.has_model(lead) else None


def lead(run: Run, agent: Employee, step: Step | None = None) -> None:
    """Put the run in an agent's hands: all of it, or one step of its fixed plan."""
    run.update(lead=agent)
    Delegation.objects.create(
        run=run,
        employee=agent,
        gives_answer=step is None,
        planned_step=step,
        brief=step.goal if step else "",
        tools=[step.tool] if step and step.is_write else [],
    )


def advance(run: Run) -> None:
    """One transaction's worth. Afterwards the run has given up its lease, or has more to do."""
    batch = act(run)
    if batch.has_written and run.failures:
        run.update(failures=0)
    if run.is_finished or not run.lead_id or batch.has_written:
        return
    if plans.must_wait_for_start(run, plan.staff(run)):
        plans.hold(run)
        return
    unfinished = _unfinished(run.pk)
    for delegation in unfinished:
        if delegation.status == Delegation.Status.THINKING and not delegation.wake_at:
            _hand_over(run, delegation)
    _wait(run, unfinished, is_busy=batch.retry_in is not None)
    if batch.retry_in:
        states.look_again(run, batch.retry_in)


def act(run: Run) -> Batch:
    batch = Batch()
    # The newest first, so that a report reaches the agent above in the same pass.
    for index, delegation in enumerate(reversed(_unfinished(run.pk))):
        if run.is_finished or not run.lead_id or batch.has_written:
            break
        if index:  # Those before it may have moved it on.
            delegation.refresh_from_db()
        agent = Agent(run, delegation)
        if delegation.status == Delegation.Status.WORKING:
            acting.act(agent, batch)
        elif delegation.task and delegation.task.is_finished:
            reports.deliver(agent, reports.of_task(delegation.task, delegation))
    return batch


def reply(run: Run, text: str) -> None:
    """A person's words go to the agent that asked, or to those that are stuck."""
    unfinished = Delegation.objects.open_in(run)
    if stuck := list(unfinished.filter(status=Delegation.Status.STUCK)):
        for delegation in stuck:
            if delegation.turns.exists():  # Otherwise its opening message will have them.
                turns.tell(delegation, f"The work was stopped, and a person now says: {text}")
            delegation.status, delegation.asking = Delegation.Status.THINKING, {}
            delegation.failures = 0
            delegation.save()
    elif asker := unfinished.filter(status=Delegation.Status.NEEDS_INPUT).first():
        results.keep(asker.turns.latest("number"), asker.asking["call"], results.ok(answer=text))
        asker.status, asker.asking = Delegation.Status.WORKING, {}
        asker.save()
    states.hand_on(run, states.WORK)


def dismiss(run: Run, employee: Employee, cause: str, *, by: Employee) -> None:
    """End an employee's parts of a run. The agent above each decides who takes it on."""
    for delegation in Delegation.objects.open_in(run).filter(employee=employee):
        if not delegation.parent_id:
            states.finish(run, Run.Status.CANCELLED, cause, by=by)
            return
        states.abandon(reports.with_those_below(delegation), by)
        turns.report_up(delegation, results.error(cause))
        states.hand_on(run, states.WORK)


def _hand_over(run: Run, delegation: Delegation) -> None:
    if delegation.employee.is_agent or not delegation.parent_id:
        delegation.wake_at = timezone.now()
        background.send(TAKE_TURN, delegation.pk)
    else:
        delegation.status = Delegation.Status.WAITING_TASK
        delegation.task = Task(
            title=delegation.brief.splitlines()[0][:300],
            details=f"{delegation.brief}\n\n{run.requester}: {run.text}",
            assignee=delegation.employee,
            assigner=run.requester,
            run_id=run.pk,
        )
        changes.save(delegation.task, by=run.requester, run_id=run.pk)
    delegation.save()


def _wait(run: Run, unfinished: list[Delegation], *, is_busy: bool) -> None:
    """What needs a person comes first, then what is under way, then what is awaited."""
    first = {one.status: one for one in reversed(unfinished)}
    calls = {step.call.status: step.call for step in _waiting_steps(run.pk) if step.call}
    if unknown := calls.get(ToolCall.Status.UNKNOWN):
        states.wait_for(run, unknown)
    elif stuck := first.get(Delegation.Status.STUCK):
        states.escalate(run, stuck.asking["question"])
    elif asker := first.get(Delegation.Status.NEEDS_INPUT):
        states.ask(run, Ask(**asker.asking))
    else:
        status = Run.Status.WAITING_TASK
        if is_busy or Delegation.Status.THINKING in first or ToolCall.Status.DELIVERING in calls:
            status = Run.Status.RUNNING if run.latest_plan() else Run.Status.PLANNING
        elif card := calls.get(ToolCall.Status.PENDING):
            drafts.withdraw_unwanted(run, replaced_by=card)
            status = Run.Status.WAITING_APPROVAL
        states.wait(run, status, question="", asking={}, answer="")


@Prepared
def _unfinished(run_id: UUID) -> QuerySet[Delegation]:
    return Delegation.objects.open_in(run_id).select_related("employee")


@Prepared
def _waiting_steps(run_id: UUID) -> QuerySet[Step]:
    statuses = [Step.Status.WAITING_APPROVAL, Step.Status.SENDING]
    return Step.objects.filter(run=run_id, status__in=statuses).select_related("call")
