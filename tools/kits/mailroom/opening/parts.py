"""Reads each part of a mail, and says which parts are documents in their own right."""

from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from orgchart.models import Department, Employee
from tools.incoming.models import ReceivedFile
from tools.kits.documents.models import Reading
from tools.kits.documents.reading import readings
from tools.kits.documents.reading.document import Kind
from tools.kits.mailroom.models import Intake

MAX_FILES = 8
# Smaller pictures are the logos of a signature.
MIN_PICTURE_BYTES = 15_000
PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".gif")
EXACT = (Reading.Method.E_INVOICE, Reading.Method.TABLE)
UNDERSTOOD = (*EXACT, *readings.BY_MODEL)


@dataclass
class Parts:
    files: list[Reading] = field(default_factory=list)
    text: Reading | None = None
    # A sentence for each part that could not be read.
    unread: list[str] = field(default_factory=list)

    @property
    def all(self) -> list[Reading]:
        return [*self.files, *filter(None, [self.text])]

    @property
    def documents(self) -> list[Reading]:
        """Without the covering note, and without the PDF of an e-invoice that comes beside it."""
        found: dict[object, Reading] = {}
        for reading in sorted(self.files, key=lambda reading: reading.method not in EXACT):
            content = reading.document
            same = (content.kind, content.number, content.total) if content.number else reading.pk
            found.setdefault(same, reading)
        own = [reading for reading in self.files if reading in found.values()]
        if self.text and not _only_covers(self.text, own):
            own.append(self.text)
        return sorted(own, key=lambda reading: reading.document.kind == Kind.OTHER)


def read(intake: Intake, person: Employee) -> Parts:
    """It may wait for a model, so hold no transaction."""
    parts, mail = Parts(), intake.mail
    board = Department.objects.filter(key=Department.EXECUTIVE).first()
    reader = (board and board.staffed_by) or person
    files: list[Any] = (
        [file for file in mail.files.all() if not _is_logo(file)] if mail else [intake.upload]
    )
    for number, file in enumerate(filter(None, files), 1):
        try:
            if number > MAX_FILES:
                raise ValidationError(_("At most %s files of a mail are read.") % MAX_FILES)
            parts.files.append(readings.read(file, by=reader))
        except ValidationError as refusal:
            text = _("The file “%(name)s” was not read. %(cause)s")
            parts.unread.append(text % {"name": file.name, "cause": " ".join(refusal.messages)})
    if mail and mail.is_partial:
        parts.unread.append(_("The mail was too large to keep whole."))
    if mail and (mail.text or not parts.files):
        try:
            parts.text = readings.read(mail, by=reader)
        except ValidationError as refusal:
            parts.unread += refusal.messages
    return parts


def _is_logo(file: ReceivedFile) -> bool:
    return file.name.lower().endswith(PICTURE_ENDINGS) and len(file.data) < MIN_PICTURE_BYTES


def _only_covers(text: Reading, files: list[Reading]) -> bool:
    content = text.document
    if not files:
        return False
    if not content.lines and (content.kind == Kind.OTHER or text.method not in UNDERSTOOD):
        return True
    alike = [file.document for file in files if content.kind in (file.document.kind, Kind.OTHER)]
    attached = {line.quantity for document in alike for line in document.lines}
    return bool(alike) and all(line.quantity in (None, *attached) for line in content.lines)
