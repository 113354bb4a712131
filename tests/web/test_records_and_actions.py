from django.db import connection
from django.test.utils import CaptureQueriesContext

from approvals.models import ApprovalRequest
from orgchart import changes
from orgchart.actors import Actor
from orgchart.models import Store, Task
from tests.shortcuts import call, fresh
from tests.web.forms import submit
from tools import records, registry
from tools.delivery.restoring import distrust_work_in_flight
from tools.kits.base.models import Partner, Product
from tools.kits.sales.models import Quote


def draft_arguments():
    line = {"product": "Silicone sheet", "quantity": 3, "unit_price": "10"}
    return {"partner": "Thai A", "conditions": {"currency": "USD", "lines": [line]}}


def test_every_kind_of_record_has_a_list_a_search_and_a_page(visit, owner):
    client = visit(owner)
    for record_type in records.all_types():
        url = f"/records/{record_type.model._meta.model_name}/"
        assert client.get(url).status_code == client.get(url, {"q": "a"}).status_code == 200
        if record := record_type.visible(Actor.of(owner)).first():
            assert client.get(f"{url}{record.pk}/").status_code in (200, 302)


def test_every_tool_has_a_form(visit, owner):
    client = visit(owner)
    for tool in registry.all_tools():
        if not tool.is_read():
            assert submit(client.get(f"/actions/{tool.name}/")).status_code == 200, tool.name


def test_a_record_out_of_scope_is_in_no_list_page_or_picker(visit, staff):
    hidden = Partner(name="Secret Retail", store=Store.objects.get(name="Downtown Jongno"))
    changes.save(hidden, by=None)
    client = visit(staff)

    assert client.get(f"/records/partner/{hidden.pk}/").status_code == 404
    for url in (
        "/records/?q=Secret",
        "/records/partner/",
        "/records/partner/options/",
        f"/actions/create_quote_document/?partner={hidden.pk}",
    ):
        assert "Secret Retail" not in client.get(url).text


def test_a_lists_queries_do_not_grow_with_its_rows(visit, staff):
    client = visit(staff)

    def add_rows_and_count(subject):
        call(staff, "create_quote_document", draft_arguments())
        call(staff, "send_mail", to=["a@thai-a.example"], subject=subject, body="Hello")
        with CaptureQueriesContext(connection) as queries:
            for url in ("/records/quote/", "/inbox/", "/inbox/cards/", "/notifications/"):
                assert client.get(url).status_code == 200
        return len(queries)

    assert add_rows_and_count("One") == add_rows_and_count("Two")


def test_a_form_previews_first_and_a_double_click_acts_once(visit, staff):
    quotes, product = Quote.objects.count(), Product.objects.get(name="Silicone sheet")
    form = visit(staff).get("/actions/create_quote_document/?partner=Thai A")
    typed = {"conditions.currency": "USD"}
    for row, quantity in enumerate(["2", "5"]):
        line = {"product": product.pk, "quantity": quantity, "unit_price": "10"}
        typed |= {f"conditions.lines.{row}.{name}": value for name, value in line.items()}

    preview = submit(submit(form, {"_add": "conditions.lines"}), typed)
    confirm = {"_confirm": preview.context["preview"]["digest"]}
    assert "USD 70.00" in preview.text
    assert "have changed" in submit(preview, confirm | {"conditions.lines.0.quantity": "9"}).text
    assert Quote.objects.count() == quotes

    submit(preview, confirm)
    done = submit(preview, confirm)
    assert Quote.objects.count() == quotes + 1

    submit(done)  # Its one form is Undo.
    assert Quote.objects.count() == quotes


def test_a_preview_is_approved_in_one_click_only_as_seen_and_only_by_its_approver(
    visit, staff, manager, settle, smtp
):
    def preview_of_sending(quantity):
        draft = draft_arguments()
        draft["conditions"]["lines"][0]["quantity"] = quantity
        quote = call(staff, "create_quote_document", draft).result["id"]
        preview = submit(visit(staff).get(f"/actions/send_quote/?quote={quote}"))
        return preview, {"_approve": preview.context["preview"]["digest"]}

    above_limit, click = preview_of_sending(600)
    assert 'name="_approve"' not in above_limit.text
    submit(above_limit, click)
    assert ApprovalRequest.objects.pending().get(tool="send_quote").approver == manager

    own, click = preview_of_sending(3)
    assert 'name="_approve"' in own.text
    assert "have changed" in submit(own, click | {"message": "Other words."}).text
    settle()
    assert not smtp.to("a@thai-a.example")

    assert "Approved: " in submit(own, click).text
    submit(own, click)
    settle()
    assert len(smtp.to("a@thai-a.example")) == 1
    assert ApprovalRequest.objects.get(digest=click["_approve"]).approved_by() == [staff.pk]


def test_one_click_approves_no_warning_that_the_preview_did_not_show(visit, staff, settle, smtp):
    quote = call(staff, "create_quote_document", draft_arguments()).result["id"]
    card = call(staff, "send_quote", {"quote": quote}).approval
    distrust_work_in_flight()
    warning = "Check that this has not happened already."
    preview = submit(visit(staff).get(f"/actions/send_quote/?quote={quote}"))
    assert warning not in preview.text

    landed = submit(preview, {"_approve": card.digest})
    settle()

    assert warning in landed.text
    assert fresh(card).is_pending
    assert not smtp.messages


def test_a_preview_marks_the_words_that_its_click_would_approve(visit, staff):
    quote = call(staff, "create_quote_document", draft_arguments()).result["id"]
    form = visit(staff).get(f"/actions/send_quote/?quote={quote}")

    assert "Composed" not in submit(form).text
    composed = submit(form, {"message": "We can ship in a week."}).text
    assert "Composed" in composed
    assert ">We can ship in a week.</blockquote>" in composed


def test_a_tasks_form_is_filled_in_and_completes_the_task(visit, staff, manager):
    payload = {"tool": "create_quote_document", "args": draft_arguments()}
    task = Task(title="Draft it", assignee=staff, assigner=manager, payload=payload)
    changes.save(task, by=manager)
    client, url = visit(staff), f"/actions/create_quote_document/?_task={task.pk}"
    assert url in client.get(f"/tasks/{task.pk}/").text

    preview = submit(client.get(url))
    submit(preview, {"_confirm": preview.context["preview"]["digest"]})

    assert (fresh(task).status, fresh(task).result["total"]) == ("done", "30.00")
