from django.core.validators import MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from orgchart.models import ScopedRecord
from orgchart.money import plain
from tools.kits.base.models import Product
from tools.kits.base.models.product import quantity_field


class StockMovement(ScopedRecord):
    """One line of the stock ledger. It stands where its product does."""

    class Reason(models.TextChoices):
        ADJUSTED = "adjusted", _("Adjusted")
        COUNTED = "counted", _("Counted")
        PRODUCED = "produced", _("Produced")
        RECEIVED = "received", _("Received")
        DISPATCHED = "dispatched", _("Dispatched")

    product = models.ForeignKey(
        Product, models.PROTECT, verbose_name=_("product"), related_name="movements"
    )
    quantity = quantity_field(_("change"))
    stock_after = quantity_field(_("stock after"), validators=[MinValueValidator(0)])
    reason = models.CharField(_("reason"), max_length=12, choices=Reason)
    note = models.CharField(_("note"), max_length=200, blank=True)

    class Meta:
        verbose_name = _("stock movement")
        verbose_name_plural = _("stock movements")
        ordering = ["-created_at"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(stock_after__gte=0), name="stock_never_below_zero"
            )
        ]

    def __str__(self) -> str:
        return f"{self.product}: {plain(self.quantity)}"

    def fill_defaults(self) -> None:
        self.store_id, self.owner_id = self.product.store_id, self.product.owner_id
        super().fill_defaults()
