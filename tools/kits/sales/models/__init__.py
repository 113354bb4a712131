from tools.kits.sales.models.order import Order, OrderLine
from tools.kits.sales.models.quote import Quote, QuoteLine

__all__ = ["Order", "OrderLine", "Quote", "QuoteLine"]
