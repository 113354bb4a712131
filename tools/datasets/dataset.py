"""What a dataset is, which ones there are, and who may query them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.db import models
from django.db.models import Case, Exists, F, OuterRef, QuerySet, Value, When
from django.db.models.functions import Cast
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from orgchart.actors import Actor
from tools.datasets.fields import Dimension, Kind, Shared, flattened
from tools.datasets.sql import sql_of

# What is asked of a field: its value or, of a record, its name.
VALUE, LABEL = "value", "label"
Wanted = Mapping[str, tuple[str, str]]
NUMERIC_COLUMN: Any = models.DecimalField(max_digits=60, decimal_places=20)
COLUMN_TYPES: dict[Kind | None, Any] = {
    Kind.TEXT: models.TextField(),
    Kind.FLAG: models.BooleanField(),
    Kind.DATE: models.DateField(),
    Kind.RECORD: models.UUIDField(),
}


@dataclass(frozen=True)
class Source:
    """Further rows of a dataset, of another model, with the fields as that model has them.

    A field that is left out has no value on these rows.
    """

    rows: QuerySet[Any]
    fields: tuple[str | Dimension | Shared, ...]


class Dataset:
    """Records to filter, group and add up. The docstring is the description that a model reads."""

    name: ClassVar[str]
    model: ClassVar[type[models.Model]]
    # The dimension that stands for the record itself, and the model's field that names it.
    record: ClassVar[str]
    label: ClassVar[str] = "number"
    # A later field takes the place of an earlier one of the same name.
    fields: ClassVar[tuple[str | Dimension | Shared, ...]] = ()
    title: ClassVar[str | Promise] = ""
    # Said with every result.
    note: ClassVar[str | Promise] = ""
    # Said when no row matches.
    if_empty: ClassVar[str | Promise] = ""
    # Said of a record's own measure, when its lines are filtered, and when they are grouped.
    if_whole: ClassVar[str | Promise] = _(
        "%s is that of whole documents, their other lines included."
    )
    if_divided: ClassVar[str | Promise] = _(
        "“%(name)s” belongs to a whole document, and has no share by %(by)s."
    )
    # Values of `status` that count only when a query asks for them.
    left_out: ClassVar[tuple[str, ...]] = ()
    # False where another dataset holds all of the model's records: relations lead to that one.
    is_primary: ClassVar[bool] = True
    # True where `rows` can go back to the end of the day `as_of`.
    has_history: ClassVar[bool] = False
    # True where a field holds what someone outside the company wrote.
    has_outside_text: ClassVar[bool] = False

    kit: ClassVar[str] = ""
    declared: ClassVar[dict[str, Dimension]]

    def __init__(
        self, actor: Actor, as_of: date | None = None, *, only: QuerySet[Any] | None = None
    ) -> None:
        """`only` narrows `rows` to some of the model's records, such as those on a list."""
        self.actor, self.as_of, self.only = actor, as_of, only
        self.today = as_of or timezone.localdate()
        self._written: dict[tuple[Any, ...], str] = {}

    def rows(self) -> QuerySet[Any]:
        return self.find(self.model)

    def more_rows(self) -> list[Source]:
        return []

    def find(self, model: type[models.Model]) -> Any:
        return model._default_manager.visible_to(self.actor)  # type: ignore[attr-defined]

    def if_visible(self, path: str, model: type[models.Model], value: Any) -> Case:
        """`value` where the record at `path` is in scope, and otherwise unknown."""
        # Not IN, which reads all the records again for each row once they outgrow the memory.
        return Case(When(Exists(self.find(model).filter(pk=OuterRef(path))), then=value))

    def expression(self, name: str, part: str = VALUE) -> Any:
        """A declared field, for a query that starts from `rows`."""
        return self._expression(self.declared[name], part)

    def select(self, wanted: Wanted) -> str:
        """SQL for the rows in scope: `row_key`, and each (field, part) that is wanted."""
        # Writing it takes far longer than running it, and one query needs it several times.
        if (key := tuple(wanted.items())) not in self._written:
            self._written[key] = self._write(wanted)
        return self._written[key]

    @cached_property
    def _sources(self) -> list[tuple[QuerySet[Any], dict[str, Dimension]]]:
        more = [(s.rows, self._complete(s.rows.model, s.fields)) for s in self.more_rows()]
        rows = self.rows()
        if self.only is not None:
            rows = rows.filter(pk__in=self.only.order_by().values("pk"))
        return [(rows, self.declared), *more]

    def _write(self, wanted: Wanted) -> str:
        selects = []
        for rows, fields in self._sources:
            columns = {
                alias: self._expression(fields[name], part)
                if name in fields
                else self._null(name, part)
                for alias, (name, part) in wanted.items()
            }
            selects.append(f"({sql_of(rows.values(row_key=F('pk'), **columns))})")
        return " UNION ALL ".join(selects)

    def _null(self, name: str, part: str) -> Cast:
        kind = Kind.TEXT if part == LABEL else self.declared[name].kind
        return Cast(Value(None), COLUMN_TYPES.get(kind, NUMERIC_COLUMN))

    def _expression(self, field: Dimension, part: str) -> Any:
        source = field.source(self) if callable(field.source) else field.source
        value = F(source) if isinstance(source, str) else source
        if field.model:
            is_own = source == "pk"
            if part == LABEL:
                label = self.label if is_own else f"{source}__{primary_of(field.model).label}"
                value = Cast(label, models.TextField())
            is_shown = is_own or field.is_printed
            value = value if is_shown else self.if_visible(source, field.model, value)
            # With nothing in scope it is a bare null, which a union would take for text.
            return value if part == LABEL else Cast(value, COLUMN_TYPES[Kind.RECORD])
        return Cast(value, COLUMN_TYPES.get(field.kind, NUMERIC_COLUMN))

    @classmethod
    def _complete(cls, model: type[models.Model], fields: Any) -> dict[str, Dimension]:
        title = cls.model._meta.verbose_name or ""
        itself = Dimension(cls.record, "pk", title=title, kind=Kind.RECORD, model=model)
        return {cls.record: itself} | {f.name: f.completed_from(model) for f in flattened(fields)}

    @classmethod
    def description(cls) -> str:
        return " ".join((cls.__doc__ or "").split())

    @classmethod
    def role_patterns(cls) -> frozenset[str]:
        return frozenset(["*", "*.read", f"{cls.kit}.*", f"{cls.kit}.read"])

    @classmethod
    def is_open_to(cls, actor: Actor) -> bool:
        return all(party.allows(cls.role_patterns()) for party in actor.parties)


