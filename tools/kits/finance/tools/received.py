"""Recording a supplier's invoice, and noting a remittance advice, as they were read."""

from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from orgchart.money import Money
from tools.answers import Result
from tools.definition import Commits, Outsiders
from tools.errors import NeedsValue, ToolError
from tools.fields import BookingDay, Line, Price
from tools.kits.base.lines.items import MAX_CHARGES, Charge, Item
from tools.kits.base.models import CompanyProfile
from tools.kits.base.terms import Terms, lines_of, quantity_text
from tools.kits.documents.reading.document import Document, Kind
from tools.kits.finance.buying.three_way import taxed_as
from tools.kits.finance.models import Invoice, SupplierBill
from tools.kits.finance.tools.bills import RecordBillArguments, RecordSupplierBill
from tools.kits.mailroom import documents
from tools.kits.mailroom.documents import DocumentArguments, DocumentTool, LineArguments
from tools.kits.mailroom.lines import comparing
from tools.kits.mailroom.lines.matching import Match, match_lines
from tools.kits.production.stock import totals
from tools.kits.purchasing.models import PurchaseOrder
from tools.kits.purchasing.tools.received import order_named
from tools.pipeline import checks
from tools.previews import Preview, facts
from tools.references import Ref
from tools.registry import register

RECENTLY = timedelta(days=45)


class BillFromDocumentArguments(LineArguments):
    order: Ref[PurchaseOrder] | None = Field(None, description="Leave out if the invoice names it.")
    reference: Line = Field("", description="Its number, only if that is missing or misread.")
    total: Price | None = Field(None, description="Likewise.")
    date: BookingDay = Field(None, description="Likewise, or if its month is closed.")


