"""Effects outside the database: sent at most once, and exactly as they were approved."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db.models import F, Q, QuerySet
from django.utils import timezone, translation
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.models import Notification
from approvals.notifications import notify
from audit import log
from audit.redaction import redact
from orgchart import background, locks
from orgchart.company import senders
from orgchart.employees import staffing
from orgchart.errors import Conflict
from orgchart.goals import budgets
from orgchart.models import Employee
from orgchart.models.prepared import Change, Prepared, PreparedUpdate
from tools.delivery import channels
from tools.errors import Cancelled, DeliveryFailed
from tools.models import OutboxMessage, ToolCall
from tools.previews import Effect
from tools.results import outcomes, undo
from tools.signals import call_restated

logger = logging.getLogger(__name__)
Status = OutboxMessage.Status

MAX_ATTEMPTS = 20
MAX_WAIT_SECONDS = 900
PAUSED_SECONDS = 60
UNDER_WAY = {Status.QUEUED, Status.SENDING}


def enqueue(call: ToolCall, effects: list[Effect]) -> None:
    now = timezone.now()
    for position, effect in enumerate(effects):
        OutboxMessage(call=call, position=position, created_at=now, **effect.model_dump()).save()
    background.send_or_run_next("tools.tasks.deliver", call.pk)


def deliver(call_id: UUID) -> None:
    """Send the call's messages that are due. Safe to run twice, and at once."""
    now = timezone.now()
    for message in _due_of(call_id, now):
        if paused := _paused_behind.first(call_id):
            _hold(message, paused)
            continue
        # Committed before the attempt: if this worker dies, the row says that it may have gone.
        deadline = timezone.now() + timedelta(seconds=2 * settings.STAFFROOM_LEASE_SECONDS)
        if _mark_sending(message.pk, message.attempts, now, deadline):
            message.attempts += 1
            with translation.override(message.call.language):
                _attempt(message)


@PreparedUpdate
def _mark_sending(pk: UUID, attempts: int, now: datetime, deadline: datetime) -> Change:
    untried = _due(now).filter(pk=pk, attempts=attempts)
    sending = {"status": Status.SENDING, "is_held": False, "due_at": deadline}
    return untried, sending | {"attempts": F("attempts") + 1}


def pause_note(employee: Employee | str) -> str:
    return _("%s is paused. This waits, and goes on when the pause ends.") % employee


@Prepared
def _paused_behind(call_id: UUID) -> QuerySet[Employee]:
    """Whichever of the call's maker and its requester is paused."""
    call = ToolCall.objects.filter(pk=call_id).order_by()
    theirs = Q(pk__in=call.values("employee")) | Q(pk__in=call.values("requester"))
    return Employee.objects.paused().filter(theirs)


def pause_behind(call_id: UUID) -> str:
    """What to tell someone who waits for this call, if a pause holds it."""
    paused = _paused_behind.first(call_id)
    return pause_note(paused) if paused else ""


def _hold(message: OutboxMessage, paused: Employee) -> None:
    """It costs no attempt, so a pause of any length loses nothing."""
    with translation.override(message.call.language):
        note = pause_note(paused)
    if message.note != note:
        _move(message, [Status.QUEUED], Status.QUEUED, note)
    later = timezone.now() + timedelta(seconds=PAUSED_SECONDS)
    waiting = OutboxMessage.objects.filter(pk=message.pk, status=Status.QUEUED)
    waiting.update(due_at=later, is_held=True)


def release_held() -> None:
    """Look at the messages that a pause holds now, since it may have ended."""
    held = OutboxMessage.objects.filter(status=Status.QUEUED, is_held=True)
    call_ids = set(held.values_list("call", flat=True))
    if call_ids and held.update(due_at=timezone.now()):
        for call_id in call_ids:
            background.send("tools.tasks.deliver", call_id)


def withdraw(call_id: UUID, *, by: Employee | None) -> None:
    """Stop the call's messages that wait. One that is being handed over gets no second attempt."""
    with log.atomic():
        call = ToolCall.objects.locked().get(pk=call_id)
        waiting = list(OutboxMessage.objects.locked().filter(call=call, status__in=UNDER_WAY))
        if not waiting:
            return
        for message in waiting:
            message.is_withdrawn = True
            message.save(update_fields=["is_withdrawn"])
            if message.status == Status.QUEUED:
                _record(call, message, Status.CANCELLED, "", by=by)
        _update_call(call)


