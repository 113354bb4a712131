"""Invented shipping papers, as PDFs and as scans of them."""

import io
import json

import pypdfium2
import typst
from django.core.files.base import ContentFile
from PIL import ImageFilter

from tools.kits.documents import uploads

BOXES = b"""
#set page(width: 210mm, height: 130mm, margin: 12mm)
#let boxes = json(bytes(sys.inputs.boxes))
= BILL OF LADING
#table(columns: (1fr, 1fr), inset: 8pt, ..boxes.map(((caption, value)) =>
  [#text(9pt, caption) \\ #text(11pt, font: "DejaVu Sans Mono", value)]))
"""


def form(boxes):
    """A PDF with each value under its caption, two boxes to a row."""
    inputs = {"boxes": json.dumps(list(boxes.items()))}
    return typst.compile(BOXES, sys_inputs=inputs, ignore_system_fonts=True)


def scan(pdf, format="PNG", blur=0):
    with pypdfium2.PdfDocument(pdf) as document:
        picture = document[0].render(scale=3).to_pil().convert("L")
    picture.filter(ImageFilter.GaussianBlur(blur)).save(file := io.BytesIO(), format)
    return file.getvalue()


def upload(data, by, name="bl.pdf"):
    return uploads.store(ContentFile(data, name=name), by=by)
