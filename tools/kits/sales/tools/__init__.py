from tools.kits.sales.tools import (
    enquiries,
    figures,
    first_quote,
    follow_ups,
    history,
    orders,
    prices,
    quotes,
)

__all__ = [
    "enquiries",
    "figures",
    "first_quote",
    "follow_ups",
    "history",
    "orders",
    "prices",
    "quotes",
]
