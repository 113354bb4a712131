"""Hands work to Celery. A message carries ids alone, and losing one loses nothing."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from typing import Any
from uuid import UUID

from celery import current_app
from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.models import QuerySet

from orgchart import tenancy
from orgchart.models import Tenant
from orgchart.models.prepared import Prepared

logger = logging.getLogger(__name__)

_next_tasks: ContextVar[list[Callable[[], Any]] | None] = ContextVar("next_tasks", default=None)


def after_commit(action: Callable[[], Any]) -> None:
    """Run `action` once the change is safe. If it fails, a sweeper makes up for it."""

    def attempt() -> None:
        try:
            action()
        except Exception:
            logger.exception("Work that follows a commit failed.")

    transaction.on_commit(attempt)


def send(task: str, *ids: UUID | str, countdown: float | None = None) -> None:
    """Queue a task, by name, for the active tenant, whose id is its first argument."""
    after_commit(partial(_publish, task, _arguments(ids), countdown))


def send_or_run_next(task: str, *ids: UUID | str) -> None:
    """`send`, but a worker does the task itself after its own, and not at the back of the queue."""
    args = _arguments(ids)

    def hand_over() -> None:
        if (next_tasks := _next_tasks.get()) is None:
            _publish(task, args)
        else:
            next_tasks.append(partial(current_app.tasks[task].run, *args))

    after_commit(hand_over)


def _arguments(ids: Iterable[UUID | str]) -> list[str]:
    return [str(id_) for id_ in (tenancy.current().pk, *ids)]


def _publish(task: str, args: list[str], countdown: float | None = None) -> None:
    current_app.send_task(task, args, countdown=countdown, retry=False)


@Prepared
def _tenant(pk: UUID | str) -> QuerySet[Tenant]:
    return Tenant.objects.filter(pk=pk).order_by()


@contextmanager
def working_for(tenant_id: UUID | str) -> Iterator[None]:
    """The body of a task."""
    with tenancy.everywhere():
        tenant = _tenant.get(tenant_id)
    next_tasks: list[Callable[[], Any]] = []
    token = _next_tasks.set(next_tasks)
    try:
        with tenancy.within(tenant):
            yield
    finally:
        _next_tasks.reset(token)
    for task in next_tasks:
        task()


@contextmanager
def renewing(renew: Callable[[], Any]) -> Iterator[None]:
    """Keep a lease from running out, from another thread, while this one is busy."""
    done, tenant = threading.Event(), tenancy.current()

    def repeat() -> None:
        while not done.wait(settings.STAFFROOM_LEASE_SECONDS / 3):
            with suppress(DatabaseError), closing(connection), tenancy.within(tenant):
                renew()

    threading.Thread(target=repeat, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def for_each(due: QuerySet[Any], action: Callable[[Any], Any], limit: int | None = 500) -> None:
    """Apply `action` to rows of every tenant, each within its own. One failure stops no other."""
    with tenancy.everywhere():
        rows = list(due.select_related("tenant")[:limit])
    for row in rows:
        try:
            with tenancy.within(row.tenant):
                action(row)
        except Exception:
            logger.exception("Could not process %s %s.", row._meta.label, row.pk)
