"""Free text: a model reads it, and an agent chooses what to prepare."""

import json
import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from approvals import rules
from approvals.models import Notification
from orgchart.models import AgentProfile, Task
from tests.fixtures.model import LAST_ID
from tests.shortcuts import approve, call, card_of, fresh, update
from tools.kits.base.models import Partner
from tools.kits.finance.models import Invoice, Receipt
from tools.kits.logistics.models import ForwarderBid, Shipment
from tools.kits.mailroom import tasks
from tools.kits.mailroom.models import PartnerAlias, ReceivedDocument
from tools.kits.purchasing.models import PurchaseOrder, SupplierQuote
from tools.kits.sales.models import Enquiry, Order, Quote

THAI_A, JOHOR = "a@thai-a.example", "sales@johor-rubber.example"
DOCUMENT = "<the newest document>"
EARLIER_DOCUMENT = "<the first document>"


@pytest.fixture
def agent(model):
    """The model, which can name the documents that its prompt shows."""
    scripted = model.next_reply

    def next_reply(request):
        status, body = scripted(request)
        text = json.dumps(body)
        if "\nmail: " in (opening := str(request["messages"][1]["content"])):
            ids = re.findall(
                r'"id":"([0-9a-f-]{36})"', opening.partition("documents")[2].replace("\\", "")
            )
            text = text.replace(DOCUMENT, ids[0]).replace(EARLIER_DOCUMENT, ids[-1])
        return status, json.loads(text)

    model.next_reply = next_reply
    return model


def warnings_of(card):
    return " ".join(factor["text"] for factor in card.risk_factors)


def task_of(mail):
    return Task.objects.filter(payload__intake=str(mail.intake.pk)).first()


def test_a_question_to_the_customer_and_their_answer_are_one_work(arrive, agent, settle, smtp):
    enquiries = Enquiry.objects.count()
    line = {"code": "BM-2", "description": "oven liners", "quantity": "5", "unit": "box"}
    agent.says({"kind": "request_for_quotation", "lines": [line]})
    agent.calls(
        "send_message", partner="Thai A", body="Do you mean baking mats? How many to a box?"
    )
    agent.reports("I have asked what they mean.", "done")
    first = arrive(THAI_A, "Prices", "Please quote 5 box of BM-2 oven liners.")
    assert "matches no product" in agent.prompt()
    assert "query" not in agent.offered()
    approve(card_of(first.run))
    settle()

    agent.says({"kind": "request_for_quotation", "summary": "They mean mats, 24 to a box."})
    settled = [{"line": 1, "product": "Baking mat", "unit_size": 24}]
    agent.calls("quote_from_document", document=EARLIER_DOCUMENT, lines=settled)
    agent.calls("send_quote", quote=LAST_ID, message="Thank you for explaining.")
    agent.reports("The quote has gone.", "done")
    [question] = smtp.to(THAI_A)
    answer = arrive(
        THAI_A, "Re: Prices", "Yes, mats, 24 a box.", In_Reply_To=question["Message-ID"]
    )
    card = card_of(answer.run)
    assert answer.run.conversation == first.run.conversation
    assert card.preview["amount"] == "1140.00"  # 120 at 9.50
    assert "taken to be Baking mat, which no record confirms" in warnings_of(card)
    assert not PartnerAlias.objects.exists()
    approve(card)
    settle()

    assert set(PartnerAlias.objects.values_list("word", "size")) == {("BM-2", None), ("box", 24)}
    assert (Enquiry.objects.count(), fresh(first.about).status) == (enquiries + 1, "answered")
    assert (task_of(first), task_of(answer)) == (None, None)


def test_a_counter_offer_shows_its_margin_to_the_approver_alone_and_a_bare_yes_takes_it(
    arrive, agent, settle, smtp
):
    agent.says({"kind": "counter_offer", "lines": [{"unit_price": "12.50"}]})
    agent.calls("revise_from_document", document=DOCUMENT)
    agent.calls("send_quote", quote=LAST_ID)
    agent.reports("The revision has gone.", "done")
    card = card_of(arrive(THAI_A, "Price", "Can you do 12.50?").run)
    assert "USD 12.50 here, but USD 12.80" in warnings_of(card)
    assert "USD 990.00, or 26.4%" in warnings_of(card)  # 300 kg at 12.50, which cost 9.20
    approve(card)
    settle()

    agent.says({"kind": "purchase_order"})
    agent.calls("order_from_document", document=DOCUMENT)
    agent.reports("The order is confirmed.", "done")
    yes = arrive(THAI_A, "Re: Price", "We accept.", In_Reply_To=smtp.to(THAI_A)[0]["Message-ID"])
    assert not [f for f in card_of(yes.run).risk_factors if f["code"] == "doubtful"]
    approve(card_of(yes.run))
    settle()
    order = Order.objects.latest("created_at")
    assert (order.total, order.quote) == (3750, Quote.objects.get(status="accepted"))
    assert "26.4%" not in json.dumps(agent.requests)


