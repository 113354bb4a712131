from typing import ClassVar, Self

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.routines.models import Routine
from orgchart.actors import Actor
from orgchart.encryption import EncryptedText
from orgchart.models import Employee, TenantQuerySet, TenantRecord
from orgchart.models.base import manager_of


class HookQuerySet(TenantQuerySet["Hook"]):
    def visible_to(self, actor: Actor) -> Self:
        return self.filter(routine__in=Routine.objects.visible_to(actor))


class Hook(TenantRecord):
    """An address at which an outside system fires one routine."""

    routine = models.OneToOneField(Routine, models.CASCADE, related_name="hook")
    maker = models.ForeignKey(Employee, models.PROTECT, related_name="+")
    secret = EncryptedText(editable=False)

    objects: ClassVar[HookQuerySet] = manager_of(HookQuerySet)

    class Meta:
        verbose_name = _("incoming webhook")
        verbose_name_plural = _("incoming webhooks")

    def __str__(self) -> str:
        return str(self.routine)

    @property
    def url(self) -> str:
        return f"{settings.STAFFROOM_URL}/hooks/{self.pk}/"