@register
class BillFromDocument(DocumentTool[BillFromDocumentArguments]):
    """Record a supplier's or forwarder's received invoice as a bill, with its lines. It is matched
    with the purchase order and the goods received, and refused if it is a repeat. It pays
    nothing."""

    name = "bill_from_document"
    title = gettext_lazy("Record a received invoice")
    commits = Commits.NOTHING

    def preview(self, args: BillFromDocumentArguments) -> Preview:
        documents.check_unused(args.document)
        if args.document.kind == Kind.CREDIT_NOTE:
            raise ToolError(_("It is a credit note, which a person must enter."))
        bill, matches, doubts = self._bill(args)
        preview = self.through(RecordSupplierBill).preview(bill)
        checks.open_month(bill)
        differences = list(_three_way(bill))
        if bill.order:
            verdict = _("It differs.") if differences else _("It matches the order and the goods.")
            preview.facts += facts({_("Three-way match"): verdict})
            preview.touches.append(bill.order)
        doubts += [
            *comparing.reading_doubts(args.document, matches),
            *differences,
            *self._repeats(bill),
        ]
        preview.risks += comparing.doubtful(doubts)
        preview.evidence += comparing.sources(args.document, matches)
        preview.counterparty = args.partner.as_counterparty()
        return preview

    def execute(self, args: BillFromDocumentArguments) -> Result:
        result = self.through(RecordSupplierBill).execute(self._bill(args)[0])
        self.file(args, *result.records)
        return result

    def _bill(
        self, args: BillFromDocumentArguments
    ) -> tuple[RecordBillArguments, list[Match], list[str]]:
        document, content = args.document, args.document.content
        if not (reference := args.reference or content.number):
            raise NeedsValue(
                _("What is the invoice's number?"), argument="reference", expects="text"
            )
        order, doubts = self._order(args)
        agreed = Terms.of(order) if order else None
        matches = match_lines(
            document, self.actor, args.lines, about=agreed.lines if agreed else ()
        )
        currency = content.currency or (order.currency if order else args.partner.usual_currency)
        with documents.unusable_values():
            terms = Terms.model_construct(lines=[], currency=currency)
            try:
                terms = terms.with_items(self._items(args, matches, agreed, doubts))
            except ToolError as cause:
                doubts.append(_("Only its total is recorded. %s") % cause)
            terms = taxed_as(agreed, terms) if agreed else terms
            terms = documents.taxed_to_fit(terms, document, CompanyProfile.current().vat_rate)
            bill = RecordBillArguments(
                reference=reference,
                supplier=args.partner,
                order=order,
                total=args.total or content.total,
                lines=terms.lines,
                charges=terms.charges,
                currency=currency,
                vat_rate=terms.vat_rate if terms.items else _rate_in_total(content),
                prices_include_vat=terms.prices_include_vat,
                date=args.date or content.date,
                due_on=content.due_date,
            )
        if terms.items and bill.total and bill.total != terms.total.amount:
            text = _("The bill's total is %(total)s, but its lines come to %(lines)s.")
            doubts.append(text % {"total": bill.amount(), "lines": terms.total})
        return bill, matches, [*doubts, *_overruled(args)]

    def _order(self, args: BillFromDocumentArguments) -> tuple[PurchaseOrder | None, list[str]]:
        named = order_named(self, args.document)
        order = args.order or named
        if order is None:
            matches = match_lines(args.document, self.actor, args.lines)
            placed = self.find(PurchaseOrder).filter(partner=args.partner, is_settled=False)
            unbilled = (
                placed.exclude(
                    status__in=[PurchaseOrder.Status.DRAFT, PurchaseOrder.Status.CANCELLED]
                )
                .exclude(bills__status=SupplierBill.Status.RECORDED)
                .filter(lines__product__in=[match.product for match in matches if match.product])
            )
            found = list(unbilled.distinct()[:2])
            order = found[0] if len(found) == 1 else None
        if order is None:
            return None, [_("It names no purchase order of ours, so nothing was matched.")]
        return order, [] if order == named else [
            _("It does not name %s, and is taken to answer it.") % order
        ]

    def _items(
        self,
        args: BillFromDocumentArguments,
        matches: list[Match],
        agreed: Terms | None,
        doubts: list[str],
    ) -> list[Item | Charge]:
        """A line that is none of our products is still billed, as a service."""
        items: list[Item | Charge] = []
        charges = documents.charges_of(args.document, matches, agreed.charges if agreed else ())
        for match in matches:
            amount = match.amount
            if match.is_left_out:
                doubts += documents.set_aside([match])
            elif not match.gap and match.price():
                items.append(match.as_item())
            elif amount < 0:
                raise ToolError(_("It has a discount on the whole, which a person must enter."))
            elif amount:
                charges.append(Charge(charge="service", description=match.words, unit_price=amount))
                if not args.partner.is_forwarder:
                    doubts.append(f"{match}: {_('It is recorded as a service.')} {match.gap}")
        if len(charges) > MAX_CHARGES:
            raise ToolError(_("Too many of its lines are none of our products."))
        return [*items, *charges]

    def _repeats(self, bill: RecordBillArguments) -> Iterator[str]:
        """The same invoice is sometimes sent again under a new number."""
        new = bill.bill()
        recorded = self.find(SupplierBill).filter(
            partner=new.partner, status=SupplierBill.Status.RECORDED
        )
        days = (new.date - RECENTLY, new.date + RECENTLY)
        for other in recorded.filter(total=new.total, currency=new.currency, date__range=days)[:3]:
            text = _("It may repeat %(bill)s (%(reference)s), which has the same total.")
            yield text % {"bill": other, "reference": other.reference}


def _rate_in_total(content: Document) -> Decimal | None:
    if content.tax is None or not content.total or content.total <= content.tax:
        return None
    return round(content.tax / (content.total - content.tax), 3)


def _overruled(args: BillFromDocumentArguments) -> Iterator[str]:
    content = args.document.content
    values: list[tuple[str, object, str | Decimal | date | None]] = [
        (_("Their number"), content.number, args.reference),
        (_("Total"), content.total, args.total),
        (_("Date"), content.date, args.date),
    ]
    for label, read, given in values:
        if given and given != read:
            text = _("%(label)s: %(read)s was read, and %(given)s is used.")
            yield text % {"label": label, "read": read or "—", "given": given}
    if not content.currency:
        yield _("It names no currency.")


