"""Checks a model's arguments against what people wrote and what tools returned."""

from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from typing import Any

from agents.language.sentences import Sentence
from agents.language.tokens import Token
from agents.language.values import ADDRESS
from agents.matching import slots


def settled_values(sentence: Sentence) -> dict[str, str]:
    """The numbers and dates as code read them, so that a model has only to copy."""
    return {token.text: _readings(token)[0] for token in sentence.tokens if _readings(token)}


def values_left_out(sentence: Sentence, args: Any) -> list[str]:
    """The request's numbers and dates that the arguments do not carry in any form."""
    used = [str(leaf) for leaf in _leaves(args)]
    figures = set(map(_figure, used))
    return [
        token.text
        for token in sentence.tokens
        if (readings := _readings(token))
        and not token.records
        and figures.isdisjoint(map(_figure, readings))
        and not any(token.text in text and _figure(text) == text for text in used)
    ]


def strange_addresses(args: Any, said: list[str], results: Any) -> list[str]:
    """Addresses that no person gave and no record has as a field. One inside a note is neither."""
    known = {address.casefold() for text in said for address in ADDRESS.findall(text)}
    known |= {str(leaf).casefold() for leaf in _leaves(results)}
    given = (leaf.strip() for leaf in _leaves(args) if isinstance(leaf, str))
    return [text for text in given if ADDRESS.fullmatch(text) and text.casefold() not in known]


def _readings(token: Token) -> list[str]:
    readings = []
    for kind in ("date", "period", "percent", "quantity", "money", "days", "number"):
        if value := token.values.get(kind):
            in_kg = slots.in_unit(value, "") if kind == "quantity" else None
            parts = [value.parts.get(part) for part in ("start", "past", "points")]
            readings += [(in_kg or value).value, value.value, *filter(None, parts)]
    return list(map(str, readings))


def _figure(text: str) -> Decimal | str:
    try:
        figure = Decimal(text)
    except InvalidOperation:
        return text
    return figure if figure.is_finite() else text


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item)
    else:
        yield value
