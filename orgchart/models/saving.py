"""`Model.save` with prepared statements in place of the ones that Django builds for each row."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import connections, models

from orgchart.statements import prepared

Values = dict["models.Field[Any, Any]", Any]


class PreparedSaves(models.Model):
    """Only the last step of a save is replaced, so validation, signals and history are as ever."""

    class Meta:
        abstract = True

    def _do_insert(
        self, manager: Any, using: str, fields: Any, returning_fields: Any, raw: bool
    ) -> Any:
        if not (raw or returning_fields):
            values = {field: field.pre_save(self, add=True) for field in fields}
            if _are_plain(values):
                _write(_insert(type(self), tuple(values)), values, using)
                return []
        django: Any = super()
        return django._do_insert(manager, using, fields, returning_fields, raw)

    def _do_update(self, base_qs: Any, using: str, pk_val: Any, values: Any, *how: Any) -> bool:  # type: ignore[override]
        changes = {field: value for field, _model, value in values}
        if not (changes and _are_plain(changes)):
            return super()._do_update(base_qs, using, pk_val, values, *how)
        sql = _update(type(self), tuple(changes))
        return _write(sql, changes | {self._meta.pk: pk_val}, using) > 0


def _are_plain(values: Values) -> bool:
    return not any(hasattr(value, "resolve_expression") for value in values.values())


def _write(sql: str, values: Values, using: str) -> int:
    connection = connections[using]
    params = [field.get_db_prep_save(value, connection) for field, value in values.items()]
    with prepared(sql, params) as cursor:
        return cursor.rowcount


# %t sends a value as text, so that PostgreSQL refuses a number too large for its column.


@cache
def _insert(model: type[models.Model], fields: Sequence[Any]) -> str:
    columns = ", ".join(f'"{field.column}"' for field in fields)
    marks = ", ".join(["%t"] * len(fields))
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({marks})'


@cache
def _update(model: type[models.Model], fields: Sequence[Any]) -> str:
    columns = ", ".join(f'"{field.column}" = %t' for field in fields)
    return f'UPDATE "{model._meta.db_table}" SET {columns} WHERE "{model._meta.pk.column}" = %t'
