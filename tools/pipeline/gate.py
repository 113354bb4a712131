"""The approval gate: does this need a person, and has one already said yes?"""

from dataclasses import astuple
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from approvals import filing, routing, rules
from approvals.models import ApprovalRequest, Decision, Risk
from orgchart.models import AgentProfile, Employee
from orgchart.models.prepared import Prepared
from tools.definition import Approval
from tools.errors import AlreadyRejected
from tools.models import ToolCall
from tools.pipeline import forgotten, risk
from tools.pipeline.proposal import Proposal
from tools.pipeline.risk import Assessment
from tools.previews import Preview


def is_suggestion(proposal: Proposal) -> bool:
    employee = proposal.intent.actor.employee
    return employee.is_agent and employee.autonomy < proposal.tool.autonomy


def needs_person(proposal: Proposal, assessment: Assessment) -> bool:
    return (
        proposal.tool.approval != Approval.BY_RISK
        or assessment.level > Risk.LOW
        or is_suggestion(proposal)
    )


def passes(call: ToolCall, proposal: Proposal, assessment: Assessment) -> bool:
    """True if the call may run now. Otherwise its card has been filed."""
    if not needs_person(proposal, assessment):
        return True
    _refuse_repeat(call)
    request = draft_card(proposal, assessment)
    able = routing.deciders(request)
    routing.address(request, able)
    is_doubted = proposal.intent.doubts or any(map(assessment.has, (forgotten.CODE, risk.DOUBTFUL)))
    if not (assessment.has(risk.OVER_AGENT_LIMIT) or is_doubted):
        call.rule = rules.find_rule(request, able)
        if not call.rule and _fits_a_mandate(proposal, assessment, able):
            call.mandate = rules.draw_on_mandate(request, proposal.committed() or Decimal(0))
    if call.rule or call.mandate:
        return True
    file_card(call, request, able)
    return False


def draft_card(proposal: Proposal, assessment: Assessment) -> ApprovalRequest:
    intent = proposal.intent
    request = ApprovalRequest(
        tenant=intent.actor.tenant,
        run_id=intent.run_id,
        requester=intent.actor.requester,
        agent=intent.actor.employee,
        reason=intent.reason,
        tool=proposal.tool.name,
    )
    fill_card(request, proposal, assessment)
    return request


def fill_card(request: ApprovalRequest, proposal: Proposal, assessment: Assessment) -> None:
    found = [*proposal.intent.evidence, *proposal.taken]
    found += [evidence for preview in proposal.previews for evidence in preview.evidence]
    request.evidence = list({e.text: e.model_dump(mode="json") for e in found}.values())
    if request.digest != proposal.digest or not _was_above_limit(request):
        request.above_limit_of = _agent_above_limit(proposal, assessment)
    request.args, request.preview, request.digest = proposal.args, proposal.card, proposal.digest
    if words := proposal.words:  # For the page to mark. They are in the digest where they stand.
        request.preview = request.preview | {"composed_words": words}
    request.risk, request.exposure = assessment.level, assessment.exposure
    request.risk_factors = [
        factor.model_dump(mode="json", exclude_defaults=True) for factor in assessment.factors
    ]
    request.places = [astuple(place) for place in proposal.places]
    request.is_suggestion = request.is_suggestion or is_suggestion(proposal)
    request.has_free_text = _has_free_text(proposal)
    once_only = (
        request.is_suggestion
        or proposal.tool.approval == Approval.EVERY_TIME
        or _needs_reading(proposal)
    )
    request.key_values = None if once_only else _key_values(proposal)


def file_card(call: ToolCall, request: ApprovalRequest, able: list[Employee] | None = None) -> None:
    filing.present(
        request,
        "approval.requested",
        by=request.agent,
        able=able,
        call=call.pk,
        args=request.args,
        preview=request.preview,
        risk=request.risk_factors,
    )
    call.approval, call.status = request, ToolCall.Status.PENDING
    call.summary = request.preview["summary"]


def _was_above_limit(request: ApprovalRequest) -> bool:
    """Then it is settled who decides, for as long as the card stays as it is."""
    return any(factor["code"] == risk.OVER_AGENT_LIMIT for factor in request.risk_factors)


def _agent_above_limit(proposal: Proposal, assessment: Assessment) -> Employee | None:
    actor, exposure = proposal.intent.actor, assessment.exposure or 0
    agents = (party for party in (actor.employee, actor.requester) if party.is_agent)
    return next((agent for agent in agents if exposure > agent.amount_limit), None)


def _has_free_text(proposal: Proposal) -> bool:
    return bool(proposal.words) or any(preview.has_free_text for preview in proposal.previews)


def _needs_reading(proposal: Proposal) -> bool:
    """Whether a model may have composed words that it carries. No rule answers for those."""
    if proposal.words_stored:
        return True
    has_message = any("message" in entry for entry in proposal.entries)
    return bool(proposal.words_given) and (has_message or proposal.intent.actor.employee.is_agent)


def _key_values(proposal: Proposal) -> dict[str, Any]:
    entries = proposal.entries
    framework = {
        "recipients": sorted(address.casefold() for address in proposal.recipients),
        rules.AMOUNT: str(proposal.amount) if proposal.amount else None,
        "partner": [f"{p.name} ({p.id})" for _id, p in sorted(proposal.partners.items())],
        "entries": len(entries),
    }
    names = proposal.tool.key_values
    if not (names or proposal.recipients or proposal.amount):
        # With nothing else to hold it, a rule would answer every use of the tool.
        return framework | {"arguments": entries}
    content = {
        "words": sorted(proposal.words_given),  # A person's own: it holds for these very words.
        "products": sorted({str(good) for good in proposal.goods}),
        "terms": sorted({term for preview in proposal.previews for term in preview.terms}),
    }
    framework |= {name: values for name, values in content.items() if values}
    return {name: [entry.get(name) for entry in entries] for name in names} | framework


def _fits_a_mandate(proposal: Proposal, assessment: Assessment, able: list[Employee]) -> bool:
    employee, requester = proposal.intent.actor.employee, proposal.intent.actor.requester
    return (
        employee.is_agent
        and employee.autonomy >= AgentProfile.Autonomy.TEAM
        # It saves the requester a click, and gives them no authority that they lack.
        and (requester in able or not requester.is_human)
        and not assessment.has(risk.LOW_PRICE)
        and not assessment.has(risk.OFF_FILE)
        and not _has_free_text(proposal)
        and all(partner.is_established for partner in proposal.partners.values())
        and all(preview.counterparty or _stays_inside(preview) for preview in proposal.previews)
    )


def _stays_inside(preview: Preview) -> bool:
    if not preview.effects:
        return True
    colleagues = Employee.objects.employed().filter(email__in=preview.recipients)
    known = set(colleagues.values_list("email", flat=True))
    return all(effect.recipients and known >= set(effect.recipients) for effect in preview.effects)


def _refuse_repeat(call: ToolCall) -> None:
    """A person's no stands for the rest of the run, and so does what they edited away."""
    if call.run_id and (refusal := _refusals.first(call.run_id, call.digest)):
        message = _("%(person)s has already turned this down. %(reason)s")
        raise AlreadyRejected(message % {"person": refusal.person, "reason": refusal.reason})


@Prepared
def _refusals(run_id: UUID, digest: str) -> QuerySet[Decision]:
    decided = Decision.objects.filter(request__run_id=run_id, digest=digest)
    return decided.exclude(verdict=Decision.Verdict.APPROVE)
