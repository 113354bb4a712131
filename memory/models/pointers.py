"""Rows that point at a record of any kind, and share that record's scope."""

from collections.abc import Iterable
from typing import Any

from django.db import models
from django.db.models import Exists, OuterRef, Q

from orgchart.actors import Actor
from orgchart.models import TenantRecord


class Pointer(TenantRecord):
    kind = models.CharField(max_length=100, help_text="The record's model, as `app.model`.")
    record_id = models.UUIDField()

    class Meta:
        abstract = True


def within_reach(kinds: Iterable[Any], actor: Actor) -> Q:
    """Asks the records themselves, so one that was moved or deleted is gone at once."""
    reachable = Q(pk__in=[])
    for model in kinds:
        record = model._default_manager.visible_to(actor).filter(pk=OuterRef("record_id"))
        reachable |= Q(Exists(record), kind=model._meta.label_lower)
    return reachable
