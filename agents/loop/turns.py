"""A delegation's stored turns."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from agents.llm.completions import Completion
from agents.loop import results
from agents.models import Delegation, Turn
from orgchart.models.prepared import Prepared


def tell(delegation: Delegation, text: str) -> None:
    _add(delegation, message={"role": "user", "content": text})


def keep_reply(delegation: Delegation, reply: Completion) -> None:
    _add(
        delegation,
        message=reply.message,
        text=reply.text,
        calls=[{"id": call.id, "name": call.name, "args": call.args} for call in reply.calls],
        results=[None] * len(reply.calls),
    )


def of(delegation: Delegation) -> list[Turn]:
    """The oldest first."""
    turns = _turns(delegation.pk)
    for turn in turns:
        turn.delegation = delegation
    return turns


def messages(delegation: Delegation) -> list[dict[str, Any]]:
    """Each as it was received, with the results of its calls after it."""
    said = []
    for turn in of(delegation):
        said.append(turn.message)
        said += [
            {"role": "tool", "tool_call_id": call["id"], "content": results.for_model(result)}
            for call, result in zip(turn.calls, turn.results, strict=True)
        ]
    return said


def report_up(delegation: Delegation, result: results.Result) -> None:
    """The result of the call that delegated it."""
    assert delegation.turn is not None
    results.keep(delegation.turn, delegation.call_index or 0, result)


def get_stuck(delegation: Delegation, cause: str) -> None:
    """It goes on when a person replies."""
    delegation.status, delegation.asking = Delegation.Status.STUCK, {"question": cause}


def _add(delegation: Delegation, **fields: Any) -> None:
    number = (_last_number.first(delegation.pk) or 0) + 1
    Turn.objects.create(delegation=delegation, number=number, **fields)


@Prepared
def _turns(delegation_id: UUID) -> QuerySet[Turn]:
    return Turn.objects.filter(delegation=delegation_id)


@Prepared
def _last_number(delegation_id: UUID) -> QuerySet[Turn, int]:
    turns = Turn.objects.filter(delegation=delegation_id).order_by("-number")
    return turns.values_list("number", flat=True)[:1]
