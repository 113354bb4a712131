from typing import Any

from django.dispatch import receiver

from agents.routines import firing
from tools.signals import event_happened


@receiver(event_happened)
def after_event(sender: Any, signal: Any, **event: Any) -> None:
    firing.on_event(**event)
