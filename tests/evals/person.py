"""The one person of the simulated month, who does whatever Staffroom leaves. Every act counts.

They look into a mail only if Staffroom shows it to them, and into a card's figures only if the card
warns of something. So a flaw that Staffroom misses goes through. They understand no free words:
work that asks them something unforeseen is called off, and done by hand.
"""

import re
import traceback
from collections import Counter
from contextlib import contextmanager, suppress
from datetime import timedelta
from decimal import Decimal

from django.utils import timezone

from agents import cards
from agents.models import Run
from agents.runs import steering
from approvals.models import ApprovalRequest, Notification, Risk
from orgchart.actors import Actor
from orgchart.employees import assignments
from orgchart.errors import Conflict
from orgchart.models import Task
from tests.evals.paperwork import total_of
from tests.kits.statements import load
from tests.shortcuts import approve, call, fresh
from tools import registry
from tools.kits.banking import pain001
from tools.kits.banking.models import BankLine
from tools.kits.base.models import Partner
from tools.kits.finance.models import SupplierPayment
from tools.kits.logistics import shipping
from tools.kits.logistics.models import Shipment
from tools.kits.sales.models import Enquiry
from tools.models import ToolCall
from tools.pipeline import Intent, verbs
from tools.pipeline.risk import DOUBTFUL, DOUBTS, UNVERIFIED_FIGURE

DAYS_ON_THE_ROAD, MAX_CARDS_A_MAIL, MAX_CARDS_A_DAY = 3, 6, 60
UNREAD = "No model has read the mail's own words"
ANSWER = "Yes, it is open."
STUCK = (Run.Status.NEEDS_INPUT, Run.Status.ESCALATED)
# The tools that deal with each kind of letter.
SETTLED_BY = {
    "request": ("send_quote",),
    "order": ("order_from_document", "send_order_confirmation"),
    "confirmation": ("delivery_from_document", "change_po"),
    "delay": ("delivery_from_document", "change_po"),
    "invoice": ("bill_from_document",),
    "question": ("send_message",),
    "bank details": (),
}


