"""Which mails, received and sent, belong to one exchange."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from orgchart.actors import Actor
from orgchart.models.prepared import Prepared
from tools.incoming.models import ReceivedMail
from tools.models import OutboxMessage

WRITTEN_BY_PEOPLE = (ReceivedMail.Kind.NEW, ReceivedMail.Kind.REPLY)


def parent_of(message: OutboxMessage) -> ReceivedMail | OutboxMessage | None:
    """The mail that started its run, or else the last one about its record with the same party.

    A mail to a forwarder thus never names a customer's mail about the same shipment.
    """
    run_id = message.call.run_id
    if run_id and (first := _behind_run.first(run_id, message.created_at)):
        return first
    if not (about := message.payload.get("about")):
        return None
    recipients = [address.lower() for address in message.recipients]
    received = _received_by(message.created_at).filter(
        about_id=about.partition(":")[2],
        sender__in=recipients,
        kind__in=WRITTEN_BY_PEOPLE,
        seems_forged=False,
    )
    sent = OutboxMessage.objects.filter(
        channel="mail",
        status=OutboxMessage.Status.SENT,
        payload__about=about,
        recipients__overlap=message.recipients,
        created_at__lt=message.created_at,
    )
    return received.first() or sent.last()


def _received_by(moment: datetime) -> QuerySet[ReceivedMail]:
    return ReceivedMail.objects.filter(created_at__lte=moment).defer("text", "html")


@Prepared
def _behind_run(run_id: UUID, moment: datetime) -> QuerySet[ReceivedMail]:
    return _received_by(moment).filter(run_id=run_id)[:1]


def thread_of(message: OutboxMessage) -> UUID:
    parent = parent_of(message)
    if isinstance(parent, OutboxMessage):
        return thread_of(parent)
    return parent.thread_id if parent else message.pk


def about(record: Any, actor: Actor) -> list[ReceivedMail | OutboxMessage]:
    """The record's mail and the rest of its threads, oldest first, as far as the actor may see."""
    received = ReceivedMail.objects.visible_to(actor).defer("text", "html")
    outbox: QuerySet[OutboxMessage] = OutboxMessage.objects.visible_to(actor).filter(channel="mail")
    own = Q(payload__about=f"{record._meta.label_lower}:{record.pk}")
    runs = outbox.filter(own).values("call__run_id")
    filed = received.filter(Q(about_id=record.pk) | Q(run_id__in=runs))
    came = list(received.filter(thread_id__in=filed.values("thread_id")))
    answered = Q(pk__in=[mail.answers_id for mail in came if mail.answers_id])
    replies = Q(call__run_id__in=[mail.run_id for mail in came if mail.run_id])
    return sorted([*came, *outbox.filter(own | answered | replies)], key=_moment)


def _moment(mail: ReceivedMail | OutboxMessage) -> Any:
    return mail.received_at if isinstance(mail, ReceivedMail) else mail.created_at
