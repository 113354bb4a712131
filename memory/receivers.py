from typing import Any

from django.db import models
from django.dispatch import receiver

from memory import indexing
from orgchart.signals import record_changed


@receiver(record_changed)
def mark_as_stale(record: models.Model, **kwargs: Any) -> None:
    indexing.mark(record)
