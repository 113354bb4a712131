"""Suppliers' bills: recording, matching, listing and voiding them."""

import datetime
from decimal import Decimal
from typing import Any

from django.db.models import F, Sum
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext
from pydantic import Field

from orgchart.money import Money
from tools.answers import Result, Table
from tools.definition import Arguments, Commits, ReadTool, Tool
from tools.errors import NeedsValue, ToolError
from tools.fields import Currency, Line, PastDay, Price
from tools.kits.base.listing import matching
from tools.kits.base.models import Partner
from tools.kits.base.terms import MOST_LINES, Item, Terms
from tools.kits.finance import payables
from tools.kits.finance.matching import exact_money
from tools.kits.finance.models import SupplierBill
from tools.kits.finance.models.payable import comparable
from tools.kits.finance.three_way import Match
from tools.kits.purchasing.models import PurchaseOrder
from tools.previews import Change, Preview, facts
from tools.references import Ref
from tools.registry import register

Status = SupplierBill.Status


def describe(bill: SupplierBill, owed: Money | None = None) -> dict[str, Any]:
    return {
        "id": str(bill.pk),
        "number": bill.number,
        "reference": bill.reference,
        "status": bill.status,
        "partner": str(bill.partner_id),
        "partner_name": bill.partner.name,
        "order": bill.order and bill.order.number,
        "due_on": bill.due_on and bill.due_on.isoformat(),
        "total": str(bill.amount.amount),
        "owed": str((owed or payables.owed(bill)).amount),
        "currency": bill.currency,
    }


def check_recorded(bill: SupplierBill) -> None:
    if bill.status == Status.VOID:
        raise ToolError(_("Bill %s is void.") % bill)


def match_result(bill: SupplierBill) -> Result:
    match = Match(bill, bill.order) if bill.order else None
    differences, values = match.differences() if match else [], {"bill": bill, "order": bill.order}
    if not match:
        summary = _("%(bill)s has no purchase order to be matched against.")
    elif differences:
        summary = _("%(bill)s does not match %(order)s and the goods received.")
    else:
        summary = _("%(bill)s matches %(order)s and the goods received.")
    return Result(
        summary=" ".join([summary % values, *differences]),
        value=describe(bill)
        | {"matches": bool(match and not differences), "differences": differences},
        table=match.table() if match else None,
        records=[bill],
    )


class RecordBillArguments(Arguments):
    reference: Line = Field(min_length=1, max_length=50, description="The supplier's own number.")
    order: Ref[PurchaseOrder] | None = None
    supplier: Ref[Partner] | None = Field(None, description="Needed only with no order.")
    total: Price | None = Field(None, gt=0, description="As printed on the bill, with any VAT.")
    lines: list[Item] = Field([], max_length=MOST_LINES)
    currency: Currency | None = None
    date: PastDay | None = None
    due_on: datetime.date | None = None

    @property
    def partner(self) -> Partner:
        if not (partner := self.supplier or (self.order and self.order.partner)):
            raise NeedsValue(_("Whose bill is it?"), argument="supplier", expects="record")
        return partner

    def terms(self) -> Terms:
        usual = self.order.currency if self.order else self.partner.usual_currency
        return Terms.model_construct(
            lines=self.lines,
            currency=self.currency or usual,
            vat_rate=self.order.vat_rate if self.order else Decimal(0),
        )

    def amount(self) -> Money:
        terms = self.terms()
        amount = exact_money(self.total, terms.currency) if self.total else terms.total
        if not amount.amount:
            question = _("What is the bill's total, in %s?") % terms.currency
            raise NeedsValue(question, argument="total", expects="number")
        return amount


