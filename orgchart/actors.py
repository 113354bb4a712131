"""Who is acting, and for whom. An actor may do only what every party to it may do."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.expressions import RawSQL

from orgchart import memo
from orgchart.access.scope import Scope
from orgchart.models import Confinement, Employee, Narrowing, Place, Tenant
from orgchart.models.company import SCOPE_CODENAME
from orgchart.models.prepared import Prepared

# Rights are read again before every call, so they come with the employee in one query.
TOOLS = RawSQL(
    """ARRAY(SELECT unnest(role.tools) FROM orgchart_role role
       JOIN orgchart_employee_roles held ON held.role_id = role.id
       WHERE held.employee_id = orgchart_employee.id
       AND role.tenant_id = orgchart_employee.tenant_id)""",
    [],
)
GRANTS = RawSQL(
    """ARRAY(SELECT ARRAY[type.model, granted.object_pk] FROM guardian_userobjectpermission granted
       JOIN auth_permission permission ON permission.id = granted.permission_id
       JOIN django_content_type type ON type.id = granted.content_type_id
       WHERE granted.user_id = orgchart_employee.user_id AND permission.codename = %s)""",
    [SCOPE_CODENAME],
)


@Prepared
def _with_rights(ids: list[UUID]) -> QuerySet[Any]:
    employees = Employee.objects.filter(pk__among=ids).order_by()
    return employees.select_related("tenant", "agent_profile").annotate(
        held_tools=TOOLS,
        held_grants=GRANTS,
        was_narrowed=Exists(Narrowing.objects.filter(employee=OuterRef("pk"))),
    )


@dataclass(frozen=True)
class Rights:
    """An employee with their roles' tools and their scope, as they stood when read."""

    employee: Employee
    tools: frozenset[str]
    scope: Scope
    was_narrowed: bool = False

    @classmethod
    def read(cls, ids: Iterable[UUID | None]) -> dict[UUID, "Rights"]:
        wanted, known = list(filter(None, ids)), memo.once(cls, dict[UUID, Rights])
        if missing := [pk for pk in wanted if pk not in known]:
            known.update(cls._query(missing))
        return {pk: known[pk] for pk in wanted if pk in known}

    @classmethod
    def _query(cls, ids: list[UUID]) -> dict[UUID, "Rights"]:
        return {
            employee.pk: cls(
                employee,
                frozenset(employee.held_tools),
                Scope.from_grants(employee, employee.held_grants),
                employee.was_narrowed,
            )
            for employee in _with_rights(ids)
        }

    @classmethod
    def of(cls, employee: Employee) -> "Rights":
        return cls.read([employee.pk])[employee.pk]

    def allows(self, patterns: frozenset[str]) -> bool:
        """Whether a role names a tool by one of the patterns that match it."""
        return not self.tools.isdisjoint(patterns) or self.employee.is_owner

    def covers(self, places: Iterable[Place]) -> bool:
        return all(self.scope.covers(place) for place in places)


@dataclass(frozen=True)
class Actor:
    """An employee working for a requester, who is the employee themselves when they act alone."""

    employee: Employee
    requester: Employee
    parties: tuple[Rights, ...]
    # True in work that was started with a token whose scopes reach no tool that writes.
    is_read_only: bool = False
    confinement: Confinement | None = None

    @classmethod
    def of(cls, employee: Employee, requester: Employee | None = None) -> "Actor":
        return cls.read(employee.pk, (requester or employee).pk)

    @classmethod
    def read(
        cls,
        employee_id: UUID,
        requester_id: UUID,
        *also: UUID,
        confinement: Confinement | None = None,
    ) -> "Actor":
        rights = Rights.read([employee_id, requester_id, *also])
        employee, requester = rights[employee_id].employee, rights[requester_id].employee
        return cls(employee, requester, tuple(rights.values()), confinement=confinement)

    def unconfined(self) -> "Actor":
        """For what only the approver is shown, and never for a tool's result or error."""
        return replace(self, confinement=None)

    def within_own_records(self) -> "Actor":
        own = replace(self.requester_rights, scope=Scope(owners=frozenset([self.requester.pk])))
        return replace(self, parties=(*self.parties, own))

    @property
    def tenant(self) -> Tenant:
        return self.employee.tenant

    @property
    def narrow_scopes(self) -> list[Scope]:
        return [party.scope for party in self.parties if not party.scope.whole_tenant]

    def reach(self, path: str = "") -> Q:
        """A filter for the scoped records that every party may reach."""
        return Q(*(scope.as_filter(path) for scope in self.narrow_scopes))

    def when_wider(self, start: str = "created_at", end: str = "created_at") -> Q:
        """A filter for what was made while the requester had scope that they now lack.

        A total or a sentence does not say which records it rests on, so all of it is withheld.
        """
        scope, found = self.requester_rights.scope, Q(pk__in=[])
        for lost in [] if scope.whole_tenant else self._narrowings:
            if lost.kind == Narrowing.Kind.SCOPE and not scope.covers(lost.place):
                lasted = Q((f"{end}__gte", lost.held_from)) | Q((f"{end}__isnull", True))
                found |= lasted & Q((f"{start}__lte", lost.created_at))
        return found

    @property
    def tools_lost_at(self) -> datetime | None:
        """When the requester's roles were last narrowed, unless they now allow everything."""
        if self.requester_rights.allows(frozenset(["*"])):
            return None
        losses = (lost for lost in self._narrowings if lost.kind == Narrowing.Kind.TOOLS)
        return max((lost.created_at for lost in losses), default=None)

    @property
    def requester_rights(self) -> Rights:
        return next(party for party in self.parties if party.employee == self.requester)

    @cached_property
    def _narrowings(self) -> list[Narrowing]:
        return list(self.requester.narrowings.all()) if self.requester_rights.was_narrowed else []

    def covers(self, place: Place) -> bool:
        return all(party.scope.covers(place) for party in self.parties)

    def sees_all_of(self, employee_ids: Iterable[UUID]) -> list[UUID]:
        """Those of these employees whose scope lies within every party's."""
        return [
            pk
            for pk, rights in Rights.read(employee_ids).items()
            if all(scope.includes(rights.scope) for scope in self.narrow_scopes)
        ]
