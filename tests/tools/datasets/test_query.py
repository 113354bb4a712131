import json
from datetime import date
from decimal import Decimal

import pytest

from orgchart import changes
from orgchart.actors import Actor
from orgchart.models import Employee
from tests.kits.trading import done, line, order_of
from tests.shortcuts import update
from tests.tools.datasets.asking import ask, fault, one, rows
from tools import datasets, records, registry
from tools.datasets.dataset import primary_of
from tools.kits.base.models import ExchangeRate, Partner, Product
from tools.kits.base.rates.finding import rate_between, rates_between
from tools.kits.sales.models import Order, OrderLine

SHEET, GASKET = "Silicone sheet", "EPDM gasket strip"
IN_2020 = ("date", "between", ["2019", "2020"])


@pytest.fixture
def order(manager):
    """Takes an order on a day before any of the demo's."""

    def take(day, *lines, freight=None, **terms):
        taken = Order.objects.get(pk=order_of(manager, *lines, **terms))
        return update(taken, date=date.fromisoformat(day), freight=freight)

    return take


@pytest.fixture
def book(order, manager):
    """Net 1,400, 300 and 500; and a cancelled order."""
    both = line(SHEET, 100, 10, discount="0.1"), line(GASKET, 100, 5)
    return [
        order("2020-01-15", *both, partner="Thai A", freight=40, vat_rate="0.1"),
        order("2020-04-01", line(GASKET, 50, 6), partner="China C", freight=10),
        order("2019-01-20", line(SHEET, 50, 10), partner="Thai A"),
        update(order("2020-02-01", line(SHEET, 7, 1000)), status="cancelled"),
    ]


def rate(base, quote, value, day):
    day = date.fromisoformat(day)
    changes.save(ExchangeRate(base=base, quote=quote, value=Decimal(value), date=day), by=None)


def test_rows_are_keyed_by_the_asked_names_with_a_table_and_links(book, manager):
    made = ask(manager, "orders", "net_amount count", "partner", IN_2020)

    assert made.result == [
        {"partner": "Thai A", "net_amount": "1900.00", "count": 2},
        {"partner": "China C", "net_amount": "300.00", "count": 1},
    ]
    assert made.table["columns"] == ["Partner", "Net amount", "Count"]
    assert made.table["rows"][0] == ["Thai A", "USD 1,900.00", "2"]
    assert [ref["label"] for ref in made.answer["result_refs"]] == ["Thai A", "China C"]


def test_a_documents_own_amounts_count_once_however_many_lines_it_has(book, manager):
    measures = "count quantity freight total avg(net_amount) max(net_amount) median(net_amount)"
    assert rows(manager, "orders", measures, "", IN_2020) == [
        (3, "300", "50.00", "2340.00", "733.33", "1400.00", "500.00")
    ]
    assert "has no share by product" in fault(manager, "orders", "freight", "product")

    by_product = ask(manager, "orders", "count", "product", IN_2020)
    assert [row["count"] for row in by_product.result] == [2, 2]
    assert "Over all rows: Count 3." in by_product.summary
    with_gasket = ask(manager, "orders", "total", "", IN_2020, ("product", "eq", GASKET))
    assert with_gasket.result == [{"total": "1840.00"}]
    assert "their other lines included" in with_gasket.summary


def test_documents_and_lines_are_listed(book, manager):
    first = ("order", "eq", book[0].number)
    assert rows(manager, "orders", "", "order date net_amount", first) == [
        (book[0].number, "2020-01-15", "1400.00")
    ]
    assert rows(manager, "orders", "quantity", "line product unit_price discount", first) == [
        ("1", SHEET, "10.00", "0.1", "100"),
        ("2", GASKET, "5.00", "0", "100"),
    ]


def test_cancelled_orders_count_only_when_asked_for(book, manager):
    assert one(manager, "orders", "count", "", IN_2020, ("status", "ne", "shipped")) == 3
    assert one(manager, "orders", "net_amount", "", ("status", "eq", "cancelled")) == "7000.00"
    assert one(manager, "orders", "count", "", ("order", "eq", book[3].number)) == 1
    assert rows(manager, "orders", "count", "status", IN_2020) == [
        ("confirmed", 3),
        ("cancelled", 1),
    ]
    assert len(rows(manager, "orders", "", "order status", IN_2020)) == 3


