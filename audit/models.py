import pgtrigger
from django.db import models
from django.utils.translation import gettext_lazy as _


class Chain(models.Model):
    """The head of one tenant's chain. Writers queue on this row."""

    tenant_id = models.UUIDField(primary_key=True)
    length = models.PositiveBigIntegerField(default=0)
    hash = models.CharField(max_length=64, default="")
    key_mark = models.CharField(max_length=16, default="", help_text="Tells its key from another.")

    def __str__(self) -> str:
        return f"{self.tenant_id}: {self.length}"


class Event(models.Model):
    """One thing that happened. It holds plain ids, so that it outlives what it describes."""

    tenant_id = models.UUIDField()
    sequence = models.PositiveBigIntegerField(_("number"))
    at = models.DateTimeField(_("time"))
    action = models.CharField(_("action"), max_length=100)
    actor_id = models.UUIDField(null=True)
    actor = models.CharField(_("actor"), max_length=150)
    subject_type = models.CharField(_("record type"), max_length=100)
    subject_id = models.CharField(max_length=64)
    run_id = models.UUIDField(null=True)
    data = models.JSONField(_("details"))
    hash = models.CharField(max_length=64)

    class Meta:
        verbose_name = _("audit event")
        verbose_name_plural = _("audit events")
        ordering = ["sequence"]
        constraints = [
            models.UniqueConstraint(fields=["tenant_id", "sequence"], name="one_event_per_link")
        ]
        indexes = [models.Index(fields=["run_id"]), models.Index(fields=["subject_id"])]
        triggers = [
            pgtrigger.Protect(name="append_only", operation=pgtrigger.Update | pgtrigger.Delete),
            pgtrigger.Trigger(
                name="no_truncate",
                operation=pgtrigger.Truncate,
                level=pgtrigger.Statement,
                when=pgtrigger.Before,
                func="RAISE EXCEPTION 'The audit log cannot be truncated';",
            ),
        ]

    def __str__(self) -> str:
        return f"#{self.sequence} {self.action}"
