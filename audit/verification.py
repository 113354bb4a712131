"""Finds an edited, removed or reordered event, and a chain whose end was cut off."""

from collections.abc import Callable
from dataclasses import dataclass
from uuid import UUID

from django.utils.translation import gettext as _

from audit import hashing
from audit.models import Chain, Event

PAGE = 5000
PAGES_PER_REPORT = 20


@dataclass(frozen=True)
class Checkpoint:
    """A chain's head at one moment. Kept elsewhere, it shows a later rewind of the database."""

    tenant_id: UUID
    length: int
    hash: str


class BrokenChain(Exception):
    def __init__(self, sequence: int, cause: str) -> None:
        super().__init__(_("event %(number)s %(cause)s") % {"number": sequence, "cause": cause})
        self.sequence = sequence


def checkpoints() -> list[Checkpoint]:
    return [Checkpoint(**head) for head in Chain.objects.values("tenant_id", "length", "hash")]


def tenants_with_events() -> list[UUID]:
    return list(Event.objects.order_by().values_list("tenant_id", flat=True).distinct())


def verify(
    tenant_id: UUID,
    checkpoint: Checkpoint | None = None,
    progress: Callable[[int], None] = lambda events: None,
) -> int:
    """Return the chain's length, or raise `BrokenChain` naming the first bad event."""
    head = Chain.objects.filter(tenant_id=tenant_id).first()
    anchors = [anchor for anchor in (head, checkpoint) if anchor]
    events = Event.objects.filter(tenant_id=tenant_id).order_by("sequence")
    length, previous = 0, ""
    while page := list((events.filter(sequence__gt=length) if length else events)[:PAGE]):
        for event in page:
            length += 1
            if event.sequence != length:
                raise BrokenChain(length, _("is missing."))
            if event.hash != hashing.link(event, previous):
                raise BrokenChain(length, _("(%s) was changed or moved.") % event.action)
            if any(anchor.length == length and anchor.hash != event.hash for anchor in anchors):
                raise BrokenChain(length, _("is not the one that was recorded."))
            previous = event.hash
        if length % (PAGE * PAGES_PER_REPORT) == 0:
            progress(length)
    if any(anchor.length > length for anchor in anchors):
        raise BrokenChain(length + 1, _("is missing: the end of the chain was cut off."))
    return length
