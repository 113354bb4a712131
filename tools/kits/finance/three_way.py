"""The three-way match: a bill against what was ordered and what has arrived."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from babel.numbers import get_currency_precision
from django.utils.translation import gettext as _

from orgchart.money import Money, plain
from tools.answers import Table
from tools.kits.base.terms import Terms, lines_of, quantity_text
from tools.kits.finance.models import SupplierBill
from tools.kits.production.stock import totals
from tools.kits.purchasing.models import PurchaseOrder


@dataclass
class Match:
    """Earlier bills of the order count too, so the same goods cannot be billed twice."""

    bill: SupplierBill
    order: PurchaseOrder

    def __post_init__(self) -> None:
        earlier = self.order.bills.filter(
            status=SupplierBill.Status.RECORDED, created_at__lte=self.bill.created_at
        )
        self.bills = [*earlier.exclude(pk=self.bill.pk), self.bill]
        self.order_lines = lines_of(self.order)
        self.ordered = totals((line.product, line.quantity) for line in self.order_lines)
        self.received = totals((line.product, line.received) for line in self.order_lines)
        self.billed = totals(
            (line.product, line.quantity) for bill in self.bills for line in lines_of(bill)
        )

    def differences(self) -> list[str]:
        return [*self._of_lines(), *self._of_value()]

    def table(self) -> Table:
        return Table(
            columns=[_("Product"), _("Ordered"), _("Received"), _("Billed so far")],
            rows=[
                [
                    product.name,
                    *(
                        quantity_text(found[product], product) if product in found else ""
                        for found in (self.ordered, self.received, self.billed)
                    ),
                ]
                for product in self.ordered | self.billed
            ],
        )

    def _of_lines(self) -> Iterator[str]:
        for line in lines_of(self.bill):
            product = line.product
            if product not in self.ordered:
                yield _("%s was not ordered.") % product
                continue
            agreed = [each.net_price for each in self.order_lines if each.product == product]
            if line.net_price not in agreed:
                yield _("%(product)s is billed at %(billed)s, but was ordered at %(agreed)s.") % {
                    "product": product,
                    "billed": plain(line.net_price),
                    "agreed": plain(agreed[0]),
                }
            if self.billed[product] > self.received[product]:
                yield _("%(billed)s of %(product)s is billed, but %(received)s has arrived.") % {
                    "product": product,
                    "billed": quantity_text(self.billed[product], product),
                    "received": quantity_text(self.received[product], product),
                }

    def _of_value(self) -> Iterator[str]:
        bill, terms = self.bill, Terms.of(self.bill)
        # Each bill is rounded by itself, so each may add one of the currency's smallest units.
        rounding = (len(self.bills) - 1) * Decimal(10) ** -get_currency_precision(bill.currency)
        if terms.lines and terms.total != bill.amount:
            text = _("The bill's total is %(total)s, but its lines come to %(lines)s.")
            yield text % {"total": bill.amount, "lines": terms.total}
        billed = Money(sum((each.total for each in self.bills), Decimal(0)), bill.currency)
        if billed.amount > (received := self.order.value_received()).amount + rounding:
            text = _("%(billed)s is billed for %(order)s, but goods of %(received)s have arrived.")
            yield text % {"billed": billed, "order": self.order, "received": received}
