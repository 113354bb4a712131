"""What always holds of invoices, receipts, bills and payments."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Sum, When
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from orgchart.invariants import Breach, invariant
from orgchart.money import Money
from tools.kits.base.sums import sum_of
from tools.kits.base.terms import Terms, quantity_text
from tools.kits.finance.buying import payables
from tools.kits.finance.buying.three_way import Match, rounding_of
from tools.kits.finance.costing import invariants as of_costs
from tools.kits.finance.models import (
    Allocation,
    Invoice,
    InvoiceLine,
    Receipt,
    SupplierBill,
    SupplierPayment,
)
from tools.kits.finance.models.allocation import CREDITS, DEBITS
from tools.kits.finance.models.debt import DebtQuerySet
from tools.kits.finance.models.invoice import InvoiceQuerySet, has_returns, never_shipped
from tools.kits.finance.models.transfer import TransferQuerySet
from tools.kits.finance.returns import invariants as of_returns
from tools.kits.purchasing.models import PurchaseOrder
from tools.kits.sales.models import Order, OrderLine

__all__ = ["of_costs", "of_returns"]

Breaches = Iterator[Breach]


def _listed(records: Iterable[Any]) -> str:
    return ", ".join(sorted(map(str, records)))


# Selling


@invariant(
    Order,
    gettext_lazy("An order is never invoiced for more than it is worth."),
    reads=["invoices__credit_notes", "lines"],
)
def invoiced_within_order(orders: QuerySet[Order]) -> Breaches:
    invoices = Invoice.objects.exclude(status=Invoice.Status.CANCELLED)
    # What an imported order is worth is not known until it has a total or lines.
    has_lines = Exists(OrderLine.objects.filter(document=OuterRef("pk")))
    priced = orders.filter(Q(total__gt=0) | has_lines)
    for order in priced.alias(gross=sum_of(invoices, "total", order="pk")).filter(
        gross__gt=F("total")
    ):
        if not (standing := list(Invoice.objects.filter(order=order).standing())):
            continue
        invoiced = sum((each.total - each.credited for each in standing), Decimal(0))
        if (excess := invoiced - _most_to_invoice(order, standing)) > 0:
            text = _("%(invoices)s would come to %(invoiced)s, and order %(order)s to %(total)s.")
            values = {"invoices": _listed(standing), "order": order, "total": order.amount}
            yield Breach(
                order, text % (values | {"invoiced": Money(invoiced, order.currency)}), excess
            )


def _most_to_invoice(order: Order, invoices: list[Invoice]) -> Decimal:
    """An invoice may have a VAT rate of its own, and an imported one may include the freight."""
    rate = max(document.vat_rate for document in (order, *invoices))
    terms = Terms.of(order).model_copy(update={"vat_rate": rate})
    goods = terms.total.amount if terms.items else order.total
    if order.freight and not all(invoice.lines.exists() for invoice in invoices):
        return goods + Money(order.freight * (1 + rate), order.currency).amount
    return goods


@invariant(
    Order,
    gettext_lazy("No more goods are invoiced than were ordered."),
    reads=["invoices__credit_notes", "invoices__lines", "lines"],
)
def invoiced_quantity_within_order(orders: QuerySet[Order]) -> Breaches:
    invoices = Invoice.objects.filter(order__in=orders, is_deposit=False)
    if not (standing := list(invoices.standing().values_list("pk", flat=True))):
        return
    lines = InvoiceLine.objects.filter(document__among=standing, charge="")
    of_order = OrderLine.objects.all()
    over = (
        lines.values("document__order", "product")
        .annotate(
            invoiced=Sum("quantity")
            - sum_of(
                never_shipped().filter(document__invoice__among=standing),
                "quantity",
                document__invoice__order="document__order",
                product="product",
            ),
            ordered=sum_of(of_order, "quantity", document="document__order", product="product"),
        )
        .filter(invoiced__gt=F("ordered"))
        .order_by()
    )
    for row in over:
        same = lines.filter(document__order=row["document__order"], product=row["product"])
        order, product = same[0].document.order, same[0].product
        text = _("%(invoices)s would bill %(invoiced)s of %(product)s; %(order)s has %(ordered)s.")
        values = {name: quantity_text(row[name], product) for name in ("invoiced", "ordered")}
        names = {"invoices": _listed({line.document for line in same}), "order": order}
        yield Breach(
            (order, product),
            text % (values | names | {"product": product}),
            row["invoiced"] - row["ordered"],
        )


@invariant(
    Order,
    gettext_lazy("A cancelled order has no invoice, unless that is cancelled or credited in full."),
    reads=["invoices__credit_notes"],
)
def cancelled_order_is_not_invoiced(orders: QuerySet[Order]) -> Breaches:
    for invoice in Invoice.objects.filter(order__in=orders.filter(status=Order.Status.CANCELLED)):
        if invoice.holds_order:
            text = _("Invoice %(invoice)s would stand on the cancelled order %(order)s.")
            yield Breach(
                (invoice.order, invoice),
                text % {"invoice": invoice, "order": invoice.order},
                invoice.total - sum(note.amount for note in invoice.credit_notes.all()),
            )


@invariant(
    Order,
    gettext_lazy("An invoice has the customer and currency of its order."),
    reads=["invoices"],
)
def invoice_agrees_with_order(orders: QuerySet[Order]) -> Breaches:
    invoices = Invoice.objects.filter(order__in=orders).exclude(status=Invoice.Status.CANCELLED)
    for invoice in invoices.exclude(partner=F("order__partner"), currency=F("order__currency")):
        text = _("Invoice %(invoice)s would differ from order %(order)s.")
        yield Breach((invoice.order, invoice), text % {"invoice": invoice, "order": invoice.order})


@invariant(
    Order,
    gettext_lazy("A deposit that an invoice deducts stays issued."),
    reads=["invoices__credit_notes"],
)
def deducted_deposit_is_issued(orders: QuerySet[Order]) -> Breaches:
    deducting = Invoice.objects.filter(order__in=orders, deposit_deducted__gt=0)
    for order in Order.objects.filter(pk__in=deducting.values("order")):
        invoices = list(deducting.filter(order=order).standing())
        deposits = Invoice.objects.filter(order=order, is_deposit=True).issued()
        deducted = sum((invoice.deposit_deducted for invoice in invoices), Decimal(0))
        if (excess := deducted - sum(deposit.total for deposit in deposits)) > 0:
            text = _("%(invoices)s would deduct %(excess)s that was not invoiced on %(order)s.")
            values = {"invoices": _listed(invoices), "excess": Money(excess, order.currency)}
            yield Breach(order, text % (values | {"order": order}), excess)


@invariant(
    Invoice,
    gettext_lazy("An invoice with a payment or a credit note on it stays issued."),
    reads=["allocations", "credits_used", "credit_notes"],
)
def invoice_with_money_is_issued(invoices: InvoiceQuerySet) -> Breaches:
    unissued = invoices.exclude(status=Invoice.Status.ISSUED).with_balance()
    for invoice in unissued.filter(Q(paid__gt=0) | Q(credited__gt=0)):
        yield _money_on(invoice, invoice.paid + invoice.credited)


@invariant(
    Invoice,
    gettext_lazy("An invoice is never paid, or credited, for more than its total."),
    reads=["allocations", "credits_used", "credit_notes"],
)
def paid_within_invoice(invoices: InvoiceQuerySet) -> Breaches:
    # Together they may pass it: a credit on a paid invoice is owed back to the customer.
    # Goods that come back are credited in full, even if a deposit had paid a part of them.
    by_deposit = Case(When(has_returns(), then="deposit_deducted"), default=Decimal(0))
    over = Q(paid__gt=F("total")) | Q(credited__gt=F("total") + by_deposit)
    for invoice in invoices.with_balance().filter(over):
        yield _overrun(invoice, max(invoice.paid, invoice.credited), invoice.amount)


# Buying


@invariant(
    PurchaseOrder,
    gettext_lazy("A supplier's bill is paid only for goods that have arrived."),
    reads=["bills__lines", "bills__allocations", "bills__credit_notes", "lines"],
)
def billed_within_received(orders: QuerySet[PurchaseOrder]) -> Breaches:
    """A bill is recorded as it was written. It is its payment that rests on the three-way match."""
    allocations = Allocation.objects.filter(bill__order__in=orders)
    payments = allocations.exclude(pk__in=allocations.of_deposits())
    paid = SupplierBill.objects.filter(pk__in=payments.values("bill"))
    for bill in (
        paid.order_by("order_id", "-created_at").distinct("order_id").select_related("order")
    ):
        assert bill.order
        match = Match(bill, bill.order)
        paid_bill = (
            _("Bill %s has a payment on it, and earlier bills of its order count too.") % bill
        )
        for product, text, excess in match.overbilled():
            yield Breach((bill.order, product), f"{paid_bill} {text}", excess)


@invariant(
    PurchaseOrder,
    gettext_lazy("No more is paid on a purchase order than it is worth."),
    reads=["payments__allocations", "bills__allocations", "bills__credits_used", "lines"],
)
def paid_within_order(orders: QuerySet[Any]) -> Breaches:
    for order in orders.annotate(paid=payables.paid_on_orders()).filter(paid__gt=F("total")):
        bills = order.bills.filter(status=SupplierBill.Status.RECORDED).count()
        worth = order.worth()  # With what has arrived beyond the order.
        if order.paid > worth.amount + rounding_of(bills, order.currency):
            yield _overrun(order, order.paid, worth)


@invariant(
    PurchaseOrder,
    gettext_lazy("A purchase order with a bill or a payment on it stays placed."),
    reads=["payments", "bills"],
)
def order_with_money_is_placed(orders: QuerySet[PurchaseOrder]) -> Breaches:
    for order in orders.filter(status=PurchaseOrder.Status.DRAFT):
        bills = order.bills.filter(status=SupplierBill.Status.RECORDED)
        for record in (*order.payments.all(), *bills):
            text = _("%(order)s would be a draft, with %(record)s on it.")
            yield Breach((order, record), text % {"order": order, "record": record})


@invariant(
    SupplierBill,
    gettext_lazy("No more is paid than was billed, and a paid bill is never void."),
    reads=["allocations", "credits_used", "credit_notes"],
)
def paid_within_bill(bills: DebtQuerySet[SupplierBill]) -> Breaches:
    for bill in bills.with_balance().filter(Q(paid__gt=0) | Q(credited__gt=0)):
        if bill.status == SupplierBill.Status.VOID:
            yield _money_on(bill, bill.paid + bill.credited)
        elif (used := max(bill.paid, bill.credited)) > bill.total:
            yield _overrun(bill, used, bill.amount)


# Money, in either direction


@invariant(Receipt, gettext_lazy("A receipt never pays more than arrived."), reads=["allocations"])
@invariant(
    SupplierPayment,
    gettext_lazy("A payment never settles more than was paid."),
    reads=["allocations"],
)
def matched_within_transfer(transfers: TransferQuerySet[Any]) -> Breaches:
    for transfer in transfers.with_left().filter(left__lt=0):
        yield _overrun(transfer, transfer.settles - transfer.left, transfer.settled)


CREDIT_RULE = gettext_lazy("No more is refunded or applied elsewhere than was in credit.")


@invariant(Invoice, CREDIT_RULE, reads=["allocations", "credits_used", "credit_notes"])
@invariant(SupplierBill, CREDIT_RULE, reads=["allocations", "credits_used", "credit_notes"])
def used_within_credit(debts: DebtQuerySet[Any]) -> Breaches:
    """A note that was reversed still counts: what was refunded on it is then owed again."""
    for debt in debts.filter(credits_used__isnull=False).distinct().with_balance():
        used = sum((allocation.amount for allocation in debt.credits_used.all()), Decimal(0))
        reversals = sum(note.amount for note in debt.credit_notes.exclude(reverses=None))
        if (excess := min(used, debt.balance + reversals)) > 0:
            yield _overrun(debt, used, Money(used - excess, debt.currency))


INSTALMENT_RULE = gettext_lazy("Instalments add up to their document's total.")


@invariant(Invoice, INSTALMENT_RULE, reads=["instalments"])
@invariant(SupplierBill, INSTALMENT_RULE, reads=["instalments"])
def instalments_add_up(debts: DebtQuerySet[Any]) -> Breaches:
    for debt in debts.annotate(parts=Sum("instalments__amount")).filter(
        ~Q(parts=F("total")), parts__gt=0
    ):
        yield _overrun(debt, debt.parts, debt.amount)


@invariant(Allocation, gettext_lazy("Money settles only its own partner's debts, in one currency."))
def sides_agree(allocations: QuerySet[Allocation]) -> Breaches:
    for allocation in allocations.select_related(*DEBITS, *CREDITS):
        debit, credit = allocation.debit, allocation.credit
        currencies = {allocation.currency, debit.account_currency, credit.account_currency}
        if debit.partner_id != credit.partner_id or len(currencies) > 1:
            yield Breach(allocation, f"{allocation}.")


def _overrun(record: Any, used: Decimal, total: Money) -> Breach:
    text = _("%(record)s is for %(total)s, and %(used)s would be set against it.")
    values = {"record": record, "total": total, "used": Money(used, total.currency)}
    return Breach(record, text % values, used - total.amount)


def _money_on(document: Any, amount: Decimal) -> Breach:
    text = _("%(document)s has %(amount)s on it, and its status would be: %(status)s.")
    values = {"document": document, "amount": Money(amount, document.currency)}
    return Breach(document, text % (values | {"status": document.get_status_display()}), amount)
