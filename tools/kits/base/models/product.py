from decimal import Decimal
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from orgchart.models import ScopedRecord
from orgchart.models.company import aliases_field
from orgchart.money import amount_field
from tools.kits.base.countries import country_validator
from tools.kits.base.models.partner import Partner
from tools.shortlist import name_index

KILOGRAM_UNITS = {"kg", "kgs", "킬로그램"}


def quantity_field(name: Any, **options: Any) -> "models.DecimalField[Any, Any]":
    return models.DecimalField(name, max_digits=15, decimal_places=3, **options)


class Product(ScopedRecord):
    code = models.CharField(_("code"), max_length=50, blank=True)
    name = models.CharField(_("name"), max_length=200)
    aliases = aliases_field()
    category = models.CharField(_("category"), max_length=100, blank=True)
    unit = models.CharField(_("unit"), max_length=50, blank=True)
    unit_price = amount_field(_("list price"), null=True, blank=True)
    unit_cost = amount_field(_("purchase price"), null=True, blank=True)
    supplier = models.ForeignKey(
        Partner,
        models.PROTECT,
        verbose_name=_("usual supplier"),
        null=True,
        blank=True,
        related_name="products",
    )
    stock = quantity_field(_("stock"), default=Decimal(0))
    on_order = quantity_field(_("on order outside Staffroom"), default=Decimal(0))
    reorder_level = quantity_field(_("reorder level"), default=Decimal(0))
    is_discontinued = models.BooleanField(_("discontinued"), default=False)
    hs_code = models.CharField(_("HS code"), max_length=12, blank=True)
    origin = models.CharField(
        _("country of origin"), max_length=2, blank=True, validators=[country_validator]
    )
    unit_weight_kg = quantity_field(_("weight of a unit, kg"), null=True, blank=True)
    history = HistoricalRecords()

    class Meta:
        verbose_name = _("product")
        verbose_name_plural = _("products")
        ordering = ["name"]
        indexes = [name_index("product")]
        constraints = [
            models.UniqueConstraint(
                fields=["tenant", "code"], condition=~models.Q(code=""), name="unique_product_code"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def kilograms_in(self, quantity: Decimal) -> Decimal | None:
        """The net weight of that much, if it is known."""
        if self.unit.casefold() in KILOGRAM_UNITS:
            return quantity
        return round(quantity * self.unit_weight_kg, 3) if self.unit_weight_kg else None
