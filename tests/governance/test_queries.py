"""The queries of the two loops that all work goes through. Their number should only fall."""

import pytest
from django.db import connection

from agents.runs import steering
from approvals.models import ApprovalRequest
from tests.benchmarks.cycles import PLAN


@pytest.fixture
def queries(database):
    """Each statement that reads or writes rows, from now on."""
    seen = []

    def note(execute, sql, params, many, context):
        if not sql.startswith(("SAVEPOINT", "RELEASE", "SET")):
            seen.append(sql)
        return execute(sql, params, many, context)

    with connection.execute_wrapper(note):
        yield seen


def test_a_cycle_of_four_steps_and_an_approval(staff, api, smtp, settle, queries):
    client = api(staff, can_approve=True)

    for _cycle in range(2):  # The first also makes the counter and fills the caches.
        queries.clear()
        run = client.post("runs/", {"plan": PLAN}).json()
        settle()
        card = ApprovalRequest.objects.get(run_id=run["id"])
        queries.pop()
        client.post(f"approvals/{card.pk}/approve/", {"digest": card.digest})
        settle()

    assert len(smtp.messages) == 2
    assert len(queries) <= 133


def test_a_turn_in_which_an_agent_reads(staff, sales_agent, model, settle, queries):
    def count(turns):
        for turn in range(turns):
            model.calls("calculate", expression=f"{turn} + 1")
        model.reports("Nothing is needed.")
        queries.clear()
        steering.create(staff, "Add it up.", addressee=sales_agent)
        settle()
        return len(queries)

    count(1)

    assert count(3) - count(2) <= 47
