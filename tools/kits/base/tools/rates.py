from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from orgchart.money import Money
from tools.answers import Result
from tools.definition import Arguments, ReadTool
from tools.errors import ToolError
from tools.exchange import Rate
from tools.fields import Currency, PastDay
from tools.kits.base.rates.finding import rate_between
from tools.registry import register


class RateArguments(Arguments):
    currency: Currency
    to: Currency | None = Field(None, description="The company's currency, unless given.")
    date: PastDay | None = Field(None, description="Today, unless given.")


class ConversionArguments(RateArguments):
    amount: Decimal = Field(gt=-(10**15), lt=10**15, decimal_places=4)


def rate_for(args: RateArguments, home: str) -> Rate:
    pair = {"base": args.currency, "quote": args.to or home}
    if rate := rate_between(pair["base"], pair["quote"], args.date):
        return rate
    message = _("There is no rate from %(base)s to %(quote)s. An admin can enter or import one.")
    raise ToolError(message % pair)


def describe(rate: Rate) -> dict[str, Any]:
    return {
        "from": rate.base,
        "to": rate.quote,
        "rate": f"{rate.value:f}",
        "date": rate.day.isoformat(),
        "source": rate.source,
        "is_stale": rate.is_stale,
    }


def in_words(rate: Rate) -> str:
    equation = f"{rate.base} 1 = {rate.quote} {rate.value:,f}"
    if rate.base == rate.quote:
        return equation
    if rate.is_stale:
        message = _("%(rate)s, by %(source)s on %(day)s. This rate is out of date.")
    else:
        message = _("%(rate)s, by %(source)s on %(day)s.")
    return message % {"rate": equation, "source": rate.source, "day": rate.day}


@register
class GetExchangeRate(ReadTool[RateArguments]):
    """Give the exchange rate between two currencies, with its date and source."""

    name = "get_exchange_rate"
    title = gettext_lazy("Look up an exchange rate")

    def execute(self, args: RateArguments) -> Result:
        rate = rate_for(args, self.actor.tenant.currency)
        return Result(summary=in_words(rate), value=describe(rate))


@register
class ConvertCurrency(ReadTool[ConversionArguments]):
    """Convert an amount of money to another currency, and give the rate that was used."""

    name = "convert_currency"
    title = gettext_lazy("Convert an amount")

    def execute(self, args: ConversionArguments) -> Result:
        rate = rate_for(args, self.actor.tenant.currency)
        given = Money(args.amount, args.currency)
        converted = rate.convert(given)
        summary = _("%(given)s is %(converted)s.") % {"given": given, "converted": converted}
        return Result(
            summary=f"{summary} {in_words(rate)}",
            value={"amount": str(converted.amount), "currency": rate.quote, **describe(rate)},
        )
