from django.db import models
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from orgchart.models import ScopedRecord
from orgchart.money import amount_field
from tools.kits.base.models import Product


class StorePrice(ScopedRecord):
    """What one store asks for a product, in place of its list price."""

    product = models.ForeignKey(
        Product, models.PROTECT, verbose_name=_("product"), related_name="store_prices"
    )
    unit_price = amount_field(_("unit price"))
    history = HistoricalRecords()

    class Meta:
        verbose_name = _("store price")
        verbose_name_plural = _("store prices")
        ordering = ["product__name", "store__name"]
        constraints = [models.UniqueConstraint(fields=["store", "product"], name="one_store_price")]

    def __str__(self) -> str:
        return f"{self.product} · {self.store}"
