from decimal import Decimal
from typing import Protocol

from tools.kits.base.models import Partner, Product


class Demand(Protocol):
    """An enquiry, as the kits that sales depends on may know it."""

    partner: Partner
    product: Product | None
    quantity: Decimal | None
    text: str
