import json

from django.urls import reverse
from playwright.sync_api import expect

from tests.fixtures.browser import serious_faults
from tests.tools.connectors.manual import example

DOCUMENT = {
    "openapi": "3.0.3",
    "paths": {"/stock": {"get": {"operationId": "listStock", "summary": "What is in stock"}}},
}


def test_an_admin_adds_a_connector_and_picks_an_operation(browse, admin, listen):
    page = browse(admin, reverse("admin:connectors_connector_add"))
    page.fill("[name=name]", "erp")
    page.fill("[name=url]", listen().url)
    page.fill("[name=definition]", example("erp"))
    page.click("[name=_continue]")

    page.get_by_role("link", name="Pick from an OpenAPI document").click()
    page.fill("[name=document]", json.dumps(DOCUMENT))
    page.get_by_role("button", name="List the operations").click()
    page.get_by_label("list_stock").select_option("read")
    faults = serious_faults(page)
    page.get_by_role("button", name="Add the chosen").click()

    expect(page.get_by_role("row", name="erp_list_stock")).to_contain_text("It only reads.")
    expect(page.get_by_role("row", name="erp_refund")).to_contain_text("cannot be taken back")
    assert faults == []
