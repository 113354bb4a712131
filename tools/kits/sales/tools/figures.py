"""What was sold, and at which prices."""

from collections import defaultdict
from decimal import Decimal
from typing import Any, Literal

from django.db.models import F, Sum
from django.db.models.functions import TruncMonth
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from pydantic import Field

from orgchart.money import Money, plain, unit_price
from tools.answers import Evidence, Result, Table
from tools.definition import ReadTool
from tools.kits.base.listing import Period, matching
from tools.kits.base.models import Partner, Product
from tools.kits.base.terms import price_text, quantity_text
from tools.kits.sales.models import Order, OrderLine, Quote, QuoteLine
from tools.references import Ref
from tools.registry import register

NET = F("quantity") * F("unit_price") * (1 - F("discount"))
# What tells two groups apart, and what each is called.
GROUPS = {
    "customer": (F("document__partner"), F("document__partner__name")),
    "product": (F("product"), F("product__name")),
    "employee": (F("document__owner"), F("document__owner__name")),
    "store": (F("document__store"), F("document__store__name")),
    "country": (F("document__partner__country"),) * 2,
    "category": (F("product__category"),) * 2,
    "month": (TruncMonth("document__date"),) * 2,
}


class SalesTotalsArguments(Period):
    partner: Ref[Partner] | None = None
    product: Ref[Product] | None = None
    by: Literal["customer", "product", "employee", "store", "country", "category", "month"] = (
        "customer"
    )
    limit: int = Field(20, ge=1, le=200, description="Rows shown. The total covers all of them.")


@register
class SalesTotals(ReadTool[SalesTotalsArguments]):
    """Total sales and their largest groups, by order date: net of discounts, freight and VAT."""

    name = "sales_totals"
    title = gettext_lazy("Total the sales")

    def execute(self, args: SalesTotalsArguments) -> Result:
        standing = args.of(self.find(Order)).exclude(status=Order.Status.CANCELLED)
        lines = OrderLine.objects.filter(document__in=matching(standing, partner=args.partner))
        lines = matching(lines, product=args.product).annotate(currency=F("document__currency"))
        sums = lines.values_list("currency").annotate(net=Sum(NET)).order_by("currency")
        totals = [Money(net, currency) for currency, net in sums]
        totals = totals or [Money(Decimal(0), self.actor.tenant.currency)]
        count = lines.values("document").distinct().order_by().count()
        rows = self._groups(lines, args)
        return Result(
            summary=ngettext(
                "Sales come to %(total)s from %(count)s order, without freight or VAT.",
                "Sales come to %(total)s from %(count)s orders, without freight or VAT.",
                count,
            )
            % {"total": " + ".join(map(str, totals)), "count": count},
            value={
                "totals": {money.currency: str(money.amount) for money in totals},
                "orders": count,
                "groups": [
                    {"name": name, "total": str(money.amount), "currency": money.currency}
                    for name, money in rows
                ],
            },
            table=Table(
                columns=[_("Month") if args.by == "month" else _("Name"), _("Sales")],
                rows=[[name, str(money)] for name, money in rows],
            ),
        )

    def _groups(self, lines: Any, args: SalesTotalsArguments) -> list[tuple[str, Money]]:
        key, label = GROUPS[args.by]
        groups = lines.values("currency", key=key, label=label).annotate(net=Sum(NET))
        is_monthly = args.by == "month"
        return [
            (f"{g['label']:%Y-%m}" if is_monthly else g["label"], Money(g["net"], g["currency"]))
            for g in groups.order_by("-label" if is_monthly else "-net")[: args.limit]
        ]


class PriceHistoryArguments(Period):
    product: Ref[Product]
    partner: Ref[Partner] | None = None
    of_quotes: bool = Field(False, description="The prices of sent quotes, not of orders.")
    limit: int = Field(10, ge=1, le=200, description="The newest lines, which are averaged.")


@register
class PriceHistory(ReadTool[PriceHistoryArguments]):
    """The prices at which a product was sold or quoted, after discounts, and their average."""

    name = "price_history"
    title = gettext_lazy("Show a price history")

    def execute(self, args: PriceHistoryArguments) -> Result:
        lines, averages = self._lines(args), {}
        by_currency = defaultdict(list)
        for line in lines:
            by_currency[line.document.currency].append(line)
        for currency, same in by_currency.items():
            mean = Decimal(sum(line.net for line in same)) / sum(line.quantity for line in same)
            averages[currency] = unit_price(round(mean, 4), currency)
        summary = ngettext(
            "%(product)s averages %(price)s over the last %(count)s line, weighted by quantity.",
            "%(product)s averages %(price)s over the last %(count)s lines, weighted by quantity.",
            len(lines),
        ) % {
            "product": args.product,
            "price": ", ".join(price_text(price, code) for code, price in averages.items()),
            "count": len(lines),
        }
        return Result(
            summary=summary if lines else _("There is no such price of %s yet.") % args.product,
            value={
                "averages": {currency: str(price) for currency, price in averages.items()},
                "lines": [self._describe(line) for line in lines],
            },
            table=Table(
                columns=[_("Number"), _("Date"), _("Customer"), _("Quantity"), _("Net unit price")],
                rows=[
                    [
                        *map(str, (line.document, line.document.date, line.document.partner)),
                        quantity_text(line.quantity, args.product),
                        price_text(round(line.net / line.quantity, 4), line.document.currency),
                    ]
                    for line in lines
                ],
            ),
            records=list(dict.fromkeys(line.document for line in lines)),
            evidence=[Evidence.of(args.product, summary)] if lines else [],
        )

    def _lines(self, args: PriceHistoryArguments) -> list[Any]:
        model: Any = QuoteLine if args.of_quotes else OrderLine
        documents = args.of(self.find(Quote if args.of_quotes else Order))
        documents = documents.exclude(status__in=[Quote.Status.DRAFT, Order.Status.CANCELLED])
        lines = model.objects.filter(
            product=args.product, document__in=matching(documents, partner=args.partner)
        )
        newest = lines.order_by("-document__date", "-document__created_at")
        return list(newest.annotate(net=NET).select_related("document__partner")[: args.limit])

    def _describe(self, line: Any) -> dict[str, Any]:
        document = line.document
        return {
            "document": str(document.pk),
            "number": document.number,
            "date": document.date.isoformat(),
            "partner": str(document.partner_id),
            "quantity": plain(line.quantity),
            "unit_price": str(unit_price(line.unit_price, document.currency)),
            "discount": plain(line.discount),
            "currency": document.currency,
        }
