from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from contextvars import Context
from datetime import date
from decimal import Decimal

import pytest
from django.db import DataError, connection, transaction
from django.db.models import F
from django.utils.translation import gettext_lazy

from orgchart import tenancy
from orgchart.models import Employee
from orgchart.statements import IsAnyOf, compiled, compiled_update, stored


@compiled
def employees(ids):
    return Employee.objects.filter(IsAnyOf(F("pk"), ids)).select_related("tenant")


def test_each_use_reads_its_own_values_afresh(staff, manager):
    assert employees([staff.pk]) == [staff]
    assert employees([]) == []

    Employee.objects.filter(pk=manager.pk).update(name="Renamed")
    (found,) = employees([manager.pk, None])
    assert (found.name, found.tenant) == ("Renamed", manager.tenant)


def test_one_tenants_statement_never_serves_another(staff, outsider):
    both = [staff.pk, outsider.pk]
    assert employees(both) == [staff]
    with tenancy.within(outsider.tenant):
        assert employees(both) == [outsider]
    with tenancy.everywhere():
        assert set(employees(both)) == {staff, outsider}
    with pytest.raises(tenancy.NoTenant):
        Context().run(employees, both)


def test_each_thread_uses_its_own_connection(staff):
    Employee.objects.filter(pk=staff.pk).update(name="Not committed")
    assert employees([staff.pk])[0].name == "Not committed"

    def name_seen_elsewhere():
        with tenancy.within(staff.tenant), closing(connection):
            return employees([staff.pk])[0].name

    with ThreadPoolExecutor() as pool:
        assert pool.submit(name_seen_elsewhere).result() == staff.name


@compiled_update
def rename(pk, name):
    return Employee.objects.filter(pk=pk), {"name": name}


def test_an_update_stays_within_its_tenant(staff, outsider):
    with tenancy.within(outsider.tenant):
        assert rename(outsider.pk, "Theirs") == 1
    assert rename(outsider.pk, "Not ours") == 0
    assert rename(staff.pk, "100%s'; --") == 1
    assert stored(Employee, staff.pk).name == "100%s'; --"
    assert stored(Employee, str(outsider.pk)).name == "Theirs"


def test_a_save_stores_each_kind_of_value_exactly(staff):
    values = {
        "aliases": ['{"a", b}', "NULL", "%t\\", "한빛"],
        "amount_limit": Decimal("1234567890123456.7891"),
        "away_until": date(2031, 2, 28),
        "title": gettext_lazy("Agent"),
        "manager_id": None,
    }
    vars(staff).update(values)
    staff.save()
    assert Employee.objects.values(*values).get(pk=staff.pk) == values


def test_a_save_still_takes_an_expression(staff):
    before, staff.writes_per_minute = staff.writes_per_minute, F("writes_per_minute") + 1
    staff.save_without_historical_record()
    assert stored(Employee, staff.pk).writes_per_minute == before + 1


@pytest.mark.parametrize("value", [{"writes_per_minute": 2**32 + 5}, {"code": "x" * 51}])
def test_a_save_refuses_what_does_not_fit_and_never_cuts_it(staff, value):
    vars(staff).update(value)
    with pytest.raises(DataError), transaction.atomic():
        staff.save()
