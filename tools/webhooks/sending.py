"""Sends deliveries, at least once each: a receiver tells a repeat by its `webhook-id`."""

import json
from datetime import timedelta
from uuid import UUID

import httpx2
import standardwebhooks
from django.core.cache import cache
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy

from approvals.models import Notification
from approvals.notifications import notify
from audit import log
from orgchart import changes
from orgchart.models import Employee
from tools import outbound
from tools.webhooks.models import Delivery, Webhook

# The waits that Standard Webhooks suggests: about three days in all.
MINUTE, HOUR = 60, 3600
WAITS = (5, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 5 * HOUR, 10 * HOUR, 14 * HOUR, 20 * HOUR, 24 * HOUR)
TURN = timedelta(seconds=20)


def due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(due_at__lte=timezone.now(), webhook__is_active=True)


def send_due(webhook_id: UUID) -> None:
    """One worker at a time for each webhook, so that a slow receiver holds up nothing else."""
    lock, turn_ends = f"webhook:{webhook_id}", timezone.now() + TURN
    if not cache.add(lock, True, TURN.seconds + 3 * outbound.TIMEOUT_SECONDS):
        return
    try:
        waiting = due().filter(webhook=webhook_id).select_related("webhook").order_by("due_at")
        with outbound.client() as client:
            while timezone.now() < turn_ends and (delivery := waiting.first()):
                if not _attempt(delivery, client):
                    break
    finally:
        cache.delete(lock)


def send_again(delivery: Delivery) -> None:
    Delivery.objects.filter(pk=delivery.pk).update(
        status=Delivery.Status.QUEUED, due_at=timezone.now()
    )


def _attempt(delivery: Delivery, client: httpx2.Client) -> bool:
    body = json.dumps(delivery.payload, ensure_ascii=False)
    headers = {"Content-Type": "application/json"} | _signature(delivery, body)
    try:
        # Streamed, so that the receiver's answer is never read. A redirect counts as a failure.
        with client.stream("POST", delivery.webhook.url, content=body, headers=headers) as response:
            outcome = f"HTTP {response.status_code}"
    except outbound.NotAllowed as refusal:
        return _record(delivery, str(refusal.message), None)
    except httpx2.HTTPError as error:
        return _record(delivery, type(error).__name__, None)
    return _record(delivery, outcome, response)


def _signature(delivery: Delivery, body: str) -> dict[str, str]:
    if delivery.webhook.kind != Webhook.Kind.SIGNED:
        return {}
    now, signer = timezone.now(), standardwebhooks.Webhook(delivery.webhook.secret)
    return {
        "webhook-id": str(delivery.pk),
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": signer.sign(str(delivery.pk), now, body),
    }


def _record(delivery: Delivery, outcome: str, response: httpx2.Response | None) -> bool:
    now = timezone.now()
    delivery.attempts.append({"at": now.isoformat(timespec="seconds"), "outcome": str(outcome)})
    is_gone = response is not None and response.status_code == httpx2.codes.GONE
    with log.atomic():
        if response is not None and response.is_success:
            delivery.status, delivery.due_at = Delivery.Status.DELIVERED, None
        elif is_gone or len(delivery.attempts) > len(WAITS):
            delivery.status, delivery.due_at = Delivery.Status.FAILED, None
            _switch_off(delivery.webhook, outcome)
        else:
            wait = max(WAITS[len(delivery.attempts) - 1], _asked_wait(response))
            delivery.due_at = now + timedelta(seconds=wait)
        delivery.save(update_fields=["attempts", "status", "due_at"])
    return delivery.status == Delivery.Status.DELIVERED


def _asked_wait(response: httpx2.Response | None) -> float:
    seconds = "" if response is None else response.headers.get("Retry-After", "")
    return min(float(seconds), WAITS[-1]) if seconds.isdecimal() else 0


def _switch_off(webhook: Webhook, outcome: str) -> None:
    webhook = Webhook.objects.locked().get(pk=webhook.pk)
    webhook.is_active = False
    changes.save(webhook, by=None)
    text = format_lazy(
        gettext_lazy("The webhook “{name}” was switched off, because it failed: {outcome}"),
        name=webhook,
        outcome=outcome,
    )
    link = f"/admin/webhooks/webhook/{webhook.pk}/change/"
    notify(Employee.objects.admins(), Notification.Kind.WARNING, text, link)
