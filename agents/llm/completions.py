"""Reads a chat completion, in the many shapes that "OpenAI-compatible" comes in."""

import json
import re
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from agents.llm.errors import BadRequest, ModelError, Outage, Unreadable

THINKING = re.compile(r"^.*</think>|<think>.*$", re.DOTALL)
FENCE = re.compile(r"^```\w*|```$")
PASSING_TROUBLE = {408, 409, 429}


@dataclass(frozen=True)
class Call:
    id: str
    name: str
    args: dict[str, Any]


@dataclass(frozen=True)
class Completion:
    text: str
    calls: list[Call]
    # To be sent back as it came: some providers check their reasoning fields.
    message: dict[str, Any]

    def as_object(self) -> dict[str, Any]:
        """The JSON object that the text is. Broken JSON is never repaired."""
        return _object(FENCE.sub("", self.text))


def read(status: int, body: Any) -> Completion:
    if status >= 300 or (isinstance(body, dict) and body.get("error") and not body.get("choices")):
        raise _failure(status, body)
    try:
        choice = body["choices"][0]
        message = dict(choice["message"])
        if choice.get("finish_reason") in ("length", "model_length"):
            raise Unreadable(_("The model's reply was cut off."))
        if raw_calls := message.get("tool_calls"):
            # An id may be empty or used twice, and its answer has to be told from the others.
            ids = [call.get("id") for call in raw_calls]
            message["tool_calls"] = [
                call | {"id": given if given and ids.count(given) == 1 else f"call{number:05}"}
                for number, (given, call) in enumerate(zip(ids, raw_calls, strict=True))
            ]
        calls = [_call(call) for call in message.get("tool_calls") or []]
        text = THINKING.sub("", _text(message.get("content"))).strip()
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise Unreadable(_("The endpoint's answer is not a chat completion.")) from error
    if not (text or calls):
        raise Unreadable(message.get("refusal") or _("The model's reply was empty."))
    return Completion(text, calls, message)


def usage(body: Any) -> tuple[int, int] | None:
    """Tokens in and out. Some providers count reasoning only in the total."""
    reported = body.get("usage") if isinstance(body, dict) else None
    if not isinstance(reported, dict):
        return None
    read_in, written, total = (
        count
        if isinstance(count := reported.get(f"{part}_tokens"), int) and 0 < count < 10**9
        else 0
        for part in ("prompt", "completion", "total")
    )
    return (read_in, max(written, total - read_in)) if read_in else None


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    return content or ""


def _call(call: dict[str, Any]) -> Call:
    args = call["function"].get("arguments") or {}
    return Call(
        call["id"], str(call["function"]["name"]), args if isinstance(args, dict) else _object(args)
    )


def _object(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text, parse_float=str)
    except (ValueError, RecursionError):
        value = []
    if not isinstance(value, dict | None):
        raise Unreadable(_("The model's reply is not a JSON object."))
    return value or {}


def _failure(status: int, body: Any) -> ModelError:
    error = body.get("error", body) if isinstance(body, dict) else body
    detail = error.get("message", error) if isinstance(error, dict) else error
    message = _("The model's endpoint answered %(status)s: %(detail)s")
    message %= {"status": status, "detail": str(detail)[:300]}
    if "insufficient_quota" in str(error):
        return ModelError(message)
    if status in PASSING_TROUBLE or status >= 500 or status < 300:
        return Outage(message)
    return BadRequest(message) if status in (400, 422) else ModelError(message)
