"""Fetches a central bank's rates, in the formats of the ECB, Bank Negara and Bank of Thailand."""

import json
import re
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

import httpx2
from babel.numbers import is_currency
from defusedxml import ElementTree
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import timezone

from tools.kits.base.models import PublishedRate

REFRESH_EVERY = timedelta(hours=12)
LARGEST_REPLY = 2 * 2**20
TIMEOUT_SECONDS = 20


class FeedError(Exception):
    """The feed gave nothing usable. The rates that are stored stay as they are."""


def _rate(source: str, day: str, base: str, units: Any, quote: str, value: Any) -> PublishedRate:
    return PublishedRate(
        source=source,
        date=date.fromisoformat(day),
        base=base,
        units=int(units),
        quote=quote,
        value=round(Decimal(value), 10),
    )


def read_ecb(reply: bytes) -> Iterator[PublishedRate]:
    for day in ElementTree.fromstring(reply).iterfind(".//{*}Cube[@time]"):
        for rate in day:
            yield _rate("ECB", day.get("time"), "EUR", 1, rate.get("currency"), rate.get("rate"))


def read_bnm(reply: bytes) -> Iterator[PublishedRate]:
    def listed(value: Any) -> list[Any]:
        return value if isinstance(value, list) else [value]

    for entry in listed(json.loads(reply, parse_float=Decimal)["data"]):
        for rate in listed(entry["rate"]):
            if value := rate["middle_rate"]:
                code, units = entry["currency_code"], entry["unit"]
                yield _rate("Bank Negara Malaysia", rate["date"], code, units, "MYR", value)


def read_bot(reply: bytes) -> Iterator[PublishedRate]:
    for rate in json.loads(reply)["result"]["data"]["data_detail"]:
        if value := rate["mid_rate"]:
            # Only the name says how many units are meant: "JAPAN : YEN (100 YEN) (JPY)".
            per = re.search(r"\((\d[\d,]*) ", rate["currency_name_eng"])
            units = per[1].replace(",", "") if per else 1
            code = rate["currency_id"]
            yield _rate("Bank of Thailand", rate["period"], code, units, "THB", value)


FORMATS: dict[str, Callable[[bytes], Iterator[PublishedRate]]] = {
    "ecb": read_ecb,
    "bnm": read_bnm,
    "bot": read_bot,
}


def is_due() -> bool:
    recent = PublishedRate.objects.filter(fetched_at__gt=timezone.now() - REFRESH_EVERY)
    return bool(settings.STAFFROOM_RATE_FEED) and not recent.exists()


def refresh() -> int:
    """Store what the configured feed has now, and return the number of rates."""
    feed_format = settings.STAFFROOM_RATE_FEED_FORMAT
    if not settings.STAFFROOM_RATE_FEED or feed_format not in FORMATS:
        raise FeedError(
            "Set STAFFROOM_RATE_FEED to the feed's address, and STAFFROOM_RATE_FEED_FORMAT to "
            f"one of {', '.join(FORMATS)}."
        )
    reply = _download(feed_format)
    try:
        rates = {
            (rate.base, rate.quote, rate.date): rate
            for rate in FORMATS[feed_format](reply)
            if is_currency(rate.base) and is_currency(rate.quote) and rate.base != rate.quote
        }
        for rate in rates.values():
            rate.clean_fields()
    except (ArithmeticError, LookupError, SyntaxError, TypeError, ValueError, ValidationError) as e:
        raise FeedError(f"The feed's reply is not in the {feed_format} format: {e}") from e
    if not rates:
        raise FeedError("The feed's reply holds no rates.")
    PublishedRate.objects.bulk_create(
        rates.values(),
        update_conflicts=True,
        unique_fields=["base", "quote", "date"],
        update_fields=["units", "value", "source", "fetched_at"],
    )
    return len(rates)


def _download(feed_format: str) -> bytes:
    headers, period = {}, {}
    if key := settings.STAFFROOM_RATE_FEED_KEY:
        headers["Authorization"] = key
    if feed_format == "bnm":
        headers["Accept"] = "application/vnd.BNM.API.v1+json"
    if feed_format == "bot":
        today = timezone.localdate()
        period = {"start_period": str(today - timedelta(days=7)), "end_period": str(today)}
    reply = b""
    try:
        url = httpx2.URL(settings.STAFFROOM_RATE_FEED).copy_merge_params(period)
        with httpx2.stream("GET", url, headers=headers, timeout=TIMEOUT_SECONDS) as response:
            response.raise_for_status()
            for chunk in response.iter_bytes():
                if len(reply := reply + chunk) > LARGEST_REPLY:
                    raise FeedError("The feed's reply is too large. Use the bank's daily feed.")
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise FeedError(f"The feed did not answer: {error}") from error
    return reply