def _three_way(bill: RecordBillArguments) -> Iterator[str]:
    """Before the bill exists: its prices against the order's, and its goods against receipts."""
    if not (order := bill.order):
        return
    ordered, terms = Terms.of(order), bill.terms()
    billed = ordered.model_copy(
        update={"prices_include_vat": terms.prices_include_vat, "vat_rate": terms.vat_rate}
    ).with_items(terms.items)
    yield from comparing.differences(billed, ordered, order, in_full=False)
    earlier = list(order.bills.filter(status=SupplierBill.Status.RECORDED))
    lines = [*terms.lines, *(line for one in earlier for line in lines_of(one))]
    received = totals((line.product, line.received) for line in lines_of(order))
    for product, quantity in totals((line.product, line.quantity) for line in lines).items():
        if quantity > received.get(product, 0):
            yield _("%(billed)s of %(product)s is billed, but %(received)s has arrived.") % {
                "product": product,
                "billed": quantity_text(quantity, product),
                "received": quantity_text(received.get(product, Decimal(0)), product),
            }
    total = Money(sum((one.total for one in earlier), bill.amount().amount), order.currency)
    arrived = order.value_received(with_charges=bool(terms.charges))
    if total.amount > arrived.amount:
        text = _("%(billed)s is billed for %(order)s, but goods of %(received)s have arrived.")
        yield text % {"billed": total, "order": order, "received": arrived}


class NoteRemittanceArguments(DocumentArguments):
    invoices: list[Ref[Invoice]] = Field([], max_length=50, description="If it names none.")


@register
class NoteRemittance(DocumentTool[NoteRemittanceArguments]):
    """Note a customer's received remittance advice on their invoices. It records no receipt: only
    the bank shows that money has come."""

    name = "note_remittance"
    title = gettext_lazy("Note a remittance advice")
    commits = Commits.NOTHING
    for_outsiders = Outsiders.OPEN

    def preview(self, args: NoteRemittanceArguments) -> Preview:
        documents.check_unused(args.document)
        return Preview(summary=self._note(args, self._invoices(args)))

    def execute(self, args: NoteRemittanceArguments) -> Result:
        invoices = self._invoices(args)
        args.document.note = self._note(args, invoices)
        self.file(args, *invoices)
        value = {"invoices": [invoice.number for invoice in invoices]}
        return Result(summary=args.document.note, value=value, records=[*invoices])

    def _invoices(self, args: NoteRemittanceArguments) -> list[Invoice]:
        content = args.document.content
        own = self.find(Invoice).filter(partner=args.partner)
        if args.invoices:
            found = list(own.filter(pk__in=[invoice.pk for invoice in args.invoices]))
        elif not (found := documents.referred_to(args.document, own)):
            alike = [invoice for invoice in own.unpaid() if invoice.balance == content.total]
            found = alike if len(alike) == 1 else []
        if not found:
            raise ToolError(_("It names none of this customer's invoices."), argument="invoices")
        return found

    def _note(self, args: NoteRemittanceArguments, invoices: list[Invoice]) -> str:
        content = args.document.content
        currency, total = content.currency or invoices[0].currency, content.total
        amounts = [line.amount for line in content.lines if line.amount is not None]
        if total is None and amounts and len(amounts) == len(content.lines):
            total = sum(amounts, Decimal(0))
        text = _(
            "%(partner)s says that it has paid %(amount)s for %(invoices)s (date: %(day)s). "
            "This is no receipt: the money counts once the bank shows it."
        )
        return text % {
            "partner": args.partner,
            "amount": "—" if total is None else Money(total, currency),
            "invoices": ", ".join(map(str, invoices)),
            "day": content.date or "—",
        }
