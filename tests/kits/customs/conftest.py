import io
from decimal import Decimal

import pytest
from django.utils import timezone

from orgchart import changes
from tools import imports
from tools.kits.base.models import Partner, Product
from tools.kits.finance.models import Invoice, InvoiceLine
from tools.kits.logistics.models import Port, Shipment, ShipmentLine
from tools.kits.sales.models import Order, OrderLine


def saved(record):
    changes.save(record, by=None)
    return record


@pytest.fixture
def import_csv(demo):
    return lambda kind, text: imports.run(kind, io.BytesIO(text.encode()), by=None)


@pytest.fixture
def silicone(demo):
    return Product.objects.get(code="SIL-SHEET")


@pytest.fixture
def shipment(silicone):
    """300 of an order's 400 kg, at 5% off, from Busan to Bangkok, with their invoice."""
    partner = Partner.objects.get(name="Thai A")
    origin, destination = (
        Port.objects.get_or_create(locode=locode, defaults={"name": name})[0]
        for locode, name in [("KRPUS", "Busan"), ("THBKK", "Bangkok")]
    )
    price = {"product": silicone, "unit_price": Decimal("12.80"), "discount": Decimal("0.05")}
    order = saved(Order(partner=partner, incoterm="CIF"))
    sold = saved(OrderLine(document=order, quantity=400, **price))
    shipment = Shipment(order=order, origin=origin, destination=destination, packages=12)
    shipment.bl_number, shipment.containers = "HBL2403117", ["CSQU3054383"]
    shipment.gross_weight_kg = Decimal("312.5")
    saved(ShipmentLine(shipment=saved(shipment), order_line=sold, quantity=300))
    invoice = Invoice(partner=partner, order=order, status="issued", due_on=timezone.localdate())
    saved(InvoiceLine(document=saved(invoice), quantity=300, **price))
    return shipment
