"""Records that can be named by a description, and the search that finds them within scope."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from django.db import models

from orgchart.actors import Actor
from tools import names

WORTH_SHOWING = 0.45


@dataclass(frozen=True)
class Candidate:
    record: models.Model
    score: float


class RecordType:
    """How records of one model are found. Kits declare theirs in `records.py`."""

    model: ClassVar[type[models.Model]]
    # Matched only as a whole: a number that is one digit off is another record.
    code_fields: ClassVar[tuple[str, ...]] = ()
    # Matched by likeness. A field may hold a list of names.
    name_fields: ClassVar[tuple[str, ...]] = ()

    def visible(self, actor: Actor) -> models.QuerySet[Any]:
        return self.model._default_manager.visible_to(actor)  # type: ignore[attr-defined]

    def names_of(self, record: models.Model) -> Iterable[str]:
        for field in self.name_fields:
            value = getattr(record, field)
            yield from value if isinstance(value, list) else [value]

    def search(self, actor: Actor, description: str, limit: int = 10) -> list[Candidate]:
        """Candidates in scope, best first."""
        records = self.visible(actor)
        scores: dict[models.Model, float] = {}
        if self.name_fields:
            for record in records:
                known = self.names_of(record)
                scores[record] = max(names.similarity(description, name) for name in known)
        for field in self.code_fields:
            coded = records.filter(**{f"{field}__iexact": description.strip()})
            scores |= dict.fromkeys(coded[:limit], 1.0)
        ranked = sorted(scores.items(), key=lambda pair: -pair[1])[:limit]
        return [Candidate(record, score) for record, score in ranked if score >= WORTH_SHOWING]


def settle(candidates: list[Candidate], *, for_write: bool) -> Candidate | None:
    """The one candidate that is surely meant. A write asks for more certainty than a read."""
    if not candidates:
        return None
    best, runner_up = candidates[0], candidates[1].score if len(candidates) > 1 else 0
    if best.score == 1 and runner_up < 1:
        return best
    enough, margin = (0.85, 0.15) if for_write else (0.7, 0.1)
    return best if best.score >= enough and best.score - runner_up >= margin else None


T = TypeVar("T", bound=type[RecordType])
_types: dict[type[models.Model], RecordType] = {}


def register(record_type: T) -> T:
    _types[record_type.model] = record_type()
    return record_type


def type_of(model: type[models.Model]) -> RecordType:
    return _types[model]


def all_types() -> list[RecordType]:
    return list(_types.values())
