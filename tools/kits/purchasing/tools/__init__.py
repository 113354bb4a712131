from tools.kits.purchasing.tools import (
    commitments,
    comparison,
    landed_cost,
    orders,
    receipts,
    reorder,
    supplier_quotes,
)

__all__ = [
    "commitments",
    "comparison",
    "landed_cost",
    "orders",
    "receipts",
    "reorder",
    "supplier_quotes",
]
