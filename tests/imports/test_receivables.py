import pytest

from tests.kits.trading import done
from tools.imports.report import BadFile
from tools.kits.base.models import Partner
from tools.kits.finance.models import Receipt

INVOICES = """Invoice No,Customer,Invoice Date,Due Date,Total
A-1,K1,2024-01-10,2024-02-09,1000.00
A-2,K1,2024-01-20,,1000.00
A-10,K1,2024-01-25,,250.50
"""
PAYMENTS = """Payer,Invoice No,Payment Date,Amount,Memo
,A-2,2024-02-01,400.00,
K1,,2024-02-02,100.00,for A-10
K1,,2024-02-03,77.00,thanks
K1,,2024-02-04,1000.00,
"""


@pytest.fixture
def invoiced(company, load):
    load("customers", "code,name\nK1,Kiln Ltd\nK2,Other Ltd\n")
    load("invoices", INVOICES)
    return company.owner


def test_payments_are_matched_where_certain_and_a_repeat_changes_nothing(invoiced, load):
    for _ in range(2):
        load("payments", PAYMENTS)
        load("invoices", INVOICES)

    found = {i["number"]: (i["balance"], i["due_on"]) for i in done(invoiced, "check_payment")}
    assert found == {
        "A-1": ("0.00", "2024-02-09"),
        "A-2": ("600.00", "2024-02-19"),
        "A-10": ("150.50", "2024-02-24"),
    }
    assert [receipt.left for receipt in Receipt.objects.unmatched()] == [77]
    assert Partner.objects.get(code="K1").settled_trades == 1


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("K2,A-1,2024-02-01,5.00,", "not addressed to Other Ltd"),
        (",,2024-02-01,5.00,", "customer or the invoice"),
        ("K1,,2024-02-04,1000.00,", "same record as row 5"),
    ],
)
def test_one_bad_payment_stops_the_file(invoiced, load, row, cause):
    with pytest.raises(BadFile, match=cause):
        load("payments", f"{PAYMENTS}{row}\n")
    assert not Receipt.objects.exists()


def test_a_file_does_not_change_the_total_of_an_invoice_that_has_been_paid(invoiced, load):
    load("payments", PAYMENTS)
    with pytest.raises(BadFile, match="A-1 is already here with another total"):
        load("invoices", INVOICES.replace("2024-02-09,1000.00", "2024-02-09,900.00"))


def test_northwinds_sales_and_unshipped_orders_are_as_published(company, load, public_data):
    files = {"order-lines": "order_details"}
    for kind in ("customers", "products", "orders", "order-lines"):
        load(kind, (public_data / "northwind" / f"{files.get(kind, kind)}.csv").read_bytes())

    assert done(company.owner, "sales_totals")["totals"] == {"USD": "1265793.04"}
    assert len(done(company.owner, "search_orders", status="unshipped")) == 21
    terms = done(company.owner, "find_last_terms", partner="Alfreds Futterkiste")
    assert (terms["source"]["number"], terms["total"]) == ("11011", "933.50")
