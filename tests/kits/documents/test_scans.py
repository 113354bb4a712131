import justmytype_intl_cjk
import pytest
import typst

from tests.kits.documents import papers
from tests.shortcuts import call
from tools.kits.documents.scans import values

BILL = {
    "Shipper": "Hanbit Trading",
    "B/L No.": "HBL2403117",
    "Consignee (name and address)": "Thai A",
    "Booking No.": "77120",
    "Port of Loading": "BUSAN, KOREA",
    "Port of Discharge": "BANGKOK",
    "Container No.": "CSQU3054383",
    "Gross Weight": "1,312.50 KGS",
}
EXPECTED = {
    "shipper": "Hanbit Trading",
    "bl_number": "HBL2403117",
    "consignee": "Thai A",
    "port_of_loading": "BUSAN, KOREA",
    "port_of_discharge": "BANGKOK",
    "gross_weight_kg": "1312.5",
}


def extract(staff, data, **args):
    made = call(staff, "extract_from_image", upload=str(papers.upload(data, staff).pk), **args)
    assert made.status == "succeeded", made.summary
    return made.result


def values_in(result):
    return {name: field["value"] for name, field in result["fields"].items()}


def test_a_pdf_is_read_from_its_own_text(staff):
    result = extract(staff, papers.form(BILL))

    assert (result["method"], result["doubtful"]) == ("text_layer", [])
    assert values_in(result) == EXPECTED
    assert [container["value"] for container in result["containers"]] == ["CSQU3054383"]


@pytest.mark.parametrize("format", ["JPEG", "PDF"])
def test_a_scan_is_read_by_ocr(staff, format):
    result = extract(staff, papers.scan(papers.form(BILL), format), language="en")

    assert result["method"] == "ocr"
    assert values_in(result) == EXPECTED


def test_what_a_blurred_scan_gets_wrong_is_marked(staff):
    result = extract(staff, papers.scan(papers.form(BILL), blur=2), language="en")

    wrong = {name for name, value in values_in(result).items() if value != EXPECTED.get(name)}
    assert result["doubtful"]
    assert wrong <= set(result["doubtful"])


def test_values_beside_their_captions_are_read_and_unclear_ones_marked(staff):
    pdf = typst.compile(
        b"""Invoice No: INV-204 #h(3cm) Date: 03/04/2026 \\
        Container CSQU3054384 \\
        #grid(columns: (5cm, 5cm), gutter: 8pt,
          [Net weight (kg)], [1.250,5], [Total], [USD 3,840.00])"""
    )
    result = extract(staff, pdf)

    assert values_in(result) == {
        "invoice_number": "INV-204",
        "date": "03/04/2026",
        "net_weight_kg": "1250.5",
        "total": "3840.00",
    }
    assert result["doubtful"] == ["date", "container"]


def test_without_tesseract_the_tool_says_so(staff, settings):
    settings.STAFFROOM_TESSERACT = "/nonexistent/tesseract"
    upload = papers.upload(papers.scan(papers.form(BILL)), staff)

    assert "tesseract could not" in call(staff, "extract_from_image", upload=str(upload.pk)).summary


@pytest.mark.parametrize(
    ("printed", "kilograms"),
    [("1,200 KGS", "1200"), ("1.200,50kg", "1200.5"), ("2.5 MT", "2500"), ("100 lbs", "45.359")],
)
def test_weights_become_kilograms(printed, kilograms):
    assert values.weight(printed) == kilograms


@pytest.mark.parametrize("printed", ["1.200 KG", "3O0 KG", "30O KG", "300", "12,34,5 kg"])
def test_a_weight_that_could_be_two_things_is_not_guessed(printed):
    with pytest.raises(ValueError, match=r"It"):
        values.weight(printed)


def test_a_korean_scan_with_a_ruled_table_is_read(staff):
    source = """#set page(width: 18cm, height: 9cm)
    발행일: 2026년 3월 5일
    #table(columns: (4cm, 7cm), inset: 7pt, [총중량], [312.5 kg], [합계], [USD 3,840.00])"""
    pdf = typst.compile(source.encode(), font_paths=list(justmytype_intl_cjk.__path__))

    assert values_in(extract(staff, papers.scan(pdf))) == {
        "date": "2026-03-05",
        "gross_weight_kg": "312.5",
        "total": "3840.00",
    }
