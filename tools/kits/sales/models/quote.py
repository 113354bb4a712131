from django.db import models
from django.utils.translation import gettext_lazy as _

from tools.kits.base.models import Document, DocumentLine


class Quote(Document):
    class Status(models.TextChoices):
        DRAFT = "draft", _("Draft")
        SENT = "sent", _("Sent")
        ANSWERED = "answered", _("Answered")
        ACCEPTED = "accepted", _("Accepted")
        DECLINED = "declined", _("Declined")

    prefix = "Q-"

    status = models.CharField(_("status"), max_length=12, choices=Status, default=Status.DRAFT)
    sent_at = models.DateTimeField(_("sent"), null=True, blank=True, editable=False)

    class Meta(Document.Meta):
        verbose_name = _("quote")
        verbose_name_plural = _("quotes")


class QuoteLine(DocumentLine):
    document = models.ForeignKey(Quote, models.CASCADE, related_name="lines")
