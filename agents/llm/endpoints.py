"""Which model an agent uses, and where. A key goes only to the address that it was given for."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.conf import settings
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from agents.llm import prices, providers
from agents.llm.dialects import Dialect
from agents.llm.prices import Prices
from agents.llm.providers import PROVIDERS, Name
from orgchart.models import AgentProfile, CompanyModel, Department
from orgchart.models.prepared import Prepared


@dataclass(frozen=True)
class Endpoint:
    provider: str
    base_url: str
    api_key: str = field(repr=False)
    model: str
    prices: Prices
    # An address that a company's admin chose must pass the operator's list, or `allowed_hosts`.
    is_the_operators: bool = False
    allowed_hosts: Sequence[str] = ()

    @property
    def fingerprint(self) -> str:
        """A model's reasoning can be read back only by that model, in the same account."""
        return salted_hmac(__name__, f"{self.base_url} {self.model} {self.api_key}").hexdigest()[
            :16
        ]

    @property
    def dialect(self) -> Dialect:
        usual = PROVIDERS[self.provider].dialect
        effort = settings.STAFFROOM_MODEL_EFFORT or usual.effort
        return replace(usual, cap=settings.STAFFROOM_MODEL_MAX_OUTPUT_TOKENS, effort=effort)


def of(profile: AgentProfile | None) -> list[Endpoint]:
    """The agent's model, then its fallback.

    The model is its own, else the company's, else the installation's, else the CEO agent's.
    """
    profile = profile or AgentProfile()
    company = _company_model.first()
    first = _own(profile, of_company(company) if company else of_installation())
    if not first.model and (ceo := ceo_profiles().first()):
        return of(ceo)
    second = replace(first, model=profile.fallback_model)
    if profile.fallback_base_url:
        second = _at(profile.fallback_base_url, profile.fallback_api_key, profile.fallback_model)
    usual = prices.default_for(second.provider, second.model)
    second = replace(second, prices=usual.as_set_on(profile))
    return [endpoint for endpoint in (first, second) if endpoint.model]


@Prepared
def _company_model() -> QuerySet[CompanyModel]:
    return CompanyModel.objects.all()


def of_company(company: CompanyModel) -> Endpoint:
    named = "" if company.provider == Name.OTHER else company.provider
    endpoint = _at(company.base_url, company.api_key, company.model, named)
    return replace(
        endpoint,
        prices=endpoint.prices.as_set_on(company),
        allowed_hosts=settings.STAFFROOM_MODEL_HOSTS,
    )


def of_installation() -> Endpoint:
    """Its `model` is empty if the operator has named none."""
    endpoint = _at(
        settings.OPENAI_BASE_URL or PROVIDERS[Name.OPENAI].base_url,
        settings.OPENAI_API_KEY,
        settings.STAFFROOM_MODEL,
        settings.STAFFROOM_MODEL_PROVIDER and Name(settings.STAFFROOM_MODEL_PROVIDER),
    )
    return replace(endpoint, prices=endpoint.prices.as_set_by_operator(), is_the_operators=True)


def ceo_profiles() -> QuerySet[AgentProfile]:
    """The CEO agent's profile, if it names a model."""
    posts = Department.objects.filter(key=Department.EXECUTIVE).values("staffed_by")
    return AgentProfile.objects.filter(employee__in=posts).exclude(model="")


def _own(profile: AgentProfile, shared: Endpoint) -> Endpoint:
    endpoint = shared
    if profile.base_url:
        endpoint = _at(profile.base_url, profile.api_key, shared.model)
    elif profile.api_key and (profile.model or settings.STAFFROOM_MODEL):
        # It was given for the installation's address, whatever the company has connected since.
        endpoint = replace(of_installation(), api_key=profile.api_key)
    if profile.model and profile.model != endpoint.model:
        usual = prices.default_for(endpoint.provider, profile.model)
        endpoint = replace(endpoint, model=profile.model, prices=usual)
    return replace(endpoint, prices=endpoint.prices.as_set_on(profile))


def _at(base_url: str, api_key: str, model: str, provider: str = "") -> Endpoint:
    provider = provider or providers.name_at(base_url)
    return Endpoint(provider, base_url, api_key, model, prices.default_for(provider, model))
