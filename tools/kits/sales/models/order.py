from django.db import models
from django.utils.translation import gettext_lazy as _

from orgchart.money import amount_field
from tools.kits.base.models import Document, DocumentLine
from tools.kits.sales.models.quote import Quote


class Order(Document):
    class Status(models.TextChoices):
        CONFIRMED = "confirmed", _("Confirmed")
        PARTLY_SHIPPED = "partly_shipped", _("Partly shipped")
        SHIPPED = "shipped", _("Shipped")
        CANCELLED = "cancelled", _("Cancelled")

    prefix = "SO-"

    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.CONFIRMED)
    quote = models.ForeignKey(
        Quote, models.PROTECT, verbose_name=_("quote"), null=True, blank=True, related_name="orders"
    )
    customer_reference = models.CharField(_("customer's reference"), max_length=200, blank=True)
    required_on = models.DateField(_("required on"), null=True, blank=True)
    shipped_on = models.DateField(_("shipped on"), null=True, blank=True)
    confirmation_sent_at = models.DateTimeField(
        _("confirmation sent"), null=True, blank=True, editable=False
    )
    freight = amount_field(_("freight"), null=True, blank=True)

    class Meta(Document.Meta):
        verbose_name = _("order")
        verbose_name_plural = _("orders")


class OrderLine(DocumentLine):
    document = models.ForeignKey(Order, models.CASCADE, related_name="lines")
