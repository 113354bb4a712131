"""Asks an agent's model: within its budgets, through its fallback, and on the record."""

import json
import ssl
import time
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import ROUND_UP, Decimal
from functools import cache
from typing import Any

import httpx2
from django.conf import settings
from django.utils.translation import gettext as _

from agents.llm import completions, endpoints
from agents.llm.completions import Completion
from agents.llm.endpoints import Endpoint
from agents.llm.errors import BadRequest, ModelError, Outage, TimedOut
from agents.models import ModelCall, Run
from audit.redaction import HIDDEN, redact
from memory.session import tokens_in
from orgchart import budgets
from orgchart.models import AgentProfile, Budget, Employee
from tools import bounds, exchange, outbound

MOST_OUTPUT_TOKENS = 2048
LONGEST_WAIT = 600


@dataclass(frozen=True)
class Question:
    """Give `tools` or `schema`, not both: under a schema some models never call a tool."""

    purpose: str
    messages: list[dict[str, Any]]
    tools: list[dict[str, Any]] = field(default_factory=list)
    schema: dict[str, Any] | None = None

    def as_request(self, *, plainly: bool) -> dict[str, Any]:
        request: dict[str, Any] = {"messages": self.messages}
        if self.tools:
            request["tools"] = self.tools
        if plainly:
            return request | {"max_completion_tokens": MOST_OUTPUT_TOKENS}
        if self.schema:
            format_ = {"name": "reply", "schema": self.schema}
            request["response_format"] = {"type": "json_schema", "json_schema": format_}
        return request | {"max_tokens": MOST_OUTPUT_TOKENS, "temperature": 0}


def ask(agent: Employee, question: Question, run: Run | None = None) -> Completion:
    """Raises `ModelError`; an `Outage` if any of the agent's models may yet answer."""
    errors: list[ModelError] = []
    for endpoint in endpoints.of(getattr(agent, "agent_profile", None)):
        try:
            return _ask_at(endpoint, agent, question, run)
        except ModelError as error:
            errors.append(error)
    outages = [error for error in errors if isinstance(error, Outage)]
    raise (outages or errors or [ModelError(_("No model is set."))])[0]


def test_connection(profile: AgentProfile) -> list[tuple[bool, str]]:
    """For the model and its fallback: whether it answers, and what to tell the admin."""
    question = Question(ModelCall.Purpose.TEST, [{"role": "user", "content": "Reply with: OK"}])
    results = []
    for endpoint in endpoints.of(profile):
        try:
            _ask_at(endpoint, profile.employee, question, None)
            results.append((True, _("%s answers.") % endpoint.model))
        except ModelError as error:
            results.append((False, f"{endpoint.model}: {error}"))
    return results or [(False, _("No model is set."))]


def _ask_at(endpoint: Endpoint, agent: Employee, question: Question, run: Run | None) -> Completion:
    def attempt(*, plainly: bool) -> Completion:
        call = ModelCall(employee=agent, run=run, purpose=question.purpose, model=endpoint.model)
        return _metered(call, endpoint, question.as_request(plainly=plainly))

    try:
        return attempt(plainly=False)
    except BadRequest:  # Some models refuse a schema, a temperature or `max_tokens`.
        return attempt(plainly=True)


def _metered(call: ModelCall, endpoint: Endpoint, request: dict[str, Any]) -> Completion:
    at_most = tokens_in(json.dumps(request, ensure_ascii=False)), MOST_OUTPUT_TOKENS
    spenders = [call.employee, *([call.run.requester] if call.run else [])]
    rate = _rate_for(spenders)
    try:
        budgets.reserve(spenders, Budget.Kind.MODEL, _use(endpoint, at_most, rate), call.pk)
    except budgets.BudgetExceeded as error:
        raise ModelError(str(error)) from error
    call.input, started, tokens = _for_the_log(request, endpoint), time.monotonic(), (0, 0)
    try:
        status, body, retry_after = _post(endpoint, request)
        call.output = _for_the_log(body, endpoint)
        if status < 300:
            tokens = completions.usage(body) or at_most
        try:
            return completions.read(status, body)
        except Outage as outage:
            outage.retry_after = retry_after or outage.retry_after
            raise
    except ModelError as error:
        if isinstance(error, TimedOut):  # It may have been billed.
            tokens = at_most
        call.error = _for_the_log(str(error), endpoint)
        error.args = (call.error,)
        raise
    finally:
        call.input_tokens, call.output_tokens = tokens
        call.is_estimated, call.cost = tokens is at_most, round(endpoint.cost(*tokens), 6)
        call.seconds = time.monotonic() - started
        call.save()
        budgets.settle(call.pk, _use(endpoint, tokens, rate))


def _post(endpoint: Endpoint, request: dict[str, Any]) -> tuple[int, Any, float]:
    import openai  # Slow to load, and most processes never ask a model.

    try:
        if not endpoint.is_the_operators:
            outbound.check(endpoint.base_url)
        with openai.OpenAI(
            base_url=endpoint.base_url,
            api_key=endpoint.api_key or "none",
            timeout=settings.STAFFROOM_MODEL_TIMEOUT,
            max_retries=0,
            http_client=openai.DefaultHttpxClient(verify=_certificates())
            if endpoint.is_the_operators
            else outbound.client(),
        ) as client:
            create = client.chat.completions.with_raw_response.create
            response = create(model=endpoint.model, **request).http_response
    except openai.APIStatusError as error:
        response = error.response
    except openai.APIConnectionError as error:
        outage = TimedOut if isinstance(error, openai.APITimeoutError) else Outage
        raise outage(_("The model's endpoint cannot be reached.")) from error
    except outbound.NotAllowed as error:
        raise ModelError(" ".join(error.messages)) from error
    body: Any = response.text[:2000]
    with suppress(ValueError):
        body = response.json()
    wait = response.headers.get("retry-after", "")
    return response.status_code, body, min(int(wait), LONGEST_WAIT) if wait.isdecimal() else 0


@cache
def _certificates() -> ssl.SSLContext:
    """Loading them costs more than the rest of a request's work together."""
    return httpx2.create_ssl_context()


def _rate_for(spenders: list[Employee]) -> Decimal:
    """From USD, in which models are priced, to the currency of the budgets."""
    currency = spenders[0].tenant.currency
    if currency == "USD" or not budgets.binding(spenders, Budget.Kind.MODEL).exists():
        return Decimal(1)
    if not (rate := exchange.find_rate("USD", currency)):
        raise ModelError(_("A model budget needs an exchange rate from USD to %s.") % currency)
    return rate.value


def _use(endpoint: Endpoint, tokens: tuple[int, int], rate: Decimal) -> budgets.Use:
    amount = (endpoint.cost(*tokens) * rate).quantize(Decimal("0.0001"), ROUND_UP)
    return budgets.Use(amount, sum(tokens))


def _for_the_log(value: Any, endpoint: Endpoint) -> Any:
    if isinstance(value, dict):
        value = {_for_the_log(key, endpoint): _for_the_log(v, endpoint) for key, v in value.items()}
    elif isinstance(value, list):
        return [_for_the_log(item, endpoint) for item in value]
    elif isinstance(value, str):
        value = bounds.UNSTORABLE.sub("", value)
        if len(endpoint.api_key) > 4:  # An endpoint's complaint may quote the key.
            value = value.replace(endpoint.api_key, HIDDEN)
    return redact(value)
