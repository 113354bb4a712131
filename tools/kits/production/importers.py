from collections.abc import Hashable
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tools.imports import BadValue, Column, Number, RecordImporter, Row, register
from tools.imports.batch import Batch
from tools.kits.base.importers import PRODUCT
from tools.kits.base.models import Product
from tools.kits.production.models import StockMovement


@register
class Stock(RecordImporter):
    """A stock count. Each difference goes into the stock ledger."""

    kind = "stock"
    title = gettext_lazy("Stock")
    model = Product
    key = ("id",)
    columns = (
        Column(
            "product",
            PRODUCT,
            "product code, code, sku, item code, product id, product name, item, name, "
            "품목코드, 상품코드, 품번, 품목명, 품명, 품목",
            required=True,
        ),
        Column(
            "stock",
            Number(),
            "counted, units in stock, in stock, on hand, quantity, qty, "
            "실사수량, 재고, 재고수량, 현재고, 수량",
            required=True,
        ),
        Column("on_order", Number(), "units on order, 입고예정, 발주잔량"),
        Column("reorder_level", Number(), "reorder point, minimum stock, 재주문점, 안전재고"),
    )

    def key_of(self, row: Row) -> tuple[Hashable, ...]:
        return (row["product"].pk,)

    def prepare(self, rows: list[Row]) -> None:
        super().prepare(rows)
        self.movements = Batch(StockMovement, self.by)

    def fill(self, record: Product, row: Row) -> None:
        for name in ("stock", "on_order", "reorder_level"):
            if row.get(name, 0) < 0:
                raise BadValue(_("It cannot be below zero."), name)
        if change := row["stock"] - record.stock:
            self.movements.add(
                StockMovement(
                    product=record,
                    quantity=change,
                    stock_after=row["stock"],
                    reason=StockMovement.Reason.COUNTED,
                    note=_("Imported"),
                )
            )
        super().fill(record, row)

    def saved(self, records: list[Any]) -> None:
        self.movements.save()
