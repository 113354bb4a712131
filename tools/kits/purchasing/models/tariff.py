from typing import ClassVar

from django.core.validators import MinValueValidator, RegexValidator
from django.db import models
from django.db.models.functions import Length
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from orgchart.models import TenantRecord
from orgchart.models.base import TenantQuerySet, manager_of
from tools.kits.base.countries import country_validator


class SourcedFigure(TenantRecord):
    """A row of an imported table. It is never shown without where and when it came from."""

    source = models.CharField(_("source"), max_length=200)
    as_of = models.DateField(_("as of"))

    class Meta:
        abstract = True

    @property
    def provenance(self) -> str:
        return gettext("%(source)s, as of %(date)s") % {"source": self.source, "date": self.as_of}


class TariffQuerySet(TenantQuerySet["Tariff"]):
    def for_goods(self, hs_code: str, origin: str, destination: str) -> "Tariff | None":
        """The rate in force: for this origin before any origin, the longest code, the newest."""
        digits = "".join(filter(str.isdigit, hs_code))
        return (
            self.filter(
                hs_code__in=[digits[:length] for length in range(2, len(digits) + 1)],
                origin__in=[origin, ""],
                destination=destination,
                as_of__lte=timezone.localdate(),
            )
            .order_by("-origin", Length("hs_code").desc(), "-as_of")
            .first()
        )


class Tariff(SourcedFigure):
    """An import duty, as a share of the customs value."""

    hs_code = models.CharField(
        _("HS code"),
        max_length=12,
        validators=[RegexValidator(r"^[0-9]{2,12}\Z", _("An HS code has 2 to 12 digits."))],
    )
    origin = models.CharField(
        pgettext_lazy("of goods", "origin"),
        max_length=2,
        blank=True,
        validators=[country_validator],
        help_text=_("Leave it empty for a rate that holds for any origin."),
    )
    destination = models.CharField(_("destination"), max_length=2, validators=[country_validator])
    percent = models.DecimalField(
        _("duty, %"), max_digits=8, decimal_places=4, validators=[MinValueValidator(0)]
    )

    objects: ClassVar[TariffQuerySet] = manager_of(TariffQuerySet)

    class Meta:
        verbose_name = _("tariff")
        verbose_name_plural = _("tariffs")
        ordering = ["destination", "hs_code", "-as_of"]
        constraints = [
            models.UniqueConstraint(
                fields=["tenant", "destination", "hs_code", "origin", "as_of"], name="one_tariff"
            )
        ]

    def __str__(self) -> str:
        return f"{self.hs_code} {self.origin or '*'} → {self.destination}"
