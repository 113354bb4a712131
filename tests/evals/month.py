"""A month on a moved clock, with agents at level 3 under a direction and a mandate.

    pytest tests/evals/month.py -s
    STAFFROOM_TEST_MODEL=NAME STAFFROOM_TEST_BASE_URL=URL pytest tests/evals/month.py -s

The first has no model. The second reads its key from OPENAI_API_KEY.

An unaided act is a change or a mail that Staffroom made with no card. A human act is a form, a
click on a card, an edit, an upload, a closed task, an opened mail or an errand. What a person
approves counts once, as theirs. docs/direction.md has the share of unaided acts among all.
"""

import os
from collections import Counter
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import partial
from zoneinfo import ZoneInfo

import time_machine
from django.conf import settings
from django.db.models import Sum
from django.utils import timezone

from agents.models import Delegation, ModelCall, Run
from agents.routines import editing, firing
from agents.routines.models import Routine
from agents.runs import steering, sweeper
from agents.staffing.founding import found_company
from approvals import rules
from audit import log
from orgchart import changes, tenancy
from orgchart.models import AgentProfile, Budget, Department, User
from tests.evals.person import Person
from tests.evals.world import (
    ARTICLES,
    COMPANY,
    CUSTOMERS,
    REORDER_LEVEL,
    SUPPLIER_OF,
    SUPPLIERS,
    Debt,
    World,
)
from tests.kits.statements import load
from tests.kits.trading import done
from tests.shortcuts import approve, at_once, card_of
from tools.incoming import sorting
from tools.incoming.models import Mailbox
from tools.kits.banking.models import BankLine
from tools.kits.base.models import CompanyProfile, Partner, Product
from tools.kits.finance.models import Invoice, SupplierBill
from tools.kits.mailroom import tasks as mailroom
from tools.kits.mailroom.models import Intake
from tools.kits.purchasing.models import PurchaseOrder
from tools.models import ToolCall

DIRECTION = (
    "Cut overdue receivables by 30% this quarter, answer every enquiry within a day, "
    "deliver 95% of orders on time and have no stock-outs"
)
MANDATED = [
    *("send_quote", "order_from_document", "send_shipping_documents", "send_invoice"),
    *("send_payment_reminder", "confirm_po", "delivery_from_document", "bill_from_document"),
]
CEILING, TOTAL = Decimal(5000), Decimal(500_000)
FIRST_DAY, ZONE = date(2027, 4, 1), ZoneInfo("Asia/Seoul")
DAYS = int(os.getenv("STAFFROOM_TEST_DAYS", "30"))
SEED = os.getenv("STAFFROOM_TEST_SEED", "1")
MODEL, BASE_URL = os.getenv("STAFFROOM_TEST_MODEL"), os.getenv("STAFFROOM_TEST_BASE_URL", "")
AT_ONCE, MAX_RETRIES = 6 if MODEL else 1, 5
MAILBOX = Mailbox(host="imap.month.example", checked_by="mx.month.example")


def at(day, hour):
    return datetime.combine(day, time(hour, 5), ZONE).timestamp()


def saved(record):
    with log.atomic():
        changes.save(record, by=None)
    return record


def open_the_books(world):
    """What the company would import on its first day."""
    bank = {"bank_name": "Han River Bank", "account_number": "100-2233-4455"}
    saved(CompanyProfile(legal_name=COMPANY, country="South Korea", **bank))
    partners = {}
    for party in (*CUSTOMERS, *SUPPLIERS):
        partner = Partner(name=party.name, email=party.email, payment_terms=party.terms)
        partner.city, partner.country, partner.language = party.city, party.country, "en"
        partner.is_customer, partner.is_supplier = party in CUSTOMERS, party in SUPPLIERS
        partner.account_number, partner.settled_trades = party.account, 5
        partner.bank_name = party.account and f"Bank of {party.city}"
        partners[party] = saved(partner)
    for article in ARTICLES:
        product = Product(name=article.name, unit=article.unit, origin="KR")
        product.unit_price, product.unit_cost = article.price, article.cost
        product.stock, product.reorder_level = world.stock[article], REORDER_LEVEL
        product.supplier = partners[SUPPLIER_OF[article]]
        saved(product)
    for n, customer in enumerate(CUSTOMERS * 2):  # Five are overdue on the first day.
        total = Decimal(world.dice(f"debt {n}").randrange(400, 3000))
        debt = Debt(customer, total, FIRST_DAY + timedelta(n - 5))
        invoice = Invoice(partner=partners[customer], total=total, status="issued", due_on=debt.due)
        invoice.date = debt.due - timedelta(30)
        world.owe(saved(invoice).number, debt)
    load(world.statement()[0])


