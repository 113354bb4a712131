"""Makes the README's pictures from the demo company: `pytest tests/browser/screenshots.py`."""

from pathlib import Path

from playwright.sync_api import expect

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def save(page, name):
    page.locator("body[data-connected]").wait_for()
    page.screenshot(path=IMAGES / name, animations="disabled")


def test_the_card(browse, staff):
    page = browse(staff, viewport={"width": 1280, "height": 870})
    page.get_by_label("Your request").fill("Send Thai A a quote on the same terms as last time")
    page.get_by_label("Your request").press("Enter")
    expect(page.get_by_role("article", name="Approval card")).to_contain_text("USD 3,840.00")
    page.goto("/inbox/")
    page.get_by_role("link", name="Thai A").first.click()
    expect(page.get_by_role("button", name="Approve", exact=True)).to_be_visible()
    save(page, "card.png")


def test_the_org_chart(browse, owner):
    page = browse(owner, "/org/", viewport={"width": 1280, "height": 1140})
    expect(page.get_by_role("link", name="Sales agent")).to_be_visible()
    save(page, "org-chart.png")
