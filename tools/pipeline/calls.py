"""Takes a call through the stages: when it is first made, and again once it is approved."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import DataError, IntegrityError
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from approvals import decisions, filing, routing
from approvals.models import ApprovalRequest
from audit import log
from audit.redaction import redact
from orgchart import locks
from orgchart.actors import Actor
from orgchart.models import Employee, scope_guard
from orgchart.models.prepared import Prepared
from tools import registry
from tools.answers import Evidence
from tools.delivery import outbox
from tools.errors import (
    Forbidden,
    InFlight,
    InvalidArguments,
    KeyReused,
    NotReady,
    Paused,
    ToolError,
    Unavailable,
)
from tools.models import IdempotencyKey, ToolCall
from tools.pipeline import checks, execution, gate, parts, risk, wording
from tools.pipeline.intent import Intent
from tools.pipeline.proposal import Proposal
from tools.policy import bounds, throttling
from tools.previews import RiskFactor
from tools.results import outcomes


@scope_guard.lifted()
def submit(intent: Intent) -> ToolCall:
    """Make a call. Whatever stops it is on the call that comes back, which is saved either way.

    Only input that cannot be stored, and a misused idempotency key, raise `ToolError`.
    """
    bounds.check_json(intent.args)
    for _entry in range(len(intent.entries) + 1):
        if isinstance(outcome := _attempt(intent), ToolCall):
            return outcome
        if not intent.may_wait:
            raise outcome
        outcome.prepare()
    raise Unavailable(_("Staffroom is not available. Try again shortly."))


def _attempt(intent: Intent) -> ToolCall | NotReady:
    with log.atomic(savepoint=intent.key is not None):
        if intent.key is not None and (earlier := _claim_key(intent)):
            return earlier
        call = _new_call(intent)
        try:
            with _stage():
                made = _first_pass(copy(call), intent)
        except NotReady as unready:
            return unready
        except ToolError as error:
            if isinstance(error, throttling.Runaway):
                throttling.pause_runaway(intent.actor.employee)
            outcomes.fail(call, error)
            return call
        if intent.key is not None:
            IdempotencyKey.objects.create(
                employee=call.employee, key=intent.key, fingerprint=call.fingerprint, call=made
            )
        return made


def resume(call_id: UUID, approval_id: UUID) -> ToolCall:
    """Run a call whose card was approved, if it is still the same call and still allowed."""
    with log.atomic(savepoint=False):
        request = decisions.lock(approval_id)
        call = _locked.get(call_id)
        if (
            call.status != ToolCall.Status.PENDING
            or call.approval_id != request.pk
            or request.status != ApprovalRequest.Status.APPROVED
        ):
            return call
        with translation.override(call.language):
            try:
                with _stage():
                    return _second_pass(copy(call), request)
            except Paused:
                return call  # The approval keeps; it runs when the employee is resumed.
            except ToolError as error:
                outcomes.fail(call, error)
                return call


def withdraw(call: ToolCall, *, by: Employee | None) -> None:
    """Take a call's card away if it has not run, and else stop its messages that have not left."""
    with log.atomic():
        request = decisions.lock(call.approval_id) if call.approval_id else None
        call = _locked.get(call.pk)
        if call.executed_at:
            outbox.withdraw(call.pk, by=by)
        elif request and call.status == ToolCall.Status.PENDING:
            filing.close(request, ApprovalRequest.Status.CANCELLED, by=by)
            outcomes.conclude(call, ToolCall.Status.CANCELLED, by=by)


def intent_behind(call: ToolCall, request: ApprovalRequest) -> Intent:
    """The call on a card, with everyone's rights as they stand now."""
    return Intent(
        Actor.read(call.employee_id, call.requester_id, confinement=call.confinement),
        registry.get(call.tool),
        call.args,
        run_id=call.run_id,
        reason=request.reason,
        evidence=[Evidence(**evidence) for evidence in request.evidence],
        doubts=[RiskFactor(**f) for f in request.risk_factors if f["code"] in risk.DOUBTS],
        has_read_outside=any(f["code"] == risk.OUTSIDE_TEXT for f in request.risk_factors),
    )


def take_values(call: ToolCall, proposal: Proposal) -> risk.Assessment:
    """Put the proposal's values on the call, and assess it."""
    assessment = risk.assess(proposal, call)
    if call.digest != proposal.digest:
        call.proposed_at = timezone.now()
    call.args, call.preview, call.digest = proposal.args, proposal.card, proposal.digest
    call.amount, call.risk = proposal.committed(), assessment.level
    call.parts = parts.to_store(proposal)
    return assessment


