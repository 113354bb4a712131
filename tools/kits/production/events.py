from django.utils.translation import gettext_lazy as _

from tools.events import Event, register
from tools.kits.production.models import StockMovement


@register
class LowStock(Event):
    name = "low_stock"
    title = _("A product runs low")
    model = StockMovement
    gives = {"product": "product_id"}

    def follows(self, record: StockMovement, action: str) -> bool:
        level, product = record.product.reorder_level, record.product
        has_crossed = record.stock_after <= level < record.stock_after - record.quantity
        return action == "created" and has_crossed and level > 0 and not product.is_discontinued
