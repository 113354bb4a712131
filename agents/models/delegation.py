from typing import ClassVar, Self
from uuid import UUID

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.models.run import Run, Step
from orgchart.models import Employee, Task, TenantQuerySet, TenantRecord
from orgchart.models.base import manager_of


class DelegationQuerySet(TenantQuerySet["Delegation"]):
    def unfinished(self) -> Self:
        return self.exclude(status__in=[Delegation.Status.REPORTED, Delegation.Status.CANCELLED])

    def open_in(self, run: Run | UUID) -> Self:
        return self.unfinished().filter(run=run)


class Delegation(TenantRecord):
    """One employee's part of a run. The one with no parent is the lead agent's own."""

    class Status(models.TextChoices):
        THINKING = "thinking", _("Working it out")
        WORKING = "working", _("Running")
        NEEDS_INPUT = "needs_input", _("Needs your answer")
        WAITING_TASK = "waiting_task", _("Waiting for a task")
        STUCK = "stuck", _("Escalated")
        REPORTED = "reported", _("Done")
        CANCELLED = "cancelled", _("Cancelled")

    run = models.ForeignKey(Run, models.CASCADE, related_name="delegations")
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="children")
    turn = models.ForeignKey(
        "Turn", models.CASCADE, null=True, related_name="delegations", help_text="The parent's."
    )
    call_index = models.PositiveSmallIntegerField(null=True, help_text="Among that turn's calls.")
    planned_step = models.ForeignKey(
        Step, models.CASCADE, null=True, related_name="+", help_text="The step that it works out."
    )
    employee = models.ForeignKey(Employee, models.PROTECT, related_name="delegations")
    brief = models.TextField(blank=True)
    tools = ArrayField(
        models.CharField(max_length=128), default=list, help_text="The writes that it may make."
    )
    added_tools = ArrayField(
        models.CharField(max_length=128), default=list, help_text="Those of them it asked for."
    )
    gives_answer = models.BooleanField(default=False, help_text="Its report is the run's answer.")

    status = models.CharField(max_length=16, choices=Status, default=Status.THINKING)
    asking = models.JSONField(default=dict, help_text="Its open question, or why it is stuck.")
    warnings = models.JSONField(default=dict, help_text="Each fault it was told of, and when.")
    report = models.TextField(blank=True)
    task = models.ForeignKey(Task, models.PROTECT, null=True, related_name="delegations")

    failures = models.PositiveSmallIntegerField(default=0, help_text="Of its model, in a row.")
    wake_at = models.DateTimeField(null=True, help_text="When its model's turn is due.")
    lease = models.UUIDField(null=True)
    lease_until = models.DateTimeField(null=True)

    objects: ClassVar[DelegationQuerySet] = manager_of(DelegationQuerySet)

    class Meta:
        ordering = ["created_at"]
        indexes = [
            models.Index(
                fields=["wake_at"], condition=models.Q(wake_at__isnull=False), name="due_turns"
            ),
            models.Index(
                fields=["status"], condition=models.Q(status="waiting_task"), name="delegated_tasks"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.employee}: {self.brief}"

    def chain(self) -> list["Delegation"]:
        """It and those above it, up to the lead agent's."""
        return [self, *(self.parent.chain() if self.parent else [])]


class Turn(TenantRecord):
    """One message to or from a model, as it was received, so that any worker can go on."""

    delegation = models.ForeignKey(Delegation, models.CASCADE, related_name="turns")
    number = models.PositiveSmallIntegerField()
    message = models.JSONField()
    text = models.TextField(blank=True, help_text="What the model wrote, without its reasoning.")
    calls = models.JSONField(default=list, help_text="The id, name and arguments of each.")
    results = models.JSONField(default=list, help_text="One for each call; null until it comes.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["delegation", "number"], name="one_turn")]

    def __str__(self) -> str:
        return f"{self.number}. {self.message.get('role')}"