class Person:
    def __init__(self, employee, world, settle):
        self.employee, self.world, self.settle = employee, world, settle
        self.acts, self.not_unaided, self.filed = Counter(), set(), set()
        self.mails, self.mails_alone, self.flaws = Counter(), Counter(), Counter()
        self.cards_for_a_note, self.warnings, self.surprises = 0, Counter(), []

    def did(self, act):
        self.acts[act] += 1
        self.settle()

    def note(self, surprise):
        self.surprises.append(f"{self.world.today}: {surprise}")
        print(f"  {self.surprises[-1]}", flush=True)

    @contextmanager
    def coping(self, work):
        """A month with a model takes hours, so nothing ends it. What stays undone is wrong."""
        try:
            yield
        except Exception as error:
            traceback.print_exc()
            self.note(f"{work} failed: {error!r}")

    def fill_in(self, tool, **args):
        """A form is one act. Its preview has a button that also approves their own card."""
        with self.doing(f"form: {tool}"):
            intent = Intent(Actor.of(self.employee), registry.get(tool), args)
            preview = verbs.preview_action(intent, "").result or {}
            warnings = [factor["text"] for factor in preview.get("risk_factors", [])]
            made = call(self.employee, tool, **args)
            self.not_unaided.add(made.pk)
            cards.approve_own(made, by=self.employee, digest=made.digest, warnings=warnings)
        assert fresh(made).status == ToolCall.Status.SUCCEEDED, (tool, args, fresh(made).answer)
        return fresh(made).result

    @contextmanager
    def doing(self, act):
        """An act counts even if Staffroom refuses it."""
        try:
            yield
        finally:
            self.did(act)

    def approve(self, card):
        with self.doing(f"card: {card.tool}"), suppress(Conflict):  # Changed, so it comes again.
            approve(card)

    def reject(self, card, reason):
        with self.doing(f"reject: {card.tool}"):
            cards.reject(card, by=self.employee, reason=reason)

    def edit(self, card, **args):
        with self.doing(f"edit: {card.tool}"):
            return cards.edit(card, by=self.employee, digest=card.digest, args=args)

    def call_off(self, run):
        self.note(f"Called off “{run.text}”, {run.status}: {run.question or run.answer}")
        with self.coping("Calling off"), self.doing("call off a run"):
            steering.cancel(run, by=self.employee)

    def close(self, task):
        with self.coping("Closing a task"), self.doing("close a task"):
            assignments.report(task, Task.Status.DONE, by=self.employee)

    def attend_to(self, letter, mail):
        before = self.acts.total()
        with self.coping(f"Deciding on {letter}"):
            self.follow_the_run(letter, mail)
        with self.coping(f"Finishing {letter}"):
            self.finish(letter, fresh(mail), has_seen_it=self.acts.total() > before)
        self.mails[letter.kind] += 1
        self.flaws.update([f"{letter.kind}, {letter.flaw}"] if letter.flaw else [])
        self.mails_alone[letter.kind] += self.acts.total() == before

    def follow_the_run(self, letter, mail):
        is_answered = False
        for _each in range(MAX_CARDS_A_MAIL):
            run_id = fresh(mail).run_id
            asking = Run.objects.filter(pk=run_id, status=Run.Status.NEEDS_INPUT).first()
            if run_id and (card := ApprovalRequest.objects.pending().filter(run_id=run_id).first()):
                self.decide(card, letter)
            elif asking and letter.kind == "question" and not is_answered:
                with self.doing("answer a question"):
                    is_answered = steering.reply(asking, ANSWER, by=self.employee)
            else:
                return

    def finish(self, letter, mail, has_seen_it):
        """Do by hand what the run has left, if anything has drawn attention to the mail."""
        run = Run.objects.filter(pk=mail.run_id).first()
        if is_stuck := run and not run.is_finished:
            self.call_off(run)
        task = Task.objects.unfinished().filter(payload__intake=str(mail.intake.pk)).first()
        has_seen_it = has_seen_it or is_stuck or task
        is_shown = has_seen_it or Notification.objects.filter(link=mail.get_absolute_url())
        calls = ToolCall.objects.filter(run_id=mail.run_id)
        settling = calls.filter(tool__in=SETTLED_BY[letter.kind], status=ToolCall.Status.SUCCEEDED)
        # A reply that leaves a task has only put the sender off.
        is_dealt_with = run and settling.exists() and not (task and letter.kind == "question")
        if is_shown and not is_dealt_with:
            if not has_seen_it:
                self.did("open a mail")
            if run and run.model_calls.exists() and letter.flaw in ("", "amended"):
                self.note(f"By hand: {letter}. The agent said: {fresh(run).answer}")
            if run:  # Its drafts have spared nobody any work.
                self.not_unaided.update(calls.values_list("pk", flat=True))
            with self.coping(f"Doing {letter} by hand"):
                self.do_by_hand(letter, mail.about if isinstance(mail.about, Enquiry) else None)
        if task:
            self.close(task)

    def decide(self, card, letter):
        if card.tool == "propose_partner":
            sender = letter.sender
            self.approve(self.edit(card, country=sender.country, payment_terms=sender.terms))
            return
        factors = [
            factor
            for factor in card.risk_factors
            if factor["code"] in (DOUBTFUL, *DOUBTS) or factor.get("level") == Risk.HIGH
        ]
        warnings = [factor["text"] for factor in factors if UNREAD not in factor["text"]]
        is_its_tool = card.tool in SETTLED_BY[letter.kind]
        if any(factor["code"] == UNVERIFIED_FIGURE for factor in factors):
            self.reject(card, "Its figures match no record.")
        elif card.tool == "send_message":
            self.approve(card)
        elif letter.flaw == "amended" and factors and is_its_tool:
            if not fits(card, letter):
                card = self.edit(card, changes={"lines": arguments_of(letter.lines)})
            self.approve(card)
        elif warnings and (letter.flaw or not (is_its_tool and fits(card, letter))):
            self.reject(card, "It is not what was agreed.")
        else:
            self.cards_for_a_note += bool(factors) and not warnings
            warnings += ["It has composed words."] if card.has_free_text else []
            self.warnings.update(re.sub(r"\d+", "#", text) for text in warnings)
            self.approve(card)

    def object_to(self, letter):
        """Unless it is a mere repeat, or an agent's message has done so."""
        if letter.flaw != "repeat" and letter.reference in self.world.corrections:
            self.write_to(letter, "This is not what was agreed. Please send it again.")

    def write_to(self, letter, words):
        subject = f"About {letter.reference or 'your mail'}"
        self.fill_in("send_message", partner=letter.sender.name, subject=subject, body=words)

    def do_by_hand(self, letter, enquiry):
        sender, lines = letter.sender, arguments_of(letter.lines)
        delivery = {"incoterm": "DAP", "incoterm_place": sender.city}
        if letter.flaw not in ("", "amended"):
            self.object_to(letter)
        elif letter.kind == "request":
            if not Partner.objects.filter(email=sender.email).exists():
                details = {"email": sender.email, "city": sender.city, "country": sender.country}
                self.fill_in(
                    "create_partner", name=sender.name, payment_terms=sender.terms, **details
                )
            whom = {"enquiry": str(enquiry.pk)} if enquiry else {"partner": sender.name}
            quote = self.fill_in("draft_quote", lines=lines, **whom, **delivery)
            self.fill_in("send_quote", quote=quote["id"])
        elif letter.kind == "order":
            terms = {"lines": lines, "currency": "USD", "payment_terms": sender.terms, **delivery}
            tool, source = "create_order", {"partner": sender.name, "conditions": terms}
            if letter.our_number:
                tool, source = "accept_quote", {"quote": letter.our_number}
            order = self.fill_in(tool, customer_reference=letter.reference, **source)
            self.fill_in("send_order_confirmation", order=order["id"])
        elif letter.kind in ("confirmation", "delay"):
            change = {"expected_on": str(letter.day), "reason": "The supplier's mail"}
            self.fill_in("change_po", order=letter.our_number, **change)
        elif letter.kind == "invoice":
            bill = {"reference": letter.reference, "date": str(letter.day), "lines": lines}
            self.fill_in("record_supplier_bill", order=letter.our_number, **bill)
        elif letter.kind == "bank details":
            self.did("phone the supplier")
        else:
            self.write_to(letter, ANSWER)
            if enquiry:
                self.fill_in("close_enquiry", enquiry=str(enquiry.pk))

    def upload_the_statement(self):
        file, transfers = self.world.statement()
        if not transfers:
            return
        load(file, by=self.employee)
        self.did("upload a statement")
        for line in BankLine.objects.filter(status=BankLine.Status.OPEN).order_by("number"):
            alike = [t for t in transfers if (t.day, t.amount) == (line.date, line.amount)]
            with self.coping(f"Matching {line}"):
                self.match(line, *alike)

    def match(self, line, truth):
        if truth.category:
            self.fill_in("set_aside_bank_line", line=line.number, category=truth.category)
        elif truth.invoice:
            paid = {"invoices": [{"invoice": truth.invoice}], "fee": str(truth.fee)}
            self.fill_in("match_bank_deposit", line=line.number, **paid)
        else:
            self.fill_in("match_bank_withdrawal", line=line.number, payments=[truth.text])

    def run_the_warehouse(self):
        today = timezone.localdate()
        while self.world.at_the_door:
            with self.coping("Receiving goods"):
                self.fill_in("receive_goods", order=self.world.at_the_door.pop(0))
        planned = Shipment.objects.filter(
            status=Shipment.Status.PLANNED, created_at__date__lt=today
        )
        for shipment in planned.order_by("number"):
            goods = {line.product.name: n for line, n in shipping.contents(shipment).items()}
            if self.world.can_ship(goods):
                self.world.ship(shipment.order.number, goods)
                with self.coping(f"Dispatching {shipment}"):
                    self.fill_in("dispatch_shipment", shipment=shipment.number)
        gone = Shipment.objects.filter(status=Shipment.Status.DISPATCHED)
        for shipment in gone.filter(dispatched_on__lte=today - timedelta(DAYS_ON_THE_ROAD)):
            with self.coping(f"Delivering {shipment}"):
                self.fill_in("record_delivery", shipment=shipment.number)

    def clear_the_inbox(self):
        """What routines and reviews have left."""
        waiting = ApprovalRequest.objects.pending().order_by("created_at")
        for _each in range(MAX_CARDS_A_DAY):
            if not (card := waiting.first()):
                break
            with self.coping(f"Approving {card.tool}"):
                self.approve(card)
            if fresh(card).digest == card.digest:
                waiting = waiting.exclude(pk=card.pk)
        for run in Run.objects.filter(status__in=STUCK):
            self.call_off(run)
        for task in Task.objects.unfinished().filter(assignee=self.employee):
            self.close(task)
        for payment in SupplierPayment.objects.exclude(pk__in=self.filed).order_by("number"):
            self.filed.add(payment.pk)
            self.world.execute(pain001.render(payment))
            self.did("take a payment file to the bank")


def fits(card, letter):
    """Whether the card has the letter's date, or else its total."""
    if letter.kind in ("confirmation", "delay"):
        return str(letter.day) in str(card.preview)
    return Decimal(card.preview.get("amount") or 0) == total_of(letter.lines)


def arguments_of(lines):
    return [
        {"product": line.article.name, "quantity": line.quantity, "unit_price": str(line.price)}
        for line in lines
    ]
