"""Compiles a queryset once, for the few that run before every call.

Building and compiling a query with joins takes several times as long as PostgreSQL needs to answer
it. Only the SQL is kept: every use reads the database.
"""

import inspect
from collections.abc import Callable
from copy import copy
from functools import lru_cache, wraps
from typing import Any, TypeVar

from django.db import connections
from django.db.models import Expression, Lookup, QuerySet

from orgchart import tenancy

Row = TypeVar("Row")

TENANTS_KEPT = 64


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


def compiled(build: Callable[..., QuerySet[Any, Row]]) -> Callable[..., list[Row]]:
    """Turn a function of `Argument`s that builds a queryset into one of values that runs it.

    `build` runs once for each tenant, so whatever varies, the time included, must be an argument.
    """
    arguments = [Argument(n) for n in range(len(inspect.signature(build).parameters))]

    @lru_cache(maxsize=TENANTS_KEPT)
    def compile_for(tenant: object) -> tuple[Any, Any, str, Any]:
        queryset = build(*arguments)
        compiler = queryset.query.get_compiler(queryset.db)
        sql, params = compiler.as_sql()
        return queryset, compiler, sql, params

    @wraps(build)
    def run(*values: Any) -> list[Row]:
        template, shared, sql, params = compile_for(tenancy.key())
        bound = [values[p.position] if isinstance(p, Argument) else p for p in params]
        compiler, queryset = copy(shared), template.all()
        compiler.connection = connections[compiler.using]  # This thread's.
        compiler.as_sql = lambda: (sql, bound)
        queryset.query.get_compiler = lambda *args, **options: compiler
        return list(queryset)

    return run
