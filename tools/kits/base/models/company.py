from copy import copy
from email.utils import formataddr

from django.db import models
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from orgchart import memo, tenancy
from orgchart.models import TenantRecord
from orgchart.models.prepared import Prepared
from tools.kits.base.countries import country_code
from tools.kits.base.models.bank import BankAccount
from tools.kits.base.models.document import fraction_field
from tools.kits.base.models.partner import Partner
from tools.kits.base.models.registration import Registration


class CompanyProfile(BankAccount, Registration, TenantRecord):
    """How the company appears to its partners: in mail, on letterheads and at the bank."""

    legal_name = models.CharField(_("legal name"), max_length=200, blank=True)
    address = models.CharField(_("address"), max_length=300, blank=True)
    country = models.CharField(_("country"), max_length=100, blank=True)
    phone = models.CharField(_("phone"), max_length=50, blank=True)
    sender = models.EmailField(
        _("sender of mail"), blank=True, help_text=_("Empty: the installation's address.")
    )
    reply_to = models.EmailField(_("replies go to"), blank=True)
    vat_rate = fraction_field(_("VAT rate for customers in the same country"))
    quote_days = models.PositiveSmallIntegerField(
        _("days for which a quote is valid"),
        null=True,
        blank=True,
        help_text=_("For a new quote that is given no date. Empty: its validity is left blank."),
    )
    receipt_tolerance = fraction_field(_("tolerance for receiving more than was ordered"))
    history = HistoricalRecords()

    class Meta:
        verbose_name = _("company profile")
        verbose_name_plural = _("company profile")
        constraints = [models.UniqueConstraint(fields=["tenant"], name="one_company_profile")]

    def __str__(self) -> str:
        return self.legal_name or self.tenant.name

    @classmethod
    def current(cls) -> "CompanyProfile":
        """The active tenant's. One that has filled in nothing still has its name."""
        profile = copy(memo.once(cls, _profile.first)) or cls()
        profile.tenant = tenancy.current()
        return profile

    def is_domestic(self, partner: Partner) -> bool | None:
        """However each country is written. None where one is missing, or is not a known name."""
        if self.country and self.country.casefold() == partner.country.casefold():
            return True
        ours, theirs = country_code(self.country), country_code(partner.country)
        return ours == theirs if ours and theirs else None

    @property
    def from_header(self) -> str:
        return formataddr((" ".join(str(self).split()), self.sender)) if self.sender else ""


@Prepared
def _profile() -> models.QuerySet[CompanyProfile]:
    return CompanyProfile.objects.all()
