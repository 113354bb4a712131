"""A prepared query gives what Django's own would, for whichever tenant asks."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import IntegrityError, connection, transaction
from django.db.models import Count, F
from django.forms import model_to_dict
from django.utils import timezone

from orgchart import tenancy
from orgchart.models import AgentProfile, Department, Employee, scope_guard
from orgchart.models.prepared import Prepared, PreparedUpdate
from orgchart.models.scope_guard import ScopeForgotten
from tests.shortcuts import fresh, update
from tools.kits.base.models import Partner


def test_records_come_with_their_relations_annotations_and_converted_values(staff, sales_agent):
    update(sales_agent.agent_profile, base_url="https://models.example/v1", api_key="open-sesame")

    def query(ids):
        employees = Employee.objects.filter(pk__among=ids).select_related("agent_profile")
        return employees.annotate(held=Count("roles")).defer("aliases").order_by("kind")

    agent, person = found = Prepared(query)([staff.pk, sales_agent.pk])

    assert [one.get_deferred_fields() for one in found] == [{"aliases"}] * 2
    assert [(model_to_dict(one), one.held, one.created_at, one.username) for one in found] == [
        (model_to_dict(one), one.held, one.created_at, one.username)
        for one in query([staff.pk, sales_agent.pk])
    ]
    assert agent.agent_profile.api_key == "open-sesame"
    assert not hasattr(person, "agent_profile")


def test_values_come_as_tuples_or_alone(staff):
    pairs = Prepared(lambda pk: Employee.objects.filter(pk=pk).values_list("user__username", "pk"))
    limits = Prepared(lambda: Employee.objects.values_list("amount_limit", flat=True))

    assert pairs(staff.pk) == [("staff", staff.pk)]
    assert limits() == list(Employee.objects.values_list("amount_limit", flat=True))


def test_it_is_built_once_and_read_afresh(staff, manager):
    builds = []

    @Prepared
    def employee(pk):
        builds.append(pk)
        return Employee.objects.filter(pk=pk)

    for title in map(str, range(10)):  # PostgreSQL keeps a plan after five.
        update(staff, title=title)
        assert (employee.get(staff.pk).title, employee.get(manager.pk)) == (title, manager)
    assert len(builds) == 1
    assert employee.first(uuid4()) is employee.first(None) is None
    with pytest.raises(Employee.DoesNotExist):
        employee.get(uuid4())


def test_a_value_stays_a_value(staff):
    named = Prepared(lambda name: Employee.objects.filter(name=name))
    update(staff, name="100%s' OR '1'='1")

    assert named("100%s' OR '1'='1") == [staff]


def test_it_serves_the_active_tenant_whichever_asked_first(staff, outsider):
    people = Prepared(lambda ids: Employee.objects.filter(pk__among=ids))
    rename = PreparedUpdate(lambda pk, name: (Employee.objects.filter(pk=pk), {"name": name}))
    both, other = [staff.pk, outsider.pk], outsider.tenant

    with tenancy.everywhere():
        assert set(people(both)) == {staff, outsider}
    assert (people(both), rename(outsider.pk, "Taken"), rename(staff.pk, "Ours")) == ([staff], 0, 1)
    with tenancy.within(other):
        assert (people(both), rename(staff.pk, "Taken")) == ([outsider], 0)
    assert fresh(staff).name == "Ours"


def test_it_raises_with_no_tenant(database):
    with pytest.raises(tenancy.NoTenant):
        Prepared(Employee.objects.all)()


def test_it_cannot_forget_scope(demo):
    partners = Prepared(Partner.objects.all)
    assert partners()

    with scope_guard.enforced(), pytest.raises(ScopeForgotten):
        partners()


@pytest.mark.parametrize("fixed", [{"pk": uuid4()}, {"created_at__lt": timezone.now()}])
def test_an_id_or_a_time_cannot_be_built_in(demo, fixed):
    with pytest.raises(TypeError, match="Make it an argument"):
        Prepared(lambda: Employee.objects.filter(**fixed))()


def test_an_update_takes_expressions_and_counts_its_rows(demo):
    @PreparedUpdate
    def promote(since):
        return AgentProfile.objects.filter(created_at__gte=since), {"autonomy": F("autonomy") + 1}

    before = dict(AgentProfile.objects.values_list("pk", "autonomy"))

    assert promote(timezone.now() + timedelta(1)) == 0
    assert promote(timezone.now() - timedelta(9999)) == len(before)
    assert dict(AgentProfile.objects.values_list("pk", F("autonomy") - 1)) == before


def test_a_refusal_is_djangos_own_error(demo):
    rekey = PreparedUpdate(lambda key: (Department.objects.all(), {"key": key}))

    with pytest.raises(IntegrityError), transaction.atomic():
        rekey("same")


@pytest.mark.parametrize(
    "query", [Employee.objects.values, lambda: Employee.objects.prefetch_related("roles")]
)
def test_what_it_cannot_give_is_refused(demo, query):
    with pytest.raises(TypeError, match="no prefetching"):
        Prepared(query)()


def test_a_lock_needs_a_transaction_every_time(committing, demo):
    locked = Prepared(Department.objects.locked)
    with transaction.atomic():
        assert locked()

    with pytest.raises(transaction.TransactionManagementError):
        locked()


def test_postgresql_keeps_its_plan_and_no_other_querys(demo):
    titled = Prepared(
        lambda title: Employee.objects.filter(title=title).values_list("code", "email")
    )
    for _time in range(3):
        titled("Clerk")
        list(Employee.objects.values_list("email", "code"))

    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT generic_plans + custom_plans FROM pg_prepared_statements "
            "WHERE statement ~ '^SELECT [^,]*(code|email)[^,]*,[^,]*(code|email)[^,]* FROM'"
        )
        assert cursor.fetchall() == [(3,)]
    assert connection.connection.prepare_threshold is None