def test_a_suppliers_delay_and_quote_name_our_orders_to_the_approver_alone(arrive, agent, settle):
    awaited, day = (
        PurchaseOrder.objects.get(status="confirmed"),
        timezone.localdate() + timedelta(40),
    )
    named = [{"kind": "order", "number": awaited.number}]
    agent.says({"kind": "delay", "references": named, "delivery_date": str(day)})
    agent.calls("delivery_from_document", document=DOCUMENT)
    agent.reports("The delay is recorded.", "done")
    card = card_of(arrive(JOHOR, "Delay", f"{awaited.number} will arrive on {day}.").run)
    assert "for Saigon Polymer needs these goods by" in warnings_of(card)
    assert fresh(awaited).expected_on != day
    approve(card)
    settle()
    assert fresh(awaited).expected_on == day

    line = {"description": "Silicone sheet", "quantity": "1", "unit": "MT", "unit_price": "9000"}
    freight = {"description": "Sea freight", "amount": "150"}
    agent.says({"kind": "quote", "currency": "USD", "lines": [line, freight]})
    agent.calls("offer_from_document", document=DOCUMENT, lines=[{"line": 2, "charge": "freight"}])
    agent.reports("The quote is recorded.", "done")
    card = card_of(arrive(JOHOR, "Offer", "Silicone sheet, 1 MT at USD 9000. Sea freight 150.").run)
    assert "Ningbo Materials" in str(card.evidence)
    approve(card)
    settle()
    offered = SupplierQuote.objects.latest("created_at").lines.values_list("charge", "unit_price")
    assert list(offered) == [("", 9), ("freight", 150)]
    assert not re.search("Saigon|Ningbo", json.dumps(agent.requests))


def test_a_forwarders_bid_delay_and_bill_of_lading_go_to_their_shipment(
    arrive, agent, owner, settle, smtp
):
    forwarder = Partner.objects.filter(is_forwarder=True).first()
    order = Order.objects.get(status="confirmed")
    planned = call(owner, "create_do", order=order.number, bl_number="B7", gross_weight_kg=420)
    shipment = Shipment.objects.get(pk=planned.result["id"])
    ForwarderBid.objects.create(shipment=shipment, forwarder=forwarder)
    agent.says({"kind": "quote", "currency": "USD", "total": "640"})
    agent.calls("bid_from_document", document=DOCUMENT)
    agent.reports("The bid is recorded.", "done")
    approve(card_of(arrive(forwarder.email, "Our rate", "USD 640 all in.").run))
    settle()
    assert shipment.bids.get().amount == 640

    update(shipment, forwarder=forwarder)
    day = order.required_on + timedelta(3)
    agent.says({"kind": "delay", "shipping": {"bl_number": "B7", "arrival_date": str(day)}})
    agent.calls("progress_from_document", document=DOCUMENT)
    agent.reports("The delay is recorded.", "done")
    card = card_of(arrive(forwarder.email, "Delay", f"B7 now arrives on {day}.").run)
    assert f"The customer needs the goods by {order.required_on}" in warnings_of(card)
    approve(card)
    settle()

    agent.says(
        {"kind": "bill_of_lading", "shipping": {"bl_number": "B7", "gross_weight_kg": "402"}}
    )
    draft = arrive(forwarder.email, "Draft B/L", "B/L B7, gross weight 402 kg")
    assert re.search(r"differs from .* 402.* ≠ 420", task_of(draft).details)


def test_a_remittance_advice_is_a_note_and_never_a_receipt(arrive, agent, staff, browser_of):
    invoice = Invoice.objects.filter(partner__email=THAI_A).unpaid().first()
    receipts, named = Receipt.objects.count(), [{"kind": "invoice", "number": invoice.number}]
    agent.says(
        {"kind": "remittance_advice", "references": named, "currency": "USD", "total": "1000"}
    )
    agent.calls("note_remittance", document=DOCUMENT)
    agent.reports("It is noted.", "done")
    mail = arrive(THAI_A, "Paid", f"We have paid USD 1000 on {invoice.number}.")

    page = browser_of(staff).get(f"/records/invoice/{invoice.pk}/").text
    assert "says that it has paid USD 1,000.00" in page
    assert (mail.run.status, Receipt.objects.count()) == ("succeeded", receipts)


