"""Writes events, in the transaction of the change that they record."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from contextvars import ContextVar
from typing import Any, Protocol
from uuid import UUID

from django.db import models, transaction
from django.utils import timezone

from audit import chains
from audit.backlog import Backlog
from audit.models import Event
from audit.redaction import redact

logger = logging.getLogger(__name__)

SYSTEM = "system"

_unwritten: ContextVar[Backlog | None] = ContextVar("unwritten_events", default=None)


class Author(Protocol):
    @property
    def pk(self) -> Any: ...

    @property
    def username(self) -> str: ...


@contextmanager
def atomic(*, savepoint: bool = True) -> Iterator[None]:
    """`transaction.atomic` for code that records events.

    Events are held until the outermost block ends, so the chain's lock is the last one taken and
    is held only for the commit. A block that fails drops its own events.
    """
    outer = _unwritten.get()
    with nullcontext(outer) if outer else closing(Backlog()) as backlog:
        token = _unwritten.set(backlog)
        try:
            with transaction.atomic(savepoint=savepoint), backlog.dropped_on_failure():
                yield
                if outer is None:
                    for tenant_id, events in backlog.portions():
                        _append(tenant_id, events)
                _unwritten.set(outer)  # Commit hooks run on leaving, and may record events too.
        finally:
            _unwritten.reset(token)


def record(
    action: str,
    subject: models.Model,
    /,
    *,
    by: Author | None,
    run_id: UUID | None = None,
    **data: Any,
) -> None:
    """Record that `by` did `action` to `subject`. `by=None` is Staffroom itself or its operator."""
    fields = {
        "tenant_id": subject.tenant_id,  # type: ignore[attr-defined]
        "at": timezone.now(),
        "action": action,
        "actor_id": by.pk if by else None,
        "actor": by.username if by else SYSTEM,
        "subject_type": subject._meta.label_lower,
        "subject_id": str(subject.pk),
        "run_id": run_id,
        "data": redact(data),
    }
    if backlog := _unwritten.get():
        backlog.add(fields)
    else:
        with transaction.atomic():
            _append(fields["tenant_id"], [Event(**fields)])


def _append(tenant_id: UUID, events: list[Event]) -> None:
    chains.extend(tenant_id, events)
    for event in events:
        logger.info("%s by %s", event.action, event.actor, extra={"run": event.run_id})
