"""Keeps secrets out of a log that can never be corrected."""

import json
import re
from typing import Any

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.utils.encoding import force_str

HIDDEN = "[hidden]"
SECRET_NAME = re.compile(
    r"(^|[_-])(password|passwd|secret|token|api[_-]?key|private[_-]?key|credentials?|authorization)$",
    re.IGNORECASE,
)
SECRET_TEXT = re.compile(
    r"\b(sk-|stf_|whsec_)[\w+/=-]{16,}"  # API keys, Staffroom's tokens, webhook secrets
    r"|(?<=\bBearer )[\w.~+/=-]{16,}"
    r"|(?<=://)[^/\s:@]*:[^/\s@]+(?=@)"  # credentials in an address
)
# Text with none of these holds no such secret, and looking for them is far quicker.
SECRET_MARKS = ("sk-", "stf_", "whsec_", "Bearer ", "://")
SECRET_SETTINGS = (
    "OPENAI_API_KEY",
    "SECRET_KEY",
    "STAFFROOM_AUDIT_KEY",
    "STAFFROOM_EMBEDDING_KEY",
    "STAFFROOM_ENCRYPTION_KEY",
    "STAFFROOM_METRICS_TOKEN",
    "STAFFROOM_OIDC_CLIENT_SECRET",
    "STAFFROOM_OLD_ENCRYPTION_KEY",
    "STAFFROOM_RATE_FEED_KEY",
)
MIN_SECRET_LENGTH = 12  # Local endpoints take placeholders such as "none".


class Encoder(DjangoJSONEncoder):
    def default(self, value: Any) -> Any:
        try:
            return super().default(value)
        except TypeError:
            return force_str(value)


def redact(value: Any) -> Any:
    """Plain JSON with no secrets. Fractions become text, because jsonb rewrites numbers."""
    plain = json.loads(json.dumps(value, cls=Encoder), parse_float=str, parse_constant=str)
    configured = (getattr(settings, name) for name in SECRET_SETTINGS)
    return _hide(plain, [secret for secret in configured if len(secret) >= MIN_SECRET_LENGTH])


def _hide(value: Any, secrets: list[str]) -> Any:
    if isinstance(value, dict):
        return {k: HIDDEN if SECRET_NAME.search(k) else _hide(v, secrets) for k, v in value.items()}
    if isinstance(value, list):
        return [_hide(item, secrets) for item in value]
    if isinstance(value, str):
        for secret in secrets:
            value = value.replace(secret, HIDDEN)
        if any(map(value.__contains__, SECRET_MARKS)):
            return SECRET_TEXT.sub(HIDDEN, value)
    return value
