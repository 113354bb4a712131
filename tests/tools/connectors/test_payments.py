import pytest
from django.core.exceptions import ValidationError

from tests.kits.supplying import confirmed, done, line, refusal, spent
from tests.shortcuts import approve, call, fresh
from tests.tools.connectors.manual import example
from tests.tools.connectors.systems import HANG_UP, System
from tools import registry


@pytest.fixture
def bank(serve, connect):
    connect("bank", bank := serve(System()))
    return bank


@pytest.fixture
def order(staff, staff_budget):
    order = confirmed(staff, line(100, 10))
    done(staff, "receive_goods", order=order.number, lines=[line(100)])
    done(staff, "record_supplier_bill", order=order.number, reference="A-1", total=1000)
    return order


@pytest.fixture
def pay(bank, order, staff, settle):
    def pay(answer):
        bank.answers = [answer]
        made = call(staff, "release_payment", bill=order.bills.get().number)
        settle()
        assert made.approval.key_values is None
        assert "address_not_on_file" not in str(made.approval.risk_factors)
        approve(made.approval)
        settle()
        return fresh(made)

    return pay


def test_a_payment_reaches_the_bank_once_and_has_no_file(pay, bank, order, staff, api):
    assert pay((201, {"id": "T-1"})).status == "succeeded"

    [request], payment = bank.requests, order.payments.get()
    assert request.body["creditor"]["account"] == order.partner.account_number
    assert request.body["amount"] == {"value": "1000.00", "currency": "USD"}
    assert request.body["remittance"] == "A-1"
    assert api(staff).get(f"supplier-payments/{payment.pk}/file/").status_code == 403
    assert registry.all_tools() == registry.built_in()


@pytest.mark.parametrize("answer", [(422,), {"rejection": "Insufficient funds"}])
def test_a_payment_that_the_bank_refuses_is_owed_again(answer, pay, order, staff_budget):
    before = spent(staff_budget), fresh(order.partner).settled_trades
    assert pay(answer).status == "failed"
    assert not order.payments.exists()
    assert (spent(staff_budget), fresh(order.partner).settled_trades) == before
    assert pay((201,)).status == "succeeded"


def test_a_payment_of_unknown_outcome_cannot_be_made_again(pay, order, staff):
    assert pay(HANG_UP).status == "unknown"
    assert "paid in full" in refusal(staff, "release_payment", bill=order.bills.get().number)


def test_one_connector_takes_the_payments(bank, connect):
    with pytest.raises(ValidationError, match="through bank already"):
        connect("second", bank, example("bank"))
