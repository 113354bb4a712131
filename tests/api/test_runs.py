import pytest

from agents.models import Run
from tests.shortcuts import REPEAT_QUOTE

READ = [{"tool": "search_quotes", "args": {"partner": "Thai A"}}]


@pytest.fixture
def waiting(api, staff, settle):
    """A client that may approve, and the card of its run."""
    client = api(staff, can_approve=True)
    run = client.post("runs/", {"plan": REPEAT_QUOTE}).json()
    settle()
    [card] = client.results("approvals/", status="pending", run=run["id"])
    return client, card


def decide(client, card, verdict="approve", **body):
    return client.post(f"approvals/{card['id']}/{verdict}/", {"digest": card["digest"]} | body)


def test_a_plan_waits_for_approval_and_is_then_sent_and_audited(smtp, waiting, settle):
    client, card = waiting
    assert card["approver"] == "staff"
    assert card["preview"]["amount"] == "3840.00"
    assert card["preview"]["recipients"] == ["a@thai-a.example"]
    assert smtp.messages == []

    assert decide(client, card).json()["status"] == "approved"
    settle()

    run = client.get(f"runs/{card['run']}/").json()
    assert run["status"] == "succeeded"
    assert [step["reversible"] for step in run["steps"]] == [True, True, True, False]
    assert run["steps"][3]["args"]["quote"] == run["steps"][2]["result"]["id"]
    assert len(smtp.messages) == 1
    trail = {event["action"]: event["actor"] for event in client.results("audit/", run=run["id"])}
    assert trail["run.requested"] == trail["approval.approved"] == "staff"
    assert decide(client, card).status_code == 409


def test_a_card_is_decided_only_by_its_approver_with_an_approving_token(
    api, waiting, staff, admin, outsider
):
    _client, card = waiting
    for verdict, body in {"approve": {}, "reject": {"reason": "No"}, "edit": {"args": {}}}.items():
        assert decide(api(staff), card, verdict, **body).status_code == 403
        assert decide(api(admin, can_approve=True), card, verdict, **body).status_code == 403
        assert decide(api(outsider, can_approve=True), card, verdict, **body).status_code == 404


def test_an_edit_makes_the_old_digest_stale(waiting):
    client, card = waiting

    edited = decide(client, card, "edit", args={"changes": {"quantity": 200}}).json()

    assert edited["preview"]["amount"] == "2560.00"
    assert decide(client, card).status_code == 409
    assert decide(client, edited, "edit", args={"changes": {"quantity": -1}}).status_code == 400
    assert decide(client, edited).status_code == 200


def test_a_rejected_run_can_be_undone_once(waiting, settle):
    client, card = waiting
    assert client.post(f"approvals/{card['id']}/reject/").status_code == 400
    assert decide(client, card, "reject", reason="Too early.").json()["status"] == "rejected"
    settle()
    client.post(f"runs/{card['run']}/cancel/")

    undone = client.post(f"runs/{card['run']}/undo/").json()

    assert undone["steps"][2]["status"] == "undone"
    assert client.post(f"runs/{card['run']}/undo/").status_code == 409


def test_a_held_run_waits_to_be_started(api, staff, settle):
    client = api(staff)
    response = client.post("runs/", {"plan": READ, "hold": True})
    settle()
    assert response.status_code == 201
    pk = response.json()["id"]
    assert pk in [run["id"] for run in client.results("runs/", status="held")]

    client.post(f"runs/{pk}/start/")
    settle()

    assert client.get(f"runs/{pk}/").json()["status"] == "succeeded"
    assert client.post(f"runs/{pk}/start/").status_code == 409


def test_a_run_asks_which_record_is_meant_and_takes_the_reply(api, staff, settle):
    client = api(staff)
    plan = [{"tool": "search_quotes", "args": {"partner": "Thai"}}]
    pk = client.post("runs/", {"plan": plan}).json()["id"]
    settle()
    run = client.get(f"runs/{pk}/").json()
    assert run["status"] == "needs_input"

    client.post(f"runs/{pk}/reply/", {"text": run["options"][0]["label"]})
    settle()

    assert client.get(f"runs/{pk}/").json()["status"] == "succeeded"


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"text": " "},
        {"text": "x" * 4001},
        {"plan": []},
        {"plan": [{"tool": "no_such_tool"}]},
        {"plan": [{"tool": "search_quotes", "reversible": True}]},
        {"plan": READ, "hodl": True},
        {"plan": READ, "conversation": "00000000-0000-0000-0000-000000000000"},
    ],
)
def test_a_bad_request_starts_no_run(api, staff, body):
    before = Run.objects.count()
    assert api(staff).post("runs/", body).status_code == 400
    assert Run.objects.count() == before


def test_a_plan_beyond_the_requesters_roles_is_forbidden(api, admin):
    assert api(admin).post("runs/", {"plan": REPEAT_QUOTE}).status_code == 403


def test_a_repeated_key_starts_one_run(api, staff):
    client = api(staff)
    first, again = (client.post("runs/", {"plan": READ}, key="k").json() for _ in range(2))
    assert first["id"] == again["id"]
    assert client.post("runs/", {"text": "Something else"}, key="k").status_code == 422


def test_runs_and_their_events_stay_within_scope(api, staff, manager, admin, outsider):
    pk = api(manager).post("runs/", {"plan": READ}).json()["id"]
    for employee in (staff, outsider):
        assert api(employee).get(f"runs/{pk}/").status_code == 404
        assert api(employee).results("audit/", run=pk) == []
    assert all(event["run"] for event in api(manager).results("audit/"))
    assert not all(event["run"] for event in api(admin).results("audit/"))
