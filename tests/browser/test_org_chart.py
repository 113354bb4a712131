from playwright.sync_api import expect

from orgchart.models import Employee, User
from tests.fixtures.browser import serious_faults
from tests.shortcuts import fresh


def test_a_manager_finds_a_report_on_the_chart_and_sets_their_limit(browse, manager, staff):
    page = browse(manager, "/org/")
    faults = serious_faults(page)
    page.get_by_role("searchbox", name="Find by name").fill("김서연")
    expect(page.get_by_role("link", name="Sales agent")).to_be_hidden()
    page.locator("#chart").get_by_role("link", name="Seoyeon Kim").click()
    page.get_by_label("New limit").fill("7500")
    page.get_by_role("button", name="Set the limit").click()
    expect(page.get_by_text("limit is now USD 7,500.00")).to_be_visible()
    assert fresh(staff).amount_limit == 7500
    assert faults + serious_faults(page) == []


def test_a_chart_of_a_thousand_opens_folded_and_can_be_searched(browse, manager, demo):
    users = User.objects.bulk_create(User(username=f"crew{number}") for number in range(1000))
    crew = []
    for number, user in enumerate(users):
        above = crew[number // 10 - 1] if number >= 10 else manager
        crew.append(
            Employee(tenant=demo, user=user, kind="robot", name=user.username, manager=above)
        )
    Employee.objects.bulk_create(crew)
    page = browse(manager, "/org/")
    assert page.locator(".node:visible").count() < 20
    page.get_by_role("searchbox", name="Find by name").fill("crew999")
    expect(page.get_by_role("link", name="crew999")).to_be_visible()
    assert page.locator(".node:visible").count() == 5
