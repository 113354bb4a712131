from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from contextvars import Context

import pytest
from django.db import connection
from django.db.models import F

from orgchart import tenancy
from orgchart.models import Employee
from orgchart.statements import IsAnyOf, compiled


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
