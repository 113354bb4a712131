from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from django.utils import timezone

from orgchart import changes
from tools.kits.base.models import Partner, Product
from tools.kits.sales.models import Enquiry, Order, Quote

SILICONE, GASKET = "SIL-SHEET", "EPDM-GASKET"
TERMS = {
    "THA": ("FOB", "Bangkok", "T/T 30 days", "0"),
    "THB": ("CIF", "Laem Chabang", "L/C at sight", "0"),
    "SGP": ("CFR", "Ho Chi Minh City", "T/T 30 days", "0"),
    "PNS": ("FOB", "Busan", "T/T 45 days", "0"),
    "DHP": ("DAP", "Changwon", "T/T 30 days", "0.1"),
    "MRH": ("DAP", "Seoul", "T/T 14 days", "0.1"),
}
SHIPPED = [
    # customer, days before the end of last month, product, quantity, unit price
    ("THA", 240, SILICONE, 200, "12.20"),
    ("THB", 210, GASKET, 900, "7.90"),
    ("THA", 190, SILICONE, 300, "12.30"),
    ("MRH", 160, "HL-TOWEL", 200, "6.00"),
    ("THA", 140, SILICONE, 300, "12.50"),
    ("PNS", 115, GASKET, 500, "8.10"),
    ("SGP", 80, GASKET, 600, "8.20"),
    ("THA", 55, SILICONE, 300, "12.70"),
    ("THB", 35, GASKET, 800, "8.00"),
    ("DHP", 25, GASKET, 250, "8.20"),
    ("SGP", 20, SILICONE, 100, "13.00"),
]


def end_of_last_month() -> date:
    return timezone.localdate().replace(day=1) - timedelta(days=1)


def load() -> None:
    now, today = timezone.now(), timezone.localdate()
    for customer, days, *line in SHIPPED:
        day = end_of_last_month() - timedelta(days)
        order = Order(date=day, status=Order.Status.SHIPPED, shipped_on=day + timedelta(10))
        _save(order, customer, *line)
    waiting = Order(date=today - timedelta(4), required_on=today + timedelta(21))
    _save(waiting, "SGP", GASKET, 400, "8.20")

    last_wednesday = today - timedelta(days=today.weekday() + 5)
    for customer, day, product, quantity, price in [
        ("THA", today - timedelta(40), SILICONE, 300, "12.80"),
        ("THB", last_wednesday, GASKET, 1200, "8.00"),
    ]:
        sent_at = now - (today - day)
        enquiry = _enquiry(customer, product, quantity, received_at=sent_at - timedelta(hours=5))
        enquiry.status, enquiry.answered_at = Enquiry.Status.ANSWERED, sent_at
        changes.save(enquiry, by=None)
        quote = Quote(date=day, status=Quote.Status.SENT, sent_at=sent_at, enquiry=enquiry)
        _save(quote, customer, product, quantity, price)
    changes.save(_enquiry("THA", SILICONE, 500, received_at=now - timedelta(hours=3)), by=None)


def _enquiry(customer: str, code: str, quantity: int, **fields: Any) -> Enquiry:
    partner, product = Partner.objects.get(code=customer), Product.objects.get(code=code)
    text = f"Please quote {quantity} {product.unit} of {product.name}."
    fields |= {"owner": partner.owner, "quantity": Decimal(quantity), "text": text}
    return Enquiry(partner=partner, product=product, **fields)


def _save(document: Any, customer: str, *line: Any) -> None:
    code, quantity, price = line
    document.partner = Partner.objects.get(code=customer)
    document.owner = document.partner.owner
    document.incoterm, document.incoterm_place, document.payment_terms, vat = TERMS[customer]
    document.vat_rate = Decimal(vat)
    document.total = quantity * Decimal(price) * (1 + document.vat_rate)
    changes.save(document, by=None)
    row = document.lines.model(document=document, product=Product.objects.get(code=code))
    row.quantity, row.unit_price = Decimal(quantity), Decimal(price)
    changes.save(row, by=None)
