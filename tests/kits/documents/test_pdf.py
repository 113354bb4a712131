from tests.kits.trading import pages_of
from tools.answers import Table
from tools.kits.documents.pdf import Party, Sheet
from tools.previews import facts


def pages(*rows, **more):
    table = Table(columns=["Product", "Amount"], rows=[[row, "1"] for row in rows])
    sheet = Sheet(title="Quotation", number="Q/1", letterhead=Party(name="Us"), table=table, **more)
    return pages_of(sheet.attachment().render())


def test_korean_thai_and_chinese_text_is_set():
    names = ["실리콘 시트", "ยางแบน", "硅胶垫片", "矽膠墊片"]
    [page] = pages(*names)
    assert all(name in page for name in names)


def test_markup_in_a_name_is_printed_as_it_stands():
    text = '#panic("x") *b* $x$ ] // @r'
    [page] = pages(text, notes=text)
    assert page.count(text) == 2


def test_many_lines_run_over_pages_under_their_headings_with_the_total_last():
    found = pages(*(f"Item-{n:03}" for n in range(200)), totals=facts({"Total": "USD 200.00"}))

    assert len(found) > 3
    assert all("Product Amount" in page for page in found if "Item-" in page)
    assert "".join(found).count("Item-") == 200
    assert "Total USD 200.00" in found[-1]
