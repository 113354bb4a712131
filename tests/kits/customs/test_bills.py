import pytest

from tests.kits.documents import papers
from tests.shortcuts import call
from tools.kits.finance.models import InvoiceLine

BILL = {
    "bl_number": "HBL2403117",
    "shipper": "HANBIT TRADING CO., LTD.",
    "consignee": "THAI A CO., LTD.",
    "port_of_loading": "BUSAN, KOREA",
    "port_of_discharge": "THBKK",
    "gross_weight_kg": "312.5",
    "net_weight_kg": "300",
    "packages": 12,
    "containers": ["CSQU 305438-3"],
}


def validate(staff, shipment, **changed):
    return call(staff, "validate_bl", shipment=shipment.number, bl=BILL | changed).result


def test_a_right_bill_is_valid_however_its_names_are_styled(staff, shipment):
    assert validate(staff, shipment)["valid"]
    assert validate(staff, shipment, consignee="TO ORDER", notify_party="태국 A사")["valid"]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("shipper", "Hanbat Trading"),
        ("consignee", "Thai B"),
        ("port_of_loading", "Busan, Japan"),
        ("port_of_discharge", "Laem Chabang"),
        ("gross_weight_kg", "321.5"),
        ("net_weight_kg", "400"),
        ("packages", 21),
        ("bl_number", "HBL2403171"),
        ("containers", ["CSQU3054384"]),
        ("containers", ["CSQU3054383", "MSKU9070323"]),
    ],
)
def test_one_wrong_field_is_named(staff, shipment, field, value):
    result = validate(staff, shipment, **{field: value})

    assert not result["valid"]
    assert set(result["mismatches"]) == {field}


def test_what_could_not_be_compared_does_not_pass(staff, shipment):
    result = validate(staff, shipment, consignee="")

    assert (result["valid"], result["mismatches"]) == (False, [])


def test_an_invoice_for_less_than_was_shipped_differs(staff, shipment):
    InvoiceLine.objects.filter(document__order=shipment.order).update(quantity=200)

    assert validate(staff, shipment)["mismatches"] == ["invoice"]


def test_an_uploaded_bill_finds_its_shipment_and_typed_fields_correct_it(staff, shipment):
    boxes = {
        "Shipper": "Hanbit Trading",
        "B/L No.": "HBL2403117",
        "Consignee": "Thai A",
        "Container No.": "CSQU3054383",
        "Port of Loading": "BUSAN",
        "Port of Discharge": "BANGKOK, THAILAND",
        "Gross Weight": "3,125 KGS",
    }
    upload = str(papers.upload(papers.form(boxes), staff).pk)

    as_printed = call(staff, "validate_bl", upload=upload).result
    corrected = call(staff, "validate_bl", upload=upload, bl={"gross_weight_kg": 312.5}).result

    assert as_printed["mismatches"] == ["gross_weight_kg"]
    assert corrected["valid"]
