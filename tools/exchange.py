"""Converts amounts for comparing with limits. The rates themselves come from a kit."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import date
from decimal import Decimal

from pydantic import BaseModel

from orgchart.money import Money


class Rate(BaseModel):
    """One unit of `base` costs `value` of `quote`."""

    base: str
    quote: str
    value: Decimal
    day: date
    source: str
    is_stale: bool = False

    def convert(self, money: Money) -> Money:
        return Money(money.amount * self.value, self.quote)


RateSource = Callable[[str, str], Rate | None]
_sources: list[RateSource] = []


def rate_source(source: RateSource) -> RateSource:
    _sources.append(source)
    return source


def find_rate(base: str, quote: str) -> Rate | None:
    return next((rate for source in _sources if (rate := source(base, quote))), None)


def total_in(currency: str, amounts: Iterable[Money]) -> Decimal | None:
    """The sum at today's rates. None if a rate is missing: a part would pass for the whole."""
    sums: dict[str, Decimal] = defaultdict(Decimal)
    for money in amounts:
        sums[money.currency] += money.amount
    total = sums.pop(currency, Decimal(0))
    for foreign, amount in sums.items():
        if not (rate := find_rate(foreign, currency)):
            return None
        total += rate.convert(Money(amount, foreign)).amount
    return total
