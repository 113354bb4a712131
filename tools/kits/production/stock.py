"""The one way in which stock changes, and what is expected to change it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db.models import QuerySet, Sum
from django.utils.translation import gettext as _

from orgchart.actors import Actor
from tools.answers import NextAction
from tools.definition import Tool
from tools.errors import ToolError
from tools.kits.base.models import Product
from tools.kits.base.terms import quantity_text
from tools.kits.production.models import StockMovement, WorkOrder

# Quantities by product id, from the records that the actor may see; with None, from all.
Source = Callable[[Actor | None], Mapping[UUID, Decimal]]
# Kits above this one add what they expect to arrive, and what they have promised to customers.
incoming_sources: list[Source] = []
promised_sources: list[Source] = []


def check_enough(product: Product, needed: Decimal) -> None:
    if needed > product.stock:
        raise ToolError(
            _("There is only %(stock)s of %(product)s in stock, and this takes %(needed)s.")
            % {
                "stock": quantity_text(product.stock, product),
                "product": product,
                "needed": quantity_text(needed, product),
            },
            next_actions=[
                NextAction(
                    tool="check_shortfall",
                    args={"product": str(product.pk), "quantity": str(needed)},
                )
            ],
        )


def totals(quantities: Iterable[tuple[Product, Decimal]]) -> dict[Product, Decimal]:
    summed: dict[Product, Decimal] = defaultdict(Decimal)
    for product, quantity in quantities:
        summed[product] += quantity
    return dict(summed)


def move(
    tool: Tool[Any], changes: Mapping[Product, Decimal], reason: StockMovement.Reason, note: str
) -> None:
    """Add to each product's stock, or take from it. Rows are locked in one fixed order."""
    for product in sorted(changes, key=lambda product: str(product.pk)):
        product.refresh_from_db(from_queryset=Product.objects.locked())
        check_enough(product, -changes[product])
        product.stock += changes[product]
        tool.save(product)
        tool.save(
            StockMovement(
                product=product,
                quantity=changes[product],
                stock_after=product.stock,
                reason=reason,
                note=note,
            )
        )


def within_reach(records: Any, actor: Actor | None) -> QuerySet[Any]:
    return records.visible_to(actor) if actor else records.all()


def _being_made(actor: Actor | None) -> dict[UUID, Decimal]:
    orders = within_reach(WorkOrder.objects, actor).filter(status__in=WorkOrder.OPEN)
    return dict(orders.order_by().values_list("product").annotate(Sum("quantity")))


incoming_sources.append(_being_made)


@dataclass(frozen=True)
class Position:
    product: Product
    incoming: Decimal
    promised: Decimal

    @property
    def expected(self) -> Decimal:
        return self.product.stock + self.incoming

    @property
    def is_low(self) -> bool:
        level = self.product.reorder_level
        return level > 0 and self.expected <= level and not self.product.is_discontinued


def positions(products: Iterable[Product], actor: Actor | None) -> list[Position]:
    incoming = [source(actor) for source in incoming_sources]
    promised = [source(actor) for source in promised_sources]
    return [
        Position(
            product,
            sum((found.get(product.pk, Decimal(0)) for found in incoming), product.on_order),
            sum((found.get(product.pk, Decimal(0)) for found in promised), Decimal(0)),
        )
        for product in products
    ]
