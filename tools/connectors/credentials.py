"""Adds a connector's credential to a request at the last moment, and takes it out of replies."""

import base64
from collections.abc import Callable
from typing import Any
from urllib.parse import quote, quote_plus

import httpx2

from audit.redaction import HIDDEN
from tools.connectors.models import Connector

# A shorter one could not be told from the data around it.
SHORTEST = 8


def client_options(connector: Connector) -> dict[str, Any]:
    spec = connector.spec
    signer = _signer(connector) if connector.credential else None
    return {"auth": signer, "headers": spec.headers, "timeout": spec.timeout}


def scrubbed(value: Any, connector: Connector) -> Any:
    """Systems quote the request in their errors, and the key in their links."""
    secret = connector.credential
    password = secret.partition(":")[2] if connector.spec.auth.type == "basic" else ""
    forms = [secret, _base64(secret), quote(secret, safe=""), quote_plus(secret), password]
    return _without(value, [form for form in forms if len(form) >= SHORTEST])


def _signer(connector: Connector) -> Callable[[httpx2.Request], httpx2.Request]:
    auth, secret = connector.spec.auth, connector.credential
    name = auth.name or "Authorization"
    value = {"bearer": f"Bearer {secret}", "basic": f"Basic {_base64(secret)}"}.get(auth.type)

    def sign(request: httpx2.Request) -> httpx2.Request:
        if auth.type == "query":
            request.url = request.url.copy_set_param(name, secret)
        else:
            request.headers[name] = value or secret
        return request

    return sign


def _base64(secret: str) -> str:
    return base64.b64encode(secret.encode()).decode()


def _without(value: Any, secrets: list[str]) -> Any:
    if isinstance(value, dict):
        return {_without(key, secrets): _without(item, secrets) for key, item in value.items()}
    if isinstance(value, list):
        return [_without(item, secrets) for item in value]
    if isinstance(value, str):
        for secret in secrets:
            value = value.replace(secret, HIDDEN)
    return value
