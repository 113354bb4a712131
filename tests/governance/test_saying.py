"""What is said is what happened."""

import email
import email.policy
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.utils import timezone

from agents import duties
from agents.runs import steering
from orgchart import tenancy
from orgchart.employees import assignments, staffing
from orgchart.errors import Conflict
from orgchart.goals import budgets
from orgchart.models import Budget, Department, Task
from tests.fixtures.workers import run_commit_hooks
from tests.shortcuts import REPEAT_QUOTE, approve, call, card_of, fresh, run_plan, update
from tools import tasks
from tools.delivery import channels, outbox
from tools.kits.base.models import Product
from tools.kits.purchasing.models import PurchaseOrder
from tools.kits.sales.models import Quote
from tools.models import OutboxMessage
from tools.results import undo

THAI_A, THAI_B = "a@thai-a.example", "b@thai-b.example"
BUSY = "450 Try later"


def mail_to(address):
    return {"to": [address], "subject": "Hi", "body": "Hi"}


def the_quote():
    return Quote.objects.latest("created_at")


def the_message():
    return OutboxMessage.objects.get()


@pytest.fixture
def later(settle):
    with time_machine.travel(timezone.now()) as clock:

        def shift():
            clock.shift(timedelta(minutes=20))
            tasks.sweep()
            settle()

        yield shift


@pytest.fixture
def approved(staff, settle):
    def run_to_the_outbox(*steps, by=staff):
        run = run_plan(by, *steps)
        settle()
        approve(card_of(run))
        settle()
        return fresh(run)

    return run_to_the_outbox


@pytest.fixture
def queued(smtp, approved):
    """A run whose quote waits in the outbox, for a mail server that would now take it."""
    smtp.refuse[THAI_A] = BUSY
    run = approved(*REPEAT_QUOTE)
    smtp.refuse.clear()
    assert the_message().status == "queued"
    return run


class TestCancelling:
    def test_a_queued_mail_never_goes_and_its_quote_is_a_draft_again(
        self, queued, staff, smtp, later, api
    ):
        steering.cancel(queued, by=staff)
        later()

        shown = api(staff).get(f"runs/{queued.pk}/").json()
        assert (smtp.messages, the_quote().status) == ([], "draft")
        assert (the_message().status, the_message().call.status) == ("cancelled", "cancelled")
        assert (shown["status"], shown["steps"][-1]["status"]) == ("cancelled", "cancelled")
        assert [write["tool"] for write in shown["done"]] == ["create_quote_document"]
        assert f"Not sent to {THAI_A}" in shown["answer"]
        assert "Issued" not in shown["answer"]

    def test_undoing_the_run_stops_it_too(self, queued, staff, smtp, later):
        draft = the_quote()
        answer = steering.undo_run(queued, by=staff).answer
        later()
        assert (smtp.messages, Quote.objects.filter(pk=draft.pk).exists()) == ([], False)
        assert f"Not sent to {THAI_A}" in answer
        assert f"{draft} no longer exists." in answer

    def test_a_stopped_purchase_order_gives_its_budget_back(self, smtp, manager, approved, settle):
        budget = Budget.objects.get(department__key="purchasing", kind="business")
        supplier = PurchaseOrder.objects.earliest("created_at").partner
        smtp.refuse[supplier.email], before = BUSY, budgets.used(budget).amount
        line = {"product": "SIL-SHEET", "quantity": 100, "unit_price": 8}
        run = approved(
            {"tool": "create_po", "args": {"supplier": supplier.name, "lines": [line]}},
            {"tool": "confirm_po", "args": {"order": "${step1.result.id}"}},
            by=manager,
        )
        assert budgets.used(budget).amount > before

        steering.cancel(run, by=manager)

        assert budgets.used(budget).amount == before
        assert PurchaseOrder.objects.latest("created_at").status == "draft"

    def test_an_agents_own_call_is_stopped(self, staff, model, smtp, settle, later):
        smtp.refuse[THAI_A] = BUSY
        model.delegates("sales", "send_mail")
        model.calls("send_mail", **mail_to(THAI_A))
        run = steering.create(staff, f"Say hi to {THAI_A}")
        settle()
        approve(card_of(run))
        settle()
        smtp.refuse.clear()

        run = steering.cancel(run, by=staff)
        later()

        assert (smtp.messages, run.done(), the_message().status) == ([], [], "cancelled")
        assert f"Not sent to {THAI_A}" in run.answer

    @pytest.mark.parametrize(
        ("reply", "status", "said"), [(None, "sent", "Sent to"), (BUSY, "draft", "Not sent to")]
    )
    def test_a_mail_that_is_being_handed_over_gets_that_attempt_alone(
        self, queued, staff, smtp, later, monkeypatch, reply, status, said
    ):
        deliver, answers = channels.deliver, []

        def cancel_midway(message):
            answers.append(steering.cancel(queued, by=staff).answer)
            return deliver(message)

        monkeypatch.setattr(channels, "deliver", cancel_midway)
        smtp.refuse = {THAI_A: reply} if reply else {}
        later()
        smtp.refuse.clear()
        later()

        assert "already being handed over" in answers[0]
        assert (the_quote().status, len(smtp.messages)) == (status, status == "sent")
        assert f"{said} {THAI_A}" in fresh(queued).answer
        assert "handed over" not in fresh(queued).answer

    def test_of_a_batch_that_has_partly_gone_the_rest_is_kept(self, staff, smtp, approved, later):
        smtp.refuse[THAI_B] = BUSY
        args = {"to": ["${item}"], "subject": "Hi", "body": "Hi"}
        run = approved({"tool": "send_mail", "args": args, "for_each": [THAI_A, THAI_B]})
        smtp.refuse.clear()

        answer = steering.cancel(run, by=staff).answer
        later()

        assert [message.recipients for message in smtp.messages] == [[THAI_A]]
        assert f"Sent to {THAI_A}. Not delivered to {THAI_B}" in answer

    def test_a_mail_outside_a_run_is_stopped_by_itself(self, staff, smtp, settle, later, api):
        smtp.refuse[THAI_A] = BUSY
        approve(call(staff, "send_mail", mail_to(THAI_A)).approval)
        settle()
        smtp.refuse.clear()
        assert api(staff).post(f"outbox/{the_message().pk}/cancel/").json()["status"] == "cancelled"
        later()
        assert smtp.messages == []

    def test_a_runs_mail_stops_only_with_the_run(self, queued, staff):
        with pytest.raises(Conflict):
            outbox.cancel(the_message(), by=staff)


