"""The tenant that the current request or task works for.

Every query on a tenant's table is narrowed to it, and one made for no tenant raises. The check
runs when the SQL is built, so querysets may still be declared on forms and views.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, Literal

from django.core.exceptions import FullResultSet
from django.db.models import Lookup
from django.utils import timezone

if TYPE_CHECKING:
    from orgchart.models import Tenant

_active: ContextVar["Tenant | Literal['everywhere'] | None"] = ContextVar("tenant", default=None)


class NoTenant(RuntimeError):
    def __init__(self) -> None:
        super().__init__("No tenant is active. Wrap this code in `tenancy.within(tenant)`.")


@contextmanager
def within(tenant: "Tenant") -> Iterator[None]:
    """Work for one tenant, on its clock."""
    token = _active.set(tenant)
    try:
        with timezone.override(tenant.time_zone):
            yield
    finally:
        _active.reset(token)


@contextmanager
def everywhere() -> Iterator[None]:
    """Lift the filter, for the few look-ups that find out which tenant to work for."""
    token = _active.set("everywhere")
    try:
        yield
    finally:
        _active.reset(token)


def is_everywhere() -> bool:
    return _active.get() == "everywhere"


def current() -> "Tenant":
    tenant = _active.get()
    if tenant is None or tenant == "everywhere":
        raise NoTenant
    return tenant


class IsActiveTenant(Lookup[bool]):
    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        if is_everywhere():
            raise FullResultSet
        column, params = compiler.compile(self.lhs)
        return f"{column} = %s", [*params, current().pk]
