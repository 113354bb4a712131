from decimal import Decimal

from orgchart import changes
from orgchart.models import Employee, Store
from tools.kits.base.models import CompanyProfile, Contact, Partner, Product

DESK, JONGNO, SEOMYEON = "Seoul trading desk", "Downtown Jongno", "Downtown Seomyeon"
KIM, CHOI, JUNG, PARK = "Seoyeon Kim", "Haeun Choi", "Taeyang Jung", "Minjun Park"

CUSTOMERS = [
    # code, name, Korean name, city, country, settled trades, account owner, store
    ("THA", "Thai A", "태국 A사", "Bangkok", "Thailand", 3, KIM, DESK),
    ("THB", "Thai B", "태국 B사", "Chonburi", "Thailand", 3, KIM, DESK),
    ("CNC", "China C", "중국 C사", "Qingdao", "China", 0, KIM, DESK),
    ("SGP", "Saigon Polymer", "사이공 폴리머", "Ho Chi Minh City", "Vietnam", 2, CHOI, DESK),
    ("PNS", "Penang Seals", "페낭 씰즈", "Penang", "Malaysia", 1, CHOI, DESK),
    ("DHP", "Daehan Precision", "대한정밀", "Changwon", "South Korea", 4, JUNG, DESK),
    ("MRH", "Maru Hotel", "마루 호텔", "Seoul", "South Korea", 1, PARK, JONGNO),
    ("PDC", "Pado Cafe", "파도 카페", "Busan", "South Korea", 0, PARK, SEOMYEON),
]
PRODUCTS = [
    # code, name, Korean name, category, unit, list price, stock, store
    ("SIL-SHEET", "Silicone sheet", "실리콘 시트", "Silicone", "kg", "13.00", 320, DESK),
    ("EPDM-GASKET", "EPDM gasket strip", "EPDM 가스켓", "Rubber", "kg", "8.20", 2400, DESK),
    ("HL-MAT", "Baking mat", "베이킹 매트", "Kitchen", "pcs", "9.50", 180, JONGNO),
    ("HL-TUMBLER", "Steel tumbler", "스텐 텀블러", "Kitchen", "pcs", "18.00", 140, JONGNO),
    ("HL-TOWEL", "Cotton towel", "면 수건", "Bath", "pcs", "6.40", 500, SEOMYEON),
]


def load() -> None:
    stores = {store.name: store for store in Store.objects.all()}
    people = {person.name: person for person in Employee.objects.people()}
    changes.save(_profile(), by=None)
    for code, name, korean, city, country, settled, owner, store in CUSTOMERS:
        partner = Partner(code=code, name=name, aliases=[korean], city=city, country=country)
        words = name.lower().split()
        partner.email = f"{words[1] if len(words[1]) == 1 else 'buying'}@{'-'.join(words)}.example"
        partner.is_customer, partner.settled_trades = True, settled
        partner.language = "ko" if country == "South Korea" else "en"
        partner.store, partner.owner = stores[store], people[owner]
        changes.save(partner, by=None)
    saigon = Partner.objects.get(code="SGP")
    accounts = Contact(partner=saigon, name="Linh Tran", email="accounts@saigon-polymer.example")
    changes.save(accounts, by=None)
    for code, name, korean, category, unit, price, stock, store in PRODUCTS:
        product = Product(code=code, name=name, aliases=[korean], category=category, unit=unit)
        product.unit_price, product.stock = Decimal(price), Decimal(stock)
        product.store, product.owner = stores[store], people[KIM if store == DESK else PARK]
        changes.save(product, by=None)


def _profile() -> CompanyProfile:
    return CompanyProfile(
        legal_name="Hanbit Trading Co., Ltd.",
        address="12 Hanbit-ro, Jung-gu, Seoul, South Korea",
        country="South Korea",
        tax_id="000-00-00000",
        sender="trade@hanbit.example",
        reply_to="sales@hanbit.example",
        vat_rate=Decimal("0.1"),
        bank_name="Example Bank, Seoul",
        account_holder="Hanbit Trading Co., Ltd.",
        account_number="000-123456-78-901",
        swift_code="EXMPKRSE",
    )
