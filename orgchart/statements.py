"""Queries that are compiled and planned once, for those that every run makes.

Building a query in Django and planning it in PostgreSQL take several times as long as answering
it. Only the SQL is kept: every use reads the database.
"""

import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, wraps
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.postgresql.base import ServerBindingCursor  # type: ignore[attr-defined]
from django.db.backends.utils import CursorWrapper
from django.db.models import Expression, Lookup, Model, QuerySet
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]
from django.db.models.sql import Query, UpdateQuery

from orgchart import tenancy

Row = TypeVar("Row")
Update = tuple[QuerySet[Any], dict[str, Any]]


class Argument(Expression):
    """Stands for a value that is given when the statement runs."""

    def __init__(self, position: int) -> None:
        super().__init__()
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class IsAnyOf(Lookup[bool]):
    """`__in`, with the same SQL for a list of any length."""

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, column_params = self.process_lhs(compiler, connection)
        values, params = self.process_rhs(compiler, connection)
        return f"{column} = ANY({values})", [*column_params, *params]


@contextmanager
def prepared(sql: str, params: Sequence[Any]) -> Iterator[CursorWrapper]:
    """Run SQL whose plan the connection keeps. Django's own cursor sends values within the text."""
    connection: Any = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        if not connection.queries_logged:  # The query log cannot show a prepared statement.
            cursor.cursor = ServerBindingCursor(connection.connection)
        cursor.execute(sql, params)
        yield cursor


def compiled(build: Callable[..., QuerySet[Any, Row]]) -> Callable[..., list[Row]]:
    """Turn a function of `Argument`s that builds a queryset into one of values that runs it.

    `build` runs once, so whatever varies, the time included, must be an argument. Keyword-only
    parameters are passed as they are, and it runs once for each value of them.
    """
    return _once(build, _Select)


def compiled_update(build: Callable[..., Update]) -> Callable[..., int]:
    """`compiled`, for a queryset and the values to give its rows. It returns their number."""
    return _once(build, _Update)


def _once(build: Callable[..., Any], kind: Callable[[Any], Callable[..., Any]]) -> Any:
    parameters = inspect.signature(build).parameters.values()
    arguments = [Argument(n) for n, p in enumerate(parameters) if p.kind != p.KEYWORD_ONLY]

    @cache
    def statement(is_for_one_tenant: bool, **shape: Any) -> Callable[..., Any]:
        return kind(build(*arguments, **shape))

    @wraps(build)
    def run(*values: Any, **shape: Any) -> Any:
        return statement(tenancy.active_id() is not None, **shape)(values)

    return run


class _Statement:
    def __init__(self, query: Query) -> None:
        self.compiler: Any = query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = self.compiler.as_sql()
        self.tenant_id = tenancy.active_id()

    def bound(self, values: Sequence[Any]) -> list[Any]:
        return [self._value_of(param, values) for param in self.params]

    def _value_of(self, param: Any, values: Sequence[Any]) -> Any:
        if isinstance(param, Argument):
            return values[param.position]
        return tenancy.current().pk if self.tenant_id and param is self.tenant_id else param


class _Update(_Statement):
    def __init__(self, update: Update) -> None:
        rows, changes = update
        query: Any = rows.query.chain(UpdateQuery)
        query.add_update_values(changes)
        super().__init__(query)

    def __call__(self, values: Sequence[Any]) -> int:
        with prepared(self.sql, self.bound(values)) as cursor:
            return cursor.rowcount


class _Select(_Statement):
    """Gives records, with what they select and annotate; or the one column of a `values_list`."""

    def __init__(self, rows: QuerySet[Any]) -> None:
        super().__init__(rows.query)
        self.is_column, self.model = bool(rows.query.values_select), rows.model
        columns = [column for column, _sql, _alias in self.compiler.select]
        layout = self.compiler.klass_info
        self.converters = self.compiler.get_converters(columns)
        self.positions = layout["select_fields"]
        self.names = [columns[position].target.attname for position in self.positions]
        self.related = get_related_populators(layout, self.compiler.select, DEFAULT_DB_ALIAS)

    def __call__(self, values: Sequence[Any]) -> list[Any]:
        with prepared(self.sql, self.bound(values)) as cursor:
            rows = self.compiler.apply_converters(cursor.fetchall(), self.converters)
        return [row[0] if self.is_column else self._record(row) for row in rows]

    def _record(self, row: Sequence[Any]) -> Model:
        record = self.model.from_db(DEFAULT_DB_ALIAS, self.names, [row[p] for p in self.positions])
        for related in self.related:
            related.populate(row, record)
        for name, position in self.compiler.annotation_col_map.items():
            setattr(record, name, row[position])
        return record


@compiled
def _by_id(pk: Argument, *, model: type[Model], lock: bool) -> QuerySet[Any]:
    rows = model._base_manager.filter(pk=pk).order_by()
    return rows.select_for_update(no_key=True) if lock else rows


def stored(model: type[Model], pk: Any, *, lock: bool = False) -> Any:
    """The row as the database holds it, or None. It checks neither tenant nor scope."""
    return next(iter(_by_id(model._meta.pk.to_python(pk), model=model, lock=lock)), None)
