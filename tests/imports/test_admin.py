from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect

from tests.fixtures.browser import serious_faults
from tools.kits.base.models import Partner

PAGE = "/admin/tools/importedfile/add/"
FORM = {"kind": "customers", "encoding": "utf-8"}


def test_a_preview_saves_nothing_and_is_only_its_uploaders_to_confirm(client, admin, owner):
    client.force_login(admin.user)
    file = SimpleUploadedFile("new.csv", b"code,name\nZ9,<b>Zeta</b>")
    page = client.post(PAGE, FORM | {"file": file, "confirm": ""})
    assert "&lt;b&gt;Zeta" in page.text
    client.force_login(owner.user)
    upload = page.context["form"]["upload"].value()
    assert "Choose a file" in client.post(PAGE, FORM | {"upload": upload, "confirm": ""}).text
    assert not Partner.objects.filter(code="Z9").exists()


def test_the_page_is_closed_to_others(client, manager):
    client.force_login(manager.user)
    assert client.get(PAGE, follow=True).status_code == 403


def test_an_admin_names_the_encoding_previews_and_imports(browse, admin):
    content = "거래처코드,거래처명,국가,팩스\nZ9,한빛무역,한국,02-555".encode("cp949")
    page = browse(admin, PAGE)
    file = {"name": "거래처.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("CSV or XLSX file").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("alert")).to_contain_text("not utf-8 text")
    page.get_by_label("Encoding").fill("cp949")
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("cell", name="한빛무역")).to_be_visible()
    assert serious_faults(page) == []
    page.get_by_role("button", name="Import 1 row").click()
    expect(page.get_by_text("1 created")).to_be_visible()
    assert Partner.objects.get(code="Z9").name == "한빛무역"
