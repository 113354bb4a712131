from decimal import Decimal

from orgchart import changes
from orgchart.models import Employee, Store
from tools.kits.base.models import Partner, Product


def load() -> None:
    store = Store.objects.get(name="Seoul trading desk")
    staff = Employee.objects.get(user__username="staff")
    for code, name, korean, email, country, settled in [
        ("THA", "Thai A", "태국 A사", "a@thai-a.example", "Thailand", 3),
        ("THB", "Thai B", "태국 B사", "b@thai-b.example", "Thailand", 3),
        ("CNC", "China C", "중국 C사", "c@china-c.example", "China", 0),
    ]:
        partner = Partner(code=code, name=name, aliases=[korean], email=email, country=country)
        partner.is_customer, partner.settled_trades = True, settled
        partner.store, partner.owner = store, staff
        changes.save(partner, by=None)
    for code, name, korean, category, price, stock in [
        ("SIL-SHEET", "Silicone sheet", "실리콘 시트", "Silicone", "13.00", 320),
        ("EPDM-GASKET", "EPDM gasket strip", "EPDM 가스켓", "Rubber", "8.20", 2400),
    ]:
        product = Product(code=code, name=name, aliases=[korean], category=category, unit="kg")
        product.unit_price, product.stock = Decimal(price), Decimal(stock)
        product.store, product.owner = store, staff
        changes.save(product, by=None)
