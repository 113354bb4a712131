"""A quote from the price list, for when there is no earlier one to repeat."""

from datetime import date
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field, model_validator

from tools.answers import Evidence, Result
from tools.definition import Arguments, Commits, Tool
from tools.errors import InvalidArguments, NeedsValue, ToolError
from tools.fields import Currency, Fraction, Line, Price, Quantity
from tools.kits.base.listing import Period
from tools.kits.base.models import CompanyProfile, Partner, Product
from tools.kits.base.terms import MOST_LINES, IncotermCode, Item, Terms, price_text
from tools.kits.sales.models import Enquiry, Quote, StorePrice
from tools.kits.sales.tools.history import last_document
from tools.kits.sales.tools.quotes import check_customer, draft_preview, drafted
from tools.previews import Preview
from tools.references import Ref
from tools.registry import register


class Wanted(Arguments):
    product: Ref[Product]
    quantity: Quantity | None = None
    unit_price: Price | None = Field(None, description="Leave out to use the list price.")


class DraftQuoteArguments(Arguments):
    partner: Ref[Partner] | None = None
    enquiry: Ref[Enquiry] | None = Field(None, description="Gives the customer and the line.")
    lines: list[Wanted] = Field([], max_length=MOST_LINES)
    product: Ref[Product] | None = Field(None, description="In place of `lines`, for just one.")
    quantity: Quantity | None = None
    unit_price: Price | None = Field(None, description="For the one line that has no price.")
    discount: Fraction = Decimal(0)
    currency: Currency | None = None
    incoterm: IncotermCode = ""
    incoterm_place: Line = ""
    payment_terms: Line = ""
    vat_rate: Fraction | None = None
    valid_until: date | None = None

    @model_validator(mode="before")
    @classmethod
    def split_delivery(cls, given: Any) -> Any:
        """People answer "FOB Busan" in one breath."""
        if isinstance(given, dict) and " " in str(given.get("incoterm", "")).strip():
            code, place = str(given["incoterm"]).split(maxsplit=1)
            return given | {"incoterm": code, "incoterm_place": place}
        return given


@register
class DraftQuote(Tool[DraftQuoteArguments]):
    """Draft a quote at list prices, or for an enquiry. Asks for what is missing."""

    name = "draft_quote"
    title = gettext_lazy("Draft a quote from the price list")
    commits = Commits.NOTHING

    def preview(self, args: DraftQuoteArguments) -> Preview:
        partner = self._customer(args)
        terms, evidence = self._terms(args, partner)
        more = {_("Enquiry"): args.enquiry, _("Valid until"): args.valid_until}
        return draft_preview(partner, terms, more).model_copy(update={"evidence": evidence})

    def execute(self, args: DraftQuoteArguments) -> Result:
        partner = self._customer(args)
        terms, evidence = self._terms(args, partner)
        quote = Quote(partner=partner, enquiry=args.enquiry, valid_until=args.valid_until)
        terms.write_to(quote, self)
        return drafted(quote, terms).model_copy(update={"evidence": evidence})

    def _customer(self, args: DraftQuoteArguments) -> Partner:
        asker = args.enquiry.partner if args.enquiry else None
        if (partner := args.partner or asker) is None:
            raise NeedsValue(_("Who is the quote for?"), argument="partner", expects="text")
        if asker not in (None, partner):
            raise ToolError(_("Enquiry %s is another customer's.") % args.enquiry)
        check_customer(partner)
        return partner

    def _terms(self, args: DraftQuoteArguments, partner: Partner) -> tuple[Terms, list[Evidence]]:
        company, last = CompanyProfile.current(), last_document(self, partner, Period())
        currency = args.currency or partner.usual_currency
        evidence: list[Evidence] = []
        lines = [self._item(w, args, partner, currency, evidence) for w in self._wanted(args)]
        delivery = args if args.incoterm or not last else last
        payment = args.payment_terms or partner.payment_terms or (last and last.payment_terms)
        if not (delivery.incoterm or company.is_domestic(partner)):
            question = _("On which Incoterm, and to or from where? For example: FOB Busan.")
            raise NeedsValue(question, argument="incoterm", expects="text")
        if not payment:
            question = _("On which payment terms? For example: T/T 30 days.")
            raise NeedsValue(question, argument="payment_terms", expects="text")
        if last and (delivery is last or not (args.payment_terms or partner.payment_terms)):
            evidence.append(Evidence.of(last, _("Terms that were not given follow %s.") % last))
        terms = Terms(
            lines=lines,
            currency=currency,
            incoterm=delivery.incoterm,
            incoterm_place=args.incoterm_place or delivery.incoterm_place,
            payment_terms=payment,
            vat_rate=company.vat_rate_for(partner) if args.vat_rate is None else args.vat_rate,
        )
        return terms, evidence

    def _wanted(self, args: DraftQuoteArguments) -> list[Wanted]:
        if args.lines and args.product:
            raise InvalidArguments(_("Give either lines or one product."))
        asked, lines = args.enquiry, args.lines
        if not lines:
            if (product := args.product or (asked.product if asked else None)) is None:
                raise NeedsValue(_("Which product?"), argument="product", expects="text")
            quantity = asked.quantity if asked and asked.product == product else None
            lines = [Wanted(product=product, quantity=args.quantity or quantity)]
        # One answer must not land on several lines.
        if sum(line.quantity is None for line in lines) > 1:
            raise InvalidArguments(_("Give a quantity for each product."))
        if args.unit_price is not None and sum(line.unit_price is None for line in lines) > 1:
            raise InvalidArguments(_("Give a price for each product, or for none."))
        return lines

    def _item(
        self,
        line: Wanted,
        args: DraftQuoteArguments,
        partner: Partner,
        currency: str,
        evidence: list[Evidence],
    ) -> Item:
        product = line.product
        if product.is_discontinued:
            raise ToolError(_("%s has been discontinued.") % product)
        if (quantity := line.quantity or args.quantity) is None:
            raise NeedsValue(_("How much %s?") % product, argument="quantity", expects="number")
        price = args.unit_price if line.unit_price is None else line.unit_price
        if price is None:
            price = self._list_price(product, partner, currency)
            text = _("%(product)s is at its list price, %(price)s.")
            values = {"product": product, "price": price_text(price, currency)}
            evidence.append(Evidence.of(product, text % values))
        return Item(product=product, quantity=quantity, unit_price=price, discount=args.discount)

    def _list_price(self, product: Product, partner: Partner, currency: str) -> Decimal:
        local = self.find(StorePrice).filter(product=product, store=partner.store_id).first()
        price = local.unit_price if local else product.unit_price
        if price is None or currency != self.actor.tenant.currency:
            question = _("%(product)s has no list price in %(currency)s. At what unit price?")
            values = {"product": product, "currency": currency}
            raise NeedsValue(question % values, argument="unit_price", expects="number")
        return price