def _first_pass(call: ToolCall, intent: Intent) -> ToolCall:
    checks.schema(intent)
    checks.capability(intent)
    throttling.admit(intent.actor, intent.tool)
    if intent.tool.is_read():
        with scope_guard.enforced():
            execution.read(call, intent)
        outcomes.conclude(call, call.status, by=call.employee)
        return call
    proposal = Proposal.of(intent, lock=True)
    _keep_to_the_partner(proposal)
    if twin := _pending_twin(proposal):
        return twin
    assessment = take_values(call, proposal)
    execution.check_budget(proposal)
    if gate.passes(call, proposal, assessment):
        _execute(call, proposal)
    else:
        call.save()
    return call


def _second_pass(call: ToolCall, request: ApprovalRequest) -> ToolCall:
    intent = intent_behind(call, request)
    checks.capability(intent)
    proposal = Proposal.of(intent, lock=True, earlier=call.preview)
    assessment = take_values(call, proposal)
    as_it_stands = copy(request)
    gate.fill_card(as_it_stands, proposal, assessment)
    if proposal.digest == request.digest and routing.is_authorised(as_it_stands):
        call.approval = request
        _execute(call, proposal)
    else:
        filing.close(request, ApprovalRequest.Status.STALE, by=None)
        gate.file_card(call, gate.draft_card(proposal, assessment))
        call.save()
    return call


def _keep_to_the_partner(proposal: Proposal) -> None:
    """Confined work writes only to its partner's addresses on file. An approver may add others."""
    if not (confinement := proposal.intent.actor.confinement):
        return
    partner = proposal.partners.get(str(confinement.partner_id))
    on_file = {address.casefold() for address in partner.addresses_on_file} if partner else set()
    if any(address.casefold() not in on_file for address in proposal.recipients):
        raise Forbidden(_("Work that a mail has started writes only to its sender, as on file."))


def _execute(call: ToolCall, proposal: Proposal) -> None:
    actor = proposal.intent.actor
    call.tenant, call.employee, call.requester = actor.tenant, actor.employee, actor.requester
    if call.approval and call.approval.is_suggestion:  # The person who clicked it does it.
        proposal.tool.actor = Actor.read(
            call.requester_id, call.requester_id, confinement=actor.confinement
        )
    execution.write(call, proposal)
    outcomes.conclude(call, call.status, by=proposal.tool.actor.employee)


@contextmanager
def _stage() -> Iterator[None]:
    """A savepoint, in which Django's own refusals become a tool's."""
    try:
        with log.atomic():
            yield
    except ValidationError as error:
        parts = getattr(error, "message_dict", {"": error.messages}).items()
        text = wording.faults(([name], " ".join(texts)) for name, texts in parts)
        raise InvalidArguments(text) from error
    except PermissionDenied as error:
        raise Forbidden(str(error)) from error
    except (DataError, IntegrityError) as error:
        raise ToolError(
            _("A value is out of range, or clashes with an existing record.")
        ) from error


def _new_call(intent: Intent) -> ToolCall:
    call = ToolCall(
        tenant=intent.actor.tenant,
        employee=intent.actor.employee,
        requester=intent.actor.requester,
        run_id=intent.run_id,
        language=translation.get_language(),
        tool=intent.tool.name,
        is_write=not intent.tool.is_read(),
        reversible=intent.tool.reversible,
        fingerprint=intent.fingerprint,
        args=redact(intent.args) or {},
    )
    call.confinement = intent.actor.confinement
    return call


def _claim_key(intent: Intent) -> ToolCall | None:
    employee = intent.actor.employee
    if not locks.try_take("key", employee.pk, intent.key):
        raise InFlight(_("A call with this idempotency key is still being made."))
    used = IdempotencyKey.objects.select_related("call").filter(employee=employee, key=intent.key)
    if not (claim := used.first()):
        return None
    if claim.fingerprint != intent.fingerprint:
        raise KeyReused(_("This idempotency key was used for a different call."))
    if not ToolCall.objects.visible_to(intent.actor).filter(pk=claim.call_id).exists():
        raise Forbidden(_("This call was made already. Its answer is no longer yours to read."))
    return claim.call


def _pending_twin(proposal: Proposal) -> ToolCall | None:
    """Outside a run, the same call filed twice shares one card, and happens once."""
    actor = proposal.intent.actor
    if proposal.intent.run_id:
        return None
    locks.take("card", actor.requester.pk, proposal.digest)
    waiting = ToolCall.objects.filter(status=ToolCall.Status.PENDING, digest=proposal.digest)
    return waiting.filter(requester=actor.requester, run_id=None).first()


def lock_call_on(request: ApprovalRequest) -> ToolCall:
    """Lock the card first."""
    return _locked_on_card.get(request.pk)


@Prepared
def _locked(pk: UUID) -> QuerySet[ToolCall]:
    return ToolCall.objects.locked().filter(pk=pk)


@Prepared
def _locked_on_card(request_id: UUID) -> QuerySet[ToolCall]:
    return ToolCall.objects.locked().filter(approval=request_id)
