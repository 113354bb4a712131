from django.core.validators import RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from tools.previews import Fact, facts

BANK_FIELDS = ("bank_name", "account_holder", "account_number", "swift_code")
SWIFT_CODE = r"^[A-Z0-9]{4}[A-Z]{2}[A-Z0-9]{2}([A-Z0-9]{3})?$"


class BankAccount(models.Model):
    """Where a company is paid."""

    bank_name = models.CharField(_("bank"), max_length=200, blank=True)
    account_holder = models.CharField(_("account holder"), max_length=200, blank=True)
    account_number = models.CharField(_("account number or IBAN"), max_length=50, blank=True)
    swift_code = models.CharField(
        _("SWIFT code"),
        max_length=11,
        blank=True,
        validators=[RegexValidator(SWIFT_CODE, _("A SWIFT code has 8 or 11 capitals and digits."))],
    )

    class Meta:
        abstract = True

    def bank_facts(self) -> list[Fact]:
        return facts(
            {
                str(_("Bank")): self.bank_name,
                str(_("Account holder")): self.account_holder,
                str(_("Account number")): self.account_number,
                str(_("SWIFT code")): self.swift_code,
            }
        )
