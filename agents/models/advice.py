from typing import ClassVar, Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.models.run import Run
from orgchart.actors import Actor
from orgchart.models import Employee, Task, TenantQuerySet, TenantRecord
from orgchart.models.base import manager_of


class AdviceQuerySet(TenantQuerySet["Advice"]):
    def visible_to(self, actor: Actor) -> Self:
        advice = super().visible_to(actor)
        return advice.filter(person=actor.requester) if actor.narrow_scopes else advice


class Advice(TenantRecord):
    """A suggestion that was on offer when someone chose what to do about a record."""

    # The key of "I will handle it", which has no adviser.
    BY_HAND = "by_hand"

    kind = models.CharField(_("record type"), max_length=100)
    record = models.UUIDField()
    key = models.CharField(max_length=200)
    label = models.TextField(_("advice"))
    rank = models.PositiveSmallIntegerField(null=True, blank=True)
    adviser = models.ForeignKey(Employee, models.PROTECT, null=True, blank=True, related_name="+")
    person = models.ForeignKey(Employee, models.PROTECT, related_name="+")
    taken_at = models.DateTimeField(null=True, blank=True)
    run = models.ForeignKey(Run, models.PROTECT, null=True, blank=True, related_name="+")
    task = models.ForeignKey(Task, models.PROTECT, null=True, blank=True, related_name="+")

    objects: ClassVar[AdviceQuerySet] = manager_of(AdviceQuerySet)

    class Meta:
        verbose_name = _("advice")
        verbose_name_plural = _("advice")
        constraints = [models.UniqueConstraint(fields=["record", "key"], name="advice_given_once")]

    def __str__(self) -> str:
        return self.label

    @property
    def is_being_followed(self) -> bool:
        """It was taken, and what that started has not failed or been withdrawn."""
        if self.task:
            return self.task.status not in (Task.Status.FAILED, Task.Status.CANCELLED)
        if self.run is None or self.run.status in (Run.Status.FAILED, Run.Status.CANCELLED):
            return False
        return not self.run.steps.filter(status="undone").exists()