def _due(now: datetime) -> QuerySet[OutboxMessage]:
    return OutboxMessage.objects.filter(status=Status.QUEUED, due_at__lte=now)


@Prepared
def _due_of(call_id: UUID, now: datetime) -> QuerySet[OutboxMessage]:
    return _due(now).filter(call=call_id).select_related("call").order_by("position")


@Prepared
def _messages_of(call_id: UUID) -> QuerySet[OutboxMessage]:
    return OutboxMessage.objects.filter(call=call_id).order_by("position").defer("payload")


@Prepared
def _locked_call(pk: UUID) -> QuerySet[ToolCall]:
    calls = ToolCall.objects.select_related("requester__user", "employee__user", "approval")
    return calls.locked().filter(pk=pk)


@Prepared
def _locked_message(pk: UUID) -> QuerySet[OutboxMessage]:
    return OutboxMessage.objects.locked().filter(pk=pk)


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


def may_record_outcome(person: Employee, message: OutboxMessage) -> bool:
    call = message.call
    approved_it = call.approval is not None and person.pk in call.approval.approved_by()
    own = person == call.requester and person.is_human
    return person.is_active and (own or approved_it or staffing.manages(person, call.requester))


def record_outcome(message: OutboxMessage, *, by: Employee, delivered: bool) -> None:
    """Record what a person found out about an unknown outcome, or did with an undelivered mail."""
    status, note = Status.SENT if delivered else Status.FAILED, _("Settled by %s.")
    if message.status == Status.NOT_DELIVERED and message.channel == "mail":
        note = _("%s sent it by hand.") if delivered else note
        _move_by_hand(message, [Status.NOT_DELIVERED], status, note % by, by)
    else:
        _move_by_hand(message, [Status.UNKNOWN], status, note % by, by)


def cancel(message: OutboxMessage, *, by: Employee) -> None:
    """Stop a message that waits, with the others of its call."""
    _require_say(by, message)
    if message.status not in UNDER_WAY:
        raise Conflict(_("This message has been settled already."))
    if message.is_runs_to_stop:
        raise Conflict(_("This message is part of a request. Stop the request instead."))
    withdraw(message.call_id, by=by)


def send_again(message: OutboxMessage, *, by: Employee) -> None:
    """A person's word that it did not arrive, and should go now."""
    _move_by_hand(message, [Status.UNKNOWN, Status.NOT_DELIVERED], Status.QUEUED, "", by)
    background.send("tools.tasks.deliver", message.call_id)


def _require_say(person: Employee, message: OutboxMessage) -> None:
    if not may_record_outcome(person, message):
        raise PermissionDenied(_("This message is not yours to settle."))


def _move_by_hand(
    message: OutboxMessage, expected: Sequence[str], status: str, note: str, by: Employee
) -> None:
    _require_say(by, message)
    if not _move(message, expected, status, note, by=by):
        raise Conflict(_("This message has been settled already."))


def _attempt(message: OutboxMessage) -> None:
    # A slow attempt that the sweeper gave up on still knows best, until a person has answered.
    ours = [Status.SENDING, Status.UNKNOWN]
    try:
        response = channels.deliver(message)
    except channels.TryLater as error:
        if message.attempts >= MAX_ATTEMPTS:
            _move(message, ours, Status.FAILED, str(error))
        else:
            wait = min(error.seconds or 2**message.attempts, MAX_WAIT_SECONDS)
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
    with log.atomic():
        if Status.SENDING in expected:  # Giving up would forget what became of the message.
            locks.wait_without_limit()
        call, stored = _locked_call.get(message.call_id), _locked_message.get(message.pk)
        if stored.attempts != message.attempts or stored.status not in expected:
            return False
        if status == Status.QUEUED and stored.is_withdrawn:
            if by:
                stored.is_withdrawn = False
            else:
                status, note = Status.CANCELLED, ""
        stored.response = response
        _record(call, stored, status, note, by=by, wait=wait)
        if status == Status.UNKNOWN:
            text = format_lazy(gettext_lazy("Outcome unknown: {message}"), message=message)
            can_answer = call.requester.is_human and call.requester.is_active
            people = [call.requester] if can_answer else Employee.objects.admins()
            notify(people, Notification.Kind.WARNING, text, message.get_absolute_url())
        elif status == Status.NOT_DELIVERED and message.channel == "mail" and senders.can_send():
            _tell_admins(note, message.get_absolute_url())
        _update_call(call)
    return True


