"""Writes many records at once. `bulk_create` would spend most of its time building SQL."""

import json
from collections.abc import Callable, Collection, Iterable, Sequence
from operator import attrgetter
from typing import Any

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.utils import timezone

from orgchart.models import TenantRecord, User

# The driver takes these fields' values as the record holds them.
PLAIN_FIELDS = (
    models.BooleanField,
    models.CharField,
    models.DecimalField,
    models.ForeignKey,
    models.TextField,
    models.UUIDField,
)


def insert(model: type[models.Model], records: Sequence[Any]) -> None:
    if not records:
        return
    fields = [field for field in model._meta.fields if not field.generated]
    readers = [_reader(field) for field in fields]
    with (
        connection.cursor() as cursor,
        connection.wrap_database_errors,
        cursor.copy(f"COPY {_table(model)} ({_columns(fields)}) FROM STDIN") as copy,
    ):
        for record in records:
            copy.write_row([read(record) for read in readers])
            record._state.adding, record._state.db = False, DEFAULT_DB_ALIAS


def update(model: type[models.Model], records: Collection[Any], names: Iterable[str]) -> None:
    """Store these fields of records that exist."""
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    if not (records and fields):
        return
    rows = [
        {f.column: f.get_prep_value(getattr(record, f.attname)) for f in fields} | {"id": record.pk}
        for record in records
    ]
    table = _table(model)
    _execute(
        f"UPDATE {table} SET ({_columns(fields)}) = ROW({_columns(fields, 'given.')})"
        f" FROM json_populate_recordset(NULL::{table}, %s) AS given WHERE {table}.id = given.id",
        json.dumps(rows, default=str),
    )


def keep_history(model: Any, records: Collection[Any], change: str, user: User | None) -> None:
    """Add each stored record to its history as it is now. `change` is + if it is new, else ~."""
    if not records:
        return
    history = model.history.model
    columns = _columns(field for field in history.tracked_fields if not field.generated)
    _execute(
        f"INSERT INTO {_table(history)} ({columns}, history_date, history_type, history_user_id)"
        f" SELECT {columns}, %s, %s, %s FROM {_table(model)} WHERE id = ANY(%s::uuid[])",
        timezone.now(),
        change,
        user.pk if user else None,
        [str(record.pk) for record in records],
    )


def analyze_written() -> None:
    """Autovacuum cannot see uncommitted rows, and a plan made for a small table reads them all."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT relname FROM pg_stat_xact_user_tables WHERE n_tup_ins >= 500")
        written = {table for (table,) in cursor.fetchall()}
    for model in apps.get_models():
        if model._meta.db_table in written and issubclass(model, TenantRecord):
            keys = (field for field in model._meta.fields if field.primary_key or field.is_relation)
            _execute(f"ANALYZE (SKIP_LOCKED) {_table(model)} ({_columns(keys)})")


def _reader(field: Any) -> Callable[[Any], Any]:
    if type(field) in PLAIN_FIELDS:
        return attrgetter(field.attname)
    database = connections[DEFAULT_DB_ALIAS]  # `connection` looks its thread up at every use.
    return lambda record: field.get_db_prep_save(field.pre_save(record, True), database)


def _table(model: type[models.Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def _columns(fields: Iterable[Any], prefix: str = "") -> str:
    return ", ".join(prefix + connection.ops.quote_name(field.column) for field in fields)


def _execute(sql: str, *params: Any) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
