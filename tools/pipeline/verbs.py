"""The six verbs, the same for every tool. Each answers in one shape, errors included."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any
from uuid import UUID

from django.apps import apps
from django.utils.translation import gettext as _

from approvals import routing
from tools import pipeline, records
from tools.answers import Answer, Evidence, NextAction, RecordRef
from tools.errors import (
    InvalidArguments,
    NotFound,
    OutcomeUnknown,
    ToolError,
    VerificationFailed,
)
from tools.lookup import labels
from tools.lookup.recovery import with_next_calls
from tools.models import ToolCall
from tools.pipeline import Intent, checks, execution, gate, risk, verification
from tools.pipeline.proposal import Proposal
from tools.policy import bounds
from tools.references import MAX_DESCRIPTION_LENGTH, models_named, unsettled
from tools.results import confidence

Verb = Callable[[Intent, str], Answer]
VERBS: dict[str, Verb] = {}


def verb(function: Verb) -> Verb:
    @wraps(function)
    def answering(intent: Intent, query: str = "") -> Answer:
        try:
            answer = function(intent, query)
        except ToolError as error:
            answer = error.as_answer()
        return with_next_calls(answer, intent)

    VERBS[function.__name__] = answering
    return answering


@verb
def semantic_search(intent: Intent, query: str) -> Answer:
    candidates = _candidates(intent, query)
    refs = labels.to_choose_from(candidate.record for candidate in candidates)
    return Answer(
        status="ok",
        result=[
            ref.model_dump() | {"score": round(candidate.score, 3)}
            for ref, candidate in zip(refs, candidates, strict=True)
        ],
        confidence=round(candidates[0].score, 3) if candidates else 0,
        result_refs=refs,
    )


@verb
def resolve_candidates(intent: Intent, query: str) -> Answer:
    query = query or (intent.args.get("query", "") if isinstance(intent.args, dict) else "")
    if not query:
        checks.schema(intent)
        checks.capability(intent)
        arguments, resolver = checks.scope(intent)
        args = [entry.model_dump(mode="json", exclude_defaults=True) for entry in arguments]
        return Answer(
            status="ok",
            result=args if intent.is_batch else args[0],
            confidence=resolver.confidence,
            result_refs=labels.to_show(resolver.found.values()),
        )
    candidates = _candidates(intent, query)
    if best := records.sure_match(candidates, for_write=not intent.tool.is_read()):
        ref = RecordRef.to(best.record)
        return Answer(
            status="ok", result=ref.model_dump(), confidence=best.score, result_refs=[ref]
        )
    if not candidates:
        raise NotFound(_("Nothing matches “%s”.") % query, given=query)
    raise unsettled(type(candidates[0].record), candidates, "", query)


@verb
def preview_action(intent: Intent, query: str) -> Answer:
    checks.schema(intent)
    checks.capability(intent)
    if intent.tool.is_read():
        _arguments, resolver = checks.scope(intent)
        result = {"summary": _("It only reads."), "changes": [], "needs_approval": False}
        refs = labels.to_show(resolver.found.values())
        return Answer(status="ok", result=result, confidence=resolver.confidence, result_refs=refs)
    proposal = Proposal.of(intent, lock=False)
    execution.check_budget(proposal)
    assessment = risk.assess(proposal)
    card = gate.draft_card(proposal, assessment)
    if asks := gate.needs_person(proposal, assessment):
        routing.address(card)
    return Answer(
        status="ok",
        result=card.preview
        | {
            "digest": proposal.digest,
            "risk": assessment.level.name.lower(),
            "risk_factors": card.risk_factors,
            "reversible": intent.tool.reversible,
            "needs_approval": asks,
            "approver": card.approver.username if asks else None,
        },
        confidence=round(proposal.confidence * confidence.of(intent.tool), 3),
        evidence=[Evidence(**evidence) for evidence in card.evidence],
        next_actions=[NextAction(tool=intent.tool.name, args=proposal.args)],
        result_refs=labels.to_show(proposal.named),
    )


@verb
def execute_action(intent: Intent, query: str) -> Answer:
    answer = answer_of(pipeline.submit(intent))
    answer.confidence = round(answer.confidence * confidence.of(intent.tool), 3)
    return answer


@verb
def verify_result(intent: Intent, query: str) -> Answer:
    """Takes `{"call": id}`, or the arguments or the idempotency key of the call."""
    checks.capability(intent)
    call = _earlier_call(intent)
    answer = answer_of(call)
    if answer.status != "ok":
        return answer
    if problems := verification.mismatches(call):
        error = VerificationFailed(" ".join(problems)).as_answer()
        return error.model_copy(update={"result": {"verified": False, "mismatches": problems}})
    result = {"verified": True, "mismatches": [], "status": call.status, "result": answer.result}
    return answer.model_copy(update={"result": result, "next_actions": []})


@verb
def recover_from_error(intent: Intent, query: str) -> Answer:
    """Takes the arguments that failed, or `{"call": id}`, and tries them without writing."""
    if _call_id(intent):
        call = _earlier_call(intent)
        if call.executed_at or call.status == ToolCall.Status.PENDING:
            return answer_of(call)
        intent = replace(intent, args=call.args)
    return preview_action(intent, query)


def answer_of(call: ToolCall) -> Answer:
    """Where a call stands now."""
    follow = NextAction(tool=call.tool, verb="verify_result", args={"call": str(call.pk)})
    own = [RecordRef(type="call", id=str(call.pk), label=call.tool)] if call.is_write else []
    if call.status == ToolCall.Status.PENDING and (card := call.approval):
        return Answer(
            status="pending_approval",
            result={
                "call": str(call.pk),
                "approval": str(card.pk),
                "approver": card.approver.username,
                "digest": card.digest,
                "preview": card.preview,
            },
            evidence=card.evidence,
            next_actions=[follow],
            result_refs=[RecordRef(type="approval", id=str(card.pk), label=str(card)), *own],
        )
    if call.status == ToolCall.Status.UNKNOWN:
        return OutcomeUnknown(call.report, next_actions=[follow]).as_answer()
    if call.status in (ToolCall.Status.CANCELLED, ToolCall.Status.UNDONE):
        return ToolError(f"{call.get_status_display()}: {call.summary}").as_answer()
    answer = Answer(**call.answer)
    if answer.status == "ok":
        answer.result = call.result
        answer.result_refs += own
        answer.next_actions += [follow] if call.is_write else []
    return answer


def _candidates(intent: Intent, query: Any) -> list[records.Candidate]:
    if not isinstance(query, str) or not 0 < len(query.strip()) <= MAX_DESCRIPTION_LENGTH:
        raise InvalidArguments(_("Give a query of at most %s characters.") % MAX_DESCRIPTION_LENGTH)
    bounds.check_json(query)
    checks.capability(intent)
    named = dict.fromkeys(models_named(intent.tool.arguments.model_json_schema()))
    models = intent.tool.searches or [apps.get_model(label) for label in named]
    kinds = [records.type_of(model) for model in models]
    if len(kinds) > 1:
        # A partner's name means the partner, where the tool takes one, and not their documents.
        naming = [
            kind
            for kind in kinds
            if records.matches(kind.search(intent.actor, query, names_only=True))
        ]
        kinds = naming or kinds
    found = [candidate for kind in kinds for candidate in kind.search(intent.actor, query)]
    return sorted(found, key=lambda candidate: -candidate.score)[:10]


def _call_id(intent: Intent) -> UUID | None:
    try:
        return UUID(intent.args["call"])
    except (KeyError, TypeError, ValueError, AttributeError):
        return None


def _earlier_call(intent: Intent) -> ToolCall:
    calls = ToolCall.objects.visible_to(intent.actor).filter(tool=intent.tool.name)
    if pk := _call_id(intent):
        calls = calls.filter(pk=pk)
    elif intent.key:
        calls = calls.filter(keys__key=intent.key, keys__employee=intent.actor.employee)
    else:
        calls = calls.filter(fingerprint=intent.fingerprint, requester=intent.actor.requester)
    if call := calls.first():
        return call
    raise NotFound(_("No such call has been made."))
