from datetime import timedelta
from decimal import Decimal
from typing import Any

from django.utils import timezone

from orgchart import changes
from tools.kits.base.countries import country_code
from tools.kits.base.models import Partner, Product
from tools.kits.purchasing.models import GoodsReceipt, PurchaseOrder, SupplierQuote, Tariff

DEMO_SOURCE = "Invented demo figure"
SILICONE, GASKET, FILM = "SIL-SHEET", "EPDM-GASKET", "WRAP-FILM"
SUPPLIERS = [
    # code, name, Korean name, country, currency, settled trades
    ("NBM", "Ningbo Materials", "닝보 머티리얼", "China", "USD", 4),
    ("SZE", "Suzhou Elastomer", "쑤저우 엘라스토머", "China", "CNY", 1),
    ("JHR", "Johor Rubber", "조호르 러버", "Malaysia", "USD", 3),
    ("SJP", "Sejin Packaging", "세진포장", "South Korea", "USD", 3),
]


def load() -> None:
    today = timezone.localdate()
    for code, name, korean, country, currency, settled in SUPPLIERS:
        add_partner(
            code, name, korean, country, currency=currency, settled_trades=settled, is_supplier=True
        )
    _products()
    for supplier, product, price, days_ago, took in [
        ("NBM", SILICONE, "9.10", 120, 14),
        ("JHR", GASKET, "5.60", 75, 21),
        ("NBM", SILICONE, "9.20", 38, 14),
    ]:
        day = today - timedelta(days_ago)
        order = PurchaseOrder(date=day, confirmed_on=day, expected_on=day + timedelta(18))
        order.status, order.received_on = PurchaseOrder.Status.RECEIVED, day + timedelta(took)
        line = _save(order, supplier, product, price, received=Decimal(400))
        changes.save(
            GoodsReceipt(line=line, quantity=line.quantity, date=order.received_on), by=None
        )
    day = today - timedelta(9)
    awaited = PurchaseOrder(date=day, confirmed_on=day, expected_on=day + timedelta(21))
    awaited.status = PurchaseOrder.Status.CONFIRMED
    _save(awaited, "JHR", GASKET, "5.70")
    for supplier, price, days in [("NBM", "9.40", 14), ("SZE", "69.50", 20)]:
        quote = SupplierQuote(date=day, valid_until=today + timedelta(60), lead_time_days=days)
        _save(quote, supplier, SILICONE, price)
    for code, origin, percent in [("3920", "", "6.5"), ("3920", "CN", "4"), ("4016", "", "8")]:
        tariff = Tariff(hs_code=code, origin=origin, destination="KR", percent=Decimal(percent))
        tariff.source, tariff.as_of = DEMO_SOURCE, today - timedelta(30)
        changes.save(tariff, by=None)


def add_partner(code: str, name: str, korean: str, country: str, **fields: Any) -> Partner:
    """A partner that the trading desk pays."""
    desk = Product.objects.get(code=SILICONE)
    partner = Partner(code=code, name=name, aliases=[korean], country=country, **fields)
    partner.email = f"sales@{name.lower().replace(' ', '-')}.example"
    partner.language = "ko" if country == "South Korea" else "en"
    partner.store, partner.owner, partner.payment_terms = desk.store, desk.owner, "T/T 30 days"
    partner.bank_name, partner.account_holder = "Example Bank", name
    partner.account_number = f"000-{int(code, 36)}-01"
    changes.save(partner, by=None)
    return partner


def _products() -> None:
    desk = Product.objects.get(code=SILICONE)
    film = Product(code=FILM, name="Stretch film", aliases=["스트레치 필름"], category="Packaging")
    film.unit, film.stock, film.store, film.owner = "rolls", Decimal(12), desk.store, desk.owner
    changes.save(film, by=None)
    for code, supplier, cost, level, hs_code in [
        (SILICONE, "NBM", "9.20", 200, "392099"),
        (GASKET, "JHR", "5.60", 800, "401693"),
        (FILM, "SJP", "11.50", 20, ""),
    ]:
        product = Product.objects.get(code=code)
        product.supplier, product.unit_cost = Partner.objects.get(code=supplier), Decimal(cost)
        product.reorder_level, product.hs_code = Decimal(level), hs_code
        product.origin = country_code(product.supplier.country)
        changes.save(product, by=None)


def _save(document: Any, supplier: str, product: str, price: str, **on_line: Any) -> Any:
    partner = document.partner = Partner.objects.get(code=supplier)
    document.owner, document.payment_terms = partner.owner, partner.payment_terms
    document.incoterm = "FOB"
    document.incoterm_place = "Ningbo" if partner.country == "China" else "Port Klang"
    line = document.lines.model(document=document, quantity=Decimal(400), **on_line)
    line.product, line.unit_price = Product.objects.get(code=product), Decimal(price)
    document.total = line.quantity * line.unit_price
    changes.save(document, by=None)
    changes.save(line, by=None)
    return line
