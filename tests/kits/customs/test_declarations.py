from tests.kits.trading import done
from tests.shortcuts import call, update
from tools import undo
from tools.kits.base.models import Product


def draft(staff, shipment):
    return call(staff, "draft_declaration", shipment=shipment.number)


def test_a_draft_declares_what_ships_at_the_orders_prices(staff, shipment):
    drafted = draft(staff, shipment).result

    assert (drafted["country"], drafted["total"]) == ("KR", "3648.00")
    assert [(line["hs_code"], line["quantity"]) for line in drafted["lines"]] == [("392099", "300")]


def test_a_shipment_is_declared_once_unless_the_draft_is_undone(staff, shipment):
    first = draft(staff, shipment)
    assert "already has" in draft(staff, shipment).summary

    undo.undo(first, by=staff)
    assert draft(staff, shipment).status == "succeeded"


def test_goods_with_no_code_are_not_declared(staff, shipment):
    Product.objects.update(hs_code="")

    made = draft(staff, shipment)

    assert made.status == "failed"
    assert made.answer["next_actions"][0]["tool"] == "suggest_hs_code"


def test_clearance_needs_a_reference_is_final_and_ticks_the_checklist(staff, shipment):
    def report(**args):
        return call(staff, "update_declaration", declaration=number, **args)

    def missing():
        return call(staff, "check_documents", shipment=shipment.number).result["missing"]

    number = draft(staff, shipment).result["number"]
    assert missing() == ["Export declaration", "TISI: Silicone sheet"]
    assert report(status="cleared").answer["error"]["code"] == "needs_value"
    assert report(status="cleared", reference="X-77").status == "succeeded"
    assert report(status="filed").status == "failed"
    assert missing() == ["TISI: Silicone sheet"]
    found = call(staff, "search_declarations", shipment=shipment.number).result
    assert [(entry["status"], entry["reference"]) for entry in found] == [("cleared", "X-77")]


def test_an_invoice_credited_in_full_does_not_tick_the_checklist(manager, shipment):
    invoice = update(shipment.order.invoices.get(), total=3648)
    done(manager, "issue_credit_note", invoice=invoice.number, reason="Wrong address")

    missing = done(manager, "check_documents", shipment=shipment.number)["missing"]
    assert "Commercial invoice" in missing
