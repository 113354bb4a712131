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


class Encoder(DjangoJSONEncoder):
    def default(self, value: Any) -> Any:
        try:
            return super().default(value)
        except TypeError:
            return force_str(value)


def redact(value: Any) -> Any:
    """Plain JSON with no secrets. Fractions become text, because jsonb rewrites numbers."""
    return _hide(json.loads(json.dumps(value, cls=Encoder), parse_float=str, parse_constant=str))


def _hide(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: HIDDEN if SECRET_NAME.search(key) else _hide(v) for key, v in value.items()}
    if isinstance(value, list):
        return [_hide(item) for item in value]
    if isinstance(value, str):
        for secret in (settings.OPENAI_API_KEY, settings.SECRET_KEY, settings.STAFFROOM_AUDIT_KEY):
            if len(secret) >= 12:  # Local endpoints take placeholders such as "none".
                value = value.replace(secret, HIDDEN)
        return SECRET_TEXT.sub(HIDDEN, value)
    return value
