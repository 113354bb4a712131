"""Holds a call's highest possible cost against the budgets, and then settles what it did cost."""

import json
from decimal import ROUND_UP, Decimal
from typing import Any

from django.utils.translation import gettext as _

from agents.llm import pictures
from agents.llm.errors import ModelError
from agents.llm.prices import Prices, Usage
from agents.models import ModelCall
from memory.session import tokens_in
from orgchart.goals import budgets
from orgchart.models import Budget
from tools import exchange


def estimate_tokens(value: Any) -> int:
    """On the high side. Many tokenizers spend a token on each digit, and records have many."""
    text = json.dumps(pictures.left_out(value), ensure_ascii=False)
    digits = sum(map(text.count, "0123456789"))
    return tokens_in(text) + digits + pictures.count_in(value) * pictures.TOKENS


class Meter:
    def __init__(self, call: ModelCall, prices: Prices) -> None:
        self.call, self.prices = call, prices
        self.spenders = [call.employee, *([call.run.requester] if call.run else [])]
        self.rate = self._rate()
        self.has_reserved = False

    def reserve(self, input_tokens: int, caps: list[int]) -> Usage:
        """With the first reply cap that the budgets have room for, which the request must state."""
        for cap in caps:
            at_most = Usage(input_tokens, cap, cache_writes=input_tokens, is_estimated=True)
            try:
                self.has_reserved = budgets.reserve(
                    self.spenders, Budget.Kind.MODEL, self._use(at_most), self.call.pk
                )
            except budgets.BudgetExceeded as error:
                refusal = error
            else:
                return at_most
        raise ModelError(str(refusal)) from refusal

    def record(self, usage: Usage) -> None:
        call = self.call
        call.input_tokens, call.output_tokens = usage.input, usage.output
        call.cached_tokens, call.is_estimated = usage.cached, usage.is_estimated
        call.cost = round(self.prices.cost(usage), 6)
        call.save()
        if self.has_reserved:
            budgets.spend(call.pk, self._use(usage))

    def _rate(self) -> Decimal:
        """From USD, in which models are priced, to the currency of the budgets."""
        currency = self.call.employee.tenant.currency
        if currency == "USD" or not budgets.binding(self.spenders, Budget.Kind.MODEL).exists():
            return Decimal(1)
        if not (rate := exchange.find_rate("USD", currency)):
            raise ModelError(_("A model budget needs an exchange rate from USD to %s.") % currency)
        return rate.value

    def _use(self, usage: Usage) -> budgets.Use:
        amount = (self.prices.cost(usage) * self.rate).quantize(Decimal("0.0001"), ROUND_UP)
        return budgets.Use(amount, usage.total)
