"""Finds each captioned field on the pages, and says which ones a person should check."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from stdnum import iso6346

from tools.kits.documents.scans import values
from tools.kits.documents.scans.captions import Caption, caption_of
from tools.kits.documents.scans.layout import Page, Phrase

SURE_ENOUGH = 0.9
LINES_BELOW = 3
# Looser than a real number, so that one with a misread character is shown, not dropped.
CONTAINER = re.compile(r"\b[A-Z]{3}[UJZ] ?(?=\w*\d{3})[\dOILSB]{5,7}(?:[ -]?[\dOILSB])?\b")


@dataclass(frozen=True)
class Field:
    name: str
    title: str
    value: str
    printed: str
    confidence: float
    page: int
    # Why a person should look at the paper. Empty if there is no reason to.
    doubt: str = ""


def fields_of(pages: list[Page]) -> list[Field]:
    """One entry for each captioned field, then one for each container."""
    found: dict[str, Field] = {}
    containers: dict[str, Field] = {}
    for number, page in enumerate(pages, 1):
        for field in _captioned(page, number):
            first = found.setdefault(field.name, field)
            if first.value != field.value and not first.doubt:
                doubt = _("It could also be “%s”.") % field.printed
                found[field.name] = replace(first, doubt=doubt)
        containers |= {field.value: field for field in _containers(page, number)}
    return [*found.values(), *containers.values()]


def _captioned(page: Page, number: int) -> Iterator[Field]:
    captions = {phrase: found for phrase in page if (found := caption_of(phrase.text))}
    for phrase, (caption, match) in captions.items():
        if not caption.field:
            continue
        note = match["note"] or ""
        if rest := phrase.text[match.end() :]:
            field = _field(caption, replace(phrase, text=rest), note, number)
            # With no colon, it may only be a sentence that starts with the same word.
            if match["colon"] or (caption.kind != "text" and any(map(str.isdigit, rest))):
                yield field
            elif caption.kind == "text":
                yield replace(field, doubt=_("It may not belong to this caption."))
            continue
        beside, below = _beside(phrase, page), _below(phrase, page)
        near = [p for p in (beside, below) if p and not _is_caption(p)]
        if not match["colon"]:
            near.reverse()  # A box's caption stands above its value.
        fields = [_field(caption, value, note, number) for value in near]
        sound = [field for field in fields if not field.doubt]
        yield from (sound or fields)[: 1 if match["colon"] or not sound else 2]


def _is_caption(phrase: Phrase) -> bool:
    found = caption_of(phrase.text)
    has_colon = re.match(r"[^\d:：]{2,30}[:：]", phrase.text)
    return bool(has_colon or (found and found[1].end() == len(phrase.text)))


def _beside(caption: Phrase, page: Page) -> Phrase | None:
    on_line = (p for p in page if p.left >= caption.right and p.shares_line_with(caption))
    return min(on_line, key=lambda phrase: phrase.left, default=None)


def _below(caption: Phrase, page: Page) -> Phrase | None:
    under = (
        phrase
        for phrase in page
        if not phrase.shares_line_with(caption)
        and caption.top < phrase.top < caption.bottom + LINES_BELOW * phrase.height
        and phrase.left < caption.right
        and phrase.right > caption.left
    )
    return min(under, key=lambda phrase: phrase.top, default=None)


def _field(caption: Caption, phrase: Phrase, note: str, page: int) -> Field:
    value = printed = phrase.text.strip(" :：")
    doubt = _legibility(phrase)
    try:
        # A weight's unit may stand in its caption: "Gross weight (kg)".
        unit = note if caption.kind == "weight" and not any(map(str.isalpha, printed)) else ""
        value = values.PARSERS[caption.kind](printed + unit)
    except ValueError as error:
        doubt = str(error)
    return Field(caption.field, str(caption.title), value, printed, phrase.confidence, page, doubt)


def _containers(page: Page, number: int) -> Iterator[Field]:
    for phrase in page:
        for printed in CONTAINER.findall(phrase.text):
            value = re.sub(r"[ -]", "", printed)
            doubt = "" if iso6346.is_valid(value) else _("Its check digit does not fit.")
            title = _("Container")
            yield Field("container", title, value, printed, phrase.confidence, number, doubt)


def _legibility(phrase: Phrase) -> str:
    return _("The print is hard to read.") if phrase.confidence < SURE_ENOUGH else ""
