import json
from collections import Counter
from decimal import Decimal
from typing import Any

from django.db.models import Case, DecimalField, F, Func, Q, QuerySet, TextField, Value, When
from django.db.models.functions import Cast, Coalesce
from django.db.models.lookups import Exact, LessThanOrEqual
from django.utils.translation import gettext_lazy as _

from tools.datasets import PLACE, Dataset, Dimension, Kind, Measure, Ratio, Shared, Source, register
from tools.kits.base.datasets import PRODUCT, QUANTITY, UNIT
from tools.kits.base.models import Product, StockLevel
from tools.kits.base.sums import sum_of
from tools.kits.production import stock
from tools.kits.production.models import Repair, StockMovement, Training, WorkOrder

PLACES = ("owner", "store", "brand")
ZERO = Value(Decimal(0))


def _by_product(sources: list[stock.Source], dataset: Dataset) -> Any:
    """What the kits above this one report for each product, as a column."""
    sums: Any = Counter()
    for source in sources:
        sums.update(source(dataset.actor))
    known = Value(json.dumps({str(product): str(total) for product, total in sums.items()}))
    found = Func(
        known,
        Cast("pk", TextField()),
        template="(%(expressions)s)::numeric",
        arg_joiner="::jsonb ->> ",
        output_field=DecimalField(),
    )
    return Coalesce(found, Value(0), output_field=DecimalField())


def _incoming(dataset: Dataset) -> Any:
    return F("on_order") + _by_product(stock.incoming_sources, dataset)


def _is_low(dataset: Dataset) -> Any:
    runs_out: Any = LessThanOrEqual(F("stock") + _incoming(dataset), F("reorder_level"))
    return Q(runs_out, reorder_level__gt=0, is_discontinued=False)


def _since(dataset: Dataset, amount: Any) -> Any:
    """What has moved in each row's store after the day that is asked about."""
    if not dataset.as_of:
        return ZERO
    later = StockMovement.objects.filter(date__gt=dataset.as_of).annotate(moved=amount)
    return sum_of(later, "moved", product="pk", store="stock_levels__store")


def _quantity(dataset: Dataset) -> Any:
    return F("stock_levels__quantity") - _since(dataset, F("quantity"))


def _value(dataset: Dataset) -> Any:
    # Goods that moved before they had a cost count at the purchase price.
    moved = Coalesce("value", F("quantity") * F("product__unit_cost"), ZERO)
    is_empty: Any = Exact(_quantity(dataset), 0)
    return Case(
        When(is_empty, then=ZERO), default=F("stock_levels__value") - _since(dataset, moved)
    )


def _stock_fields(place: str, quantity: Any, value: Any) -> tuple[Any, ...]:
    money: dict[str, Any] = {"kind": Kind.MONEY, "per_line": True}
    number: dict[str, Any] = {"kind": Kind.NUMBER, "unit": "unit"}
    return (
        *("category", "unit", "supplier", "is_discontinued", "reorder_level"),
        Dimension("is_low", _is_low, title=_("running low"), kind=Kind.FLAG),
        Shared("PLACE", *(Dimension(name, place + name, is_printed=True) for name in PLACES)),
        Measure("quantity", quantity, title=_("stock"), per_line=True, **number),
        Measure("incoming", _incoming, title=_("incoming"), **number),
        Measure(
            "promised",
            lambda dataset: _by_product(stock.promised_sources, dataset),
            title=_("promised to customers"),
            **number,
        ),
        Measure(
            "value",
            value,
            title=_("value at cost"),
            if_unknown=_("Products with no purchase price, which the value leaves out: %(count)s."),
            **money,
        ),
        Measure(
            "list_value",
            lambda dataset: quantity(dataset) * F("unit_price_today"),
            title=_("value at list price"),
            if_unknown=_("Products with no list price, which the value leaves out: %(count)s."),
            **money,
        ),
        Ratio("average_cost", title=_("average cost"), kind=Kind.MONEY, of="value", per="quantity"),
    )


@register
class Stock(Dataset):
    """In each store, today or `as_of`. value is at moving average cost. is_low: today, with what
    is incoming, at or below reorder_level."""

    name = "stock"
    title = _("stock")
    model = Product
    record = "product"
    label = "name"
    is_primary = False
    has_history = True
    if_whole = _("%s is that of the product as a whole, and not of one store.")
    if_divided = _("“%(name)s” belongs to a product as a whole, and has no share by %(by)s.")
    fields = _stock_fields("stock_levels__", _quantity, _value)

    def rows(self) -> QuerySet[Any]:
        products = self.find(Product).with_list_price()
        return products.filter(stock_levels__in=self.find(StockLevel).values("pk"))

    def more_rows(self) -> list[Source]:
        """A store's own products of which it has never had any."""
        own = self.find(Product).with_list_price().filter(self.actor.reach())
        unstocked = own.exclude(pk__in=self.find(StockLevel).values("product"))
        nothing = _stock_fields("", lambda dataset: ZERO, lambda dataset: ZERO * F("unit_cost"))
        return [Source(unstocked, nothing)]


@register
class StockLevels(Dataset):
    name = "stock_levels"
    model = StockLevel
    record = "stock_level"
    label = "product__name"
    fields = (PRODUCT, UNIT, PLACE, QUANTITY, Measure("value", kind=Kind.MONEY))


@register
class StockMovements(Dataset):
    """value: the change in stock value. expensed: cost that is in neither stock nor a sale's
    margin, such as write-offs and late freight on goods already sold."""

    name = "stock_movements"
    model = StockMovement
    record = "movement"
    label = "product__name"
    fields = (
        *(PRODUCT, UNIT, "date", "reason", "note", PLACE, QUANTITY),
        Measure(
            "value",
            kind=Kind.MONEY,
            if_unknown=_("Movements with no known cost, which the value leaves out: %(count)s."),
        ),
        Measure("expensed", kind=Kind.MONEY),
    )


@register
class WorkOrders(Dataset):
    name = "work_orders"
    model = WorkOrder
    record = "work_order"
    left_out = (WorkOrder.Status.CANCELLED,)
    fields = (
        *(PRODUCT, UNIT, "status", "due_on", "completed_on", "assignee", PLACE, QUANTITY),
        Measure("produced", unit="unit"),
    )


JOB = Shared("JOB", "status", "due_on", "done_on", PLACE)


@register
class Repairs(Dataset):
    name = "repairs"
    model = Repair
    record = "repair"
    fields = (JOB, "equipment", "is_urgent")


@register
class Trainings(Dataset):
    name = "trainings"
    model = Training
    record = "training"
    fields = (JOB, "topic")
