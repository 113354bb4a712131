"""Narrows a table to the few records whose names are worth scoring."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex, OpClass
from django.contrib.postgres.lookups import TrigramSimilar, TrigramWordSimilar
from django.contrib.postgres.search import TrigramWordSimilarity
from django.db import models
from django.db.models import F, Func, Q, Value
from django.db.models.functions import Cast, Greatest, Length
from django.db.models.lookups import Contains
from rapidfuzz import fuzz, process

from tools.names import Name

# Up to this many records are compared in Python, which also hears names across scripts.
READ_WHOLE = 400
FETCHED = 100
SCORED = 25

Named = list[tuple[Any, str]]


class ListAsText(Func):
    """`array_to_string` is not immutable, so an index cannot use it."""

    template = "array_to_tsvector(array_remove(%(expressions)s::text[], ''))::text"
    output_field = models.TextField()


def name_index(label: str) -> GinIndex:
    """For the `Meta.indexes` of a large table with `name` and `aliases`."""
    texts = Cast("name", models.TextField()), ListAsText("aliases")
    return GinIndex(
        *(OpClass(text, "gin_trgm_ops") for text in texts), name=f"{label}_names", fastupdate=False
    )


def shortlists(records: models.QuerySet[Any], fields: Sequence[str], query: str) -> Iterator[Named]:
    """Ids with names, in ever wider nets. The caller stops at the first that has a good match."""
    asked = Name.of(query)
    rows = records.order_by().values_list("pk", *fields)
    if len(first := list(rows[: READ_WHOLE + 1])) <= READ_WHOLE:
        yield _likeliest(asked, first)
        return
    texts = [_as_text(records.model, field) for field in fields]
    spellings = {query, " ".join(asked.words), " ".join(asked.in_latin.words)}
    closeness = Greatest(
        *(TrigramWordSimilarity(spelling, text) for spelling in spellings for text in texts), 0.0
    )
    longest = sorted(asked.in_latin.words, key=len)[-2:]
    narrow = [TrigramWordSimilar(text, Value(s)) for text in texts for s in spellings]
    wide: list[Any] = [TrigramSimilar(text, Value(s)) for text in texts for s in spellings]
    wide += [TrigramWordSimilar(text, Value(word)) for text in texts for word in longest]
    if asked.is_dense:  # With no spaces between words, a part of a name shares few trigrams.
        wide += [Contains(text, max(asked.words, key=len)) for text in texts]
    for net in (narrow, narrow + wide):
        caught = rows.filter(reduce(or_, map(Q, net)))
        yield _likeliest(asked, list(caught.order_by(closeness.desc(), Length(texts[0]))[:FETCHED]))


def _as_text(model: Any, field: str) -> Any:
    is_list = "__" not in field and isinstance(model._meta.get_field(field), ArrayField)
    return ListAsText(field) if is_list else Cast(F(field), models.TextField())


def _likeliest(asked: Name, rows: list[tuple[Any, ...]]) -> Named:
    named = [
        (pk, name)
        for pk, *values in rows
        for value in values
        for name in (value if isinstance(value, list) else [value])
        if name
    ]
    if len(named) <= 2 * SCORED:
        return named
    known = [Name.of(name) for _pk, name in named]
    views = (
        (fuzz.partial_ratio, asked.joined, [name.joined for name in known]),
        (fuzz.ratio, asked.sound, [name.sound for name in known]),
        (fuzz.ratio, asked.exact, [name.exact for name in known]),
        (fuzz.ratio, asked.joined, [name.initials for name in known]),
    )
    kept = {
        index
        for scorer, text, choices in views
        for _choice, _score, index in process.extract(
            text, choices, scorer=scorer, limit=SCORED, score_cutoff=50
        )
    }
    return [named[index] for index in sorted(kept)]