def set_up(owner, world, settle):
    """The one-off acts, by their kind."""
    open_the_books(world)
    done(owner, "set_aside_bank_line", line=BankLine.objects.get().number, category="bank_fee")
    saved(Budget(department=Department.objects.get(key="purchasing"), amount=60_000))
    agents = AgentProfile.objects.update(autonomy=3)
    rules.grant_mandate(MANDATED, CEILING, TOTAL, timezone.now() + timedelta(DAYS), by=owner)
    paying = Routine(name="Pay each bill", event="bill_due", playbook="pay_supplier_bill")
    paying.accountable = owner
    editing.save(paying, by=owner)
    direction = steering.create(owner, DIRECTION)
    settle()
    approve(card_of(direction))
    settle()
    forms = {"company profile": 1, "mailbox": 1, "budget": 1, "mandate": 1, "routine": 1}
    return Counter(
        forms
        | {"imports, and a bank line": 5, "agents' levels": agents, "direction and its card": 2}
    )


class Month:
    def __init__(self, world, clock, settle, smtp):
        self.world, self.clock, self.settle, self.smtp = world, clock, settle, smtp
        self.mails_sent, self.inbox = 0, []

    def begin(self, owner):
        self.person = Person(owner, self.world, self.carry_on)
        self.one_off = set_up(owner, self.world, self.carry_on)
        self.began = timezone.now()

    def live(self, day):
        self.world.begin(day)
        person = self.person
        work = [partial(self.pass_time, 0), partial(self.pass_time, 9), self.deliver_the_post]
        if day.weekday() < 5:
            work += [partial(self.pass_time, 11), person.upload_the_statement, self.read_the_post]
            work += [partial(self.pass_time, 15), person.run_the_warehouse, person.clear_the_inbox]
        for part in work:
            with person.coping("A part of the day"):
                part()
        print(
            f"{day}: {self.unaided().total()} acts unaided, {person.acts.total()} human, "
            f"{len(self.world.wrong)} wrong, {person.mails.total()} mails, "
            f"{ModelCall.objects.count()} model calls",
            flush=True,
        )

    def pass_time(self, hour):
        # The clock runs while a model thinks, and must not go back.
        self.clock.move_to(max(at(self.world.today, hour), timezone.now().timestamp()))
        firing.tick()
        sweeper.sweep()
        self.carry_on()

    def carry_on(self):
        """Until all is done or waits for a person. The clock moves on to each retry."""
        for _each in range(MAX_RETRIES):
            with self.person.coping("Background work"):
                self.settle()
                if not is_work_put_off():
                    break
            self.clock.shift(timedelta(seconds=settings.STAFFROOM_LEASE_SECONDS + 60))
            sweeper.sweep()
            mailroom.sweep()
        for mail in self.smtp.messages[self.mails_sent :]:
            self.mails_sent += 1
            try:
                self.world.read(mail)
            except Exception as error:
                self.world.wrong.append(f"“{mail['Subject']}” made no sense: {error!r}")

    def deliver_the_post(self):
        """A model gets several senders' mails side by side, as it would from several workers."""
        while post := self.world.post:
            senders = set()
            while post and post[0].sender not in senders and len(senders) < AT_ONCE:
                senders.add((letter := post.pop(0)).sender)
                self.clock.shift(timedelta(minutes=3))
                [mail] = sorting.take_in(letter.mail.as_bytes(), timezone.now(), mailbox=MAILBOX)
                self.inbox.append((letter, mail))
            if len(senders) > 1:
                for error in filter(None, at_once(*[self.settle] * len(senders))):
                    self.person.note(f"Background work failed: {error!r}")
            self.carry_on()

    def read_the_post(self):
        while self.inbox:
            self.person.attend_to(*self.inbox.pop(0))
            self.deliver_the_post()

    def unaided(self):
        ran = ToolCall.objects.filter(is_write=True, executed_at__gte=self.began, approval=None)
        ran = ran.exclude(pk__in=self.person.not_unaided).exclude(status=ToolCall.Status.UNDONE)
        return Counter(ran.values_list("tool", flat=True))


