from datetime import timedelta
from decimal import Decimal

from django.utils import timezone

from orgchart import changes
from orgchart.models import Store
from tools.kits.base.models import Product
from tools.kits.production.models import Repair, Training, WorkOrder


def load() -> None:
    next_week = timezone.localdate() + timedelta(7)
    gasket, office = (
        Product.objects.get(code="EPDM-GASKET"),
        Store.objects.get(name="Busan port office"),
    )
    for record in (
        WorkOrder(product=gasket, quantity=Decimal(600), due_on=next_week),
        Repair(store=office, equipment="Forklift", problem="The mast sticks at half height."),
        Training(store=office, topic="Dangerous goods handling", due_on=next_week),
    ):
        record.owner = gasket.owner
        changes.save(record, by=None)
