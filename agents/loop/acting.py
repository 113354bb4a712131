"""Carries out the calls of an agent's latest turn, in the transaction that holds its run."""

from collections import Counter
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from pydantic import ValidationError

from agents.loop import actions, calls, reports, results, turns
from agents.loop.agent import Agent, Call
from agents.loop.calls import Batch
from agents.loop.results import Result
from agents.models import Delegation, Step, Turn
from orgchart.models.prepared import Prepared
from tools import registry
from tools.errors import NotFound, ToolError
from tools.policy import bounds

MAX_CALLS_A_TURN = 25
MAX_REPEATS = 3


def act(agent: Agent, batch: Batch) -> None:
    """Get as many results as can be had now. With all of them, it is the model's turn again."""
    delegation = agent.delegation
    turn = (so_far := turns.of(delegation))[-1]
    if turn.calls:
        _make_calls(agent, turn, batch)
    elif isinstance(report := reports.of_plain_text(agent, turn), str):
        turns.tell(delegation, report)
    else:
        reports.deliver(agent, report)
    if delegation.status == Delegation.Status.WORKING and all(turn.results):
        delegation.status = Delegation.Status.THINKING
        if _is_going_round(agent, so_far):
            cause = _("%s kept making the same call, so it was stopped.") % agent.actor.employee
            turns.get_stuck(delegation, cause)
    delegation.save()


def _make_calls(agent: Agent, turn: Turn, batch: Batch) -> None:
    """Calls of one tool go side by side. Another tool waits for them, since it may rest on them."""
    waiting = failed = ""
    for index in range(len(turn.calls)):
        call = Call(turn, index)
        if agent.delegation.status != Delegation.Status.WORKING or waiting not in ("", call.name):
            return
        if not turn.results[index]:
            result: Result | None
            if index >= MAX_CALLS_A_TURN:
                result = results.error(f"A turn has at most {MAX_CALLS_A_TURN} calls.")
            elif failed not in ("", call.name) and not _only_reads(agent, call):
                result = results.error(f"Not done, because {failed} failed before it.")
            else:
                result = _result_of(agent, call, batch)
            if result:
                results.keep(turn, index, result)
        if not turn.results[index]:
            waiting = call.name
        elif turn.results[index]["failed"] and not _only_reads(agent, call):
            failed = failed or call.name


def _result_of(agent: Agent, call: Call, batch: Batch) -> Result | None:
    steps = _steps_of(call.turn.pk, call.index)
    if not (steps or _delegations_of(call.turn.pk, call.index)):
        try:
            if result := _start(agent, call):
                return result
        except ToolError as error:
            return results.error(str(error))
        steps = _steps_of(call.turn.pk, call.index)
    for step in steps:
        step.turn = call.turn
    return calls.carry_on(agent, steps, batch) if steps else None


@Prepared
def _steps_of(turn_id: UUID, index: int) -> QuerySet[Step]:
    return Step.objects.filter(turn=turn_id, call_index=index).select_related("call__approval")


@Prepared
def _delegations_of(turn_id: UUID, index: int) -> QuerySet[Delegation, UUID]:
    return Delegation.objects.filter(turn=turn_id, call_index=index).values_list("pk", flat=True)


def _start(agent: Agent, call: Call) -> Result | None:
    bounds.check_json(call.args)
    if not (action := next((one for one in actions.ACTIONS if one.name == call.name), None)):
        calls.add_step(agent, call, registry.get(call.name), call.args)
        return None
    if not action.is_offered(agent):
        raise NotFound(f"{call.name} is not available now.")
    try:
        return action.model_validate(calls.without_nulls(call.args)).start(agent, call)
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:5])
        raise ToolError("; ".join(faults)) from error


def _only_reads(agent: Agent, call: Call) -> bool:
    name = call.args.get("tool") if call.name == "look_up" else call.name
    return call.name == "read_more" or any(tool.name == name for tool in agent.reads)


def _is_going_round(agent: Agent, so_far: list[Turn]) -> bool:
    """Whether a call has had the same result in several turns, with no word from a person."""

    def made(turn: Turn) -> set[tuple[str, str, str]]:
        return {
            (call["name"], results.as_json(call["args"]), result["text"])
            for call, result in zip(turn.calls, turn.results, strict=True)
        }

    recent = (turn for turn in so_far if turn.created_at >= agent.run.last_heard_at)
    counts = Counter(call for turn in recent for call in made(turn))
    return any(counts[call] >= MAX_REPEATS for call in made(so_far[-1]))
