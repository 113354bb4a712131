"""Queries whose SQL is built once, for those that every call and every turn makes.

Put `@Prepared` on a function that returns a queryset, and calling it returns the rows:

    @Prepared
    def _steps_of(run_id: UUID) -> QuerySet[Step]:
        return Step.objects.filter(run=run_id).select_related("call")

The function runs once, with a `Blank` for each argument, so it cannot branch on them or read
anything else. Arguments go to PostgreSQL as they are, so none can stand for JSON or an encrypted
field, and None matches no row. No row is ever kept.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from operator import itemgetter
from typing import Any, Generic, TypeVar, TypeVarTuple
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.postgresql.base import ServerBindingCursor  # type: ignore[attr-defined]
from django.db.models import Expression, Model, QuerySet
from django.db.models.query import (  # type: ignore[attr-defined]
    FlatValuesListIterable,
    ModelIterable,
    ValuesListIterable,
    get_related_populators,
)
from django.db.models.sql import UpdateQuery
from psycopg import Connection

from orgchart import tenancy

Values = TypeVarTuple("Values")
Row = TypeVar("Row")
# The rows to change, and their new values.
Change = tuple[QuerySet[Any], dict[str, Any]]


class Blank(Expression):
    """Where a value goes that is known only when the query runs."""

    def __init__(self, value_in: Callable[[Sequence[Any]], Any]) -> None:
        super().__init__()
        self.value_in = value_in

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class Statement:
    def __init__(self, query: Any) -> None:
        self.compiler = query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, params = self.compiler.as_sql()
        self.params = [_left_open(param) for param in params]

    @contextmanager
    def executed(self, values: Sequence[Any], using: str = DEFAULT_DB_ALIAS) -> Iterator[Any]:
        params = [p.value_in(values) if isinstance(p, Blank) else p for p in self.params]
        database: Any = connections[using]
        with _cursor_of(database) as cursor, _keeping_plans(database.connection):
            cursor.execute(self.sql, params)
            yield cursor


class Select(Statement):
    """It makes of its rows what the queryset would: records, tuples or single values."""

    def __init__(self, queryset: Any) -> None:
        super().__init__(queryset.query)
        self.queryset = queryset
        columns = [column for column, _sql, _alias in self.compiler.select]
        self.converters = self.compiler.get_converters(columns)
        makers: dict[Any, Callable[[Any], Any]] = {
            ModelIterable: self._record,
            ValuesListIterable: tuple,
            FlatValuesListIterable: itemgetter(0),
        }
        if queryset._iterable_class not in makers or queryset._prefetch_related_lookups:
            raise TypeError("A prepared query gives records or `values_list`, with no prefetching.")
        self.make = makers[queryset._iterable_class]
        if queryset._iterable_class is ModelIterable:
            model_info, select = self.compiler.klass_info, self.compiler.select
            self.own = slice(model_info["select_fields"][0], model_info["select_fields"][-1] + 1)
            self.names = [column.target.attname for column in columns[self.own]]
            self.related = get_related_populators(model_info, select, DEFAULT_DB_ALIAS)

    def rows(self, values: Sequence[Any]) -> list[Any]:
        if self.queryset.query.select_for_update and transaction.get_autocommit():
            raise transaction.TransactionManagementError("A lock needs a transaction.")
        with self.executed(values, self.queryset.db) as cursor:  # `db` asks the scope guard.
            rows = self.compiler.apply_converters(cursor.fetchall(), self.converters)
        return [self.make(row) for row in rows]

    def _record(self, row: list[Any]) -> Model:
        record = self.queryset.model.from_db(DEFAULT_DB_ALIAS, self.names, row[self.own])
        for relation in self.related:
            relation.populate(row, record)
        for name, position in self.compiler.annotation_col_map.items():
            setattr(record, name, row[position])
        return record


class Prepared(Generic[*Values, Row]):
    def __init__(self, build: Callable[[*Values], QuerySet[Any, Row]]) -> None:
        self._select = _once(lambda *blanks: Select(build(*blanks)))

    def __call__(self, *values: *Values) -> list[Row]:
        return self._select(len(values)).rows(values)

    def first(self, *values: *Values) -> Row | None:
        """Order and limit the queryset yourself, if it may have several rows."""
        return next(iter(self(*values)), None)

    def get(self, *values: *Values) -> Row:
        if len(rows := self(*values)) == 1:
            return rows[0]
        model = self._select(len(values)).queryset.model
        raise model.MultipleObjectsReturned if rows else model.DoesNotExist


class PreparedUpdate(Generic[*Values]):
    """For a function that returns a `Change`. Calling it returns how many rows it changed."""

    def __init__(self, build: Callable[[*Values], Change]) -> None:
        self._update = _once(lambda *blanks: _update_of(*build(*blanks)))

    def __call__(self, *values: *Values) -> int:
        with self._update(len(values)).executed(values) as cursor:
            return cursor.rowcount


def _cursor_of(database: Any) -> Any:
    """One that sends values apart from the SQL, so that PostgreSQL can keep its plan."""
    if database.queries_logged:  # Django can log only a query that has its values in it.
        return database.cursor()
    database.close_if_health_check_failed()
    database.ensure_connection()
    with database.wrap_database_errors:
        return database._prepare_cursor(ServerBindingCursor(database.connection))


@contextmanager
def _keeping_plans(connection: Connection[Any]) -> Iterator[None]:
    """Only for a while: with this on, psycopg holds on to the text of every recent query."""
    connection.prepare_threshold = 0
    try:
        yield
    finally:
        connection.prepare_threshold = None


def _update_of(rows: QuerySet[Any], new: dict[str, Any]) -> Statement:
    query: Any = rows.query.chain(UpdateQuery)
    query.add_update_values(new)
    return Statement(query)


def _once(build: Callable[..., Any]) -> Callable[[int], Any]:
    """Once for work within a tenant, and once for work in all, whose SQL names none."""
    built: dict[bool, Any] = {}

    def statement(arguments: int) -> Any:
        if (is_everywhere := tenancy.is_everywhere()) not in built:
            built[is_everywhere] = build(*(Blank(itemgetter(n)) for n in range(arguments)))
        return built[is_everywhere]

    return statement


def _left_open(param: Any) -> Any:
    if not isinstance(param, UUID | date):
        return param
    if not tenancy.is_everywhere() and param == tenancy.current().pk:
        return Blank(lambda _values: tenancy.current().pk)
    raise TypeError(f"{param!r} would stay in a prepared query for good. Make it an argument.")
