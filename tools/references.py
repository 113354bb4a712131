"""`Ref[Model]`: an argument that names a record by its id or by a description."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar
from uuid import UUID

from django.db import models
from django.utils.translation import gettext as _
from pydantic import GetCoreSchemaHandler, ValidationInfo
from pydantic_core import PydanticCustomError, core_schema

from orgchart.actors import Actor
from tools import records
from tools.answers import Evidence
from tools.errors import Ambiguous, NotFound
from tools.lookup import labels

M = TypeVar("M", bound=models.Model)

MAX_DESCRIPTION_LENGTH = 300
CANDIDATES_SHOWN = 5
UNRESOLVED = "unresolved_reference"


@dataclass
class Resolver:
    """Turns references into records within the actor's scope, and remembers what it found."""

    actor: Actor
    for_write: bool
    # A person's earlier answers to "which one?": description to id.
    choices: Mapping[str, str] = field(default_factory=dict)
    found: dict[tuple[str, str], models.Model] = field(default_factory=dict)
    confidence: float = 1.0
    # Which record was taken, wherever it was not named in full.
    taken: list[Evidence] = field(default_factory=list)
    _in_scope: dict[records.RecordType, Any] = field(default_factory=dict)

    def resolve(self, model: type[models.Model], given: list[str], argument: str) -> models.Model:
        if len(given) > 1 and self.for_write:
            several = [self.resolve(model, [text], argument) for text in given[:CANDIDATES_SHOWN]]
            raise which_one(model, several, argument, "")
        text = self.choices.get(given[0], given[0])
        if pk := _as_id(text):
            record = self._by_id(model, pk, text, argument)
            if text != given[0]:
                self._note(given[0], record, labels.in_full(record))
        else:
            record = self._by_description(model, text, argument)
        return self.found.setdefault((model._meta.label, str(record.pk)), record)

    def lock(self) -> None:
        """Lock every record named, in one fixed order, and read each again."""
        related = {
            (row._meta.label, str(row.pk)): row
            for record in self.found.values()
            for field in records.type_of(type(record)).locked_with
            if (row := getattr(record, field))
        }
        for key, record in sorted((related | self.found).items()):
            kind = records.type_of(type(record))
            rows: Any = self._visible(kind) if key in self.found else kind.model._default_manager
            record.refresh_from_db(from_queryset=rows.locked())

    def _visible(self, kind: records.RecordType) -> Any:
        """A scope is slow to put into a query, and a batch would do so for every entry."""
        if kind not in self._in_scope:
            self._in_scope[kind] = kind.visible(self.actor).order_by()
        return self._in_scope[kind]

    def _by_id(self, model: type[models.Model], pk: UUID, text: str, argument: str) -> models.Model:
        kind = records.type_of(model)
        visible = self._visible(kind)
        record = self.found.get((model._meta.label, str(pk)))
        record = record or next(iter(visible.filter(pk=pk)), None)
        # Another system's id may serve as the code here.
        if not record and len(coded := kind.by_code(visible, text, 2)) == 1:
            record = visible.get(pk__in=coded)
        if not record:
            raise unsettled(model, [], argument, text)
        return record

    def _by_description(self, model: type[models.Model], text: str, argument: str) -> models.Model:
        kind = records.type_of(model)
        if labelled := labels.find(kind, self.actor, text):
            self._note(str(labelled), labelled, text)
            return labelled
        candidates = kind.search(self.actor, text, CANDIDATES_SHOWN)
        if best := records.sure_match(candidates, for_write=self.for_write):
            self.confidence *= best.score
            if best.score < 1:
                self._note(text, best.record, str(best.record))
            return best.record
        raise unsettled(model, candidates, argument, text)

    def _note(self, given: str, record: models.Model, label: str) -> None:
        note = _("“%(given)s” is taken to mean %(record)s.") % {"given": given, "record": label}
        if given != label:
            self.taken.append(Evidence.of(record, note))


def _as_id(text: str) -> UUID | None:
    try:
        return UUID(text)
    except ValueError:
        return None


def unsettled(
    model: type[models.Model], candidates: list[records.Candidate], argument: str, given: str
) -> Ambiguous | NotFound:
    """A question if some records could be meant, and otherwise the nearest that there are."""
    words = {"kind": model._meta.verbose_name, "given": given}
    no_match = _("No %(kind)s matches “%(given)s”.") % words
    if not (possible := records.worth_showing(candidates)):
        nearest = [candidate.record for candidate in candidates]
        message = f"{no_match} {records.type_of(model).if_not_found}".strip()
        return NotFound(message, candidates=nearest, argument=argument, given=given)
    question = which_one(model, [candidate.record for candidate in possible], argument, given)
    if not records.matches(candidates):
        question.fault.message = f"{no_match} {question.fault.message}"
    return question


def which_one(
    model: type[models.Model], candidates: list[models.Model], argument: str, given: str
) -> Ambiguous:
    question = _("Which %(kind)s do you mean: %(names)s?") % {
        "kind": model._meta.verbose_name,
        "names": ", ".join(ref.label for ref in labels.to_choose_from(candidates)),
    }
    return Ambiguous(
        question, candidates=candidates, argument=argument, given=given, expects="record"
    )


class RecordReference:
    def __get_pydantic_core_schema__(
        self, model: type[models.Model], handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        def resolve(value: Any, info: ValidationInfo) -> models.Model:
            if isinstance(value, model):
                return value
            given = _texts(value)
            if info.context is None:  # The schema stage, which reads no records.
                raise PydanticCustomError(UNRESOLVED, "Not looked up yet")
            return info.context.resolve(model, given, info.field_name or "")

        described = {"x-record": model._meta.label_lower}
        return core_schema.with_info_plain_validator_function(
            resolve,
            json_schema_input_schema=core_schema.str_schema(
                metadata={"pydantic_js_updates": described}
            ),
            serialization=core_schema.plain_serializer_function_ser_schema(
                lambda record: str(record.pk)
            ),
        )


Ref = Annotated[M, RecordReference()]


def _texts(value: Any) -> list[str]:
    """An earlier step's result may stand for the record, or the records, that it describes."""
    items = value if isinstance(value, list) else [value]
    texts: list[Any] = [item.get("id") if isinstance(item, dict) else item for item in items]
    texts = [str(text) if type(text) is int else text for text in texts]
    if not texts or not all(
        isinstance(text, str) and 0 < len(text.strip()) <= MAX_DESCRIPTION_LENGTH for text in texts
    ):
        raise PydanticCustomError(
            "reference", _("Give a record's id, or a short description of it")
        )
    return [text.strip() for text in texts]


def models_named(schema: Any) -> Iterator[str]:
    """The labels of the models that a JSON Schema refers to, in order."""
    if isinstance(schema, dict):
        if "x-record" in schema:
            yield schema["x-record"]
        schema = [schema[key] for key in sorted(schema, key=lambda key: key == "$defs")]
    if isinstance(schema, list):
        for part in schema:
            yield from models_named(part)