T = TypeVar("T", bound=type[Dataset])
_datasets: dict[str, type[Dataset]] = {}
# Each returns datasets that the active tenant alone has, such as its connectors'.
tenant_sources: list[Callable[[], Iterable[type[Dataset]]]] = []


def register(dataset: T) -> T:
    if not dataset.kit and (app := apps.get_containing_app_config(dataset.__module__)):
        dataset.kit = getattr(app, "part_of", "") or app.label
    dataset.title = dataset.title or dataset.model._meta.verbose_name_plural or ""
    dataset.declared = dataset._complete(dataset.model, dataset.fields)
    if dataset.name in _datasets:
        raise ImproperlyConfigured(f"The dataset '{dataset.name}' is registered twice.")
    for name, declared in dataset.declared.items():
        if not (declared.kind and declared.title):
            raise ImproperlyConfigured(f"'{dataset.name}.{name}' needs a kind and a title.")
    _datasets[dataset.name] = dataset
    return dataset


def built_in() -> list[type[Dataset]]:
    return list(_datasets.values())


def all_datasets() -> list[type[Dataset]]:
    return [*_datasets.values(), *(dataset for source in tenant_sources for dataset in source())]


def named(name: str) -> type[Dataset] | None:
    return _datasets.get(name) or next((d for d in all_datasets() if d.name == name), None)


def primary_of(model: type[models.Model]) -> type[Dataset]:
    for dataset in _datasets.values():
        if dataset.model is model and dataset.is_primary:
            return dataset
    raise ImproperlyConfigured(f"A relation leads to {model.__name__}, which has no dataset.")


def available_to(actor: Actor) -> list[type[Dataset]]:
    return [dataset for dataset in all_datasets() if dataset.is_open_to(actor)]
