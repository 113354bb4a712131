"""A click on a card, from the web app or the API: decide it, then move on whatever waited."""

from collections.abc import Collection
from functools import partial
from typing import Any

from agents.offline.remembering import lessons
from agents.runs import states
from approvals.models import ApprovalRequest
from orgchart import background
from orgchart.models import Employee
from tools.models import ToolCall
from tools.pipeline import deciding


def approve(
    card: ApprovalRequest, *, by: Employee, digest: str, always: bool = False
) -> ApprovalRequest:
    """Raise `PermissionDenied` if it is not theirs, and `Conflict` if it is stale or decided."""
    card = deciding.approve(card, by=by, digest=digest, always=always)
    if card.status == ApprovalRequest.Status.APPROVED:
        if card.run_id:  # A run's calls are resumed by its own worker, under its lease.
            states.wake(card.run_id)
        else:
            background.send("tools.tasks.resume", card.call.pk, card.pk)
    return card


def approve_own(
    call: ToolCall, *, by: Employee, digest: str, warnings: Collection[str]
) -> ApprovalRequest | None:
    """With the click that submits a form, if its card is theirs and says what its preview did.

    The digest covers the values alone, and a card may know of a risk that the preview did not.
    """
    card = call.approval
    if not (card and card.is_pending and (card.approver, card.digest) == (by, digest)):
        return None
    is_all_seen = all(factor["text"] in warnings for factor in card.risk_factors)
    return approve(card, by=by, digest=digest) if is_all_seen else None


def reject(card: ApprovalRequest, *, by: Employee, reason: str) -> ApprovalRequest:
    """The call fails, and its run hears of that as of any call that ends while it waits."""
    card = deciding.reject(card, by=by, reason=reason)
    # After the commit, so that a lesson that fails costs nobody their decision.
    background.after_commit(partial(lessons.from_rejection, card))
    return card


def edit(
    card: ApprovalRequest, *, by: Employee, digest: str, args: Any, keep_prices: bool = False
) -> ApprovalRequest:
    """Replace the arguments given, or a batch's whole list. A `ToolError` changes nothing.

    `keep_prices` confirms that a figure is meant to hold for another product or currency.
    """
    card, replaced = deciding.edit(card, by=by, digest=digest, args=args, keep_prices=keep_prices)
    if replaced is not None:
        background.after_commit(partial(lessons.from_edit, card, by, replaced))
    return card
