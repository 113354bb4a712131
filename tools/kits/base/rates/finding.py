"""Chooses the rate between two currencies."""

from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Context, Decimal
from math import prod
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils import timezone

from orgchart import tenancy
from orgchart.money import plain
from tools.exchange import Rate, rate_source
from tools.kits.base.models import ExchangeRate, PublishedRate
from tools.kits.base.rates import bundled

# Long enough for a weekend between two holidays.
STALE_AFTER = timedelta(days=5)
SIGNIFICANT_DIGITS = Context(prec=12)


class Leg(NamedTuple):
    base: str
    quote: str
    value: Decimal
    day: date
    source: str
    is_own: bool


def rate_between(base: str, quote: str, on: date | None = None) -> Rate | None:
    """The rate in force on a day, direct or through one other currency; None if there is none.

    The company's own rate comes first for as long as it is fresh. After that, the newest does.
    """
    day = on or timezone.localdate()
    if base == quote:
        return Rate(base=base, quote=quote, value=Decimal(1), day=day, source="")

    def preference(route: list[Leg]) -> tuple[Any, ...]:
        oldest, is_own = min(leg.day for leg in route), all(leg.is_own for leg in route)
        is_fresh = day - oldest <= STALE_AFTER
        return is_own and is_fresh, oldest, is_own, -len(route), max(leg.day for leg in route)

    legs = list(_legs([base, quote], day))
    first = [leg for leg in legs if leg.base == base]
    last = [leg for leg in legs if leg.quote == quote]
    routes = [[leg] for leg in first if leg.quote == quote]
    routes += [[one, two] for one in first for two in last if one.quote == two.base]
    if not routes:
        return None
    route = max(routes, key=preference)
    oldest = min(leg.day for leg in route)
    value = SIGNIFICANT_DIGITS.create_decimal(prod(leg.value for leg in route))
    return Rate(
        base=base,
        quote=quote,
        value=Decimal(plain(value)),
        day=oldest,
        source=", ".join(dict.fromkeys(leg.source for leg in route)),
        is_stale=day - oldest > STALE_AFTER,
    )


def _legs(currencies: list[str], day: date) -> Iterator[Leg]:
    """The newest rate of each pair that has one of the currencies, in both directions."""
    relevant = Q(base__in=currencies) | Q(quote__in=currencies)
    own, published = (
        rates.filter(relevant, date__lte=day)
        .order_by("base", "quote", "-date")
        .distinct("base", "quote")
        for rates in (ExchangeRate.objects.all(), PublishedRate.objects.all())
    )
    rates: list[Any] = [*own, *published, *bundled.rates_on(day)]
    for rate in rates:
        about = rate.date, rate.source or tenancy.current().name, isinstance(rate, ExchangeRate)
        yield Leg(rate.base, rate.quote, rate.value / rate.units, *about)
        yield Leg(rate.quote, rate.base, rate.units / rate.value, *about)


rate_source(rate_between)
