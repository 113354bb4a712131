"""What is owed to suppliers, and when a purchase counts as a settled trade."""

from decimal import Decimal
from typing import Any

from django.db.models import QuerySet, Sum

from orgchart.money import Money
from tools.definition import Tool
from tools.kits.finance.matching import lock_account
from tools.kits.finance.models import SupplierBill, SupplierPayment
from tools.kits.purchasing.models import PurchaseOrder


def paid(payments: QuerySet[SupplierPayment]) -> Decimal:
    return payments.aggregate(paid=Sum("amount", default=Decimal(0)))["paid"]


def bills_up_to(bill: SupplierBill) -> list[SupplierBill]:
    """The bills of its order that were recorded before it, and then the bill itself."""
    if not bill.order:
        return [bill]
    earlier = bill.order.bills.filter(
        status=SupplierBill.Status.RECORDED, created_at__lte=bill.created_at
    )
    return [*earlier.exclude(pk=bill.pk).order_by("created_at"), bill]


def owed(bill: SupplierBill) -> Money:
    """After its own payments, and its share of the deposits, which pay the oldest bill first."""
    deposit = paid(bill.order.payments.filter(bill=None)) if bill.order else Decimal(0)
    left = Decimal(0)
    if bill.status == SupplierBill.Status.RECORDED:
        for each in bills_up_to(bill):
            unpaid = each.total - paid(each.payments.all())
            left, deposit = max(unpaid - deposit, Decimal(0)), max(deposit - unpaid, Decimal(0))
    return Money(left, bill.currency)


def room_for_deposit(order: PurchaseOrder) -> Money:
    return Money(max(order.total - paid(order.payments.all()), Decimal(0)), order.currency)


def count_settled_trade(tool: Tool[Any], partner_id: Any) -> None:
    partner = lock_account(partner_id)
    partner.settled_trades += 1
    tool.save(partner)


def settle_if_complete(tool: Tool[Any], order: PurchaseOrder) -> None:
    """Once nothing more is to arrive, and what did arrive is paid for, in either sequence."""
    ended = (PurchaseOrder.Status.RECEIVED, PurchaseOrder.Status.CLOSED)
    if order.is_settled or order.status not in ended:
        return
    if 0 < order.value_received().amount <= paid(order.payments.all()):
        order.is_settled = True
        tool.save(order)
        count_settled_trade(tool, order.partner_id)
