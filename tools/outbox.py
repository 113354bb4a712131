"""Effects outside the database: sent at most once, and exactly as they were approved."""

import logging
from collections.abc import Sequence
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db.models import F, QuerySet
from django.utils import timezone, translation
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.decisions import Conflict
from approvals.models import Notification
from approvals.notifications import notify
from audit import log
from audit.redaction import redact
from orgchart import background, budgets, staffing, statements
from orgchart.models import Employee
from orgchart.statements import Argument, Update, compiled, compiled_update
from tools import channels, outcomes, undo
from tools.errors import DeliveryFailed
from tools.models import OutboxMessage, ToolCall
from tools.previews import Effect

logger = logging.getLogger(__name__)
Status = OutboxMessage.Status

MOST_ATTEMPTS = 20
LONGEST_WAIT_SECONDS = 900


def enqueue(call: ToolCall, effects: list[Effect]) -> None:
    now = timezone.now()
    for position, effect in enumerate(effects):
        OutboxMessage(call=call, position=position, created_at=now, **effect.model_dump()).save()
    background.go_on_with("tools.tasks.deliver", call.pk)


def deliver(call_id: UUID) -> None:
    """Send the call's messages that are due. Safe to run twice, and at once."""
    now = timezone.now()
    for message in _due_of_call(call_id, now):
        # Committed before the attempt: if this worker dies, the row says that it may have gone.
        deadline = timezone.now() + timedelta(seconds=2 * settings.STAFFROOM_LEASE_SECONDS)
        if _begin_attempt(message.pk, message.attempts, now, deadline):
            message.attempts += 1
            _attempt(message)


def _due(now: Any) -> QuerySet[OutboxMessage]:
    return OutboxMessage.objects.filter(status=Status.QUEUED, due_at__lte=now)


@compiled
def _due_of_call(call_id: Argument, now: Argument) -> QuerySet[OutboxMessage]:
    return _due(now).filter(call=call_id).order_by("position")


@compiled_update
def _begin_attempt(pk: Argument, attempts: Argument, now: Argument, deadline: Argument) -> Update:
    message = _due(now).filter(pk=pk, attempts=attempts)
    return message, {"status": Status.SENDING, "due_at": deadline, "attempts": F("attempts") + 1}


def sweep() -> None:
    overdue = OutboxMessage.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    background.for_each(
        overdue.filter(status=Status.QUEUED),
        lambda message: background.send("tools.tasks.deliver", message.call_id),
    )
    background.for_each(
        overdue.filter(status=Status.SENDING),
        lambda message: _move(
            message, [Status.SENDING], Status.UNKNOWN, _("The worker stopped while sending it.")
        ),
    )


def may_settle(person: Employee, message: OutboxMessage) -> bool:
    call = message.call
    approved_it = call.approval is not None and person.pk in call.approval.approved_by()
    own = person == call.requester and person.is_human
    return person.is_active and (own or approved_it or staffing.manages(person, call.requester))


def settle(message: OutboxMessage, *, by: Employee, delivered: bool) -> None:
    """Record what a person found out about an unknown outcome."""
    status = Status.SENT if delivered else Status.FAILED
    _move_by_hand(message, [Status.UNKNOWN], status, _("Settled by %s.") % by, by)


def send_again(message: OutboxMessage, *, by: Employee) -> None:
    """A person's word that it did not arrive, and should go now."""
    _move_by_hand(message, [Status.UNKNOWN, Status.NOT_DELIVERED], Status.QUEUED, "", by)
    background.send("tools.tasks.deliver", message.call_id)


def _move_by_hand(
    message: OutboxMessage, expected: Sequence[str], status: str, note: str, by: Employee
) -> None:
    if not may_settle(by, message):
        raise PermissionDenied(_("This message is not yours to settle."))
    if not _move(message, expected, status, note, by=by):
        raise Conflict(_("This message has been settled already."))


