"""Where an agent's model is, and what it costs."""

from dataclasses import dataclass, field, replace
from decimal import Decimal

from django.conf import settings

from orgchart.models import AgentProfile

OPENAI = "https://api.openai.com/v1"


@dataclass(frozen=True)
class Endpoint:
    model: str
    base_url: str
    api_key: str = field(repr=False)
    # USD for a million tokens.
    input_price: Decimal
    output_price: Decimal
    # An address that a company's admin chose must pass the operator's list.
    is_the_operators: bool

    def cost(self, input_tokens: int, output_tokens: int) -> Decimal:
        return (input_tokens * self.input_price + output_tokens * self.output_price) / 10**6


def of(profile: AgentProfile | None) -> list[Endpoint]:
    """The agent's model, then its fallback. A key goes only to the address it was given for."""
    profile = profile or AgentProfile()
    first = Endpoint(
        model=profile.model or settings.STAFFROOM_MODEL,
        base_url=settings.OPENAI_BASE_URL or OPENAI,
        api_key=profile.api_key or settings.OPENAI_API_KEY,
        input_price=_price(profile.input_price, settings.STAFFROOM_MODEL_INPUT_PRICE),
        output_price=_price(profile.output_price, settings.STAFFROOM_MODEL_OUTPUT_PRICE),
        is_the_operators=True,
    )
    if profile.base_url:
        first = _at(first, profile.base_url, profile.api_key)
    second = replace(first, model=profile.fallback_model)
    if profile.fallback_base_url:
        second = _at(second, profile.fallback_base_url, profile.fallback_api_key)
    return [endpoint for endpoint in (first, second) if endpoint.model]


def _at(endpoint: Endpoint, base_url: str, api_key: str) -> Endpoint:
    return replace(endpoint, base_url=base_url, api_key=api_key, is_the_operators=False)


def _price(own: Decimal | None, installation: str) -> Decimal:
    return Decimal(installation) if own is None else own
