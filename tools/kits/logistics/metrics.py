from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from django.db.models import Count, F, Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from orgchart.actors import Actor
from orgchart.metrics import Habit, Metric, Unit, Work, register
from tools.kits.logistics.models import Shipment


@register
class OnTimeDelivery(Metric):
    """Of the shipments promised in the period. One that is still out after its day is late."""

    name = "on_time_delivery"
    title = _("On-time delivery")
    department = "logistics"
    unit = Unit.PERCENT
    counts_cases = True
    called = ("on time", "on-time", "punctual", "otd", "납기", "정시", "제때", "적시")
    habits = (
        Habit(
            "plan_delivery",
            _("Plan the delivery of each new order"),
            event="new_order",
            steps=[{"tool": "create_do", "args": {"order": "${event.order}"}}],
        ),
    )

    def measure(self, actor: Actor, since: date) -> Decimal | None:
        shipments = Shipment.objects.visible_to(actor).exclude(status=Shipment.Status.CANCELLED)
        settled = Q(delivered_on__isnull=False) | Q(promised_on__lt=timezone.localdate())
        counts = shipments.filter(settled, promised_on__gte=since).aggregate(
            due=Count("pk"), kept=Count("pk", filter=Q(delivered_on__lte=F("promised_on")))
        )
        return Decimal(100 * counts["kept"]) / counts["due"] if counts["due"] else None

    def work(self, actor: Actor) -> Iterator[Work]:
        out = Shipment.objects.visible_to(actor).filter(status=Shipment.Status.DISPATCHED)
        if out.filter(promised_on__lt=timezone.localdate()).exists():
            step = {"tool": "track_shipment", "args": {"only_late": True}}
            yield Work("late", gettext("Track the late shipments"), [step])
