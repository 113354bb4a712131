from playwright.sync_api import expect

from orgchart.models import Department
from tests.fixtures.browser import serious_faults


def test_an_admin_hires_an_agent_from_a_template(browse, admin):
    page = browse(admin, "/admin/")
    faults = serious_faults(page)
    page.locator(".toolbar").get_by_role("link", name="Sales").click()
    expect(page.get_by_label("Work email")).to_be_hidden()
    page.locator("#id_name").fill("Mina")
    page.get_by_label("Amount limit").fill("3000")
    page.locator("#id_budgets-0-amount").fill("900")
    faults += serious_faults(page)
    page.locator("[name=_save]").click()
    expect(page.get_by_text("has been asked to raise it")).to_be_visible()
    assert Department.objects.get(key="sales").staffed_by.budgets.get().amount == 900
    assert faults == []