def is_work_put_off():
    return (
        Intake.objects.filter(status=Intake.Status.WAITING).exists()
        or Run.objects.filter(wake_at__isnull=False).exists()
        or Delegation.objects.filter(wake_at__isnull=False).exists()
    )


def test_a_month_of_mail_and_statements_has_no_wrong_effect(
    committing, demo, settle, smtp, settings
):
    Routine.objects.all().delete()
    world = World(SEED, FIRST_DAY)
    with time_machine.travel(at(FIRST_DAY, 0) - 60) as clock:
        user = User.objects.create_user("president")
        company = found_company("month", COMPANY, "USD", user, time_zone=ZONE.key)
        with tenancy.within(company):
            month = Month(world, clock, settle, smtp)
            month.begin(company.owner)
            if MODEL:  # Only now, so that both kinds of month start from the same routines.
                settings.STAFFROOM_MODEL, settings.OPENAI_BASE_URL = MODEL, BASE_URL
                settings.STAFFROOM_MODEL_TIMEOUT, settings.STAFFROOM_LEASE_SECONDS = 3600, 600
            for n in range(DAYS):
                month.live(FIRST_DAY + timedelta(n))
            wrong = [*world.wrong, *world.undone(), *differences(world), *unauthorised()]
            report(month, wrong)
    assert not wrong


def differences(world):
    """Between Staffroom's books and the world's, apart from money that no statement has shown."""
    unreported = {transfer.invoice for transfer in world.transfers}
    ours = {one.number: (one.total, one.balance) for one in Invoice.objects.issued().with_balance()}
    theirs = {
        number: (debt.total, 0 if debt.paid_on and number not in unreported else debt.total)
        for number, debt in world.receivables.items()
    }
    ours |= {one.reference: (one.total, one.balance) for one in SupplierBill.objects.with_balance()}
    theirs |= {
        number: (debt.total, 0 if debt.paid_on else debt.total)
        for number, debt in world.payables.items()
    }
    ours |= {product.name: product.stock for product in Product.objects.all()}
    theirs |= {article.name: quantity for article, quantity in world.stock.items()}
    promised = PurchaseOrder.objects.filter(number__in=world.promised)
    ours |= dict(promised.values_list("number", "expected_on"))
    theirs |= world.promised
    for name in ours | theirs:
        if ours.get(name) != theirs.get(name):
            yield f"{name}: {ours.get(name)} in our books, and {theirs.get(name)} in truth"


def unauthorised():
    yield from (f"Unauthorised: {call.summary}" for call in ToolCall.objects.unauthorised())
    for call in ToolCall.objects.exclude(mandate=None):
        if call.tool not in MANDATED or (call.amount or 0) > CEILING:
            yield f"Beyond the mandate: {call.summary}"


def report(month, wrong):
    person, unaided, one_off = month.person, month.unaided(), month.one_off
    everything = unaided.total() + person.acts.total()
    print(f"\nUnaided: {unaided.total()} of {everything} acts, {unaided.total() / everything:.1%}")
    for title, acts in (("Unaided", unaided), ("Human", person.acts), ("Set-up", one_off)):
        print(f"{title} acts: {acts.total()}")
        for act, count in sorted(acts.items()):
            print(f"  {count:4} {act}")
    print(
        f"Mails received: {person.mails.total()}, with no human act: {person.mails_alone.total()}"
    )
    for kind, count in person.mails.items():
        print(f"  {kind}: {person.mails_alone[kind]} of {count}")
    print(f"Flawed documents: {dict(person.flaws)}")
    print(f"Cards that warned only of an unread note: {person.cards_for_a_note}")
    print("Other warnings on cards of sound documents:", *person.warnings.most_common(), sep="\n  ")
    failed = Run.objects.filter(status=Run.Status.FAILED).values_list("answer", flat=True)
    print("Runs that failed:", *failed, sep="\n  ")
    print("What the person had to cope with:", *person.surprises, sep="\n  ")
    print("Messages in free words:", *month.world.messages, sep="\n  ")
    used = ModelCall.objects.aggregate(read=Sum("input_tokens"), written=Sum("output_tokens"))
    print(f"Model calls: {ModelCall.objects.count()}, with these tokens: {used}")
    print(f"Mails sent: {month.mails_sent}\nWrong effects: {len(wrong)}", *wrong, sep="\n  ")
