from memory.sources import register
from tools.kits.base.knowledge import Documents
from tools.kits.purchasing.models import (
    PurchaseOrder,
    PurchaseOrderLine,
    SupplierQuote,
    SupplierQuoteLine,
)


@register
class PurchaseOrders(Documents):
    model = PurchaseOrder
    parts = {PurchaseOrderLine: "document"}


@register
class SupplierQuotes(Documents):
    model = SupplierQuote
    parts = {SupplierQuoteLine: "document"}
