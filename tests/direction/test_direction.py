from datetime import date, timedelta
from decimal import Decimal

import pytest
import time_machine
from django.utils import timezone

from agents import cards
from agents.direction import giving, splitting
from agents.direction.models import Direction
from agents.offline import goals
from agents.routines.models import Routine
from agents.runs import steering
from agents.staffing import hiring
from orgchart.employees import staffing
from orgchart.goals import readings
from orgchart.models import Budget, Employee, Kpi
from tests.shortcuts import approve, call, card_of, fresh, update

DIRECTION = "Cut overdue receivables by 30% this quarter and answer every enquiry within a day"
OVERDUE, QUOTES, ON_TIME = "overdue_receivables", "quote_turnaround", "on_time_delivery"

# The targets that each direction sets from a baseline of 80.
READINGS = {
    DIRECTION: {OVERDUE: 56, QUOTES: 24},
    "이번 분기에 연체 미수금을 30% 줄이고 모든 문의에 하루 안에 답변해": {OVERDUE: 56, QUOTES: 24},
    "Raise on-time delivery to 95%; no stock-outs.": {ON_TIME: 95, "stock_outs": 0},
    "Improve the margin by 2.5 points": {"gross_margin": Decimal("82.5")},
    "Halve arrears and stockouts": {OVERDUE: 40, "stock_outs": 40},
    "Reduce receivables and stock-outs by 10%": {OVERDUE: 72, "stock_outs": 72},
    "Keep overdue invoices under $12,500.50": {OVERDUE: Decimal("12500.50")},
    "Never let receivables exceed 20k": {OVERDUE: 20_000},
    "Bring response time down from 3 days to 4 hours": {QUOTES: 4},
    "Cut quote turnaround by 30% within 90 days": {QUOTES: 56},
    "Halve the response time in two weeks": {QUOTES: 40},
    "Halve the response time to 6 hours": {QUOTES: 6},
    "Answer 95% of enquiries within half an hour": {QUOTES: Decimal("0.5")},
    "12월 31일까지 문의 응답 시간을 절반으로 줄여": {QUOTES: 40},
    "Grow sales 25% in 2027, deliver every order on time": {"revenue": 100, ON_TIME: 100},
    "Protect our sales margin": {"gross_margin": None},
    "납기 준수율 98% 이상 유지, 품절은 없애자": {ON_TIME: 98, "stock_outs": 0},
    "마진을 3%p 올리고 매출채권은 절반으로": {"gross_margin": 83, OVERDUE: 40},
    "올해 매출 50만 달러 달성": {"revenue": 500_000},
    "재고 부족 품목을 2개 이하로 줄여줘": {"stock_outs": 2},
    "미수금을 지금의 70% 수준으로": {OVERDUE: 56},
    "견적 요청은 6시간 이내에 회신": {QUOTES: 6},
    "Don't cut overdue receivables by 30%": {},
    "Increase overdue receivables by 30%": {},
    "미수금 30% 줄이지 마": {},
}


def test_goals_are_read_in_both_languages(demo):
    read = {
        text: {
            goal.metric.name: goal.figure and goal.figure.target(goal.metric, Decimal(80))
            for goal in goals.read(text).goals
        }
        for text in READINGS
    }
    assert read == READINGS


