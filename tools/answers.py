"""What tools return, and the one shape in which every verb answers."""

from typing import Any, Literal

from django.db import models
from pydantic import BaseModel, ConfigDict, Field

Verb = Literal[
    "semantic_search",
    "resolve_candidates",
    "preview_action",
    "execute_action",
    "verify_result",
    "recover_from_error",
]


class RecordRef(BaseModel):
    type: str
    id: str
    label: str

    @classmethod
    def to(cls, record: models.Model) -> "RecordRef":
        return cls(type=str(record._meta.model_name), id=str(record.pk), label=str(record))


class Evidence(BaseModel):
    text: str
    source: RecordRef | None = None

    @classmethod
    def of(cls, record: models.Model, text: str) -> "Evidence":
        return cls(text=text, source=RecordRef.to(record))


class NextAction(BaseModel):
    """A call that can be made as it stands."""

    tool: str
    verb: Verb = "execute_action"
    args: dict[str, Any] | list[dict[str, Any]] = {}
    query: str | None = None
    label: str = ""


class Table(BaseModel):
    columns: list[str]
    rows: list[list[str]]


class Result(BaseModel):
    """`value` is for programs and later steps; `summary` is what Staffroom will say that it did."""

    model_config = ConfigDict(arbitrary_types_allowed=True)

    summary: str
    value: Any = None
    table: Table | None = None
    records: list[models.Model] = []
    evidence: list[Evidence] = []
    next_actions: list[NextAction] = []


class Fault(BaseModel):
    code: str
    message: str
    argument: str = ""
    given: str = ""
    # Set when a person's answer would put it right.
    expects: Literal["", "record", "email", "number", "date", "text"] = ""
    retry_after: int | None = None


class Answer(BaseModel):
    status: Literal["ok", "ambiguous", "pending_approval", "error"]
    result: Any = Field(default_factory=dict)
    confidence: float = 1.0
    evidence: list[Evidence] = []
    next_actions: list[NextAction] = []
    result_refs: list[RecordRef] = []
    error: Fault | None = None
