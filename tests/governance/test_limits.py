"""Promise 5: no limit or budget is passed, however many agents spend at once."""

import threading
from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal
from functools import partial
from uuid import uuid4

import pytest
import time_machine
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from agents import cards
from approvals.models import ApprovalRequest
from orgchart import changes
from orgchart.employees import staffing
from orgchart.goals import budgets
from orgchart.models import Budget, Store
from tests.shortcuts import approve, at_once, call, card_of, eventually, fresh, run_plan, update
from tools import exchange, registry
from tools.delivery import channels
from tools.kits.base.models import Product
from tools.policy import throttling


@pytest.fixture
def rates(monkeypatch):
    """The only exchange rates that there are, by currency pair."""
    table = {}

    def source(base, quote, days):
        if not (value := table.get((base, quote))):
            return {}
        rate = exchange.Rate(
            base=base, quote=quote, value=value, day=date(2020, 1, 1), source="test"
        )
        return dict.fromkeys(days, rate)

    monkeypatch.setattr(exchange, "_sources", [source])
    return table


@pytest.fixture
def budget(staff):
    changes.save(budget := Budget(employee=staff, amount=Decimal(100)), by=None)
    return budget


def buy(amount, **more):
    return {"tool": "buy", "args": {"partner": "Acme", "amount": amount, **more}}


class TestAmounts:
    def test_4000_usd_is_over_a_limit_of_5000_cny(self, demo, staff, manager, acme, rates):
        update(demo, currency="CNY")
        rates["USD", "CNY"] = Decimal("7.1")
        card = call(staff, "offer", partner="Acme", amount=4000, currency="USD").approval
        assert (card.exposure, card.approver) == (28_400, manager)

    def test_with_no_rate_the_owner_is_asked(self, staff, owner, acme, rates):
        card = call(staff, "offer", partner="Acme", amount=1, currency="THB").approval
        assert (card.approver, card.route) == (owner, "no_rate")

    def test_a_new_rate_does_not_make_a_card_stale(self, staff, acme, rates, bank, settle):
        rates["THB", "USD"] = Decimal("0.03")
        card = call(staff, "offer", partner="Acme", amount=1000, currency="THB").approval
        rates["THB", "USD"] = Decimal("0.04")
        approve(card)
        settle()
        assert len(bank.transfers) == 1

    def test_a_split_purchase_adds_up(self, staff, manager, acme):
        first, second = (call(staff, "buy", partner="Acme", amount=n) for n in (3000, 2500))
        assert (first.approval.approver, second.approval.approver) == (staff, manager)
        assert "split" in {factor["code"] for factor in second.approval.risk_factors}
        with time_machine.travel(timezone.now() + timedelta(hours=25)):
            assert call(staff, "buy", partner="Acme", amount=2600).approval.approver == staff

    def test_parts_from_different_people_add_up_against_a_partners_limit(
        self, staff, manager, owner, acme
    ):
        update(acme, limit_override=4000)
        first, second = (call(who, "buy", partner="Acme", amount=3000) for who in (staff, manager))
        assert (first.approval.approver, second.approval.approver) == (staff, owner)
        assert second.approval.exposure == 3000

    def test_parts_that_arrive_together_add_up(self, committing, staff, acme):
        parts = [partial(call, staff, "pay", partner="Acme", amount=3000 + n) for n in range(4)]
        assert [made.approval.approver for made in at_once(*parts)].count(staff) == 1

    def test_raising_an_early_part_by_an_edit_counts_the_later_ones(self, staff, manager, acme):
        first = call(staff, "buy", partner="Acme", amount=10).approval
        approve(call(staff, "buy", partner="Acme", amount=4900).approval)
        edited = cards.edit(first, by=staff, digest=first.digest, args={"amount": 4900})
        assert edited.approver == manager

    def test_a_batch_counts_as_its_sum(self, staff, manager, acme):
        entries = [{"partner": "Acme", "amount": 3000, "memo": memo} for memo in "ab"]
        assert call(staff, "offer", entries).approval.approver == manager

    def test_nobody_raises_their_own_limit_or_gives_more_than_they_have(
        self, staff, manager, admin
    ):
        for employee, amount, by in [
            (staff, 5001, staff),
            (staff, 50_001, manager),
            (staff, 5001, admin),
            (manager, 1, staff),
        ]:
            with pytest.raises(PermissionDenied):
                staffing.set_amount_limit(employee, Decimal(amount), by=by)
        assert staffing.set_amount_limit(staff, Decimal(50_000), by=manager).amount_limit == 50_000