# The words that would be passed over, and so hold the goal back.
UNEXPLAINED = {
    "Grow sales to Vietnam by 20%": ["Vietnam"],
    "Grow sales by 20%, in vietnam only": ["in vietnam only"],
    "Grow sales to the US by 20% this year": ["US"],
    "Grow cutlery sales 10%": ["cutlery"],
    "Grow sales to Target by 5%": ["Target"],
    "Grow sales to new customers by 20%": ["new customers"],
    "Grow sales by 20% over last quarter": ["last"],
    "Cut their overdue invoices by 30%": ["their"],
    "Cut receivables by a quarter": ["quarter"],
    "Cut quote turnaround by 30% within 90 days": ["30% within 90 days"],
    "Answer 95% of enquiries within half an hour": ["95%", "hour"],
    "Halve arrears. Marketing budget: $9,000 a month": ["Marketing"],
    "Halve arrears and open a shop": ["open a shop"],
    "베트남 매출을 20% 늘려줘": ["베트남"],
    "상반기 수출 매출 10% 성장": ["상반기 수출"],
}
WHOLLY_READ = [
    *list(READINGS)[:9],
    *list(READINGS)[15:22],
    "Halve the response time to 6 hours",
    "Cut overdue receivables by 30% this quarter, answer every enquiry within a day and have no "
    "stock-outs",
    "Increase revenue by 15% next quarter; budget USD 90,000 a quarter",
    "다음 분기 매출을 20% 늘려줘",
]


def test_every_word_of_a_goal_is_explained_or_reported(demo):
    expected = UNEXPLAINED | {text: [] for text in WHOLLY_READ}
    found = {text: goals.read(text).unexplained for text in expected}
    assert {text: left for text, left in found.items() if left != expected[text]} == {}


@time_machine.travel("2031-05-14 03:00 +0000")
def test_a_later_period_is_not_taken_for_this_one(demo):
    starts = {
        "Grow sales 20% this quarter": ("quarter", None),
        "Grow sales 20% next quarter": ("quarter", date(2031, 7, 1)),
        "Next year, grow sales 20%": ("year", date(2032, 1, 1)),
        "Grow sales 20% in Q2": ("quarter", None),
        "Grow sales 20% in Q1": ("quarter", date(2032, 1, 1)),
        "Grow sales 20% in 2033": ("year", date(2033, 1, 1)),
        "Grow sales 20% by the end of the year": ("year", None),
        "다음 달 매출 20% 늘려줘": ("month", date(2031, 6, 1)),
        "4분기 매출 20% 늘려줘": ("quarter", date(2031, 10, 1)),
        "내년 매출 20% 성장": ("year", date(2032, 1, 1)),
        "이번 달 매출 3만 달러 달성": ("month", None),
    }
    read = {text: goals.read(text) for text in starts}
    found = {t: (r.goals[0].when.period, r.goals[0].when.starts_on) for t, r in read.items()}
    assert found == starts
    assert [reading.unexplained for reading in read.values()] == [[]] * len(starts)
    assert goals.read("Grow sales 20% in 2029").unexplained


def test_a_goal_that_is_not_wholly_read_gets_a_form_and_no_card(owner, settle, client):
    run = giving.give("Grow sales to Vietnam by 20% and have no stock-outs", by=owner)
    settle()
    asked = fresh(run).asking
    assert "“Vietnam”" in asked["question"]
    assert not run.steps.exists()
    client.force_login(owner.user)
    kpi, rest = (client.get(form["url"]).context["form"] for form in asked["forms"])
    assert (kpi["metric"].value(), kpi["measure"].value()) == ("dataset:orders", "net_amount")
    assert [terms["metric"] for terms in rest.given["kpis"]] == ["stock_outs"]
    assert '"stock_outs" selected>Products out of stock' in str(rest)


@pytest.fixture
def adopt(owner, settle):
    def adopt(text):
        run = giving.give(text, by=owner)
        settle()
        card = approve(card_of(run))
        settle()
        assert fresh(run).status == "succeeded", fresh(run).answer
        return card

    return adopt


