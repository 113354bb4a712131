from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import Any

from django.apps import apps
from django.db.models.signals import post_migrate, post_save
from django.dispatch import receiver

from orgchart import changes, tenancy
from orgchart.money import Money
from tools.definition import Tool
from tools.kits.base.models import Product
from tools.kits.base.revising.progress import order_changed, sources
from tools.kits.finance import progress, services, upgrades
from tools.kits.finance.buying import payables
from tools.kits.finance.costing import landed, sales
from tools.kits.finance.due import deadlines, prepayment
from tools.kits.finance.models import LandedCost
from tools.kits.finance.selling import credit
from tools.kits.logistics.models import Shipment, ShipmentLine
from tools.kits.logistics.orders.departures import goods_left
from tools.kits.logistics.signals import dispatch_checks, shipment_advanced
from tools.kits.purchasing import refunds
from tools.kits.purchasing.models import GoodsReceipt, PurchaseOrder
from tools.kits.purchasing.signals import cost_changed, goods_arrived, order_advanced
from tools.kits.sales.credit import open_sources
from tools.kits.sales.models import Order
from tools.signals import records_imported


@receiver(order_advanced)
def settle_prepaid_order(order: PurchaseOrder, tool: Tool[Any], **_kwargs: Any) -> None:
    payables.settle_if_complete(tool, order)


@receiver(goods_arrived)
def add_waiting_costs(
    order: PurchaseOrder, receipts: Sequence[GoodsReceipt], tool: Tool[Any], **_kwargs: Any
) -> None:
    landed.apply_waiting(tool, order, receipts)


@receiver(order_advanced)
def expense_waiting_costs(order: PurchaseOrder, tool: Tool[Any], **_kwargs: Any) -> None:
    landed.expense_waiting(tool.save, order)


@receiver(records_imported, sender=PurchaseOrder)
def expense_waiting_costs_of_imported(ids: list[Any], **_kwargs: Any) -> None:
    waiting = LandedCost.objects.filter(order__in=ids, applied_on=None)
    for order in PurchaseOrder.objects.filter(pk__in=waiting.values("order")):
        landed.expense_waiting(partial(changes.save, by=None), order)


@receiver(cost_changed)
def revalue_arrivals(
    order: PurchaseOrder,
    receipts: Sequence[GoodsReceipt],
    amount: Money,
    tool: Tool[Any],
    **_kwargs: Any,
) -> None:
    landed.add(tool, receipts, amount, LandedCost.Basis.QUANTITY, order.number)


@receiver(goods_left)
def compare_with_invoiced_cost(
    shipment: Shipment, lines: Sequence[ShipmentLine], day: date, tool: Tool[Any], **_kwargs: Any
) -> None:
    sales.expense_difference(tool, shipment, lines, day)


@receiver(post_save, sender=Product)
def cost_earlier_sales(instance: Product, created: bool, **_kwargs: Any) -> None:
    if instance.unit_cost is not None and not created:
        with tenancy.within(instance.tenant):
            sales.fill_unknown([instance.pk])


@receiver(records_imported, sender=Product)
def cost_earlier_sales_of_imported(changed: list[Product], **_kwargs: Any) -> None:
    if changed:
        sales.fill_unknown([product.pk for product in changed])


@receiver(order_advanced)
def date_bills(order: PurchaseOrder, tool: Tool[Any], **_kwargs: Any) -> None:
    deadlines.follow_goods(tool.save, deadlines.bills_of(order))


@receiver(shipment_advanced)
def date_invoices(order: Order, tool: Tool[Any], **_kwargs: Any) -> None:
    deadlines.follow_goods(tool.save, deadlines.invoices_of(order))


@receiver(records_imported, sender=Order)
def date_invoices_of_imported(ids: list[Any], **_kwargs: Any) -> None:
    deadlines.follow_goods(partial(changes.save, by=None), deadlines.invoices_of(*ids))


post_migrate.connect(upgrades.date_stored_bills, apps.get_app_config("finance"))
order_changed.connect(services.follow_changed_sale, Order)
order_changed.connect(services.follow_changed_purchase, PurchaseOrder)
sources[Order].append(progress.invoiced)
sources[PurchaseOrder].append(progress.billed)
dispatch_checks.append(prepayment.warn_of_unpaid)
refunds.paid_sources.append(payables.paid_on)
open_sources.append(credit.open_with)
