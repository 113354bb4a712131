from datetime import date, timedelta
from decimal import Decimal

import pytest
import time_machine
from django.utils import timezone

from approvals.models import Risk
from orgchart import changes
from orgchart.models import Employee
from tests.shortcuts import approve, call, card_of, fresh, run_plan
from tools.kits.base.models import Partner
from tools.kits.finance.models import Invoice
from tools.kits.sales.demo import end_of_last_month

ACCOUNTS = {
    "staff@hanbit.example": {"Thai A", "Thai B"},
    "haeun@hanbit.example": {"Saigon Polymer", "Penang Seals"},
    "taeyang@hanbit.example": {"Daehan Precision"},
}
EVERYONE = set().union(*ACCOUNTS.values())


def mail_the_owners(requester):
    return run_plan(
        requester,
        {"tool": "list_receivables", "args": {"as_of": str(end_of_last_month())}},
        {
            "tool": "send_receivables_report",
            "for_each": "${step1.result.owners}",
            "args": {"owner": "${item}", "as_of": "${step1.result.as_of}"},
        },
    )


def balances(employee, **args):
    accounts = call(employee, "list_receivables", **args).result["accounts"]
    return {account["partner_name"]: account["balance"] for account in accounts}


def test_each_account_owner_is_mailed_only_their_own_accounts(manager, smtp, settle):
    run = mail_the_owners(manager)
    settle()
    card = card_of(run)
    assert (card.approver, card.risk) == (manager, Risk.MEDIUM)
    assert set(card.preview["recipients"]) == set(ACCOUNTS)
    assert smtp.messages == []

    approve(card)
    settle()

    assert fresh(run).status == "succeeded"
    for address, own in ACCOUNTS.items():
        [mail] = smtp.to(address)
        assert {name for name in EVERYONE if name in mail.get_content()} == own


def test_nothing_is_sent_if_one_owner_has_no_address(manager, smtp, settle):
    Employee.objects.filter(name="Haeun Choi").update(email="")

    run = mail_the_owners(manager)
    settle()

    assert fresh(run).status == "failed"
    assert "Haeun Choi has no mail address" in fresh(run).answer
    assert smtp.messages == []


def test_a_later_payment_does_not_change_what_was_owed_at_the_time(manager):
    call(manager, "record_receipt", partner="Thai A", amount="3810")

    assert balances(manager, as_of=str(end_of_last_month()))["Thai A"] == "3810.00"
    assert "Thai A" not in balances(manager)


@pytest.mark.parametrize(
    ("late", "band"),
    [(0, "not_due"), (1, "days_1_30"), (30, "days_1_30"), (31, "days_31_60"), (91, "over_90")],
)
def test_a_balance_is_aged_by_the_days_since_it_fell_due(manager, late, band):
    due, partner = date(2020, 1, 31), Partner.objects.get(name="China C")
    invoice = Invoice(partner=partner, date=date(2020, 1, 1), due_on=due, total=Decimal(70))
    invoice.status = Invoice.Status.ISSUED
    changes.save(invoice, by=None)

    found = call(manager, "list_receivables", as_of=str(due + timedelta(late)), partner="China C")

    ageing = found.result["accounts"][0]["ageing"]
    assert {name: amount for name, amount in ageing.items() if Decimal(amount)} == {band: "70.00"}


def test_a_reminder_lists_what_is_overdue_and_copies_the_contacts(manager, smtp, settle):
    with time_machine.travel(timezone.now() + timedelta(days=60)):
        approve(call(manager, "send_payment_reminder", partner="Saigon Polymer").approval)
        settle()

    [mail] = smtp.messages
    assert mail["Cc"] == "accounts@saigon-polymer.example"
    assert mail["Subject"] == "Payment reminder: USD 6,220.00"
    assert "000-123456-78-901" in mail.get_content()


def test_a_customer_with_nothing_overdue_is_not_reminded(manager):
    refused = call(manager, "send_payment_reminder", partner="China C")
    assert "no overdue invoice" in refused.answer["error"]["message"]


def test_five_demo_customers_owed_money_at_the_end_of_last_month(manager):
    assert set(balances(manager, as_of=str(end_of_last_month()))) == EVERYONE