def _attempt(message: OutboxMessage) -> None:
    # A slow attempt that the sweeper gave up on still knows best, until a person has answered.
    ours = [Status.SENDING, Status.UNKNOWN]
    try:
        response = channels.deliver(message)
    except channels.TryLater as error:
        if message.attempts >= MOST_ATTEMPTS:
            _move(message, ours, Status.FAILED, str(error))
        else:
            wait = min(error.seconds or 2**message.attempts, LONGEST_WAIT_SECONDS)
            _move(message, ours, Status.QUEUED, str(error), wait=wait)
    except channels.Refused as error:
        _move(message, ours, Status.FAILED, str(error))
    except channels.NotConfigured as error:
        _move(message, ours, Status.NOT_DELIVERED, str(error))
    except Exception as error:
        about = {"run": message.call.run_id}
        logger.warning(
            "The outcome of message %s is unknown.", message.pk, exc_info=True, extra=about
        )
        _move(message, ours, Status.UNKNOWN, redact(str(error)) or type(error).__name__)
    else:
        _move(message, ours, Status.SENT, "", response=response)


def _move(
    message: OutboxMessage,
    expected: Sequence[str],
    status: str,
    note: str,
    *,
    by: Employee | None = None,
    wait: float = 0,
    response: Any = None,
) -> bool:
    now = timezone.now()
    with log.atomic():
        (call,) = _locked_call(message.call_id)
        stored = statements.stored(OutboxMessage, message.pk, lock=True)
        if stored.attempts != message.attempts or stored.status not in expected:
            return False
        stored.status, stored.note, stored.response = status, note, response
        stored.due_at = now + timedelta(seconds=wait) if status == Status.QUEUED else None
        stored.sent_at = now if status == Status.SENT else None
        stored.save(update_fields=["status", "note", "response", "due_at", "sent_at"])
        details = {"call": call.pk, "recipients": message.recipients, "note": note}
        log.record(f"message.{status}", message, by=by, run_id=call.run_id, **details)
        if status == Status.UNKNOWN:
            text = format_lazy(gettext_lazy("Outcome unknown: {message}"), message=message)
            can_answer = call.requester.is_human and call.requester.is_active
            people = [call.requester] if can_answer else Employee.objects.admins()
            notify(people, Notification.Kind.WARNING, text, message.get_absolute_url())
        with translation.override(call.language):
            _update_call(call)
    return True


@compiled
def _locked_call(call_id: Argument) -> QuerySet[ToolCall]:
    calls = ToolCall.objects.locked().select_related("requester__user", "employee__user")
    return calls.filter(pk=call_id)


@compiled
def _messages_of(call_id: Argument) -> QuerySet[OutboxMessage]:
    return OutboxMessage.objects.filter(call=call_id).order_by("position").defer("payload")


def _update_call(call: ToolCall) -> None:
    messages = _messages_of(call.pk)
    statuses = {message.status for message in messages}
    if statuses & {Status.QUEUED, Status.SENDING}:
        if call.status == ToolCall.Status.UNKNOWN:
            outcomes.conclude(call, ToolCall.Status.DELIVERING, by=None)
        return
    call.delivery = [
        {"id": str(m.pk), "status": m.status, "recipients": m.recipients, "response": m.response}
        for m in messages
    ]
    call.delivery_note = " ".join(_describe(message) for message in messages)
    if Status.UNKNOWN in statuses:
        outcomes.conclude(call, ToolCall.Status.UNKNOWN, by=None, delivery=call.delivery_note)
        return
    if statuses == {Status.FAILED}:
        budgets.release(call.pk)
        undo.revert_unsent(call)
    elif call.amount:
        budgets.settle(call.pk)
    if Status.FAILED in statuses:
        outcomes.fail(call, DeliveryFailed(call.delivery_note))
    else:
        outcomes.conclude(call, ToolCall.Status.SUCCEEDED, by=None, delivery=call.delivery_note)


def _describe(message: OutboxMessage) -> str:
    wording: dict[str, str] = {
        Status.SENT: _("Sent to %(to)s. %(note)s"),
        Status.NOT_DELIVERED: _("Not delivered to %(to)s: it is kept in the outbox. %(note)s"),
        Status.FAILED: _("Not sent to %(to)s. %(note)s"),
        Status.UNKNOWN: _("Outcome unknown: it may or may not have reached %(to)s. %(note)s"),
    }
    to = ", ".join(message.recipients) or message.channel
    return (wording[message.status] % {"to": to, "note": message.note}).strip()
