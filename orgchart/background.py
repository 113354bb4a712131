"""Hands work to Celery. A message carries ids alone, and losing one loses nothing."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
from uuid import UUID

from celery import current_app
from django.db import transaction
from django.db.models import QuerySet

from orgchart import tenancy
from orgchart.models import Tenant

logger = logging.getLogger(__name__)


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
    args = [str(id_) for id_ in (tenancy.current().pk, *ids)]
    after_commit(partial(current_app.send_task, task, args, countdown=countdown, retry=False))


@contextmanager
def working_for(tenant_id: UUID | str) -> Iterator[None]:
    with tenancy.within(Tenant.objects.get(pk=tenant_id)):
        yield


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