class TestPausing:
    @pytest.mark.parametrize("everyone", [True, False])
    def test_a_queued_mail_waits_and_whoever_waits_is_told(
        self, queued, staff, admin, sales_agent, smtp, later, settle, api, client, everyone
    ):
        def pause(paused):
            if everyone:
                staffing.set_all_agents_paused(paused, by=admin)
            else:
                staffing.set_paused(sales_agent, paused, by=admin)
            settle()

        pause(True)
        later()
        later()

        message, told = the_message(), "Sales agent is paused."
        assert (smtp.messages, message.status, message.attempts) == ([], "queued", 1)
        assert told in api(staff).get(f"runs/{queued.pk}/").json()["paused"]
        assert staff.notifications.filter(text__contains=told).count() == 1
        client.force_login(staff.user)
        for record in (queued, message, message.call.approval):
            assert told in client.get(record.get_absolute_url()).text

        pause(False)
        assert (len(smtp.messages), fresh(queued).status) == (1, "succeeded")
        assert "paused" not in fresh(queued).answer

    def test_a_request_made_during_a_pause_says_why_it_waits(self, staff, admin, settle, api):
        staffing.set_all_agents_paused(True, by=admin)
        run = steering.create(staff, "Quote Thai A on the same terms as last time")
        settle()
        assert "is paused." in api(staff).get(f"runs/{run.pk}/").json()["paused"]


class TestWithNoMailServer:
    @pytest.fixture
    def run(self, approved):
        return approved(*REPEAT_QUOTE)

    def test_the_quote_is_issued_and_not_delivered(self, run, staff, client, api):
        client.force_login(staff.user)
        page = client.get(f"/records/quote/{the_quote().pk}/").text
        assert "Issued, not delivered" in page
        assert ">Sent<" not in page
        assert f"/outbox/{the_message().pk}/eml/" in page
        assert "Issued, not delivered" in client.get("/records/quote/").text
        shown = api(staff).get(f"records/quote/{the_quote().pk}/").json()
        assert shown["delivery_status"] == "not_delivered"
        assert call(staff, "search_quotes").result[0]["delivery_status"] == "not_delivered"
        assert "not delivered" in call(staff, "check_status", number=the_quote().number).summary

    def test_the_mail_and_its_pdf_are_on_offer(self, run, staff, client, api):
        client.force_login(staff.user)
        route = f"outbox/{the_message().pk}"
        for get in (api(staff).get, lambda path: client.get(f"/{path}")):
            mail = email.message_from_bytes(
                get(f"{route}/eml/").getvalue(), policy=email.policy.default
            )
            (pdf,) = mail.iter_attachments()
            assert (mail["To"], pdf.get_content()[:4]) == (THAI_A, b"%PDF")
            assert get(f"{route}/files/0/").getvalue()[:4] == b"%PDF"
            assert get(f"{route}/files/1/").status_code == 404

    def test_a_person_records_that_they_sent_it(self, run, staff, client, settle):
        client.force_login(staff.user)
        client.post(the_message().get_absolute_url(), {"outcome": "arrived"})
        settle()
        assert f"Sent to {THAI_A}. {staff} sent it by hand." in fresh(run).answer
        for path in (f"/records/quote/{the_quote().pk}/", run.get_absolute_url()):
            assert "not delivered" not in client.get(path).text.lower()

    def test_not_delivered_goes_after_a_later_delivery(self, run, staff, settle, api, request):
        assert "Not delivered" in run.answer
        smtp = request.getfixturevalue("smtp")
        outbox.send_again(the_message(), by=staff)
        settle()
        shown = api(staff).get(f"runs/{run.pk}/")
        assert (len(smtp.messages), "delivered" in shown.text) == (1, False)
        assert f"Sent to {THAI_A}" in shown.json()["answer"]

    def test_a_later_refusal_is_not_left_as_a_success(self, run, staff, settle, request):
        request.getfixturevalue("smtp").refuse[THAI_A] = "550 No such user"
        outbox.send_again(the_message(), by=staff)
        settle()
        assert (fresh(run).status, the_quote().status) == ("failed", "draft")
        assert "550 No such user" in fresh(run).answer
        assert "Issued" not in fresh(run).answer

    def test_a_models_word_that_it_was_sent_does_not_stand_alone(self, staff, model, settle):
        model.delegates("sales", "send_mail")
        model.calls("send_mail", **mail_to(THAI_A))
        model.reports("They have it.", "done")
        run = steering.create(staff, f"Say hi to {THAI_A}")
        settle()
        approve(card_of(run))
        settle()
        assert f"Not delivered to {THAI_A}" in fresh(run).answer


