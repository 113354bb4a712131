"""The customers and suppliers of the simulated quarter. Every chance is seeded."""

import random
from collections import Counter, defaultdict
from datetime import timedelta
from decimal import Decimal
from functools import partial

from django.utils import timezone

from audit import log
from orgchart import changes
from orgchart.models import Budget, Department
from tests.kits.trading import done
from tests.shortcuts import fresh
from tools.kits.base.models import CompanyProfile, Partner, Product
from tools.kits.finance.models import Invoice
from tools.kits.purchasing.models import PurchaseOrder
from tools.kits.sales.models import Enquiry, Quote

ENQUIRIES_A_DAY = (2, 3, 3, 4)
FROM_NEW_CUSTOMERS = 0.10
LARGE = 0.05  # Above an agent's limit.
ACCEPTED = 0.35
# The reminders that an invoice takes, and how likely that is.
REMINDERS_NEEDED = {0: 0.6, 1: 0.3, 2: 0.1}
DAYS_TO_ACCEPT, DAYS_TO_PAY, DAYS_AFTER_REMINDER, LEAD_DAYS = 2, 30, 5, 7
PRICE, COST = Decimal(10), Decimal(7)


def saved(record):
    with log.atomic():
        changes.save(record, by=None)
    return record


def partner(name, **details):
    address = f"trade@{name.lower().replace(' ', '-')}.example"
    terms = {"country": "South Korea", "payment_terms": "T/T 30 days"}
    return saved(Partner(name=name, email=address, **terms, **details))


class Market:
    """What it does is recorded by `clerk` and counted in `events`. None of it is a task."""

    def __init__(self, clerk, seed):
        self.clerk, self.seed, self.events = clerk, seed, Counter()
        self.diary, self.seen, self.stubborn = defaultdict(list), set(), {}
        saved(CompanyProfile(legal_name="Quarter Trading", country="South Korea"))
        self.regulars = [
            partner(f"Customer {n}", is_customer=True, settled_trades=5) for n in range(20)
        ]
        suppliers = [partner(f"Supplier {n}", is_supplier=True, settled_trades=5) for n in range(3)]
        goods = {"unit": "kg", "unit_price": PRICE, "unit_cost": COST, "reorder_level": 400}
        self.products = [
            saved(Product(name=f"Compound {n}", stock=800, supplier=suppliers[n % 3], **goods))
            for n in range(6)
        ]
        for key in ("purchasing", "finance"):
            saved(Budget(department=Department.objects.get(key=key), amount=30_000))
        for n, customer in enumerate(self.regulars):  # Half are overdue on the first day.
            self._bill(customer, Decimal(2000), days=3 * (n - 10), key=f"opening {n}")

    def chance(self, key):
        """Its own dice for each thing, so that every level meets the same market."""
        return random.Random(f"{self.seed} {key}")

    def open_for(self, day):
        for happening in self.diary.pop(day, []):
            happening()
        if day.weekday() < 5:
            for n in range(self.chance(day).choice(ENQUIRIES_A_DAY)):
                self._enquire(f"{day} {n}")

    def read_mail(self):
        for quote in self._new(Quote.objects.exclude(sent_at=None).select_related("enquiry")):
            if self.chance(f"accept {quote.enquiry.text}").random() < ACCEPTED:
                self._in(DAYS_TO_ACCEPT, partial(self._order, quote))
        for order in self._new(PurchaseOrder.objects.filter(status="confirmed")):
            self._in(LEAD_DAYS, partial(self._deliver, order))
        for invoice in Invoice.objects.filter(pk__in=self.stubborn).exclude(reminded_at=None):
            if (reminder := (invoice.pk, timezone.localdate(invoice.reminded_at))) not in self.seen:
                self.seen.add(reminder)
                self.stubborn[invoice.pk] -= 1
                if self.stubborn[invoice.pk] == 0:
                    self._in(DAYS_AFTER_REMINDER, partial(self._pay, invoice))

    def _new(self, records):
        new = [record for record in records.order_by("created_at") if record.pk not in self.seen]
        self.seen.update(record.pk for record in new)
        return new

    def _in(self, days, happening):
        self.diary[timezone.localdate() + timedelta(days)].append(happening)

    def _enquire(self, key):
        dice = self.chance(key)
        is_new, is_large = dice.random() < FROM_NEW_CUSTOMERS, dice.random() < LARGE
        customer = dice.choice(self.regulars)
        if is_new:
            customer = partner(f"Newcomer {key}", is_customer=True)
        quantity = dice.randint(510, 700) if is_large else dice.randint(50, 300)
        product = dice.choice(self.products)
        saved(Enquiry(partner=customer, product=product, quantity=quantity, text=key))
        self.events["enquiries"] += 1

    def _order(self, quote):
        """What is in stock leaves at once, and is billed."""
        done(self.clerk, "accept_quote", quote=str(quote.pk))
        product = fresh(quote.enquiry.product)
        if shipped := min(product.stock, quote.enquiry.quantity):
            left = str(product.stock - shipped)
            done(self.clerk, "adjust_stock", product=str(product.pk), counted=left, reason="Sold")
            self._bill(quote.partner, shipped * PRICE, DAYS_TO_PAY, quote.enquiry.text)
        self.events["orders"] += 1

    def _bill(self, customer, total, days, key):
        due = timezone.localdate() + timedelta(days)
        invoice = Invoice(partner=customer, total=total, status="issued", due_on=due)
        invoice.date = due - timedelta(DAYS_TO_PAY)
        saved(invoice)
        dice = self.chance(f"pay {key}")
        [needed] = dice.choices(list(REMINDERS_NEEDED), list(REMINDERS_NEEDED.values()))
        if needed or days <= 0:
            self.stubborn[invoice.pk] = max(needed, 1)
        else:
            self._in(days, partial(self._pay, invoice))

    def _pay(self, invoice):
        done(self.clerk, "record_receipt", invoice=str(invoice.pk), amount=str(invoice.total))
        self.events["payments"] += 1

    def _deliver(self, order):
        done(self.clerk, "receive_goods", order=str(order.pk))
        self.events["deliveries"] += 1