@register
class RecordSupplierBill(Tool[RecordBillArguments]):
    """Record a supplier's or forwarder's bill as it was written, and match it. It pays nothing."""

    name = "record_supplier_bill"
    title = gettext_lazy("Record a supplier's bill")
    commits = Commits.NOTHING

    def preview(self, args: RecordBillArguments) -> Preview:
        partner, terms = args.partner, args.terms()
        if not (partner.is_supplier or partner.is_forwarder):
            raise ToolError(_("%s is neither a supplier nor a forwarder.") % partner)
        if args.order:
            self._check_order(args.order, partner, terms.currency)
        values = {"reference": args.reference, "partner": partner, "total": args.amount()}
        same = {"partner": partner, "reference_key": comparable(args.reference)}
        if SupplierBill.objects.filter(status=Status.RECORDED, **same).exists():
            raise ToolError(
                _("Bill %(reference)s from %(partner)s is already recorded.") % values,
                candidates=self.find(SupplierBill).filter(status=Status.RECORDED, **same),
            )
        return Preview(
            summary=_("Record bill %(reference)s of %(total)s from %(partner)s") % values,
            amount=args.amount(),
            table=terms.table() if args.lines else None,
            facts=facts(
                {
                    pgettext("to a supplier", "Order"): args.order,
                    _("Date"): args.date,
                    _("Due"): args.due_on,
                }
            ),
        )

    def execute(self, args: RecordBillArguments) -> Result:
        bill = SupplierBill(
            partner=args.partner, order=args.order, reference=args.reference, due_on=args.due_on
        )
        bill.date = args.date or bill.date
        if args.order:
            bill.store, bill.owner = args.order.store, args.order.owner
        args.terms().write_to(bill, self)
        bill.total = args.amount().amount
        self.save(bill)
        result = match_result(bill)
        recorded = _("Recorded bill %(bill)s of %(total)s from %(partner)s.")
        recorded %= {"bill": bill, "total": bill.amount, "partner": bill.partner}
        return result.model_copy(update={"summary": f"{recorded} {result.summary}"})

    @staticmethod
    def _check_order(order: PurchaseOrder, partner: Partner, currency: str) -> None:
        values = {"order": order, "partner": partner, "currency": order.currency}
        if order.partner != partner:
            raise ToolError(_("%(order)s was not placed with %(partner)s.") % values)
        if order.status in (PurchaseOrder.Status.DRAFT, PurchaseOrder.Status.CANCELLED):
            raise ToolError(
                _("%(order)s is a draft or cancelled, so it cannot be billed.") % values
            )
        if currency != order.currency:
            raise ToolError(_("%(order)s is in %(currency)s, and its bills must be too.") % values)


class BillArguments(Arguments):
    bill: Ref[SupplierBill]


@register
class ThreeWayMatch(ReadTool[BillArguments]):
    """Check a supplier's bill against its purchase order and the goods received."""

    name = "three_way_match"
    title = gettext_lazy("Match a bill")

    def execute(self, args: BillArguments) -> Result:
        check_recorded(args.bill)
        return match_result(args.bill)


@register
class VoidSupplierBill(Tool[BillArguments]):
    """Void an unpaid supplier's bill that is wrong, so that the corrected one can be recorded."""

    name = "void_supplier_bill"
    title = gettext_lazy("Void a supplier's bill")

    def preview(self, args: BillArguments) -> Preview:
        check_recorded(args.bill)
        if args.bill.payments.exists():
            raise ToolError(_("A payment has been released for %s, so it stands.") % args.bill)
        return Preview(
            summary=_("Void bill %s") % args.bill,
            changes=[Change.of(args.bill, "status", Status.VOID)],
        )

    def execute(self, args: BillArguments) -> Result:
        bill = args.bill
        bill.status = Status.VOID
        self.save(bill)
        return Result(summary=_("Voided bill %s.") % bill, value=describe(bill), records=[bill])


class ListPayablesArguments(Arguments):
    supplier: Ref[Partner] | None = None
    due_by: datetime.date | None = None


@register
class ListPayables(ReadTool[ListPayablesArguments]):
    """List the suppliers' bills on which the company still owes money, the first due first."""

    name = "list_payables"
    title = gettext_lazy("List payables")
    searches = (SupplierBill,)

    def execute(self, args: ListPayablesArguments) -> Result:
        # SQL leaves out the many that are paid; deposits are then applied to the few that are not.
        unpaid = self.find(SupplierBill).alias(paid=Sum("payments__amount", default=0))
        bills = matching(
            unpaid.filter(status=Status.RECORDED, total__gt=F("paid")),
            partner=args.supplier,
            due_on__lte=args.due_by,
        ).select_related("partner", "order")
        by_due_date = list(bills.order_by(F("due_on").asc(nulls_last=True), "number"))
        found = {b: owed for b, owed in payables.owed_on_each(by_due_date).items() if owed.amount}
        return Result(
            summary=ngettext("%s bill is unpaid.", "%s bills are unpaid.", len(found)) % len(found),
            value=[describe(bill, owed) for bill, owed in found.items()],
            table=Table(
                columns=[_("Bill"), _("Supplier"), _("Their number"), _("Due"), _("Owed")],
                rows=[
                    [b.number, b.partner.name, b.reference, str(b.due_on or ""), str(owed)]
                    for b, owed in found.items()
                ],
            ),
            records=list(found),
        )
