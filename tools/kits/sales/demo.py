from datetime import timedelta
from decimal import Decimal

from django.utils import timezone

from orgchart import changes
from tools.kits.base.models import Partner, Product
from tools.kits.sales.models import Quote, QuoteLine


def load() -> None:
    today = timezone.localdate()
    last_wednesday = today - timedelta(days=today.weekday() + 5)
    for partner, day, product, quantity, price, delivery, payment in [
        ("THA", today - timedelta(40), "SIL-SHEET", 300, "12.80", "FOB Bangkok", "T/T 30 days"),
        ("THB", last_wednesday, "EPDM-GASKET", 1200, "8.00", "CIF Laem Chabang", "L/C at sight"),
    ]:
        customer = Partner.objects.get(code=partner)
        quote = Quote(partner=customer, owner=customer.owner, date=day, payment_terms=payment)
        quote.incoterm, quote.incoterm_place = delivery.split(" ", 1)
        quote.status, quote.total = Quote.Status.SENT, quantity * Decimal(price)
        quote.sent_at = timezone.now() - (today - day)
        changes.save(quote, by=None)
        line = QuoteLine(document=quote, product=Product.objects.get(code=product))
        line.quantity, line.unit_price = Decimal(quantity), Decimal(price)
        changes.save(line, by=None)
