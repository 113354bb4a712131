"""Countries as people write them: by code, or by name in one of the product's languages."""

from functools import cache
from typing import Annotated

from babel import Locale
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from pydantic import AfterValidator

EVERYDAY_NAMES = {
    "uk": "GB",
    "usa": "US",
    "uae": "AE",
    "korea": "KR",
    "republic of korea": "KR",
    "한국": "KR",
    "호주": "AU",
    "viet nam": "VN",
    "hong kong": "HK",
    "홍콩": "HK",
    "turkey": "TR",
}


@cache
def _codes() -> dict[str, str]:
    return {
        word.casefold(): code
        for language, _name in settings.LANGUAGES
        for code, name in Locale.parse(language).territories.items()
        if code.isalpha()
        for word in (code, name)
    } | EVERYDAY_NAMES


def country_code(text: str) -> str:
    """The ISO 3166 two-letter code, or "" for a name that is not known."""
    return _codes().get(text.strip().casefold(), "")


def country_name(code: str) -> str:
    """In the active language."""
    language = translation.to_locale(translation.get_language() or settings.LANGUAGE_CODE)
    return Locale.parse(language).territories.get(code, code)


def _known(text: str) -> str:
    if not (code := country_code(text)):
        raise ValueError(_("Give a country's name or its two-letter code, such as KR"))
    return code


Country = Annotated[str, AfterValidator(_known)]
