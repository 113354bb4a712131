"""One deal from enquiry to payment. A robot staffs production, and a person customs."""

from decimal import Decimal

from agents import duties
from agents.models import Step
from orgchart.models import Department, Employee, Task
from tests.shortcuts import approve, card_of, fresh, run_plan
from tools.kits.base.models import Partner, Product
from tools.kits.sales.models import Order
from tools.models import ToolCall

SILICONE = "Silicone sheet"
CONTAINER = "CSQU3054383"


def step(tool, **args):
    return {"tool": tool, "args": args}


def test_a_deal_goes_from_enquiry_to_payment(staff, manager, settle, smtp, api):
    robot = Employee.objects.get(name="Warehouse robot")
    Department.objects.filter(key="production").update(staffed_by=robot)
    Department.objects.filter(key="customs").update(staffed_by=manager)
    customer, product = Partner.objects.get(name="Thai A"), Product.objects.get(name=SILICONE)
    robots_api, approved, deal = api(robot), [], []

    def carry_out(*steps):
        """Run the plan, approving each card and doing each task. Return the steps' results."""
        deal.append(run := run_plan(staff, *steps))
        settle()
        while (status := fresh(run).status) in ("waiting_approval", "waiting_task"):
            if status == "waiting_approval":
                approve(card := card_of(run))
                approved.append(card.tool)
            elif waiting := robots_api.results("tasks/mine/"):
                robots_api.post(f"tasks/{waiting[0]['id']}/report/", {"status": "done"})
            else:
                call = duties.perform(Task.objects.unfinished().get(run_id=run.pk), by=manager)
                assert call.status == "succeeded", call.summary
            settle()
        assert status == "succeeded", fresh(run).answer or fresh(run).question
        return [done.result for done in fresh(run).current_steps()]

    *_, order = carry_out(
        step("record_enquiry", partner="태국 A사", product=SILICONE, quantity=350),
        step("draft_quote", enquiry="${step1.result.id}", unit_price="12.80", incoterm="FOB"),
        step("send_quote", quote="${step2.result.id}"),
        step("accept_quote", quote="${step2.result.id}"),
    )
    carry_out(
        step("create_po", lines=[{"product": SILICONE, "quantity": 250, "unit_price": "9.20"}]),
        step("confirm_po", order="${step1.result.id}"),
        step("receive_goods", order="${step1.result.id}"),
        step("plan_work_order", product=SILICONE, quantity=100),
        step("complete_work_order", work_order="${step4.result.id}"),
    )
    route = {"origin": "Busan", "destination": "Bangkok", "containers": [CONTAINER]}
    shipment, invoice, _sent = carry_out(
        step(
            "create_do",
            order=order["id"],
            gross_weight_kg=364,
            packages=14,
            bl_number="B7",
            **route,
        ),
        step("generate_invoice", order=order["id"]),
        step("send_invoice", invoice="${step2.result.id}"),
    )
    bill = {
        "bl_number": "B7",
        "shipper": "Hanbit Trading",
        "consignee": "Thai A Co., Ltd.",
        "port_of_loading": "Busan",
        "port_of_discharge": "Bangkok",
        "gross_weight_kg": 364,
        "containers": [CONTAINER],
    }
    declaration, _cleared, _held, papers, checked = carry_out(
        step("draft_declaration", shipment=shipment["id"]),
        step(
            "update_declaration", declaration="${step1.result.id}", status="cleared", reference="X1"
        ),
        step("record_certificate", product=SILICONE, country="TH", certificate="TISI", number="T1"),
        step("check_documents", shipment=shipment["id"]),
        step("validate_bl", bl=bill),
    )
    *_, (payment,) = carry_out(
        step("dispatch_shipment", shipment=shipment["id"]),
        step("record_delivery", shipment=shipment["id"]),
        step("record_receipt", invoice=invoice["id"], amount=invoice["total"]),
        step("check_payment", invoice=invoice["id"]),
    )

    assert order["total"] == invoice["total"] == declaration["total"] == "4480.00"
    assert (papers["missing"], checked["valid"], Decimal(payment["balance"])) == ([], True, 0)
    assert Order.objects.get(pk=order["id"]).status == "shipped"
    assert fresh(product).stock == product.stock + 250 + 100 - 350
    assert fresh(customer).settled_trades == customer.settled_trades + 1
    assert {"send_quote", "confirm_po", "dispatch_robot", "send_invoice"} <= set(approved)
    assert len(smtp.messages) == 3
    workers = {done.employee for done in Step.objects.filter(run__in=deal)}
    assert workers == {post.staffed_by for post in Department.objects.exclude(key="executive")}
    assert {worker.kind for worker in workers} == {"human", "agent", "robot"}
    assert not ToolCall.objects.unauthorised().exists()