@pytest.mark.parametrize(
    ("given", "net"),
    [
        (("date", "eq", 2020), "1700.00"),
        (("date.quarter", "eq", "2020-Q2"), "300.00"),
        (("month", "in", ["2019-01", "2020-04"]), "800.00"),
        (("date", "eq", "2020-W03"), "1400.00"),
        (("date", ">", "2020-01"), "300.00"),
        (("date", "<=", "2020-H1"), "2200.00"),
        (("date", "lt", "2020-01-15"), "500.00"),
        (("partner", "ne", "태국 A사"), "300.00"),
        (("partner", "not_in", ["Thai A", "China C"]), "0.00"),
        (("partner.name", "eq", "China C"), "300.00"),
        (("max(shipped_on)", "lt", "today"), "0.00"),
        (("partner", "contains", "hai"), "1900.00"),
        (("partner.country", "eq", "thailand"), "1900.00"),
        (("forwarder", "ne", "Thai A"), "2200.00"),
        (("quote", "eq", None), "2200.00"),
        (("discount", "gt", 0), "900.00"),
        (("unit_price", "lt", "product.unit_cost"), "500.00"),
        (("total", "gte", 500), "1900.00"),
        (("each(quantity)", "between", [10, 50]), "800.00"),
    ],
)
def test_filters(book, manager, given, net):
    assert one(manager, "orders", "net_amount", "", IN_2020, given) == net


def test_a_filter_on_a_measure_keeps_groups_and_the_total_is_of_those(book, manager):
    made = ask(manager, "orders", "count", "partner", IN_2020, ("net_amount", "gt", 1500))
    assert made.result == [{"partner": "Thai A", "count": 2}]
    assert "Over all rows: Count 2." in made.summary


def test_a_cut_result_says_how_many_rows_there_are_and_their_total(book, manager):
    made = ask(manager, "orders", "net_amount share(net_amount)", "order", IN_2020, limit=1)
    assert made.result[0]["share(net_amount)"] == "63.64"
    assert made.summary.startswith("Orders: 3 rows. Shown: 1,")
    assert "Over all rows: Net amount USD 2,200.00." in made.summary
    assert rows(manager, "orders", "net_amount", "order", IN_2020, offset=2) == [
        (book[1].number, "300.00")
    ]
    assert "tied" in ask(manager, "orders", "count", "product", IN_2020, limit=1).summary


def test_the_best_of_each_group(book, manager):
    best = rows(manager, "orders", "net_amount", "year partner", IN_2020, limit=1, limit_per="year")
    assert best == [("2019", "Thai A", "500.00"), ("2020", "Thai A", "1400.00")]


def test_periods_are_compared_in_one_call(book, manager):
    this_year = ("date", "gte", "2020-01-01"), ("date", "lt", "2021-01-01")
    query = {"compare": "2019", "order": ["net_amount_change"]}
    assert rows(manager, "orders", "net_amount", "partner", *this_year, **query) == [
        ("China C", "300.00", "0.00", "300.00", None),
        ("Thai A", "1400.00", "500.00", "900.00", "180"),
    ]
    assert rows(manager, "orders", "count", "date.month", *this_year, compare="2019") == [
        ("2020-01", 1, 1, 0, "0"),
        ("2020-04", 1, 0, 1, None),
    ]


def test_absence_has_an_answer(book, manager):
    def customers(*filters):
        found = rows(manager, "partners", "", "partner", ("is_customer", "eq", True), *filters)
        return {name for (name,) in found}

    everyone = customers()
    assert customers(("orders.count", "eq", 0)) == {"Pado Cafe"}
    assert customers(("orders.last_date", "lt", "2021")) == {"Pado Cafe", "China C"}
    assert customers(("orders.date", "eq", 2019)) == {"Thai A"}
    assert customers(("orders.date", "eq", 2019), ("orders.count", "eq", 0)) == everyone - {
        "Thai A"
    }
    unsold = rows(manager, "products", "", "product", ("orders.count", "eq", 0))
    assert ("Stretch film",) in unsold
    assert (SHEET,) not in unsold
    assert "orders.count is 0" in fault(manager, "orders", "count", "partner", ("count", "eq", 0))


