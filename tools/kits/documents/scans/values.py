"""Turns printed values into exact ones. ValueError says why one cannot be trusted."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from orgchart.money import plain

NUMBER = re.compile(r"\d(?:[\d.,]| (?=\d{3}\b))*\d|\d")
NOTATIONS = [
    (re.compile(r"(?:\d+|[1-9]\d{0,2}(?:[, ]\d{3})+)(?:\.\d+)?"), str.maketrans("", "", ", ")),
    (re.compile(r"(?:\d+|[1-9]\d{0,2}(?:[. ]\d{3})+)(?:,\d+)?"), str.maketrans(",", ".", ". ")),
]
KILOGRAMS = {
    r"kgs?|kgm|kilos?|kilograms?|킬로그램|千克|公斤|กก": Decimal(1),
    r"mts?|m/t|t|tonnes?|톤|吨": Decimal(1000),
    r"lbs?|pounds?": Decimal("0.45359237"),
}
DATE_FORMATS = ["%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %b %Y", "%b %d %Y", "%d %B %Y", "%B %d %Y"]


def number(text: str) -> Decimal:
    """1,234 is read as English documents mean it; 1.234 could be either, so it is refused."""
    found = NUMBER.findall(text)
    # A letter in place of a digit leaves two numbers, or one with a letter stuck to it.
    if len(found) != 1 or re.search(r"\d[OoIl]\b|\b[OoIl]\d", text):
        raise ValueError(_("It is not one clear number."))
    readings = [Decimal(found[0].translate(t)) for form, t in NOTATIONS if form.fullmatch(found[0])]
    if not readings or (len(set(readings)) > 1 and "." in found[0]):
        raise ValueError(_("Its point could mark decimals or thousands."))
    return readings[0]


def weight(text: str) -> str:
    for units, factor in KILOGRAMS.items():
        if re.search(rf"(?<![a-z])(?:{units})(?![a-z])", text, re.IGNORECASE):
            return plain(round(number(text) * factor, 3))
    raise ValueError(_("It has no unit."))


def amount(text: str) -> str:
    return str(number(text))


def reference(text: str) -> str:
    if not re.fullmatch(r"[\w./-]*\d[\w./-]*", text):
        raise ValueError(_("It does not look like a document's number."))
    return text


def date(text: str) -> str:
    parts, readings = " ".join(re.findall(r"[A-Za-z]+|\d+", text)), set()
    for form in DATE_FORMATS:
        with suppress(ValueError):
            readings.add(datetime.strptime(parts, form).date())  # noqa: DTZ007
    if len(readings) != 1:
        raise ValueError(_("It is not one clear date."))
    return readings.pop().isoformat()


PARSERS: dict[str, Callable[[str], Any]] = {
    "text": str,
    "reference": reference,
    "weight": weight,
    "amount": amount,
    "count": amount,
    "date": date,
}
