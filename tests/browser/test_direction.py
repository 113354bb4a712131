from playwright.sync_api import expect

from orgchart.models import Kpi
from tests.shortcuts import card_of, eventually, fresh


def test_the_owner_gives_a_direction_and_edits_its_card(browse, owner):
    page = browse(owner, "/direction/")
    page.get_by_label("Give a direction").fill("Halve overdue receivables, and no stock-outs")
    page.get_by_role("button", name="Ask for a proposal").click()
    run = eventually(lambda: owner.runs.filter(status="waiting_approval").first())
    card = card_of(run)
    page.goto(f"/approvals/{card.pk}/edit/")
    page.get_by_label("Target").last.fill("3")
    page.locator("main form button.primary").click()
    eventually(lambda: fresh(card).was_edited)
    page.get_by_role("button", name="Approve").first.click()
    eventually(lambda: fresh(run).status == "succeeded")
    assert Kpi.objects.get(metric="stock_outs").target == 3
    page.goto("/routines/")
    expect(page.get_by_text("Order what runs low")).to_be_visible()
