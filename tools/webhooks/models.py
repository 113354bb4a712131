from fnmatch import fnmatchcase
from typing import ClassVar, Self

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from orgchart.encryption import EncryptedText
from orgchart.models import TenantRecord, WholeCompanyQuerySet
from orgchart.models.base import manager_of


class Webhook(TenantRecord):
    class Kind(models.TextChoices):
        SIGNED = "signed", _("Signed events, for a program")
        SLACK = "slack", _("Approval notices in Slack")
        TEAMS = "teams", _("Approval notices in Teams")

    name = models.CharField(_("name"), max_length=100)
    kind = models.CharField(_("kind"), max_length=8, choices=Kind, default=Kind.SIGNED)
    url = EncryptedText(_("address"))  # Whoever has a chat webhook's address can post there.
    secret = EncryptedText(blank=True, editable=False)
    events = ArrayField(
        models.CharField(max_length=100),
        verbose_name=_("events"),
        default=list,
        blank=True,
        help_text=_("For signed events: actions such as run.succeeded or approval.*. Empty: all."),
    )
    shows_values = models.BooleanField(
        _("include business values"),
        default=False,
        help_text=_(
            "Partners, amounts and other details, whatever the scope of those who read it."
        ),
    )
    is_active = models.BooleanField(_("active"), default=True)
    read_to = models.PositiveBigIntegerField(
        default=0, editable=False, help_text="The number of the last audit event considered."
    )

    objects: ClassVar[WholeCompanyQuerySet[Self]] = manager_of(WholeCompanyQuerySet)

    class Meta:
        verbose_name = _("webhook")
        verbose_name_plural = _("webhooks")
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def wants(self, action: str) -> bool:
        return not self.events or any(fnmatchcase(action, pattern) for pattern in self.events)


class Delivery(TenantRecord):
    """One message for one webhook. Its id is the `webhook-id` of every attempt."""

    class Status(models.TextChoices):
        QUEUED = "queued", _("Queued")
        DELIVERED = "delivered", _("Delivered")
        FAILED = "failed", _("Failed")

    webhook = models.ForeignKey(
        Webhook, models.CASCADE, verbose_name=_("webhook"), related_name="deliveries"
    )
    action = models.CharField(_("event"), max_length=100)
    about = models.CharField(max_length=250, help_text="What it is sent only once for.")
    payload = models.JSONField(_("message"))
    status = models.CharField(_("status"), max_length=12, choices=Status, default=Status.QUEUED)
    attempts = models.JSONField(_("attempts"), default=list)
    due_at = models.DateTimeField(_("next attempt"), default=timezone.now, null=True)

    objects: ClassVar[WholeCompanyQuerySet[Self]] = manager_of(WholeCompanyQuerySet)

    class Meta:
        verbose_name = _("webhook delivery")
        verbose_name_plural = _("webhook deliveries")
        ordering = ["-created_at"]
        constraints = [models.UniqueConstraint(fields=["webhook", "about"], name="one_delivery")]
        indexes = [
            models.Index(
                fields=["due_at"], condition=models.Q(due_at__isnull=False), name="due_deliveries"
            ),
            models.Index(fields=["created_at"]),
        ]

    def __str__(self) -> str:
        return f"{self.action} → {self.webhook}"
