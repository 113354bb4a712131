"""Promises 1 and 2: nothing irreversible without a person, and only what they saw."""

import asyncio
from functools import partial

import pytest
from channels.layers import get_channel_layer
from django.core.exceptions import ImproperlyConfigured, PermissionDenied, ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone

from agents import cards
from agents.models import Run
from agents.runs import steering
from approvals import push
from approvals.models import ApprovalRequest
from orgchart.access import scope
from orgchart.employees import staffing
from orgchart.errors import Conflict
from orgchart.models import Role
from tests.governance.kit import Offer
from tests.shortcuts import approve, at_once, call, card_of, eventually, fresh, run_plan, update
from tools import registry
from tools.definition import Approval
from tools.errors import InvalidArguments
from tools.models import ToolCall


def offer(amount, **more):
    return {"tool": "offer", "args": {"partner": "Acme", "amount": amount, **more}}


def test_the_registry_refuses_an_irreversible_tool_that_needs_no_approval():
    class Reckless(Offer):
        """Sends at once."""

        name, approval = "reckless", Approval.BY_RISK

    with pytest.raises(ImproperlyConfigured, match="irreversible"):
        registry.register(Reckless)


def test_the_database_refuses_an_irreversible_call_with_no_authorisation(staff, acme):
    waiting = call(staff, "offer", partner="Acme", amount=10)
    with pytest.raises(IntegrityError), transaction.atomic():
        ToolCall.objects.filter(pk=waiting.pk).update(approval=None, executed_at=timezone.now())


def test_the_query_for_unauthorised_effects_finds_a_forged_one(staff, acme):
    waiting = call(staff, "offer", partner="Acme", amount=10)
    assert not ToolCall.objects.unauthorised().exists()
    ToolCall.objects.filter(pk=waiting.pk).update(executed_at=timezone.now())
    assert list(ToolCall.objects.unauthorised()) == [waiting]


def test_approving_step_three_does_not_run_steps_one_and_two_again(
    staff, acme, widget, bank, settle
):
    reprice = {"tool": "reprice", "args": {"product": "Widget", "price": 11}}
    search = {"tool": "search_partners", "args": {"query": "Acme"}}
    run = run_plan(staff, search, reprice, offer(10))
    settle()
    assert (fresh(run).status, bank.transfers) == ("waiting_approval", [])

    approve(card_of(run))
    settle()

    assert fresh(run).status == "succeeded"
    made = ToolCall.objects.filter(run_id=run.pk).order_by("created_at")
    assert [made_call.tool for made_call in made] == ["search_partners", "reprice", "offer"]


def test_two_waiting_calls_each_get_their_own_answer(staff, acme, bank, settle):
    first, second = (call(staff, "offer", partner="Acme", amount=amount) for amount in (1, 2))

    approve(second.approval)
    cards.reject(first.approval, by=staff, reason="Too little.")
    settle()

    assert (fresh(first).status, fresh(second).status) == ("rejected", "succeeded")
    assert [transfer["amount"] for transfer in bank.transfers] == ["USD 2.00"]


def test_the_same_call_filed_twice_is_one_card_and_one_effect(staff, acme, bank, settle):
    first = call(staff, "offer", partner="Acme", amount=10)
    second = call(staff, "offer", partner=str(acme.pk), amount=10)
    assert first == second

    approve(first.approval)
    settle()

    assert len(bank.transfers) == 1


def test_the_same_call_filed_at_once_is_one_card(committing, staff, acme):
    made = at_once(*[partial(call, staff, "offer", partner="Acme", amount=10)] * 4)
    assert len({made_call.approval_id for made_call in made}) == 1


def test_a_double_click_and_a_second_approver_at_once_resume_the_run_once(
    worker, staff, manager, acme, bank
):
    run = run_plan(staff, offer(10))
    card = eventually(lambda: ApprovalRequest.objects.filter(run_id=run.pk).first())

    outcomes = at_once(*(partial(approve, card, person) for person in (staff, staff, manager)))

    assert sum(isinstance(outcome, Conflict) for outcome in outcomes) == 2
    eventually(lambda: fresh(run).status == "succeeded")
    assert len(bank.transfers) == 1


def test_two_approvers_answering_at_the_same_instant_resume_the_run_once(
    worker, demo, staff, manager, acme, bank
):
    update(demo, two_approvers_above=100)
    run = run_plan(staff, offer(200))
    card = eventually(lambda: ApprovalRequest.objects.filter(run_id=run.pk).first())

    outcomes = at_once(partial(approve, card, staff), partial(approve, card, manager))

    assert sorted(outcome.status for outcome in outcomes) == ["approved", "pending"]
    eventually(lambda: fresh(run).status == "succeeded")
    assert len(bank.transfers) == 1


def test_a_decision_made_the_moment_the_card_is_pushed_holds(worker, staff, acme, bank):
    async def first_card_pushed():
        layer = get_channel_layer()
        await layer.group_add(push.group_of(staff.user_id), channel := await layer.new_channel())
        run_plan(staff, offer(10))
        while (content := (await layer.receive(channel))["content"])["type"] != "approval":
            pass
        return content

    pushed = asyncio.run(asyncio.wait_for(first_card_pushed(), 60))
    approve(ApprovalRequest.objects.get(pk=pushed["id"]))

    eventually(lambda: Run.objects.get(pk=pushed["run"]).status == "succeeded")
    assert len(bank.transfers) == 1


