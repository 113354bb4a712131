"""Who takes a step: whoever staffs the department that the tool belongs to."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from agents.llm.endpoints import ceo_profiles
from agents.models import Run
from orgchart.actors import Rights
from orgchart.models import CompanyModel, Department, Employee
from orgchart.models.prepared import Prepared
from tools import registry
from tools.definition import AnyTool
from tools.errors import Forbidden, NotFound

# The CEO agent's own tools, which manage the company and do none of its business.
MANAGEMENT_KIT = "agents"


def ceo_agent() -> Employee | None:
    executive = Department.objects.filter(key=Department.EXECUTIVE)
    return Employee.objects.filter(pk__in=executive.values("staffed_by")).first()


def is_ceo(employee_id: UUID) -> bool:
    return (Department.EXECUTIVE, employee_id) in _posts()


@Prepared
def _posts() -> QuerySet[Department, tuple[str, UUID | None]]:
    staffed = Department.objects.exclude(staffed_by=None).order_by("created_at")
    return staffed.values_list("key", "staffed_by")


def kit_of(department: Department) -> str:
    return MANAGEMENT_KIT if department.key == Department.EXECUTIVE else department.key


def has_model(employee: Employee | None = None) -> bool:
    """Its own, the company's, the installation's or the CEO agent's. It takes a query at most."""
    profile = getattr(employee, "agent_profile", None)
    shared = CompanyModel.objects.values_list("model").union(ceo_profiles().values_list("model"))
    return bool(settings.STAFFROOM_MODEL or (profile and profile.model) or shared)


class Roster:
    def __init__(self, run: Run) -> None:
        self.posts = dict(_posts())
        self.posts[MANAGEMENT_KIT] = self.ceo = self.posts.pop(Department.EXECUTIVE, None)
        self.run = run
        self.rights = Rights.read([run.requester_id, run.addressee_id, *self.posts.values()])

    @cached_property
    def has_model(self) -> bool:
        return has_model()

    def check_requester_may_call(self, tool: AnyTool) -> None:
        if self.run.is_read_only:
            registry.require_read(tool)
        requester = self.rights[self.run.requester_id]
        if not requester.allows(tool.role_patterns()):
            message = _("No role of %(employee)s allows %(tool)s.")
            raise Forbidden(message % {"employee": requester.employee, "tool": f"“{tool.title}”"})

    def pick(
        self, tool: AnyTool, username: str, previous: Employee | None, ahead: Sequence[AnyTool]
    ) -> Employee:
        options = [self._named(username)] if username else self._in_order(tool, previous, ahead)
        for rights in options:
            if self._can_take(rights, tool):
                return rights.employee
        if username:
            raise Forbidden(
                _("%(name)s may not use %(tool)s.") % {"name": username, "tool": tool.name}
            )
        raise Forbidden(_("Nobody who staffs a department may use %s.") % tool.name)

    def _in_order(
        self, tool: AnyTool, previous: Employee | None, ahead: Sequence[AnyTool]
    ) -> Iterator[Rights]:
        if self.run.addressee_id:
            yield self.rights[self.run.addressee_id]
        if tool.kit in self.posts:
            if pk := self.posts[tool.kit]:
                yield self.rights[pk]
            return
        # A tool that serves every department stays with the agent who has, or will have, the work.
        nearby = [previous and previous.pk, *(self.posts.get(later.kit) for later in ahead)]
        staff = [self.rights[pk] for pk in (*nearby, *self.posts.values()) if pk]
        yield from sorted(staff, key=lambda rights: not rights.employee.is_agent)

    def _named(self, username: str) -> Rights:
        if not (employee := Employee.objects.filter(user__username=username).first()):
            raise NotFound(_("There is no employee “%s”.") % username)
        return self.rights.setdefault(employee.pk, Rights.of(employee))

    def _can_take(self, rights: Rights, tool: AnyTool) -> bool:
        employee = rights.employee
        if employee.pk == self.ceo and employee.is_agent and tool.kit != MANAGEMENT_KIT:
            return False
        return employee.status != Employee.Status.OFFBOARDED and rights.allows(tool.role_patterns())
