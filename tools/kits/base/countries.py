"""Countries as people write them: by code, or by name in one of the product's languages."""

import re
import unicodedata
from functools import cache
from typing import Annotated

from babel import Locale
from django.conf import settings
from django.core.validators import RegexValidator
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import AfterValidator

EVERYDAY_NAMES = {
    "uk": "GB",
    "usa": "US",
    "uae": "AE",
    "korea": "KR",
    "republic of korea": "KR",
    "korea, republic of": "KR",
    "united states of america": "US",
    "한국": "KR",
    "호주": "AU",
    "viet nam": "VN",
    "hong kong": "HK",
    "홍콩": "HK",
    "turkey": "TR",
}
NOT_APPLICABLE = re.compile(r"#?n\W+a\W*", re.IGNORECASE)  # Plain NA is Namibia.
country_validator = RegexValidator(
    r"^[A-Z]{2}\Z", gettext_lazy("Give a two-letter country code, such as KR.")
)


def _letters(name: str) -> str:
    """So that "U.S.A." is "usa", and full-width letters are plain ones."""
    return re.sub(r"\W", "", unicodedata.normalize("NFKC", name).casefold())


@cache
def _codes() -> dict[str, str]:
    return {
        _letters(word): code
        for language, _name in settings.LANGUAGES
        for code, name in Locale.parse(language).territories.items()
        if code.isalpha()
        for word in (code, name)
    } | {_letters(name): code for name, code in EVERYDAY_NAMES.items()}


def country_code(text: str) -> str:
    """The ISO 3166 two-letter code, or "" for a name that is not known."""
    return "" if NOT_APPLICABLE.fullmatch(text.strip()) else _codes().get(_letters(text), "")


def country_name(code: str) -> str:
    """In the active language."""
    language = translation.to_locale(translation.get_language() or settings.LANGUAGE_CODE)
    return Locale.parse(language).territories.get(code, code)


def _known(text: str) -> str:
    if not (code := country_code(text)):
        raise ValueError(_("Give a country's name or its two-letter code, such as KR"))
    return code


Country = Annotated[str, AfterValidator(_known)]