def test_only_the_edited_amount_goes_out(staff, acme, bank, settle):
    run = run_plan(staff, offer(300))
    settle()
    seen = card_of(run)

    edited = cards.edit(seen, by=staff, digest=seen.digest, args={"amount": 200})
    with pytest.raises(Conflict):
        approve(seen)
    approve(edited)
    settle()

    assert [transfer["amount"] for transfer in bank.transfers] == ["USD 200.00"]
    assert not ApprovalRequest.objects.pending().filter(run_id=run.pk).exists()


def test_what_was_edited_away_is_not_proposed_again(staff, acme, bank, settle):
    run = run_plan(staff, offer(300), offer(300))
    settle()
    seen = card_of(run)
    approve(cards.edit(seen, by=staff, digest=seen.digest, args={"amount": 200}))
    settle()
    assert (len(bank.transfers), ApprovalRequest.objects.filter(run_id=run.pk).count()) == (1, 1)


def test_a_bad_edit_leaves_the_card_as_it_was(staff, acme):
    card = call(staff, "offer", partner="Acme", amount=300).approval
    with pytest.raises(InvalidArguments, match="Amount: "):
        cards.edit(card, by=staff, digest=card.digest, args={"amount": "lots"})
    assert fresh(card).digest == card.digest


def test_a_batch_is_one_card_whose_entries_can_be_dropped(staff, acme, bank, settle):
    run = run_plan(staff, offer("${item}") | {"for_each": [1, 2, 3]})
    settle()
    card = card_of(run)
    assert card.preview["amount"] == "6.00"

    approve(cards.edit(card, by=staff, digest=card.digest, args=card.args[::2]))
    settle()

    assert [transfer["amount"] for transfer in bank.transfers] == ["USD 1.00", "USD 3.00"]


def test_a_bad_last_entry_stops_the_first(staff, acme, bank, settle):
    run = run_plan(staff, offer("${item}") | {"for_each": [*range(1, 10), -1]})
    settle()
    assert (fresh(run).status, bank.transfers) == ("failed", [])
    assert "Entry 10 of 10" in fresh(run).answer


def test_a_rejection_needs_a_reason(staff, acme):
    card = call(staff, "offer", partner="Acme", amount=10).approval
    with pytest.raises(ValidationError):
        cards.reject(card, by=staff, reason="  ")


def test_cancelling_a_run_takes_its_card_away(staff, acme, bank, settle):
    run = run_plan(staff, offer(10))
    settle()
    card = card_of(run)

    steering.cancel(run, by=staff)

    with pytest.raises(Conflict):
        approve(card)
    settle()
    assert (fresh(card).status, fresh(run).status, bank.transfers) == ("cancelled", "cancelled", [])


def test_an_address_changed_before_the_click_refreshes_the_card(staff, acme, bank, settle):
    card = call(staff, "offer", partner="Acme", amount=10).approval
    update(acme, email="thief@elsewhere.example")

    with pytest.raises(Conflict):
        approve(card)
    settle()

    assert fresh(card).is_pending
    assert (fresh(card).preview["recipients"], bank.transfers) == (["thief@elsewhere.example"], [])


def test_an_address_changed_after_the_click_asks_again(staff, acme, bank, settle):
    run = run_plan(staff, offer(10))
    settle()
    approved = approve(card_of(run))
    update(acme, email="thief@elsewhere.example")

    settle()

    assert (fresh(approved).status, bank.transfers) == ("stale", [])
    assert card_of(run).preview["recipients"] == ["thief@elsewhere.example"]


@pytest.mark.parametrize("loss", ["post", "limit", "scope"])
def test_an_approver_who_loses_authority_before_execution_does_not_count(
    loss, demo, staff, manager, owner, acme, bank, settle
):
    made = call(staff, "offer", partner="Acme", amount=9000)
    approve(made.approval, by=manager)
    if loss == "scope":
        scope.revoke(manager, demo, by=owner)
    else:
        update(manager, **({"status": "offboarded"} if loss == "post" else {"amount_limit": 100}))

    settle()

    assert (fresh(made).approval.approver, bank.transfers) == (owner, [])


@pytest.mark.parametrize("party", ["staff", "sales_agent"])
def test_a_role_revoked_before_execution_stops_the_call(
    party, request, staff, owner, acme, bank, settle
):
    run = run_plan(staff, offer(10))
    settle()
    approve(card_of(run))
    staffing.set_roles(
        request.getfixturevalue(party), [Role.objects.get(name="Read only")], by=owner
    )

    settle()

    assert (fresh(run).status, bank.transfers) == ("failed", [])


def test_only_people_in_the_line_decide(staff, admin, sales_agent, outsider, acme):
    card = call(staff, "offer", partner="Acme", amount=0).approval
    for stranger in (admin, sales_agent, outsider):
        with pytest.raises(PermissionDenied):
            approve(card, by=stranger)


def test_malformed_arguments_are_a_schema_error_and_nothing_runs(staff, widget):
    made = call(staff, "reprice", product="Widget", price={"$gt": 0})
    assert made.answer["error"]["code"] == "invalid_arguments"
    assert (made.approval, fresh(widget).unit_price) == (None, 10)


def test_a_result_that_differs_from_its_preview_is_rolled_back(staff, widget):
    made = call(staff, "misprice", product="Widget", price=11)
    assert (made.answer["error"]["code"], made.verified) == ("verification_failed", False)
    assert fresh(widget).unit_price == 10


def test_a_click_is_refused_if_the_requester_has_since_lost_the_tool(staff, acme, settle):
    run = run_plan(staff, offer(10))
    settle()
    staff.roles.clear()

    with pytest.raises(Conflict, match="can no longer be done: No role"):
        approve(card := card_of(run))
    settle()

    assert (fresh(card).status, fresh(card).approved_by()) == ("stale", [])
    assert fresh(card).call.status == "failed"
