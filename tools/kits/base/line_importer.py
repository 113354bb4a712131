"""Imports the lines of one kind of document, and keeps each document's total right."""

from collections import defaultdict
from collections.abc import Hashable
from typing import Any, ClassVar

from django.utils.translation import gettext as _

from orgchart.models import Employee
from tools.imports import (
    Amount,
    BadValue,
    Choice,
    Column,
    Flag,
    Fraction,
    Number,
    RecordImporter,
    Row,
    Text,
)
from tools.imports.batch import Batch
from tools.kits.base.importers import PRODUCT, PRODUCT_HEADINGS
from tools.kits.base.importing.document_rows import PRICE_HEADINGS, QUANTITY_HEADINGS
from tools.kits.base.lines.amounts import work_out
from tools.kits.base.models import ChargeKind, Document, SoldLine, StockLevel

CHARGE_WORDS = {
    "freight": ("운임", "운송비"),
    "inland_freight": ("내륙운임", "내륙운송비"),
    "insurance": ("보험료",),
    "handling": ("취급수수료",),
    "tooling": ("금형비",),
    "service": ("용역",),
}
LINE_COLUMNS = (
    Column("product", PRODUCT, PRODUCT_HEADINGS),
    Column("quantity", Number(), f"{QUANTITY_HEADINGS}, units", required=True),
    Column("unit_price", Amount(), PRICE_HEADINGS, required=True),
    Column("discount", Fraction(), "discount rate, 할인율, 할인"),
    Column("unit", Text(), "uom, unit of measure, 단위"),
    Column("vat_rate", Fraction(), "tax rate, 부가세율"),
    Column("is_vat_exempt", Flag(), "vat exempt, tax exempt, 면세, 면세여부"),
    Column("charge", Choice(ChargeKind, CHARGE_WORDS), "kind of charge, 비용구분"),
    Column("description", Text(), "charge description, 비용내역"),
)
PRICES_INCLUDE_VAT = Column(
    "prices_include_vat", Flag(), "vat included, 부가세포함, 부가세포함여부"
)


def work_out_again(lines: dict[Any, list[Any]], by: Employee | None) -> None:
    """Store the amounts of documents of one kind, each given with all of its lines."""
    if not (lines := {document: own for document, own in lines.items() if own}):
        return
    first = next(iter(lines))
    of_documents, of_lines = Batch(type(first), by), Batch(first.lines.model, by)
    for document, own in lines.items():
        own = sorted(own, key=lambda line: bool(line.charge))
        amounts, before = work_out(own, document), of_documents.snapshot(document)
        document.total = amounts.total.amount
        of_documents.add(document, before)
        for line, worked_out in zip(own, amounts.lines, strict=True):
            if (line.net_amount, line.vat_amount) != (worked_out.net, worked_out.vat):
                before, line.document = of_lines.snapshot(line), document
                line.net_amount, line.vat_amount = worked_out.net, worked_out.vat
                of_lines.add(line, before)
    of_lines.save()
    of_documents.save()


class LineImporter(RecordImporter):
    """A product's second row for a document is that document's second line of the product."""

    document_model: ClassVar[type[Document]]
    # The column that links a row to its document.
    document_column: ClassVar[str]

    def key_of(self, row: Row) -> tuple[Hashable, ...]:
        return *self._subject(row), row["repeat"]

    def refuse_repeat(self, row: Row, identity: Hashable) -> None:
        """A row that repeats another is a further line."""

    def _subject(self, row: Row) -> tuple[Any, Any, str]:
        product = row["product"].pk if "product" in row else None
        return row[self.document_column].pk, product, row.get("charge", "")

    def prepare(self, rows: list[Row]) -> None:
        for row in rows:
            row["repeat"] = self.seen.meet(self._subject(row), row.number).times
        ids = {row[self.document_column].pk for row in rows}
        self.documents = (
            self.document_model.objects.locked().filter(pk__among=ids).order_by("pk").in_bulk()
        )
        self.lines: dict[Any, list[Any]] = defaultdict(list)
        stored: Any = self.model.objects
        for line in stored.filter(document__among=ids).select_related("product"):
            self.lines[line.document_id].append(line)
        if issubclass(self.model, SoldLine):
            self.stock = StockLevel.by_product(row["product"] for row in rows if "product" in row)

    def find(self, row: Row) -> Any:
        if ("product" in row) == ("charge" in row):
            raise BadValue(_("A line is for a product or for a charge."), "product")
        document_id, *subject = self._subject(row)
        same = [
            line for line in self.lines[document_id] if [line.product_id, line.charge] == subject
        ]
        return dict(enumerate(same)).get(row["repeat"])

    def fill(self, record: Any, row: Row) -> None:
        super().fill(record, row)
        if record.product:
            record.description = ""
            self._convert(record, row.get("unit", ""))
        record.document = self.documents[row[self.document_column].pk]
        if record._state.adding:
            siblings = self.lines[record.document_id]
            record.position = siblings[-1].position + 1 if siblings else 1
            siblings.append(record)
            if record.product and isinstance(record, SoldLine):
                record.keep_cost(self.stock[record.product_id])

    def _convert(self, line: Any, unit: str) -> None:
        """The row's quantity and price are for its unit."""
        product = line.product
        if unit and product.unit and not product.units:
            if unit.casefold() != product.unit.casefold():
                message = _("These products have one unit only, so the file's is taken to mean it.")
                self.report.note(message, f"{product}: {unit} → {product.unit}")
            unit = ""
        try:
            line.price_unit, line.price_unit_size = product.unit_named(unit)
            line.quantity = product.in_own_unit(line.quantity, unit)
        except ValueError as error:
            raise BadValue(f"{error}.", "unit") from None

    def currency_of(self, record: Any) -> str:
        return record.document.currency

    def saved(self, records: list[Any]) -> None:
        documents = {line.document for line in records}
        work_out_again({document: self.lines[document.pk] for document in documents}, self.by)
