"""Imports the lines of one kind of document, and keeps each document's total right."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from typing import Any, ClassVar

from orgchart.models import Employee
from tools.imports import Amount, Column, Fraction, Number, RecordImporter, Report, Row
from tools.imports.batch import Batch
from tools.kits.base.importers import PRODUCT
from tools.kits.base.models import Document
from tools.kits.base.terms import Terms

LINE_COLUMNS = (
    Column(
        "product",
        PRODUCT,
        "product code, sku, item code, product id, item id, item, product name, item name, "
        "품목코드, 상품코드, 제품코드, 품번, 품목, 상품, 제품, 품목명, 상품명, 제품명, 품명",
        required=True,
    ),
    Column("quantity", Number(), "qty, order quantity, units, 수량, 주문수량", required=True),
    Column("unit_price", Amount(), "price, 단가, 판매단가, 가격", required=True),
    Column("discount", Fraction(), "discount rate, 할인율, 할인"),
)


class LineImporter(RecordImporter):
    """A product's second row for a document is that document's second line of the product."""

    document_model: ClassVar[type[Document]]
    # The column that links a row to its document.
    document_column: ClassVar[str]

    def __init__(self, by: Employee | None, report: Report) -> None:
        super().__init__(by, report)
        self.rows_so_far: Counter[int] = Counter()

    def key_of(self, row: Row) -> tuple[Hashable, ...]:
        return row[self.document_column].pk, row["product"].pk, row["repeat"]

    def prepare(self, rows: list[Row]) -> None:
        for row in rows:
            pair = hash((row[self.document_column].pk, row["product"].pk))
            row["repeat"] = self.rows_so_far[pair]
            self.rows_so_far[pair] += 1
        ids = {row[self.document_column].pk for row in rows}
        self.documents = self.document_model.objects.locked().order_by("pk").in_bulk(ids)
        self.lines: dict[Any, list[Any]] = defaultdict(list)
        stored: Any = self.model.objects
        for line in stored.filter(document__in=ids).select_related("product"):
            self.lines[line.document_id].append(line)

    def find(self, row: Row) -> Any:
        document_id, product_id, _repeat = self.key_of(row)
        same = [line for line in self.lines[document_id] if line.product_id == product_id]
        return dict(enumerate(same)).get(row["repeat"])

    def fill(self, record: Any, row: Row) -> None:
        super().fill(record, row)
        record.document = self.documents[row[self.document_column].pk]
        if record._state.adding:
            siblings = self.lines[record.document_id]
            record.position = siblings[-1].position + 1 if siblings else 1
            siblings.append(record)

    def currency_of(self, record: Any) -> str:
        return record.document.currency

    def saved(self, records: list[Any]) -> None:
        batch = Batch(self.document_model, self.by)
        for document in {line.document for line in records}:
            before = batch.snapshot(document)
            document.total = Terms.of(document, self.lines[document.pk]).total.amount
            batch.add(document, before)
        batch.save()
