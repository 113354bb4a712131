from decimal import Decimal

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from orgchart.models import ScopedRecord
from orgchart.models.company import aliases_field
from orgchart.money import amount_field, currency_field
from tools.previews import Counterparty


class Partner(ScopedRecord):
    code = models.CharField(_("code"), max_length=50, blank=True)
    name = models.CharField(_("name"), max_length=200)
    aliases = aliases_field()
    is_customer = models.BooleanField(_("customer"), default=False)
    is_supplier = models.BooleanField(_("supplier"), default=False)
    is_forwarder = models.BooleanField(_("forwarder"), default=False)
    email = models.EmailField(_("email"), blank=True)
    contact_name = models.CharField(_("contact"), max_length=200, blank=True)
    phone = models.CharField(_("phone"), max_length=50, blank=True)
    address = models.CharField(_("address"), max_length=300, blank=True)
    city = models.CharField(_("city"), max_length=100, blank=True)
    country = models.CharField(_("country"), max_length=100, blank=True)
    language = models.CharField(
        _("language of mail"), max_length=8, choices=settings.LANGUAGES, default="en"
    )
    currency = currency_field(_("currency"), blank=True)
    payment_terms = models.CharField(_("payment terms"), max_length=100, blank=True)
    notes = models.TextField(_("notes"), blank=True)
    limit_override = amount_field(_("limit set by a manager"), null=True, blank=True)
    settled_trades = models.PositiveIntegerField(_("settled trades"), default=0, editable=False)
    history = HistoricalRecords()

    class Meta:
        verbose_name = _("partner")
        verbose_name_plural = _("partners")
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_established(self) -> bool:
        return self.settled_trades >= 3

    @property
    def amount_limit(self) -> Decimal:
        if self.limit_override is not None:
            return self.limit_override
        return Decimal(20_000 if self.is_established else 2_000)

    def as_counterparty(self) -> Counterparty:
        return Counterparty(
            id=str(self.pk),
            name=self.name,
            limit=self.amount_limit,
            is_established=self.is_established,
            addresses_on_file=[self.email] if self.email else [],
        )