class TestBudgets:
    def test_of_ten_runs_spending_30_from_100_three_pass(self, worker, staff, acme, budget, bank):
        started = [run_plan(staff, buy(30, memo=str(n))) for n in range(10)]
        waiting = ApprovalRequest.objects.filter(run_id__in=[run.pk for run in started])
        eventually(lambda: waiting.count() == 10)

        at_once(*(partial(approve, card) for card in waiting.all()))

        eventually(lambda: all(fresh(run).is_finished for run in started))
        assert (len(bank.transfers), budgets.used(budget).amount) == (3, 90)

    @pytest.mark.parametrize(("locked", "spent"), [(True, 60), (False, 120)])
    def test_it_is_the_row_lock_that_holds_a_budget(
        self, committing, staff, budget, monkeypatch, locked, spent
    ):
        both_have_read, used = threading.Barrier(2), budgets.used

        def used_then_wait(budget):
            use = used(budget)
            with suppress(threading.BrokenBarrierError):
                both_have_read.wait(0.3 if locked else 30)
            return use

        monkeypatch.setattr(budgets, "used", used_then_wait)
        if not locked:
            monkeypatch.setattr(budgets, "_locked", lambda *holders: [budget])
        reserve = partial(budgets.reserve, [staff], "business", budgets.Use(Decimal(60)))
        at_once(partial(reserve, uuid4()), partial(reserve, uuid4()))
        assert used(budget).amount == spent

    def test_it_warns_once_at_80_percent_and_stops_at_100(self, staff, acme, budget, settle):
        warnings = []
        for amount in (79, 1, 20):
            approve(call(staff, "buy", partner="Acme", amount=amount).approval)
            settle()
            warnings.append(staff.notifications.filter(kind="warning").count())
        assert warnings == [0, 1, 1]
        refused = call(staff, "buy", partner="Acme", amount="0.01")
        assert refused.answer["error"]["code"] == "over_budget"

    def test_a_departments_budget_binds_its_agent(self, staff, acme, settle):
        update(Budget.objects.get(department__key="purchasing", kind="business"), amount=5)
        run = run_plan(staff, buy(6))
        settle()
        assert (fresh(run).status, "budget" in fresh(run).answer) == ("failed", True)

    def test_a_quote_spends_no_budget(self, staff, acme, budget, settle):
        approve(call(staff, "offer", partner="Acme", amount=500).approval)
        settle()
        assert budgets.used(budget).amount == 0

    def test_what_the_other_side_refuses_is_released(self, staff, acme, budget, bank, settle):
        def refuse():
            raise channels.Refused("Account closed.")

        bank.then = refuse
        made = call(staff, "buy", partner="Acme", amount=50)
        approve(made.approval)
        settle()
        assert (fresh(made).status, budgets.used(budget).amount) == ("failed", 0)

    def test_a_new_period_starts_afresh(self, staff, budget):
        budgets.reserve([staff], "business", budgets.Use(Decimal(100)), uuid4())
        with time_machine.travel(timezone.now() + timedelta(days=32)):
            assert budgets.used(budget).amount == 0


class TestRates:
    def test_a_tool_stops_at_the_tenants_rate_limit(self, staff, admin):
        tool = registry.get("search_partners")
        with pytest.raises(PermissionDenied):
            throttling.set_rate_limit(tool, "2/min", by=staff)
        throttling.set_rate_limit(tool, "2/min", by=admin)
        made = [call(staff, "search_partners", query="A") for _ in range(3)]
        assert [made_call.status for made_call in made] == ["succeeded", "succeeded", "failed"]
        assert 0 < made[2].answer["error"]["retry_after"] <= 60

    def test_a_runaway_agent_is_paused_and_loses_no_work(
        self, staff, admin, sales_agent, widget, settle
    ):
        update(sales_agent, writes_per_minute=2)
        steps = [{"tool": "reprice", "args": {"product": "Widget", "price": n}} for n in (1, 2, 3)]
        run = run_plan(staff, *steps)
        settle()
        assert (fresh(sales_agent).status, fresh(widget).unit_price) == ("paused", 2)
        assert admin.notifications.filter(kind="warning", text__contains="paused").exists()

        staffing.set_paused(sales_agent, False, by=admin)
        settle()

        assert (fresh(run).status, fresh(widget).unit_price) == ("succeeded", 3)

    def test_pausing_all_agents_holds_approved_work_until_they_are_resumed(
        self, staff, admin, acme, bank, settle
    ):
        run = run_plan(staff, buy(10))
        settle()
        staffing.set_all_agents_paused(True, by=admin)
        approve(card_of(run))
        settle()
        assert bank.transfers == []

        staffing.set_all_agents_paused(False, by=admin)
        settle()

        assert (fresh(run).status, len(bank.transfers)) == ("succeeded", 1)


class TestRisk:
    def test_changing_500_records_asks_a_person(self, demo, staff, manager, widget):
        place = {"tenant": demo, "brand": widget.brand, "store": widget.store, "owner": staff}
        products = Product.objects.bulk_create(Product(name=f"P{n}", **place) for n in range(500))
        card = call(
            staff, "reprice", [{"product": str(p.pk), "price": 1} for p in products]
        ).approval
        assert (card.approver, card.risk_factors[0]["code"]) == (manager, "many_records")

    def test_crossing_brands_asks_a_person(self, manager, widget):
        elsewhere = Store.objects.exclude(brand=widget.brand).first()
        changes.save(Product(name="Gadget", store=elsewhere), by=None)
        made = call(manager, "reprice", [{"product": p, "price": 1} for p in ("Widget", "Gadget")])
        assert [factor["code"] for factor in made.approval.risk_factors] == ["crosses_brands"]

    def test_being_irreversible_is_not_high_risk_by_itself(self, staff, acme):
        card = call(staff, "offer", partner="Acme", amount=10).approval
        assert (card.get_risk_display(), card.approver) == ("Medium", staff)