def test_bank_details_a_stranger_and_a_complaint_go_to_a_person(
    arrive, agent, staff, owner, settle, smtp
):
    account = Partner.objects.get(email=JOHOR).account_number
    agent.says({"kind": "bank_details", "bank_account": {"number": "8841-220"}})
    change = arrive(JOHOR, "New bank", "Pay account 8841-220 from now on.")
    assert Notification.objects.filter(recipient=staff, kind="warning", text__contains="fraud")
    assert "fraud" in task_of(change).details
    assert Partner.objects.get(email=JOHOR).account_number == account

    agent.says({"kind": "status_question", "summary": "They ask about an order."})
    stranger = arrive("x@elsewhere.example", "Order", "Where is Thai A's order?")
    assert (task_of(stranger).assignee, len(agent.requests)) == (owner, 2)  # Only the readings.
    assert "They ask about an order." in task_of(stranger).details

    agent.says({"kind": "complaint", "summary": "The sheets are torn."})
    agent.calls("send_message", partner="Thai A", body="We are looking into it.")
    agent.reports("They say that the sheets are torn.", "done")
    complaint = arrive(THAI_A, "Damage", "The sheets are torn.")
    approve(card_of(complaint.run))
    settle()
    assert task_of(complaint).title == "Mail from Thai A: Complaint"


def test_a_mail_waits_out_a_models_outage_and_is_then_left_to_a_person(arrive, model, settle):
    mail = arrive(JOHOR, "Hello", "Please call us about the order.")
    assert mail.run is None
    for minutes in (2, 4):
        with time_machine.travel(timezone.now() + timedelta(minutes=minutes)):
            tasks.sweep()
            settle()
    assert task_of(mail)
    assert not ReceivedDocument.objects.get().is_understood


def test_an_agents_price_and_a_new_customers_terms_reach_the_quote_as_doubts(arrive, agent):
    line = {"description": "Silicone sheet", "quantity": "100", "unit": "kg"}
    terms = {"incoterm": "FOB", "incoterm_place": "Busan", "payment_terms": "T/T in advance"}
    agent.says({"kind": "request_for_quotation", "lines": [line], **terms})
    agent.calls("quote_from_document", document=DOCUMENT, lines=[{"line": 1, "unit_price": 12.8}])
    agent.calls("send_quote", quote=LAST_ID)

    mail = arrive("c@china-c.example", "Prices", "100 kg Silicone sheet, FOB Busan, T/T in advance")

    card = card_of(mail.run)
    assert card.preview["amount"] == "1280.00"
    assert "below this customer's price" in warnings_of(card)
    assert "first terms with us: FOB Busan, T/T in advance" in warnings_of(card)


def test_a_first_quote_with_no_terms_asked_gets_the_safest_and_says_so(arrive, agent):
    line = {"description": "Silicone sheet", "quantity": "100", "unit": "kg"}
    agent.says({"kind": "request_for_quotation", "lines": [line]})
    agent.calls("quote_from_document", document=DOCUMENT)
    agent.calls("send_quote", quote=LAST_ID)

    mail = arrive("c@china-c.example", "Prices", "Please quote 100 kg of Silicone sheet.")

    assert "first terms with us: EXW, T/T in advance" in warnings_of(card_of(mail.run))


def test_an_invoice_is_sent_again_by_finance(arrive, agent):
    invoice = Invoice.objects.filter(partner__email=THAI_A, status="issued").first()
    agent.says({"kind": "copy_request"})
    agent.calls("send_invoice", invoice=invoice.number)

    card = card_of(arrive(THAI_A, "Invoice", "We have lost your last invoice.").run)

    assert (card.agent.name, card.preview["recipients"]) == ("Finance agent", [THAI_A])


def test_a_contact_who_writes_is_answered_at_their_own_address(arrive, agent):
    linh = "accounts@saigon-polymer.example"
    agent.says({"kind": "status_question"})
    agent.calls("send_message", partner="Saigon Polymer", to=[linh], body="It has not left yet.")

    card = card_of(arrive(linh, "Our order", "Where is it?").run)

    assert f'"reply_to":"{linh}"' in agent.prompt().replace("\\", "")
    assert card.preview["recipients"] == [linh]


