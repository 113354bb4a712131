"""Files as people save them."""

import io
from datetime import date, datetime
from decimal import Decimal

import openpyxl
import pytest

from tools.imports import BadFile, Day, Fraction, sheets
from tools.imports.notation import Notations
from tools.kits.base.models import Product
from tools.kits.sales.models import Order

pytestmark = pytest.mark.usefixtures("demo")

EXPECTED = [("007", "Gasket, EPDM", Decimal("1234.5"), 1200), ("008", "튜브", Decimal("8.2"), 0)]


def products():
    found = Product.objects.filter(code__in=["007", "008"]).order_by("code")
    return list(found.values_list("code", "name", "unit_price", "stock"))


def workbook(**tables):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in tables.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        'code,name,unit_price,stock\n007,"Gasket, EPDM",1234.50,1200\n008,튜브,8.2,0',
        '\ufeff"SKU",Item,Price,Qty\r\n007,"Gasket, EPDM","$1,234.50","1,200"\r\n008,튜브,8.2,0',
        "sep=;\ncode;name;price;stock\n007;Gasket, EPDM;1.234,50;1.200\n;;;\n008;튜브;8,2;0\n\n",
        "List\n\ncode\tname\tprice\tqty\n007\tGasket, EPDM\t1 234.5\t1.200E+03\n008\t튜브\t8.2\t0",
        '품목코드,품명,단가(USD),재고\n="007","Gasket, EPDM", 1234.5 ,"1,200"\n008,튜브,８.２,0',
    ],
)
def test_every_way_of_saving_a_table_gives_the_same_records(load, text):
    assert load("products", text).created == 2
    assert products() == EXPECTED


def test_a_workbook_gives_the_same_records(load):
    rows = [["Price list"], [], ["Code", "Name", "Price", "Stock"], *map(list, EXPECTED)]
    book = workbook(Cover=[["Confidential"]], Prices=rows)
    book["Prices"]["A4"], book["Prices"]["A4"].number_format = 7, "000"
    load("products", saved(book))
    assert products() == EXPECTED


def test_a_workbooks_dates_and_percentages_are_taken_as_they_are(load):
    rows = [["code", "customer", "date", "VAT rate (%)"], [1001, "THA", datetime(2026, 1, 2), 0.07]]  # noqa: DTZ001
    book = workbook(Orders=rows)
    book["Orders"]["D2"].number_format = "0%"
    load("orders", saved(book))
    order = Order.objects.get(number="1001")
    assert (order.date, order.vat_rate) == (date(2026, 1, 2), Decimal("0.07"))


def test_two_sheets_with_the_table_need_a_choice(load):
    head = ["code", "name"]
    content = saved(workbook(Old=[head, ["007", "Old"]], New=[head, ["007", "New"]]))
    with pytest.raises(BadFile, match=r"Old, New.*--sheet"):
        load("products", content)
    load("products", content, sheet="New")
    assert Product.objects.get(code="007").name == "New"


def test_another_encoding_is_named_and_never_guessed(load):
    content = '품목코드,품명,재고\n008,튜브,"12,000"'.encode("cp949")
    with pytest.raises(BadFile, match="--encoding"):
        load("products", content)
    load("products", content, encoding="cp949")
    assert products() == [("008", "튜브", None, 12000)]


@pytest.mark.parametrize(("mark", "price"), [(".", "1.234"), (",", "1234")])
def test_a_number_that_can_be_read_in_two_ways_needs_the_option(load, mark, price):
    text = "code;name;price\n007;Gasket;1.234"
    with pytest.raises(BadFile, match=r"Row 2, column “price”.*--decimal"):
        load("products", text)
    load("products", text, decimal=mark)
    assert products()[0][2] == Decimal(price)


def test_a_date_takes_its_order_from_the_rest_of_the_file_or_from_the_option(load):
    text = "code,customer,date\nX1,THA,01/02/2026\n"
    with pytest.raises(BadFile, match="--date-order"):
        load("orders", text)
    load("orders", text, date_order="mdy")
    assert Order.objects.get(number="X1").date == date(2026, 1, 2)
    load("orders", text + "X2,THA,25/02/2026")
    assert Order.objects.get(number="X1").date == date(2026, 2, 1)
    with pytest.raises(BadFile, match="--date-order"):
        load("orders", text + "X2,THA,25/02/2026\nX3,THA,02/25/2026")


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-04T09:30:00Z",
        "2026. 3. 4.",
        "2026년 3월 4일",
        "20260304",
        "46085",
        "46085.5",
        "4-Mar-26",
        "March 4, 2026",
    ],
)
def test_dates_that_speak_for_themselves(text):
    assert Day().parse(text, Notations("", ""), "") == date(2026, 3, 4)


@pytest.mark.parametrize(("text", "unit"), [("0.15", ""), ("15%", ""), ("15,0 %", ""), ("15", "%")])
def test_percentages(text, unit):
    assert Fraction().parse(text, Notations("", ""), unit) == Decimal("0.15")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("code,name,price\n008,Tube,1\n007,Gasket, EPDM,", "Row 3: It has 4 cells"),
        ("code,name,price\n008,Tube,1\n007,12", "Row 3: It has 2 cells"),
        ('code,name\n008,Tube\n007,"Gasket', "Row 3: a quotation mark"),
        ("code,name,price\n008,Tube,NaN", "“NaN” is not a number"),
        ("code,name,price\n008,Tube,1.2E+11", "is not a number"),
        ("code,name,price\n008,Tube,-1", "column “price”: Ensure this value is greater"),
        ("code,name,price\n008,Tube,0.0000001", "no more than 6 decimal places"),
        ("code,name,price\n008,Tube,€5", "marked €, but is kept in USD"),
        ("code,name\n8.80123E+12,Tube", "shortened this code"),
        ("code,name\n008,#REF!", "spreadsheet error"),
        ("code,name\n008,Tube\n008,Pipe", "Row 3: It names the same record as row 2"),
        ("code,name,name\n008,Tube,Pipe", "More than one column"),
        ("a,b\n1,2", "--map COLUMN=code"),
        ("", "empty"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_a_bad_file_names_its_fault_and_changes_nothing(load, content, cause):
    with pytest.raises(BadFile, match=cause):
        load("products", content)
    assert products() == []


def test_a_file_over_the_limit_is_refused(load, monkeypatch):
    monkeypatch.setattr(sheets, "MAX_FILE_SIZE", 10)
    with pytest.raises(BadFile, match="more than 10"):
        load("products", "code,name\n008,Tube")


def test_a_heading_that_is_not_known_is_reported_and_can_be_mapped(load):
    text = "code,name,Stock (thousands),Ours\n008,Tube,1,2"
    assert load("products", text).ignored == ["Stock (thousands)", "Ours"]
    load("products", text, mapping={"ours": "unit_price"})
    assert products()[0][2] == 2
    with pytest.raises(BadFile, match="no field “cost_price”"):
        load("products", text, mapping={"Ours": "cost_price"})
