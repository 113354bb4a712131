from datetime import timedelta
from decimal import Decimal
from itertools import cycle

from django.utils import timezone

from orgchart import changes
from tools.kits.base.models import Partner
from tools.kits.logistics.models import FreightRate, Port, Shipment, ShipmentLine, TrackingEvent
from tools.kits.purchasing.demo import DEMO_SOURCE, add_partner
from tools.kits.sales.models import Order

PORTS = {
    "KRPUS": ("Busan", "부산", "부산항"),
    "KRINC": ("Incheon", "인천", "인천항"),
    "THBKK": ("Bangkok", "방콕"),
    "THLCH": ("Laem Chabang", "람차방", "램차방"),
    "CNNBO": ("Ningbo", "닝보"),
    "CNQIN": ("Qingdao", "칭다오", "청도"),
    "VNSGN": ("Ho Chi Minh City", "호치민", "호찌민"),
    "MYPKG": ("Port Klang", "포트클랑"),
    "MYPEN": ("Penang", "페낭"),
    "SGSIN": ("Singapore", "싱가포르"),
}
LANES = [
    # origin, destination, days by sea, USD per tonne or cubic metre, USD per 20-foot container
    ("KRPUS", "THBKK", 9, 62, 780),
    ("KRPUS", "THLCH", 8, 58, 720),
    ("KRPUS", "VNSGN", 6, 48, 610),
    ("KRPUS", "CNQIN", 2, 30, 340),
    ("KRPUS", "SGSIN", 7, 45, 650),
    ("SGSIN", "MYPEN", 2, 25, 260),
    ("CNNBO", "KRPUS", 3, 35, 380),
    ("MYPKG", "KRPUS", 10, 55, 690),
]
PORT_OF = {"Thailand": "THBKK", "Vietnam": "VNSGN", "Malaysia": "MYPEN"}


def load() -> None:
    ports = {
        code: Port(locode=code, name=name, aliases=other) for code, (name, *other) in PORTS.items()
    }
    for port in ports.values():
        changes.save(port, by=None)
    _rates(ports)
    forwarders = [
        add_partner(code, name, korean, "South Korea", is_forwarder=True, settled_trades=3)
        for code, name, korean in [
            ("BWL", "Bluewave Logistics", "블루웨이브 물류"),
            ("ORF", "Orient Freight", "오리엔트 해운"),
        ]
    ]
    exports = Order.objects.filter(status=Order.Status.SHIPPED, partner__country__in=PORT_OF)
    recent = reversed(exports[:5])
    for order, forwarder, late in zip(recent, cycle(forwarders), (0, 3, 0, 0, 0), strict=False):
        _delivered(order, forwarder, ports, late)


def _rates(ports: dict[str, Port]) -> None:
    rates = [
        FreightRate(
            origin=ports[origin],
            destination=ports[destination],
            carrier="Example Line",
            basis=basis,
            price=Decimal(price),
            minimum=Decimal(loose),
            transit_days=days,
        )
        for origin, destination, days, loose, container in LANES
        for basis, price in [("wm", loose), ("20ft", container), ("40ft", container * 18 // 10)]
    ]
    by_air = FreightRate(origin=ports["KRPUS"], destination=ports["THBKK"], mode="air", basis="kg")
    by_air.carrier, by_air.price, by_air.transit_days = "Example Air", Decimal("2.90"), 1
    for rate in (*rates, by_air):
        rate.currency, rate.source = "USD", DEMO_SOURCE
        rate.as_of = timezone.localdate() - timedelta(30)
        changes.save(rate, by=None)


def _delivered(order: Order, forwarder: Partner, ports: dict[str, Port], days_late: int) -> None:
    left, line = order.shipped_on or order.date, order.lines.get()
    arrived = min(left + timedelta(9 + days_late), timezone.localdate())
    shipment = Shipment(
        order=order,
        owner=order.owner,
        status=Shipment.Status.DELIVERED,
        date=left,
        origin=ports["KRPUS"],
        destination=ports[PORT_OF[order.partner.country]],
        forwarder=forwarder,
        gross_weight_kg=line.quantity + 20,
        packages=int(line.quantity / 25),
        dispatched_on=left,
        promised_on=left + timedelta(9),
        delivered_on=arrived,
    )
    for record in (
        shipment,
        ShipmentLine(shipment=shipment, order_line=line, quantity=line.quantity),
        TrackingEvent(
            shipment=shipment,
            date=arrived,
            location=str(shipment.destination),
            description="Delivered",
        ),
    ):
        changes.save(record, by=None)
