"""What an uploaded file says."""

from dataclasses import dataclass

from PIL import Image

from tools.kits.documents.models import Upload
from tools.kits.documents.scans import files, layout, ocr
from tools.kits.documents.scans.fields import Field, fields_of


@dataclass(frozen=True)
class Reading:
    text: str
    fields: list[Field]
    used_ocr: bool


def read(upload: Upload, language: ocr.Language) -> Reading:
    found = files.pages_of(upload.read())
    pages = [ocr.read(p, language) if isinstance(p, Image.Image) else p for p in found]
    used_ocr = any(isinstance(page, Image.Image) for page in found)
    return Reading(layout.text_of(pages), fields_of(pages), used_ocr)
