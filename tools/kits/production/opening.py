"""`Product.stock` is the sum over the stores. A figure that is set on it is opening stock."""

from collections.abc import Collection, Iterator
from decimal import Decimal
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from orgchart import closed_months
from orgchart.money import plain
from tools.imports import copying
from tools.imports.links import share_places
from tools.kits.base.models import Product, StockLevel
from tools.kits.base.sums import sum_of
from tools.kits.production import ledger
from tools.kits.production.models import StockMovement


def add_up(ids: Collection[Any]) -> None:
    """Write each product's total. The caller holds the products' locks."""
    total = sum_of(StockLevel.objects.all(), "quantity", product="pk")
    Product.objects.filter(pk__in=ids).update(stock=total)


def follow(ids: Collection[Any], created: Collection[Product] = ()) -> list[StockMovement]:
    """Bring the stores into line with these products' stock and purchase price.

    `created` holds further products, which were only just added and so need not be read.
    Returns the lines, unsaved, for the corrections to stock that already has a past.
    """
    has_moved = Exists(StockMovement.objects.filter(product=OuterRef("pk")))
    products: Any = Product.objects.locked().filter(pk__among=ids).annotate(has_moved=has_moved)
    # Stock with no line in the ledger has always been there, which would change a closed month.
    has_closed_months = closed_months.last_closed_day() is not None
    changed: list[StockLevel] = []
    movements = []
    share_places(products := list(products.order_by()))
    stock, today = StockLevel.by_product(products), timezone.localdate()
    stored = {level.pk for levels in stock.values() for level in levels}
    moved = {product.pk for product in products if product.has_moved}
    for product in (*products, *created):
        levels = stock[product.pk]
        is_new = all(timezone.localdate(level.created_at) == today for level in levels)
        if is_new and not (product.pk in moved or has_closed_months):
            changed += _opened(product, levels)
            continue
        changed += _priced(product, levels)
        if difference := product.stock - sum(level.quantity for level in levels):
            level = _own_level(product, levels, difference)
            move = ledger.Move(product, product.store, difference)
            movements.append(ledger.apply(level, move, ledger.Reason.COUNTED, _("Imported")))
            changed.append(level)
    copying.insert(StockLevel, [level for level in {*changed} if level.pk not in stored])
    fields = ["store", "brand", "owner", "quantity", "value", "average_cost"]
    copying.update(StockLevel, {level for level in changed if level.pk in stored}, fields)
    return movements


def _opened(product: Product, levels: list[StockLevel]) -> Iterator[StockLevel]:
    """On its first day, and until it moves, opening stock can be corrected with its product."""
    if levels or product.stock:
        level = StockLevel.empty(product, product.store)
        if levels:
            level.pk = levels[0].pk
        level.change(product.stock)
        yield level


def _priced(product: Product, levels: list[StockLevel]) -> Iterator[StockLevel]:
    """Stock with no cost takes the first purchase price that it gets."""
    for level in levels:
        if level.value is None and product.unit_cost is not None:
            level.value, level.average_cost = level.value_of(level.quantity), product.unit_cost
            yield level


def _own_level(product: Product, levels: list[StockLevel], difference: Decimal) -> StockLevel:
    own = (level for level in levels if level.store_id == product.store_id)
    level = next(own, None) or StockLevel.empty(product, product.store)
    if level.quantity + difference < 0:
        text = _("Other stores have %(stock)s of %(product)s. Count each store's stock instead.")
        elsewhere = product.stock - difference - level.quantity
        raise ValidationError(text % {"stock": plain(elsewhere), "product": product})
    return level
