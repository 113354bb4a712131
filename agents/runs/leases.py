"""One worker at a time acts on a run, and one whose lease has run out can commit nothing."""

import uuid
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from typing import ClassVar, Self

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone, translation

from agents.models.delegation import Delegation
from agents.models.run import Run
from audit import log
from orgchart import background, memo, tenancy
from orgchart.models.prepared import Change, Prepared, PreparedUpdate


class LeaseLost(Exception):
    pass


def _expiry(share: float = 1) -> datetime:
    return timezone.now() + timedelta(seconds=share * settings.STAFFROOM_LEASE_SECONDS)


def is_free(now: datetime) -> Q:
    return Q(lease=None) | Q(lease_until__lt=now)


def _is_held(pk: uuid.UUID, token: uuid.UUID, now: datetime) -> Q:
    return Q(pk=pk, lease=token, lease_until__gte=now)


@cache
def _claiming(model: type[Run | Delegation]) -> Callable[..., int]:
    @PreparedUpdate
    def claim(pk: uuid.UUID, token: uuid.UUID, now: datetime, until: datetime) -> Change:
        due = model.objects.filter(is_free(now), pk=pk, wake_at__isnull=False)
        return due, {"lease": token, "lease_until": until}

    return claim


@Prepared
def _held_run(pk: uuid.UUID, token: uuid.UUID, now: datetime) -> QuerySet[Run]:
    return Run.objects.locked().filter(_is_held(pk, token, now)).select_related("requester__user")


@Prepared
def _held_delegation(pk: uuid.UUID, token: uuid.UUID, now: datetime) -> QuerySet[Delegation]:
    return Delegation.objects.locked().filter(_is_held(pk, token, now))


@Prepared
def _locked_run(pk: uuid.UUID) -> QuerySet[Run]:
    return Run.objects.locked().filter(pk=pk)


@dataclass(frozen=True)
class BaseLease:
    model: ClassVar[type[Run | Delegation]]

    pk: uuid.UUID
    token: uuid.UUID

    @classmethod
    def claim(cls, pk: uuid.UUID) -> Self | None:
        lease = cls(pk, uuid.uuid4())
        return lease if _claiming(cls.model)(pk, lease.token, timezone.now(), _expiry()) else None

    def kept_alive(self) -> AbstractContextManager[None]:
        def renew() -> None:
            held = self.model.objects.filter(_is_held(self.pk, self.token, timezone.now()))
            held.update(lease_until=_expiry())

        return background.renewing(renew)


class Lease(BaseLease):
    model = Run

    @contextmanager
    def transaction(self) -> Iterator[Run]:
        """The locked run. At the end the lease is renewed if it is running out."""
        with log.atomic(), memo.keeping():
            if not (run := _held_run.first(self.pk, self.token, timezone.now())):
                raise LeaseLost
            run.tenant = run.requester.tenant = tenancy.current()
            with translation.override(run.language):
                yield run
            if run.lease_until and run.lease_until < _expiry(share=0.9):
                run.update(lease_until=_expiry())


class TurnLease(BaseLease):
    """The right to ask a delegation's model. Each has its own, so that they think side by side."""

    model = Delegation

    @contextmanager
    def transaction(self, run_id: uuid.UUID) -> Iterator[tuple[Run, Delegation]]:
        """The locked run and the delegation. At the end the lease is over."""
        with log.atomic():
            run = _locked_run.get(run_id)
            if not (delegation := _held_delegation.first(self.pk, self.token, timezone.now())):
                raise LeaseLost
            delegation.wake_at = delegation.lease = delegation.lease_until = None
            yield run, delegation
            delegation.save()
