from datetime import timedelta

import pytest
import time_machine
from django.core.exceptions import ValidationError
from django.utils import timezone

from memory import indexing, search
from orgchart import changes
from orgchart.actors import Actor
from tests.admin_forms import submit
from tests.shortcuts import fresh
from tools.kits.customs.models import Publication, Regulation
from tools.kits.customs.tasks import read_publications


@pytest.fixture
def folder(demo, settings, tmp_path):
    settings.STAFFROOM_REGULATION_FOLDER = tmp_path
    (tmp_path / "demo").mkdir()
    return tmp_path / "demo"


def named(**fields):
    changes.save(publication := Publication(title="Notices", **fields), by=None)
    return publication


def read_after(hours):
    with time_machine.travel(timezone.now() + timedelta(hours=hours)):
        read_publications()


def test_a_file_is_read_on_schedule_and_a_failure_keeps_the_last_reading(folder, staff):
    page = folder / "notices.html"
    page.write_text("<script>hidden()</script><p>Pallets must be <b>fumigated</b>.</p>")
    publication = named(file=page.name)
    read_after(0)
    page.write_text("Pallets must be heat-treated.")
    read_after(23)
    assert fresh(publication).text == "Pallets must be fumigated."

    read_after(25)
    page.unlink()
    read_after(50)

    assert "cannot be read" in fresh(publication).problem
    while indexing.index_batch():
        pass
    [hit] = search.search(Actor.of(staff), "pallet", method="keyword").hits
    assert hit.passage.text == "Pallets must be heat-treated."
    assert hit.link == f"/records/publication/{publication.pk}/"


def test_a_table_at_an_address_is_imported_as_regulations(demo, listen):
    server = listen()
    server.body = b"hs_code,country,certificate,source,as_of\n4016,VN,CR mark,Notice 7,2025-01-02\n"
    server.answers.append((200, {}))
    publication = named(address=server.url, is_table=True)
    read_after(0)
    assert fresh(publication).problem == ""
    assert Regulation.objects.get(country="VN").certificate == "CR mark"


def test_neither_an_address_nor_a_redirect_leads_to_a_host_that_is_not_allowed(
    admin, client, listen
):
    allowed, other = listen(), listen(allowed=False)
    client.force_login(admin.user)
    form = "/admin/customs/publication/add/"
    assert "has not allowed" in submit(client, form, title="Notices", address=other.url).text

    allowed.answers.append((302, {"Location": other.url}))
    submit(client, form, title="Notices", address=allowed.url)
    read_after(0)

    assert "has not allowed" in Publication.objects.get().problem
    assert other.requests == []


@pytest.mark.parametrize("name", ["../other/notices.txt", "link.txt"])
def test_no_file_outside_the_companys_folder_can_be_named(name, folder):
    (folder / "link.txt").symlink_to(folder.parent / "other" / "notices.txt")
    with pytest.raises(ValidationError, match="company's regulation folder"):
        named(file=name)
