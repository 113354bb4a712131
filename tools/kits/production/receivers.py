"""Keeps `Product.stock` and the stores' stock equal, whichever of them is written."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from audit import log
from orgchart import tenancy
from orgchart.money import plain
from tools.imports import BadFile
from tools.imports.batch import Batch
from tools.kits.base.models import Product, StockLevel
from tools.kits.production import opening
from tools.kits.production.models import StockMovement
from tools.signals import records_imported


@receiver(post_save, sender=Product)
def follow_product(instance: Product, **_kwargs: Any) -> None:
    with tenancy.within(instance.tenant), log.atomic(savepoint=False):
        opening.follow([instance.pk])


@receiver(records_imported, sender=Product)
def follow_imported_products(
    created: list[Product], changed: list[Product], **_kwargs: Any
) -> None:
    try:
        movements = opening.follow([product.pk for product in changed], created)
    except ValidationError as error:
        raise BadFile(*error.messages) from error
    lines = Batch(StockMovement, None)
    for movement in movements:
        lines.add(movement)
    lines.save()


@receiver([post_save, post_delete], sender=StockLevel)
def add_up_stores(instance: StockLevel, **_kwargs: Any) -> None:
    """Not through the tool, so that one store's undo does not wait on another's movements."""
    product = instance.product
    product.refresh_from_db(fields=["stock"], from_queryset=Product.objects.locked())
    before = product.stock
    opening.add_up([product.pk])
    product.refresh_from_db(fields=["stock"])
    if product.stock != before:
        log.record(
            "product.changed",
            product,
            by=None,
            label=str(product),
            before={"stock": plain(before)},
            after={"stock": plain(product.stock)},
        )
