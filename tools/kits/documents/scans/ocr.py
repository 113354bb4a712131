"""Reads a picture with tesseract."""

import csv
import io
import logging
import os
import subprocess
from typing import Literal

from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _
from PIL import Image

from tools.errors import ToolError
from tools.kits.documents.scans.layout import Page, Phrase, page_of
from tools.kits.documents.scans.rules import without_rules

logger = logging.getLogger(__name__)
Language = Literal["en", "ko", "th", "zh"]

PACKAGE = "tesseract>=5,<6"
# Trade documents in any language have English on them too.
TRAINED_DATA = {"en": "eng", "ko": "kor+eng", "th": "tha+eng", "zh": "chi_sim+eng"}
ONE_BLOCK = "6"  # Every line is read; `layout` finds the columns.
SECONDS_FOR_A_PAGE = 120


def read(picture: Image.Image, language: Language) -> Page:
    without_rules(picture).save(image := io.BytesIO(), "PPM")
    options = [
        "-l",
        TRAINED_DATA[language],
        "--psm",
        ONE_BLOCK,
        "-c",
        "tessedit_create_tsv=1",
    ]
    try:
        table = subprocess.run(
            [_program(), "stdin", "stdout", *options],
            input=image.getvalue(),
            capture_output=True,
            check=True,
            timeout=SECONDS_FOR_A_PAGE,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # Its threads fight on a busy machine.
        ).stdout.decode()
    except Exception as error:  # The installer's errors belong to a layer above.
        logger.warning("tesseract failed: %s", error)
        raise ToolError(
            _("The scan was not read, because tesseract could not be installed or run.")
        ) from error
    rows = csv.DictReader(io.StringIO(table), delimiter="\t", quoting=csv.QUOTE_NONE)
    return page_of(_word(row) for row in rows if row["text"].strip(" |_"))


def _program() -> str:
    if settings.STAFFROOM_TESSERACT:
        return settings.STAFFROOM_TESSERACT
    return str(import_string(settings.STAFFROOM_PROGRAM_INSTALLER)([PACKAGE]) / "tesseract")


def _word(row: dict[str, str]) -> Phrase:
    left, top, width, height = (int(row[key]) for key in ("left", "top", "width", "height"))
    return Phrase(row["text"], left, top, left + width, top + height, float(row["conf"]) / 100)