class TestAPersonsDone:
    @pytest.fixture
    def run(self, staff, manager, settle):
        Department.objects.filter(key="sales").update(staffed_by=manager)
        run = run_plan(staff, {"tool": "send_mail", "args": mail_to(THAI_A), "employee": "manager"})
        settle()
        return run

    @pytest.mark.parametrize("has_begun", [False, True])
    def test_it_is_reported_as_their_own_word(self, run, manager, smtp, settle, later, has_begun):
        task = Task.objects.get(run_id=run.pk)
        if has_begun:
            smtp.refuse[THAI_A] = BUSY
            approve(duties.perform(task, by=manager).approval)
            settle()
            smtp.refuse.clear()
        assignments.report(task, "done", by=manager)
        settle()
        later()
        assert (smtp.messages, fresh(run).done()) == ([], [])
        assert "nothing went out" in fresh(run).answer
        assert "sent" not in fresh(run).answer.lower()


class TestUndoing:
    @pytest.fixture
    def run(self, staff, settle):
        def adding(quantity):
            args = {"product": "SIL-SHEET", "add": quantity, "reason": "Found"}
            return {"tool": "adjust_stock", "args": args}

        run = run_plan(staff, adding(50), adding(30))
        settle()
        assert "is now 370 kg" in fresh(run).answer
        return run

    def test_it_gives_the_state_after_the_whole_undo(self, run, staff, settle, api, client):
        steering.undo_run(run, by=staff)
        settle()
        assert Product.objects.get(code="SIL-SHEET").stock == 320
        assert fresh(run).answer.splitlines() == [
            "Undone: Adjust stock",
            "Undone: Adjust stock. Silicone sheet: stock is now 320.",
        ]
        client.force_login(staff.user)
        for shown in (api(staff).get(f"runs/{run.pk}/"), client.get(run.get_absolute_url())):
            assert "now 370" not in shown.text
            assert "now 400" not in shown.text

    def test_a_call_undone_by_itself_is_restated_in_its_run(self, run, staff, settle):
        undo.undo(run.done()[-1], by=staff)
        settle()
        assert "now 400" not in fresh(run).answer
        assert "Undone" in fresh(run).answer


def test_a_persons_time_zone_moves_their_clock_and_not_the_books(staff, client):
    staff.user.time_zone = "America/Los_Angeles"
    staff.user.save()
    tomorrow = datetime.now(UTC) + timedelta(days=1)  # So that its quote is always the newest.
    evening = tomorrow.replace(hour=20, minute=0)  # The next morning in Seoul.
    with time_machine.travel(evening, tick=False):
        client.force_login(staff.user)
        route = "/actions/draft_quote/"
        form = {"partner": "Thai A", "product": "SIL-SHEET", "quantity": "10"}
        digest = client.post(route, form).context["preview"]["digest"]
        page = client.post(route, form | {"_confirm": digest}, follow=True).text

    assert the_quote().date == evening.date() + timedelta(days=1)
    assert f"{evening:%b} {evening.day}, {evening.year} " in page


def test_a_pause_is_told_even_if_it_commits_outside_its_company(queued, staff, admin):
    staffing.set_all_agents_paused(True, by=admin)
    with tenancy.everywhere():
        run_commit_hooks()
    assert staff.notifications.filter(text__contains="is paused.").exists()


def test_news_of_a_pause_ends_with_that_pause_and_no_other(queued, staff, admin, sales_agent):
    news = staff.notifications.filter(text__contains="is paused.", read_at=None)
    staffing.set_all_agents_paused(True, by=admin)
    run_commit_hooks()
    update(sales_agent, title="Still paused")
    run_commit_hooks()
    assert news.count() == 1

    staffing.set_all_agents_paused(False, by=admin)
    run_commit_hooks()
    assert not news.exists()