def test_the_card_shows_what_it_replaces_and_a_harder_target_stays_behind(adopt, owner):
    kpi = Kpi.objects.get(metric=OVERDUE)
    baseline, began = kpi.value * 2, timezone.localdate() - timedelta(days=400)
    update(kpi, name="Late money", baseline=baseline, baseline_on=began, target=100)
    review = Routine(name="Mine", accountable=owner, playbook="review_kpis", schedule="daily")
    review.save()

    card = adopt("Keep overdue invoices under $50")

    [[name, _owner, _period, shown_baseline, target]] = card.preview["table"]["rows"]
    assert (name, target) == ("Late money", "USD 100.00 → USD 50.00")
    assert shown_baseline == f"USD {baseline:,.2f} → USD {kpi.value:,.2f}"
    assert (fresh(kpi).baseline, fresh(kpi).is_behind) == (kpi.value, True)
    assert fresh(review).schedule == "daily"

    weekly = {"name": "Review", "work": "review_kpis", "schedule": "weekly"}
    [fact] = call(owner, "set_direction", direction="Less", routines=[weekly]).preview["facts"]
    assert fact["label"] == "Routine: Every day, 09:00 → Every Monday, 09:00"
    assert fact["value"].startswith("Mine → Review")


def test_repeating_a_direction_moves_no_more_budget_and_adds_no_kpi(adopt, owner, sales_agent):
    adopt(DIRECTION)
    amounts = set(Budget.objects.values_list("pk", "amount"))
    second = Employee(kind="agent", name="Second", department=sales_agent.department)
    staffing.hire(second, by=owner, roles=sales_agent.roles.all(), reach=[owner.tenant])
    hiring.put_in_charge(second, by=owner)
    assert Kpi.objects.get(metric=QUOTES).owner == second

    update(Kpi.objects.get(metric=QUOTES), owner=sales_agent)
    card = adopt(DIRECTION)

    assert set(Budget.objects.values_list("pk", "amount")) == amounts
    assert Kpi.objects.get(metric=QUOTES).owner == second
    assert card.preview["table"]["rows"][1][1] == "Sales agent → Second"


def test_next_quarters_kpi_takes_over_from_the_present_one(adopt):
    present = Kpi.objects.get(metric=OVERDUE)
    adopt("Keep overdue invoices under $50 next quarter")
    later = Kpi.objects.get(metric=OVERDUE, target=50)
    assert (later.standing, fresh(present).target) == ("upcoming", present.target)
    with time_machine.travel(timezone.now() + timedelta(days=93)):
        readings.take_all()
        assert list(Kpi.objects.running().filter(metric=OVERDUE)) == [later]
        assert fresh(later).is_behind


def test_a_model_narrows_a_goal_with_filters(owner, settle, model):
    thai = {"name": "Thai sales", "metric": "revenue", "target": 9000, "period": "year"}
    for country in ("Siam", "Thailand"):
        filters = [{"field": "partner.country", "value": country}]
        model.calls("set_direction", goals=[thai | {"filters": filters}])
    run = giving.give("Sell USD 9,000 a year to Thailand", by=owner)
    settle()
    card = card_of(run)
    assert "Partner › Country = Thailand" in card.preview["facts"][0]["value"]
    approve(card)
    settle()
    kpi = Kpi.objects.get(name="Thai sales")
    assert (kpi.dataset, kpi.filters[0]["value"], kpi.unit) == ("orders", "Thailand", "USD")


def test_the_ceo_agent_is_told_which_datasets_a_goal_may_measure(owner, settle, model):
    model.reports("Which goals do you have in mind?")
    giving.give("Let us set some goals", by=owner)
    settle()
    functions = {tool["function"]["name"]: tool["function"] for tool in model.requests[0]["tools"]}
    listed = functions["set_direction"]["description"].partition("Datasets: ")[2].partition(".")[0]
    assert {"orders", "sales", "receivables"} <= set(listed.split(", "))


def test_a_budget_and_what_is_not_understood_are_told_apart(demo):
    reading = goals.read("Halve arrears this year, open a shop in Paris. Budget: $9,000 a month")
    assert (reading.goals[0].when.period, reading.yearly_budget) == ("year", 108_000)
    assert reading.unread == ["open a shop in Paris"]


