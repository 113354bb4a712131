from typing import ClassVar, Self
from uuid import UUID

from django.contrib.postgres.fields import ArrayField
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils.translation import gettext_lazy as _

from orgchart.access.scope import Scope
from orgchart.actors import Actor
from orgchart.models import Employee, Place, TenantQuerySet, TenantRecord
from orgchart.models.base import manager_of
from orgchart.models.prepared import Prepared
from orgchart.money import amount_field


class Risk(models.IntegerChoices):
    LOW = 1, _("Low")
    MEDIUM = 2, _("Medium")
    HIGH = 3, _("High")


def covers_places(scope: Scope) -> models.Func:
    """`Scope.covers` in SQL, for every place in a row's `places`."""
    reachable = [str(pk) for pk in scope.brands | scope.stores | scope.owners]
    return models.Func(
        models.F("places"),
        models.Value(reachable, ArrayField(models.TextField())),
        template="NOT EXISTS (SELECT FROM jsonb_array_elements(%(expressions)s))",
        arg_joiner=") AS place WHERE NOT (place ?| ",
        output_field=models.BooleanField(),
    )


class ApprovalQuerySet(TenantQuerySet["ApprovalRequest"]):
    def visible_to(self, actor: Actor) -> Self:
        requests = super().visible_to(actor)
        for scope in actor.narrow_scopes:
            requests = requests.filter(
                covers_places(scope), audience__contains=[actor.requester.pk]
            )
        # Its words and its evidence may come from beyond the places that it changes.
        outdated = models.Q(requester=actor.requester) & actor.when_wider()
        return requests.exclude(outdated & ~models.Q(status=ApprovalRequest.Status.PENDING))

    def pending(self) -> Self:
        return self.filter(status=ApprovalRequest.Status.PENDING)


