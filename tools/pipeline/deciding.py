"""What a decision does to a card's call. Approving and editing preview it afresh."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _

from approvals import decisions, filing, rules
from approvals.models import ApprovalRequest, Decision
from audit import log
from orgchart import memo
from orgchart.actors import Actor
from orgchart.errors import Conflict
from orgchart.models import Employee
from tools.errors import InvalidArguments, Paused, Rejected, ToolError
from tools.models import ToolCall
from tools.pipeline import calls, checks, edits, execution, gate
from tools.pipeline.proposal import Proposal
from tools.results import outcomes


def approve(
    request: ApprovalRequest, *, by: Employee, digest: str, always: bool = False
) -> ApprovalRequest:
    with log.atomic(), memo.keeping():
        request = decisions.lock(request.pk)
        able = decisions.check(request, by, digest)
        if not (conflict := _refresh(request)):
            if always:
                rules.make(request, by=by)
            decisions.approve(request, by=by, able=able)
            return request
    raise conflict  # After the commit, so that the refreshed card stays.


def reject(request: ApprovalRequest, *, by: Employee, reason: str) -> ApprovalRequest:
    with log.atomic():
        request, reason = decisions.reject(request, by=by, reason=reason), reason.strip()
        call = calls.lock_call_on(request)
        with translation.override(call.language):
            message = _("%(person)s rejected it: %(reason)s") % {"person": by, "reason": reason}
        outcomes.fail(call, Rejected(message, given=reason), ToolCall.Status.REJECTED)
    return request


def edit(
    request: ApprovalRequest, *, by: Employee, digest: str, args: Any, keep_prices: bool
) -> tuple[ApprovalRequest, Any]:
    """The card, and the arguments that were replaced: None if the edit changed nothing."""
    replaced = None
    with log.atomic():
        request = decisions.lock(request.pk)
        decisions.check(request, by, digest)
        call = calls.lock_call_on(request)
        as_it_was = calls.intent_behind(call, request)
        intent = replace(
            as_it_was,
            # The editor's scope binds too: an error must not name what they may not see.
            actor=Actor.read(
                call.employee_id, call.requester_id, by.pk, confinement=call.confinement
            ),
            args=_edited(call.args, args),
        )
        checks.schema(intent)
        with translation.override(call.language):
            proposal = Proposal.of(intent, lock=False, earlier=call.preview)
            execution.check_budget(proposal)
            if proposal.digest != request.digest:
                edits.check(as_it_was, proposal, keep_prices=keep_prices)
                edits.drop_mended_doubts(proposal)
                request.decisions.create(
                    person=by, verdict=Decision.Verdict.EDIT, digest=digest, args=request.args
                )
                request.was_edited, replaced = True, request.args
                _show(request, call, proposal, "approval.edited", by)
    return request, replaced


def _edited(current: Any, given: Any) -> Any:
    if isinstance(current, dict) and isinstance(given, dict):
        return {name: value for name, value in (current | given).items() if value is not None}
    if isinstance(current, list) and isinstance(given, list) and len(given) <= len(current):
        return given
    raise InvalidArguments(_("Give an object of arguments or, for a batch, a list of no more."))


def _refresh(request: ApprovalRequest) -> Conflict | None:
    """Bring the card up to date, and say so if it was not."""
    call = calls.lock_call_on(request)
    with translation.override(call.language):
        try:
            intent = calls.intent_behind(call, request)
            with suppress(Paused):  # An approval keeps until the pause ends.
                checks.capability(intent)
            proposal = Proposal.of(intent, lock=False, earlier=call.preview)
        except ToolError as error:
            filing.close(request, ApprovalRequest.Status.STALE, by=None)
            outcomes.fail(call, error)
            return Conflict(_("This can no longer be done: %s") % error.fault.message)
        if proposal.digest == request.digest:
            return None
        _show(request, call, proposal, "approval.refreshed", None)
    return Conflict(_("The records behind this card have changed. Look at it again."))


def _show(
    request: ApprovalRequest, call: ToolCall, proposal: Proposal, action: str, by: Employee | None
) -> None:
    gate.fill_card(request, proposal, calls.take_values(call, proposal))
    request.rule_differences, call.summary = [], request.preview["summary"]
    call.save()
    filing.present(request, action, by=by, args=request.args, preview=request.preview)
