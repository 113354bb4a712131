from tools.kits.purchasing.models.order import GoodsReceipt, PurchaseOrder, PurchaseOrderLine
from tools.kits.purchasing.models.quote import QuoteRequest, SupplierQuote, SupplierQuoteLine
from tools.kits.purchasing.models.tariff import SourcedFigure, Tariff

__all__ = [
    "GoodsReceipt",
    "PurchaseOrder",
    "PurchaseOrderLine",
    "QuoteRequest",
    "SourcedFigure",
    "SupplierQuote",
    "SupplierQuoteLine",
    "Tariff",
]
