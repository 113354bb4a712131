"""What the buyer has paid before, and the quote that would answer them."""

from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from orgchart.money import Money
from tools.advice import Desk, Finding, Suggestion, Urgency, adviser
from tools.answers import Result
from tools.kits.base.terms import price_text
from tools.kits.sales.models import Enquiry

ORDERS_AVERAGED = 3
# An older price is history, and no basis for a quote.
PRICE_KEEPS = timedelta(days=180)


@adviser("enquiry")
def pricing(enquiry: Enquiry, desk: Desk) -> Iterator[Finding | Suggestion]:
    if (product := enquiry.product) is None:
        yield Finding(_("The enquiry names no product, so nothing is checked for one."), "warn")
        yield _quote(enquiry, _("You will be asked for the product and the quantity."))
        return
    if product.is_discontinued:
        yield Finding(reason := _("%s has been discontinued.") % product, "warn", [product])
        close = {"tool": "close_enquiry", "args": {"enquiry": str(enquiry.pk)}}
        yield Suggestion("close", _("Close the enquiry"), reason, Urgency.BLOCKS, [close])
        return
    theirs = {"product": product, "partner": enquiry.partner}
    yield _average(enquiry, desk.read("price_history", limit=ORDERS_AVERAGED, **theirs))
    quoted, ordered = (
        desk.read("price_history", limit=1, of_quotes=of_quotes, **theirs)
        for of_quotes in (True, False)
    )
    if quoted.records:
        text = _("The last quote to them was at %(price)s, on %(day)s.")
        values = {"price": _prices(enquiry, quoted), "day": _day_of(quoted)}
        yield Finding(text % values, sources=quoted.records)
    newest = max(ordered, quoted, key=_day_of)
    if _day_of(newest) < timezone.localdate() - PRICE_KEEPS:
        yield _quote(enquiry, _("At the list price, since they have no recent one."))
        return
    [(currency, price)] = newest.value["averages"].items()
    reason = _("At %(price)s, the last price that they had (%(document)s).")
    values = {"price": _prices(enquiry, newest), "document": newest.records[0]}
    yield _quote(enquiry, reason % values, unit_price=price, currency=currency)
    if enquiry.quantity:
        yield from _against_limit(enquiry, Money(enquiry.quantity * Decimal(price), currency), desk)


def _average(enquiry: Enquiry, history: Result) -> Finding:
    values: dict[str, Any] = {"partner": enquiry.partner, "product": enquiry.product}
    if not (count := len(history.records)):
        return Finding(_("%(partner)s has not ordered %(product)s before.") % values)
    text = ngettext(
        "%(partner)s's last %(count)s order of %(product)s was at %(price)s.",
        "%(partner)s's last %(count)s orders of %(product)s averaged %(price)s.",
        count,
    )
    values |= {"count": count, "price": _prices(enquiry, history)}
    return Finding(text % values, sources=history.records)


def _against_limit(enquiry: Enquiry, total: Money, desk: Desk) -> Iterator[Finding]:
    account = desk.read("show_partner", partner=enquiry.partner).value
    limit = Money(Decimal(account["amount_limit"]), account["currency"])
    if total.currency == limit.currency and total.amount > limit.amount:
        text = _("At that price it comes to %(total)s, above their limit of %(limit)s.")
        yield Finding(text % {"total": total, "limit": limit}, "warn", [enquiry.partner])


def _quote(enquiry: Enquiry, reason: str, **price: str) -> Suggestion:
    drafted = {"quote": "${step1.result.id}"}
    steps = [
        {"tool": "draft_quote", "args": {"enquiry": str(enquiry.pk), **price}},
        {"tool": "send_quote", "args": drafted},
        {"tool": "schedule_follow_up", "args": drafted},
    ]
    label = _("Send %s a quote") % enquiry.partner
    return Suggestion("quote", label, reason, Urgency.ANSWERS, steps)


def _day_of(history: Result) -> date:
    lines = history.value["lines"]
    return date.fromisoformat(lines[0]["date"]) if lines else date.min


def _prices(enquiry: Enquiry, history: Result) -> str:
    per_unit = f"/{enquiry.product.unit}" if enquiry.product and enquiry.product.unit else ""
    averages = history.value["averages"].items()
    return ", ".join(price_text(Decimal(price), code) + per_unit for code, price in averages)