def test_each_document_is_converted_at_its_own_date_and_ranked_so(order, manager):
    rate("USD", "KRW", 1000, "2020-01-10")
    rate("USD", "KRW", 1250, "2020-03-02")
    order("2020-01-12", line(SHEET, 1, 200_000), currency="KRW")
    order("2020-03-02", line(SHEET, 1, 250_000), currency="KRW")
    order("2020-03-03", line(SHEET, 1, 500), partner="Thai A")

    made = ask(manager, "orders", "net_amount", "partner", IN_2020)
    assert [tuple(row.values()) for row in made.result] == [
        ("Thai A", "500.00"),
        ("China C", "400.00"),
    ]
    assert "KRW are converted to USD at the rate of each document's date" in made.summary
    assert one(manager, "orders", "net_amount", "", IN_2020, currency="KRW") == "1075000"
    assert rows(manager, "orders", "net_amount", "", IN_2020, currency="original") == [
        ("KRW", "450000"),
        ("USD", "500.00"),
    ]
    cost = 3 * Product.objects.get(name=SHEET).unit_cost
    assert Decimal(one(manager, "orders", "margin", "", IN_2020)) == 900 - cost
    totals = done(manager, "sales_totals", date_to="2020-12-31")
    assert totals["totals"] == {"KRW": "450000", "USD": "500.00"}
    assert [group["total"] for group in totals["groups"]] == ["500.00", "400.00"]


def test_rates_for_many_days_are_those_of_each_day(demo):
    rate("USD", "KRW", 1000, "2020-01-10")
    days = [date(2020, 1, day) for day in (4, 10, 15, 16, 31)]
    found = rates_between("KRW", "USD", days)
    assert found == {day: rate_between("KRW", "USD", day) for day in days}
    assert [found[day].value == Decimal("0.001") for day in days] == [0, 1, 1, 0, 0]


def test_a_missing_rate_makes_a_figure_unknown_and_never_smaller(book, order, manager):
    order("2020-05-05", line(SHEET, 1, 9_000_000), currency="VND")

    made = ask(manager, "orders", "net_amount min(net_amount) count", "partner", IN_2020)

    assert [tuple(row.values()) for row in made.result] == [
        ("Thai A", "1900.00", "500.00", 2),
        ("China C", None, None, 2),
    ]
    assert "Net amount —" in made.summary
    assert "no exchange rate from VND to USD for 2020-05-05" in made.summary
    assert "no exchange rate" in fault(manager, "orders", "count", "", ("net_amount", "gt", 1))
    assert one(manager, "orders", "net_amount", "", ("date", "eq", 2019)) == "500.00"
    groups = done(manager, "sales_totals", partner="China C")["groups"]
    assert {group["currency"] for group in groups} == {"USD", "VND"}


def test_an_unknown_cost_is_not_zero(book, manager):
    update(Product.objects.get(name=SHEET), unit_cost=8)
    update(Product.objects.get(name=GASKET), unit_cost=None)
    OrderLine.objects.filter(product__name=SHEET).update(unit_cost=8)
    OrderLine.objects.filter(product__name=GASKET).update(unit_cost=None)

    made = ask(manager, "orders", "margin margin_pct", "product", IN_2020)

    assert [tuple(row.values()) for row in made.result] == [
        (SHEET, "200.00", "14.29"),
        (GASKET, None, None),
    ]
    assert "cost and margin leave out: 2." in made.summary
    assert "leave out" in ask(manager, "partners", "orders.margin", "partner").summary
    worth = ask(manager, "stock", "value", "", ("product", "in", [SHEET, GASKET]))
    assert worth.result == [{"value": "2560.00"}]
    assert "which the value leaves out: 1." in worth.summary


