"""Shows what leaves the company: mails, their attachments, and calls to other systems."""

from collections.abc import Iterator
from io import BytesIO
from itertools import count
from typing import Any

from django.http import FileResponse, Http404, HttpResponse, HttpResponseBase

from tools import pdfs
from tools.mail import Attachment
from tools.pipeline import verification

Json = dict[str, Any]


def entries_of(preview: Json) -> list[Json]:
    """A stored preview's entries, of which a single call has one, ready for a template."""
    numbers = count()
    return [
        entry | {"effects": [shown(effect, numbers) for effect in entry["effects"]]}
        for entry in verification.entries_of(preview)
    ]


def shown(effect: Json, numbers: Iterator[int]) -> Json:
    if effect["channel"] != "mail":
        return effect | {"values": list(flattened(effect["payload"]))}
    files = [
        {"name": file.filename, "number": next(numbers), "is_pdf": _is_pdf(file)}
        for file in _attachments([effect])
    ]
    return effect | {"files": files}


def flattened(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from flattened(item, f"{path} › {key}" if path else str(key))
    elif value not in (None, ""):
        yield path, value


def download(effects: list[Json], number: int, *, as_picture: bool) -> HttpResponseBase:
    """One attachment, numbered as `entries_of` does, or a picture of its first page."""
    try:
        file = _attachments(effects)[number]
    except IndexError:
        raise Http404 from None
    if as_picture and _is_pdf(file):
        return HttpResponse(pdfs.first_page_as_png(file.render()), content_type="image/png")
    return FileResponse(BytesIO(file.render()), as_attachment=True, filename=file.filename)


def _attachments(effects: list[Json]) -> list[Attachment]:
    mails = [effect["payload"] for effect in effects if effect["channel"] == "mail"]
    return [Attachment(**file) for mail in mails for file in mail.get("attachments", [])]


def _is_pdf(file: Attachment) -> bool:
    return file.content_type == "application/pdf"
