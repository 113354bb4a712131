"""How far a partner is trusted: little at first, and more with every settled trade."""

from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from orgchart.money import Money
from tools import exchange

# From this many settled trades on, this limit in US dollars.
STEPS = {0: 2_000, 1: 5_000, 2: 10_000, 3: 20_000, 10: 50_000}
ESTABLISHED_FROM = 3


@dataclass(frozen=True)
class Limit:
    money: Money
    reason: str


def earned(settled_trades: int, currency: str) -> Limit:
    step = max(count for count in STEPS if count <= settled_trades)
    limit = Money(Decimal(STEPS[step]), "USD")
    reasons = [
        ngettext(
            "%(count)s settled trade gives a limit of %(limit)s.",
            "%(count)s settled trades give a limit of %(limit)s.",
            settled_trades,
        )
        % {"count": settled_trades, "limit": limit}
    ]
    if following := next((count for count in STEPS if count > step), None):
        values = {"count": following, "limit": Money(Decimal(STEPS[following]), "USD")}
        reasons.append(_("At %(count)s it rises to %(limit)s.") % values)
    if currency != "USD":
        if rate := exchange.find_rate("USD", currency):
            limit = rate.convert(limit)
            reasons.append(_("It is converted at the rate of %s.") % rate.day)
        else:
            limit = Money(Decimal(0), currency)
            reasons.append(_("With no exchange rate into %s, it counts as zero.") % currency)
    return Limit(limit, " ".join(reasons))