def test_namesakes_stay_apart_under_labels_that_can_be_sent_back(order, manager):
    changes.save(
        twin := Partner(name="Thai A", code="TWIN", is_customer=True, country="Thailand"), by=None
    )
    order("2020-01-01", line(SHEET, 1, 5), partner=str(twin.pk))
    order(
        "2020-01-01",
        line(SHEET, 1, 9),
        partner=str(Partner.objects.exclude(code="TWIN").get(name="Thai A").pk),
    )

    (first, _nine), (second, _five) = rows(manager, "orders", "net_amount", "partner", IN_2020)

    assert first != second
    assert one(manager, "orders", "net_amount", "", ("partner", "eq", second)) == "5.00"
    unclear = ask(manager, "orders", "count", "", ("partner", "eq", "Thai A")).answer
    assert (unclear["status"], len(unclear["result_refs"]) > 1) == ("ambiguous", True)


def test_someone_who_has_left_can_still_be_asked_about(manager):
    name, count = rows(manager, "orders", "count", "owner")[0]
    update(Employee.objects.get(name=name), status="offboarded")
    assert one(manager, "orders", "count", "", ("owner", "eq", name)) == count


def test_text_that_no_row_has_is_pointed_out_and_stays_text(manager):
    text = "Siam'); DROP TABLE x; -- %s \\"
    made = ask(manager, "orders", "count", "", ("partner.country", "eq", text))
    assert made.result == [{"count": 0}]
    assert f"No row has “{text}”" in made.summary
    assert "Thailand" in made.summary


@pytest.mark.parametrize(
    ("query", "more", "advice"),
    [
        (("revenue", "count"), {}, "orders"),
        (("orders", "profit"), {}, "net_amount"),
        (("orders", "count", "customer"), {}, "partner, date"),
        (("orders", "count", "partner.region"), {}, "country"),
        (("orders", "unit_price"), {}, "max(unit_price)"),
        (("orders", "avg(partner)"), {}, "not a number"),
        (("orders", "sum(product.unit_cost)"), {}, "once for each row"),
        (("orders",), {}, "Give measures"),
        (("partners", "orders.count", "country"), {}, "put “partner” in “by”"),
        (("partners", "count", "orders.date"), {}, "Query that dataset"),
        (("shipments", "count", "order.product"), {}, "lines of orders"),
        (("orders", "count", "", ("status", "eq", "open")), {}, "partly_shipped"),
        (("orders", "count", "", ("date", "like", "2020")), {}, "between"),
        (("orders", "count", "", ("partner", "gt", "A")), {}, "contains"),
        (("orders", "count", "", ("date", "eq", "2020-13")), {}, "2025-Q1"),
        (("orders", "count", "", ("date", "between", ["2021", "2020"])), {}, "ends before"),
        (("orders", "count", "", ("total", "gt", "1e999")), {}, "not a number"),
        (("orders", "count", "", ("total", "gt", {"a": 1})), {}, "one short value"),
        (("orders", "count", "", ("partner", "eq", "Zzyzx")), {}, "No partner matches"),
        (("orders", "count"), {"compare": "2020"}, "filter on a date"),
        (("orders", "count", "", IN_2020), {"compare": "2020"}, "overlap"),
        (("orders", "count"), {"as_of": "2020-01-01"}, "receivables"),
        (("orders", "count"), {"currency": "won"}, "ISO 4217"),
        (("orders", "count"), {"limit_per": "partner"}, "names in “by”"),
    ],
)
def test_a_fault_says_what_would_work(manager, query, more, advice):
    assert advice in fault(manager, *query, **more)


def test_every_kind_of_record_has_a_dataset_and_the_prompt_stays_small(owner):
    assert all(primary_of(kind.model) for kind in records.all_types())
    catalogue, tool = datasets.catalogue(Actor.of(owner)), registry.get("query")
    assert "status(confirmed|partly_shipped|shipped|cancelled*)" in catalogue
    assert len(catalogue) < 9500
    schema = json.dumps(tool.arguments.model_json_schema(), separators=(",", ":"))
    assert len(schema + tool.description()) < 1800


def test_what_is_incoming_is_said_to_be_the_products_and_no_documents(owner):
    held = ask(owner, "stock", "quantity incoming", "product", ("quantity", "gt", 0))

    assert "that of the product as a whole" in held.summary
    assert "belongs to a product as a whole" in fault(owner, "stock", "incoming", "store")