def test_a_split_never_passes_its_total(demo):
    amounts = [Decimal(share["amount"]) for share in splitting.split(Decimal(12_000), ["finance"])]
    assert amounts == [657, 78, 263]
    Budget.objects.all().delete()
    assert splitting.split(None, []) == []
    assert 990 < sum(Decimal(s["amount"]) for s in splitting.split(Decimal(12_000), [])) <= 1000


def test_one_card_is_edited_approved_and_then_in_force(owner, settle, no_routines):
    Kpi.objects.all().delete()
    run = steering.create(owner, DIRECTION)
    settle()
    card = card_of(run)
    overdue, quotes = card.args["kpis"]
    assert Decimal(overdue["target"]) == round(Decimal(overdue["baseline"]) * Decimal("0.7"), 2)
    assert [model.objects.count() for model in (Kpi, Routine, Direction)] == [0, 0, 0]
    edited = {"kpis": [overdue, quotes | {"target": "12"}]}
    approve(cards.edit(card, by=owner, digest=card.digest, args=edited))
    settle()
    assert fresh(run).status == "succeeded", fresh(run).answer
    kpi = Kpi.objects.get(metric=QUOTES)
    assert (kpi.target, kpi.owner.name, kpi.readings.count()) == (12, "Sales agent", 1)
    triggers = {r.event or r.schedule for r in Routine.objects.filter(accountable=owner)}
    assert triggers == {"overdue_invoice", "new_enquiry", "weekly"}
    assert Budget.objects.get(department__key="finance").amount > 200_000

    again = giving.give("모든 문의에 8시간 안에 답변", by=owner)
    settle()
    approve(card_of(again))
    settle()
    assert (fresh(kpi).target, Kpi.objects.count(), Routine.objects.count()) == (8, 2, 3)


def test_only_the_owner_sets_a_direction(manager, api):
    assert api(manager).post("directions/", {"text": DIRECTION}).status_code == 403
    assert call(manager, "set_direction", direction="Mine").answer["error"]["code"] == "forbidden"


def test_a_request_about_one_customer_is_no_direction(owner, settle):
    run = steering.create(owner, "Get Thai A to cut their overdue balance by 30%")
    settle()
    assert not run.steps.filter(tool="set_direction").exists()


def test_with_no_goal_in_it_nothing_is_proposed(owner, settle, client):
    client.force_login(owner.user)
    client.post("/direction/", {"text": "Be wonderful"})
    settle()
    run = owner.runs.get(text="Be wonderful")
    assert run.status == "failed"
    assert "Overdue receivables" in run.answer


def test_a_model_reads_the_goals_and_code_settles_the_baselines(owner, settle, model):
    model.calls(
        "set_direction",
        goals=[
            {"metric": OVERDUE, "target": 0.5, "target_is": "times"},
            {"metric": ON_TIME, "target": 99},
            {"name": "Trade fairs", "department": "sales", "target": 2},
        ],
        routines=[
            {"name": "Late ones", "request": "Tell me which shipments slip", "schedule": "daily"},
            {"name": "Invented", "work": "no_such_playbook", "schedule": "daily"},
        ],
    )
    run = giving.give("Be the supplier that never slips, visit 2 fairs, halve arrears", by=owner)
    settle()
    assert fresh(run).status == "waiting_approval", fresh(run).answer
    card = card_of(run)
    overdue, on_time, fairs = card.args["kpis"]
    assert Decimal(overdue["target"]) == round(Decimal(overdue["baseline"]) / 2, 2)
    assert (on_time["target"], fairs["name"]) == ("99", "Trade fairs")
    names = [routine["name"] for routine in card.args["routines"]]
    assert "Late ones" in names
    assert "Invented" not in names
    assert any("Invented" in note["text"] for note in card.evidence)


def test_a_model_that_is_down_leaves_the_templates(owner, settle, model):
    run = giving.give(DIRECTION, by=owner)
    settle()
    assert [kpi["metric"] for kpi in card_of(run).args["kpis"]] == [OVERDUE, QUOTES]