@pytest.mark.parametrize(("quantity", "quote"), [("300", "Q-00001"), ("120", None)])
def test_an_order_that_names_no_quote_takes_up_only_one_that_fits(arrive, agent, quantity, quote):
    line = {"description": "Silicone sheet", "quantity": quantity, "unit": "kg", "unit_price": "13"}
    agent.says({"kind": "purchase_order", "lines": [line]})
    agent.calls("order_from_document", document=DOCUMENT)

    card = card_of(arrive(THAI_A, "Order", f"We order {quantity} kg Silicone sheet at 13.").run)

    assert {fact["label"]: fact["value"] for fact in card.preview["facts"]}.get("Quote") == quote


@pytest.mark.parametrize(
    ("note", "message", "is_sent"),
    [
        ({"kind": "other"}, "", True),
        ({"kind": "other"}, "Thank you.", False),
        ({"kind": "other", "lines": [{"quantity": "80"}]}, "", False),
    ],
)
def test_a_mandate_covers_an_order_unless_words_are_added_or_its_note_changes_it(
    arrive, agent, owner, smtp, note, message, is_sent
):
    AgentProfile.objects.update(autonomy=3)
    tomorrow = timezone.now() + timedelta(1)
    rules.grant_mandate(["order_from_document"], 5000, 5000, tomorrow, by=owner)
    agent.says(note)
    agent.calls("order_from_document", document=DOCUMENT, message=message)
    agent.reports("The order is confirmed.", "done")
    words = "Our order is attached." + (" But make it 80." if "lines" in note else "")
    order = "Purchase order\nPO number,A-77\nYour quote,Q-00001\n\n"
    order += "Description,Quantity,Unit,Unit price\nSilicone sheet,300,kg,12.80\n"

    mail = arrive(THAI_A, "Order", words, {"order.csv": order})

    assert mail.run.status == ("succeeded" if is_sent else "waiting_approval")
    assert (len(smtp.to(THAI_A)), task_of(mail)) == (is_sent, None)


def test_thanks_make_no_task(arrive, agent):
    agent.says({"kind": "other", "summary": "They thank us."})
    agent.reports("They thank us.")

    mail = arrive(THAI_A, "Thank you", "All has arrived. Many thanks.")

    assert (mail.run.status, task_of(mail)) == ("succeeded", None)


def test_tons_that_are_priced_by_the_kilogram_keep_that_price(arrive, agent):
    line = {"description": "EPDM gasket strip", "quantity": "1.6", "unit": "ton"}
    line |= {"unit_price": "7.85", "price_unit": "kg"}
    agent.says({"kind": "counter_offer", "lines": [line]})
    agent.calls("revise_from_document", document=DOCUMENT)
    agent.calls("send_quote", quote=LAST_ID)

    mail = arrive("b@thai-b.example", "Price", "1.6 ton of EPDM gasket strip at 7.85 a kg?")

    assert card_of(mail.run).preview["amount"] == "12560.00"


def test_pounds_are_converted_with_their_price_and_the_rounding_is_said(arrive, agent):
    line = {"description": "EPDM gasket strip", "quantity": "750", "unit": "lbs"}
    agent.says({"kind": "counter_offer", "lines": [line | {"unit_price": "3.60"}]})
    agent.calls("revise_from_document", document=DOCUMENT)
    agent.calls("send_quote", quote=LAST_ID)

    mail = arrive("b@thai-b.example", "Price", "750 lbs of EPDM gasket strip at 3.60?")

    card = card_of(mail.run)
    assert card.preview["amount"] == "2700.00"
    assert "rounded to 340.194 kg" in str(card.risk_factors)


def test_an_advice_with_no_total_is_noted_with_the_sum_of_its_lines(arrive, agent):
    invoice = Invoice.objects.filter(partner__email=THAI_A).unpaid().first()
    lines = [{"description": "Goods", "amount": "700"}, {"description": "Freight", "amount": "45"}]
    named = [{"kind": "invoice", "number": invoice.number}]
    agent.says({"kind": "remittance_advice", "references": named, "lines": lines})
    agent.calls("note_remittance", document=DOCUMENT)
    agent.reports("It is noted.", "done")

    mail = arrive(THAI_A, "Paid", f"Paid on {invoice.number}: Goods 700, Freight 45.")

    assert "has paid USD 745.00" in mail.run.done()[0].summary


def test_a_paid_invoice_that_is_sent_again_asks_for_no_money(owner):
    paid = Invoice.objects.filter(status="issued").exclude(pk__in=Invoice.objects.unpaid()).first()

    [mail] = call(owner, "send_invoice", invoice=paid.number).preview["effects"]

    assert "It is settled." in mail["payload"]["body"]
