"""Imports people and their reporting lines. They cannot sign in until they are invited."""

import re

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from orgchart import changes
from orgchart.employees import staffing
from orgchart.models import Department, Employee, Role, Store
from tools.imports.columns import Column, Row
from tools.imports.importer import Importer, register
from tools.imports.links import Index, Link, only
from tools.imports.report import BadValue, Report
from tools.imports.values import Amount, Code, Names, Text, currencies_meant

COPIED = ("code", "name", "aliases", "title", "email", "department", "store")
FAMILY_NAME_FIRST = re.compile("[가-힣\u4e00-\u9fff]+")


def employee_link(*, may_follow: bool = False) -> Link:
    return Link(Employee, "code", "email", "user__username", "name", may_follow=may_follow)


@register
class Employees(Importer):
    kind = "employees"
    title = gettext_lazy("Employees")
    columns = (
        Column(
            "code",
            Code(),
            "employee id, employee no, employee number, employee code, staff id, id, "
            "사번, 사원번호, 사원코드, 직원번호, 직원코드",
        ),
        Column("name", Text(), "full name, employee name, employee, 이름, 성명, 사원명, 직원명"),
        Column("first_name", Text(), "given name, forename"),
        Column("last_name", Text(), "family name, surname, 성"),
        Column("aliases", Names(), "other names, 별칭, 영문명"),
        Column(
            "title",
            Text(),
            "job title, position, 직책, 직위, 직급, 직함",
            label=gettext_lazy("Job title"),
        ),
        Column("email", Text(), "email address, work email, mail, 이메일, 메일, 전자우편"),
        Column(
            "manager",
            Code(),
            "reports to, manager id, manager code, manager email, manager name, supervisor, "
            "상사사번, 관리자사번, 상사, 직속상사, 상급자, 관리자",
        ),
        Column(
            "department", Link(Department, "key", "name", may_follow=True), "dept, 부서, 부서명"
        ),
        Column("store", Link(Store, "name"), "branch, 매장, 지점"),
        Column("amount_limit", Amount(), "approval limit, 결재한도, 승인한도"),
        Column("roles", Names(), "역할"),
    )

    def __init__(self, by: Employee | None, report: Report) -> None:
        super().__init__(by, report)
        self.rows: dict[Employee, Row] = {}
        self.created: set[Employee] = set()
        self.changed: set[Employee] = set()

    def load(self, rows: list[Row]) -> None:
        for row in rows:
            with self.at(row.number):
                self._take(row)

    def finish(self) -> None:
        """A manager may stand further down the file than their reports."""
        named = employee_link().find(
            {row["manager"] for row in self.rows.values() if "manager" in row}
        )
        moves = {}
        for employee, row in self.rows.items():
            with self.at(row.number):
                if "manager" in row and (manager := self._manager(row["manager"], named)):
                    moves[employee] = manager
        moves = {employee: to for employee, to in moves.items() if employee.manager_id != to.pk}
        # Old lines go first: two people who swap places would otherwise form a circle half-way.
        for employee in moves:
            if employee.manager_id:
                self._move(employee, None)
        for employee, manager in moves.items():
            self._move(employee, Employee.objects.get(pk=manager.pk))
        for employee in self.rows:
            is_new, has_changed = employee in self.created, employee in self.changed
            self.report.count(is_new=is_new, has_changed=has_changed)

    def _manager(self, given: str, named: dict[str, list[Employee]]) -> Employee:
        if manager := only(named.get(given, []), given, "manager"):
            return manager
        raise BadValue(_("There is no employee “%s”, here or in the file.") % given, "manager")

    def _move(self, employee: Employee, manager: Employee | None) -> None:
        with self.at(self.rows[employee].number):
            employee.manager = manager
            self._save(employee)

    def _take(self, row: Row) -> None:
        if name := _name_in(row):
            row["name"] = name
        employee = self._find(row) or Employee(kind=Employee.Kind.HUMAN)
        if earlier := self.rows.get(employee):
            message = _("It names the same record as row %s. Keep one of them.")
            raise BadValue(message % earlier.number)
        for field in COPIED:
            if field in row:
                setattr(employee, field, row[field])
        if employee._state.adding:
            self.created.add(staffing.hire(employee, by=self.by))
        else:
            self._save(employee)
        self.rows[employee] = row
        self._give_limit(employee, row)
        self._give_roles(employee, row.get("roles", []))

    def _find(self, row: Row) -> Employee | None:
        """By number; else by address or name, among those whom the row does not contradict."""
        people = Employee.objects.locked().filter(kind=Employee.Kind.HUMAN)
        for field in ("code", "email", "name"):
            if field in row:
                if found := only(Index(people, field, [row[field]])[row[field]], row[field], field):
                    return found
                people = people.filter(**{field: ""})
        if "code" in row and Employee.objects.filter(code=row["code"]).exists():
            raise BadValue(_("An agent or a robot has this number."), "code")
        return None

    def _save(self, employee: Employee) -> None:
        if changes.state_of(employee) == changes.stored_state(Employee, employee.pk):
            return  # So that an admin's file may list the owner as they are.
        if self.by:
            staffing.amend(employee, by=self.by)
        else:
            changes.save(employee, by=None)
        self.changed.add(employee)

    def _give_limit(self, employee: Employee, row: Row) -> None:
        limit, sign = row.get("amount_limit"), row.signs.get("amount_limit")
        if sign and self.tenant.currency not in currencies_meant(sign):
            raise BadValue(_("Limits are kept in %s.") % self.tenant.currency, "amount_limit")
        if limit is not None:
            employee.amount_limit = limit
            self._save(employee)

    def _give_roles(self, employee: Employee, names: list[str]) -> None:
        known = Index(Role.objects.all(), "name", names)
        if unknown := [name for name in names if not known[name]]:
            raise BadValue(_("There is no role “%s”.") % unknown[0], "roles")
        wanted = {only(known[name], name, "roles") for name in names}
        if wanted and not wanted <= (held := set(employee.roles.all())):
            staffing.set_roles(employee, wanted | held, by=self.by)
            self.changed.add(employee)


def _name_in(row: Row) -> str:
    # Beside a column for the family name, "name" is the given name.
    given, family = row.get("first_name", ""), row.get("last_name", "")
    if "name" in row and (given or family in row["name"]):
        return row["name"]
    return full_name(given or row.get("name", ""), family)


def full_name(given: str, family: str) -> str:
    if FAMILY_NAME_FIRST.fullmatch(family + given):
        return family + given
    return f"{given} {family}".strip()
