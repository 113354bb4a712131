from django.db import models
from django.utils.translation import gettext_lazy as _

from orgchart.models import ScopedRecord
from tools.kits.sales.models.quote import Quote


class FollowUp(ScopedRecord):
    """A reminder for its owner. One about a quote stays silent once the customer has answered."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        REMINDED = "reminded", _("Reminded")
        NOT_NEEDED = "not_needed", _("No longer needed")

    quote = models.ForeignKey(
        Quote,
        models.PROTECT,
        verbose_name=_("quote"),
        null=True,
        blank=True,
        related_name="follow_ups",
    )
    note = models.CharField(_("note"), max_length=200, blank=True)
    due_at = models.DateTimeField(_("due"))
    status = models.CharField(_("status"), max_length=12, choices=Status, default=Status.WAITING)

    class Meta:
        verbose_name = _("follow-up")
        verbose_name_plural = _("follow-ups")
        ordering = ["due_at"]
        indexes = [
            models.Index(
                fields=["due_at"], condition=models.Q(status="waiting"), name="follow_ups_waiting"
            )
        ]

    def __str__(self) -> str:
        return str(_("Follow up %s") % self.quote) if self.quote else self.note

    def fill_defaults(self) -> None:
        if self.store_id is None and self.quote:
            self.store = self.quote.store
        super().fill_defaults()