def _tell_admins(fault: str, link: str) -> None:
    """Once, however many messages meet it."""
    told = Notification.objects.filter(text=fault, read_at=None).values("recipient")
    notify(Employee.objects.admins().exclude(pk__in=told), Notification.Kind.WARNING, fault, link)


def _record(
    call: ToolCall,
    message: OutboxMessage,
    status: str,
    note: str,
    *,
    by: Employee | None = None,
    wait: float = 0,
) -> None:
    """Save the new status of a message whose call is locked."""
    now = timezone.now()
    message.status, message.note = status, note
    message.due_at = now + timedelta(seconds=wait) if status == Status.QUEUED else None
    message.sent_at = now if status == Status.SENT else None
    message.save(update_fields=["status", "note", "response", "due_at", "sent_at", "is_withdrawn"])
    details = {"call": call.pk, "recipients": message.recipients, "note": note}
    log.record(f"message.{status}", message, by=by, run_id=call.run_id, **details)


def _update_call(call: ToolCall) -> None:
    """Make the locked call, its records and its budget say what became of its messages."""
    with translation.override(call.language):
        before = call.report if call.delivery_note else ""
        messages = _messages_of(call.pk)
        if not any(message.status in UNDER_WAY for message in messages):
            _conclude(call, messages)
        else:
            call.delivery_note = _describe(messages)
            if call.status == ToolCall.Status.UNKNOWN:
                outcomes.conclude(call, ToolCall.Status.DELIVERING, by=None)
            else:
                call.save(update_fields=["delivery_note"])
        if before and before != call.report:
            call_restated.send(ToolCall, call=call, before=before)


def _conclude(call: ToolCall, messages: list[OutboxMessage]) -> None:
    statuses = {message.status for message in messages}
    is_unsent = statuses <= {Status.FAILED, Status.CANCELLED}
    why_it_stands = undo.revert_unsent(call) if is_unsent else ""
    is_taken_back = is_unsent and not why_it_stands
    if not is_taken_back and Status.UNKNOWN not in statuses:
        # The records stay as the call left them, so what it issued is still to be delivered.
        for message in (one for one in messages if one.status == Status.CANCELLED):
            _record(call, message, Status.NOT_DELIVERED, _("It was stopped before it left."))
    call.delivery = [
        {"id": str(m.pk), "status": m.status, "recipients": m.recipients, "response": m.response}
        for m in messages
    ]
    call.delivery_note = _describe(messages)
    call.delivery_note = f"{call.delivery_note} {why_it_stands}".strip()
    if Status.UNKNOWN in statuses:
        outcomes.conclude(call, ToolCall.Status.UNKNOWN, by=None, delivery=call.delivery_note)
        return
    if is_taken_back:
        budgets.release(call.pk)
    elif call.amount:
        budgets.spend(call.pk)
    if Status.FAILED in statuses:
        outcomes.fail(call, DeliveryFailed(call.delivery_note))
    elif is_taken_back:
        outcomes.fail(call, Cancelled(call.delivery_note), ToolCall.Status.CANCELLED)
    else:
        outcomes.conclude(call, ToolCall.Status.SUCCEEDED, by=None, delivery=call.delivery_note)


def _describe(messages: list[OutboxMessage]) -> str:
    wording: dict[str, str] = {
        Status.QUEUED: _("It has not left for %(to)s yet. %(note)s"),
        Status.SENDING: _("It is already being handed over for %(to)s."),
        Status.SENT: _("Sent to %(to)s. %(note)s"),
        Status.NOT_DELIVERED: _("Not delivered to %(to)s: it is kept in the outbox. %(note)s"),
        Status.FAILED: _("Not sent to %(to)s. %(note)s"),
        Status.CANCELLED: _("Not sent to %(to)s: it was stopped in time."),
        Status.UNKNOWN: _("Outcome unknown: it may or may not have reached %(to)s. %(note)s"),
    }
    return " ".join(
        (wording[m.status] % {"to": ", ".join(m.recipients) or m.channel, "note": m.note}).strip()
        for m in messages
    )
