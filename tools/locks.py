"""Locks on things that have no row yet. Each lasts until the transaction ends."""

from django.db import connection


def take(*name: object) -> None:
    _call("pg_advisory_xact_lock", name)


def try_take(*name: object) -> bool:
    return _call("pg_try_advisory_xact_lock", name)


def _call(function: str, name: tuple[object, ...]) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(hashtextextended(%s, 0))", [":".join(map(str, name))])
        return bool(cursor.fetchone()[0])
