from dataclasses import dataclass, field
from decimal import Decimal

from django.utils.translation import gettext as _

from orgchart.money import plain
from tools import exchange
from tools.answers import Evidence


@dataclass
class Converter:
    """Converts into one currency, and remembers each rate so that the answer can show it."""

    currency: str
    rates: dict[str, exchange.Rate | None] = field(default_factory=dict)

    def convert(self, amount: Decimal, currency: str) -> Decimal | None:
        """Unrounded, since it may be the price of one unit. None where there is no rate."""
        if currency == self.currency:
            return amount
        if currency not in self.rates:
            self.rates[currency] = exchange.find_rate(currency, self.currency)
        rate = self.rates[currency]
        return amount * rate.value if rate else None

    @property
    def evidence(self) -> list[Evidence]:
        return [Evidence(text=self._explain(base, rate)) for base, rate in self.rates.items()]

    def _explain(self, base: str, rate: exchange.Rate | None) -> str:
        pair = {"base": base, "quote": self.currency}
        if not rate:
            return _("There is no exchange rate from %(base)s into %(quote)s.") % pair
        text = _("1 %(base)s is %(value)s %(quote)s (%(source)s, %(day)s).") % (
            pair | {"value": plain(round(rate.value, 8)), "source": rate.source, "day": rate.day}
        )
        return f"{text} {_('This rate is old.')}" if rate.is_stale else text
