"""What a tool call vouches for: its result, summary, table and preview, less what it was told."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from agents.answers import units
from agents.answers.facts import DIGIT, NO_CONTEXT, NOWHERE, Context, Facts, Place
from tools.models import ToolCall
from tools.policy.json_values import scalars

# These hold no business value, whatever digits they have.
UNTELLING_KEY = re.compile(r"(?:^|_)(?:id|ids|pk|digest|score|confidence|url|sha256)$")
SENTENCE_END = re.compile(r"\n|(?<=[.!?])\s+(?=[^\d\s])")
NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
NUMBER_OR_DATE = re.compile(rf"{NUMBER.pattern}|\d{{4}}-(?:\d\d(?:-\d\d(?:[T ]\d\d:\S+)?)?|[QH]\d)")
IN_BRACKETS = re.compile(r"\(([^()]+)\)$")


def leaves(value: Any) -> Iterator[str]:
    for _key, item in scalars(value):
        if isinstance(item, str | int | float) and not isinstance(item, bool):
            yield str(item)


@dataclass
class Echoes:
    """Words that a model has put in arguments. A result that repeats them proves nothing."""

    # Sentence by sentence, so that those a person did not edit are still known.
    sentences: set[str] = field(default_factory=set)
    # Such as a record's number, which a row that was really found may repeat.
    single_words: set[str] = field(default_factory=set)

    def add(self, arguments: Any) -> None:
        for text in leaves(arguments):
            for part in filter(DIGIT.search, map(str.strip, SENTENCE_END.split(text))):
                if part == text.strip() and NUMBER_OR_DATE.fullmatch(part):
                    continue
                is_one_word = part == text.strip() and len(part.split()) == 1
                (self.single_words if is_one_word else self.sentences).add(part)

    def removed_from(self, text: str, *, is_found: bool = False) -> str:
        echoes = self.sentences if is_found else self.sentences | self.single_words
        for echo in sorted((echo for echo in echoes if echo in text), key=len, reverse=True):
            # With a prefix, it is another number: PL-DO-00006 is no echo of DO-00006.
            text = re.sub(rf"(?<![A-Za-z\d])(?<![A-Z]-){re.escape(echo)}(?![,.]?\d)", "…", text)
        return text


class CallReader:
    def __init__(self, call: ToolCall, echoes: Echoes) -> None:
        self.call, self.echoes, self.facts = call, echoes, Facts()

    def read(self) -> Facts:
        call = self.call
        if call.table:
            self._table(call.table, is_own=True)
        found = len(self.facts.amounts)
        for reference in call.answer.get("result_refs", []):
            self._text(reference["label"], is_found=True)
        evidence = [one["text"] for one in call.answer.get("evidence", [])]
        preview = call.preview or {}
        for entry in preview.get("entries", [preview]):
            if entry.get("table"):
                self._table(entry["table"], is_own=False)
        for part in (call.result, call.report, preview, *evidence):
            self._walk(part, NO_CONTEXT)
        if not call.is_write:
            # "Over 9,000: none" does not show that anything is 9,000. A write's values are real.
            asked = {abs(Decimal(text)) for text in leaves(call.args) if NUMBER.fullmatch(text)}
            self.facts.amounts[found:] = [
                known
                for known in self.facts.amounts[found:]
                if known.value not in asked or known.unit == units.COUNT
            ]
        return self.facts

    def _text(
        self,
        text: str,
        context: Context = NO_CONTEXT,
        place: Place = NOWHERE,
        *,
        is_found: bool = False,
    ) -> None:
        if DIGIT.search(text) and not NUMBER.fullmatch(text):
            text = self.echoes.removed_from(text, is_found=is_found)
        self.facts.add_text(text, context, place)

    def _walk(self, value: Any, context: Context) -> None:
        if isinstance(value, dict):
            self._mapping(value, context)
        elif isinstance(value, list):
            self.facts.add_count(len(value))
            for item in value:
                self._walk(item, context)
        elif isinstance(value, float):
            self._text(f"{Decimal(str(value)):f}", context)
        elif isinstance(value, str | int) and not isinstance(value, bool):
            self._text(str(value), context)

    def _mapping(self, value: dict[str, Any], context: Context) -> None:
        context = _within(context, value.get("currency"), value.get("unit"))
        for key, item in value.items():
            if not UNTELLING_KEY.search(key):
                self._text(key)
                self._walk(item, _within(context, key if key.isupper() else None))

    def _table(self, table: dict[str, Any], *, is_own: bool) -> None:
        headings, rows = table["columns"], table["rows"]
        marks = [found[1] if (found := IN_BRACKETS.search(text)) else "" for text in headings]
        times = Counter(cell for row in rows for cell in row)  # A repeated one has no one row.
        for heading in headings:
            self._text(heading)
        for down, row in enumerate(rows):
            beside = _within(NO_CONTEXT, *(cell for cell in row if cell in units.CODES))
            for across, (cell, mark) in enumerate(zip(row, marks, strict=False)):
                place = Place(down if times[cell] == 1 else None, across) if is_own else NOWHERE
                self._text(cell, _within(beside, mark), place, is_found=True)
        self.facts.add_count(len(rows))
        for column in zip(*rows, strict=False):
            # "3 customers", of 7 invoices, and "2 are overdue".
            groups = Counter(filter(None, column))
            if len(groups) < len(rows):
                is_words = not any(map(DIGIT.search, groups))
                counts = {groups.total(), len(groups), *(groups.values() if is_words else ())}
                for count in counts - {0}:
                    self.facts.add_count(count)


def _within(context: Context, *names: Any) -> Context:
    for name in names:
        if isinstance(name, str) and name:
            currency = name if name in units.CODES else context.currency
            context = Context(currency, units.UNITS.get(name.lower(), context.unit))
    return context
