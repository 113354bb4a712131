"""An agent's calls of business tools. Each is a step, and goes through the pipeline."""

from dataclasses import dataclass, replace
from typing import Any

from agents.loop import grounds, guards, plan, results, schemas
from agents.loop.agent import Agent, Call
from agents.loop.results import Result
from agents.models import Step
from agents.models.notes import NoteKind
from agents.runs import outside, plans, steps
from tools import pipeline, registry
from tools.definition import AnyTool
from tools.errors import ToolError
from tools.models import ToolCall

UNDER_WAY = (Step.Status.PENDING, Step.Status.WAITING_APPROVAL, Step.Status.SENDING)


@dataclass
class Batch:
    """What one transaction has got to. It holds one write at most, as that locks records."""

    has_written: bool = False
    retry_in: float | None = None


def add_step(agent: Agent, call: Call, tool: AnyTool, args: dict[str, Any]) -> Step:
    """A write outside the plan gets its step too, so that the pipeline's refusal is on record."""
    args = without_nulls(args)
    if not tool.is_read() and tool.name in agent.delegation.tools:
        guards.check(agent, call, tool, args)
    return Step.objects.create(
        run=agent.run,
        plan=plan.current(agent),
        delegation=agent.delegation,
        turn=call.turn,
        call_index=call.index,
        position=agent.run.last_position() + 1,
        employee=agent.actor.employee,
        tool=tool.name,
        tag=tool.tag(),
        reversible=tool.reversible,
        args=args,
        proposed=args,
    )


def add_playbook(
    agent: Agent, call: Call, own: list[Step], slots: dict[str, Any], playbook: str
) -> None:
    delegation = agent.delegation
    writes = [registry.get(step.tool) for step in own if step.is_write]
    for tool in writes:
        guards.check(agent, call, tool, slots)
    if agent.has_read:
        delegation.added_tools = [*delegation.added_tools, *(t.name for t in writes)]
    version = plan.revise(agent, playbook=playbook)
    for step in own:
        step.plan, step.delegation = version, delegation
        step.turn, step.call_index = call.turn, call.index
        step.save()


def without_nulls(args: dict[str, Any]) -> dict[str, Any]:
    """Models write null for what they mean to leave out."""
    return {name: value for name, value in args.items() if value is not None}


def carry_on(agent: Agent, own: list[Step], batch: Batch) -> Result | None:
    """Move a call's steps along, in order. A playbook has several. None: not over yet."""
    is_held = plans.must_wait_for_start(agent.run, plan.staff(agent.run))
    for index, step in enumerate(own):
        if step.status in UNDER_WAY and not (batch.has_written or is_held):
            step.run = agent.run
            _take(agent, step, own[:index], batch)
            step.save()
        if step.status in UNDER_WAY:
            return None
        if not step.is_over:
            for later in own[index + 1 :]:
                later.status = Step.Status.CANCELLED
                later.save(update_fields=["status"])
            return _explained(agent, step)
    if len(own) == 1:
        return results.of_step(own[0])
    made = (results.of_step(step) for step in own if step.call)
    return {"text": "\n".join(map(results.for_model, made)), "failed": False}


def _take(agent: Agent, step: Step, earlier: list[Step], batch: Batch) -> None:
    call = step.call
    try:
        if step.status == Step.Status.PENDING:
            call = _submit(agent, step, earlier, batch)
        elif call and call.status == ToolCall.Status.PENDING and call.approval:
            call = _resume(call, batch)
    except ToolError as error:
        step.status, step.summary = Step.Status.FAILED, str(error)
        return
    if call is None:
        return
    fault = call.answer.get("error") or {}
    if fault.get("code") in ("paused", "rate_limited"):
        batch.retry_in = fault["retry_after"] or steps.PAUSED_SECONDS
        return
    step.follow(call)
    if call.status == ToolCall.Status.REJECTED:
        agent.run.note(
            NoteKind.REJECTED, fault["message"], step=step.position, given=fault["given"]
        )


def _submit(agent: Agent, step: Step, earlier: list[Step], batch: Batch) -> ToolCall | None:
    if (args := steps.arguments_of(step, earlier)) is None:
        step.status = Step.Status.SKIPPED
        return None
    run, tool = agent.run, registry.get(step.tool)
    actor = run.actor(step.employee_id)
    if any(party.employee.is_paused for party in actor.parties):
        batch.retry_in = steps.PAUSED_SECONDS
        return None
    is_write = not tool.is_read()
    intent = pipeline.Intent(
        actor,
        tool,
        args,
        run_id=run.pk,
        # A playbook's steps are themselves a version of the plan.
        planned_tools=None if step.proposed is None else agent.planned_tools,
    )
    if is_write:
        intent = replace(
            intent,
            reason=grounds.reason(agent),
            evidence=grounds.evidence(agent, step, intent),
            doubts=guards.doubts(agent, tool, args),
        )
    call = outside.submit(run, step, intent)
    batch.has_written = is_write and call.status != ToolCall.Status.FAILED
    return call


def _resume(call: ToolCall, batch: Batch) -> ToolCall:
    assert call.approval is not None
    if call.approval.is_pending:
        return call
    resumed = pipeline.resume(call.pk, call.approval.pk)
    if (resumed.status, resumed.approval_id) == (call.status, call.approval_id):
        batch.retry_in = steps.PAUSED_SECONDS  # Approved, but someone is paused.
    else:
        batch.has_written = True
    return resumed


def _explained(agent: Agent, step: Step) -> Result:
    """A look-up that the model knows by its signature alone comes back with its whole schema."""
    result, tool = results.of_step(step), agent.tools.get(step.tool)
    code = step.call and (step.call.answer.get("error") or {}).get("code")
    if tool and code in ("invalid_arguments", "missing_arguments") and not agent.is_shown(tool):
        result["text"] += f"\nIts arguments: {results.as_json(schemas.compact(tool.arguments))}"
    return result