class ApprovalRequest(TenantRecord):
    """A card: one action, with its real values, waiting for a person."""

    class Status(models.TextChoices):
        PENDING = "pending", _("Waiting")
        APPROVED = "approved", _("Approved")
        REJECTED = "rejected", _("Rejected")
        STALE = "stale", _("Out of date")
        CANCELLED = "cancelled", _("Cancelled")

    class Route(models.TextChoices):
        OWN_LIMIT = "own_limit", _("It is your request, and within your limit.")
        OVER_LIMIT = "over_limit", _("It is above the limit of those below you.")
        SUPERVISOR = "supervisor", _("It is above the limit of an agent that you answer for.")
        HIGH_RISK = "high_risk", _("It is high risk, so the requester cannot approve it.")
        NO_RATE = "no_rate", _("With no exchange rate, no limit can be checked.")
        UP_THE_LINE = "up_the_line", _("Nobody below you can decide it now.")
        STAND_IN = "stand_in", _("You stand in for someone who is away.")
        SECOND = "second", _("The amount needs a second approver.")
        OVERDUE = "overdue", _("It was not decided in time.")

    status = models.CharField(_("status"), max_length=12, choices=Status, default=Status.PENDING)
    run_id = models.UUIDField(null=True, blank=True, db_index=True)
    requester = models.ForeignKey(
        Employee, models.PROTECT, verbose_name=_("requester"), related_name="+"
    )
    agent = models.ForeignKey(
        Employee, models.PROTECT, verbose_name=_("proposed by"), related_name="+"
    )
    reason = models.TextField(_("reason"), blank=True)

    # What is to be done. An edit replaces all of these.
    tool = models.CharField(_("tool"), max_length=64)
    args = models.JSONField(_("arguments"))
    preview = models.JSONField(_("preview"))
    digest = models.CharField(max_length=64)
    evidence = models.JSONField(_("evidence"), default=list)
    risk = models.PositiveSmallIntegerField(_("risk"), choices=Risk)
    risk_factors = models.JSONField(default=list)
    exposure = amount_field(
        _("amount against limits"), null=True, help_text="In the tenant's currency; null: no rate."
    )
    places = models.JSONField(
        default=list, encoder=DjangoJSONEncoder, help_text="[brand, store, owner] of each record."
    )
    key_values = models.JSONField(null=True, help_text="What a rule would pin; null: no rule may.")
    rule_differences = models.JSONField(default=list)
    is_suggestion = models.BooleanField(default=False)
    has_free_text = models.BooleanField(default=False, help_text="Words that someone must read.")
    was_edited = models.BooleanField(default=False)

    # Who decides.
    approver = models.ForeignKey(
        Employee, models.PROTECT, verbose_name=_("approver"), related_name="cards"
    )
    route = models.CharField(_("why it came to them"), max_length=12, choices=Route)
    above_limit_of = models.ForeignKey(
        Employee,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="The agent whose supervisor, or someone higher, has to decide.",
    )
    approvals_needed = models.PositiveSmallIntegerField(default=1)
    audience = ArrayField(models.UUIDField(), default=list)
    passed_over = ArrayField(models.UUIDField(), default=list)
    remind_at = models.DateTimeField(null=True)
    escalate_at = models.DateTimeField(null=True)
    decided_at = models.DateTimeField(_("decided"), null=True, blank=True)

    objects: ClassVar[ApprovalQuerySet] = manager_of(ApprovalQuerySet)

    class Meta:
        verbose_name = _("approval request")
        verbose_name_plural = _("approval requests")
        ordering = ["-created_at"]
        indexes = [
            models.Index(fields=["tenant", "-created_at"]),
            *(
                models.Index(fields=fields, condition=models.Q(status="pending"), name=name)
                for name, fields in {
                    "pending_by_approver": ["approver", "-created_at"],
                    "pending_by_reminder": ["remind_at"],
                    "pending_by_escalation": ["escalate_at"],
                }.items()
            ),
        ]

    def __str__(self) -> str:
        return self.preview["summary"]

    def get_absolute_url(self) -> str:
        return f"/approvals/{self.pk}/"

    @property
    def is_ordinary(self) -> bool:
        """Nothing about it is risky, other than that it cannot be taken back."""
        reasons = {factor["code"] for factor in self.risk_factors if factor["level"] > Risk.LOW}
        return self.risk < Risk.HIGH and reasons <= {"irreversible"}

    @property
    def is_pending(self) -> bool:
        return self.status == self.Status.PENDING

    @property
    def record_places(self) -> list[Place]:
        return [Place(*(UUID(str(pk)) if pk else None for pk in ids)) for ids in self.places]

    def approved_by(self) -> list[UUID]:
        """The people who have approved it exactly as it stands."""
        return [] if self._state.adding else _approvers(self.pk, self.digest)


class Decision(TenantRecord):
    class Verdict(models.TextChoices):
        APPROVE = "approve", _("Approved")
        EDIT = "edit", _("Edited")
        REJECT = "reject", _("Rejected")

    request = models.ForeignKey(ApprovalRequest, models.PROTECT, related_name="decisions")
    person = models.ForeignKey(Employee, models.PROTECT, verbose_name=_("person"), related_name="+")
    verdict = models.CharField(_("verdict"), max_length=8, choices=Verdict)
    digest = models.CharField(max_length=64, help_text="Of the card that the person saw.")
    args = models.JSONField(null=True, help_text="For an edit: the arguments that it replaced.")
    reason = models.TextField(_("reason"), blank=True)

    class Meta:
        ordering = ["created_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["request", "person", "digest"],
                condition=models.Q(verdict="approve"),
                name="one_approval_per_person",
            )
        ]

    def __str__(self) -> str:
        return f"{self.person}: {self.get_verdict_display()}"


@Prepared
def _approvers(request_id: UUID, digest: str) -> models.QuerySet[Decision, UUID]:
    decisions = Decision.objects.filter(request=request_id, digest=digest)
    return decisions.filter(verdict=Decision.Verdict.APPROVE).values_list("person_id", flat=True)
