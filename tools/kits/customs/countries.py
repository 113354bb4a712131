"""Partners' countries are free text; regulations are filed under ISO 3166 codes."""

from functools import cache

from babel import Locale
from django.conf import settings
from django.utils import translation

from tools.imports.values import squash

EVERYDAY_NAMES = {
    "KR": ["Korea", "Republic of Korea", "Korea, Republic of", "한국"],
    "US": ["USA", "United States of America"],
    "GB": ["UK", "Great Britain"],
    "AE": ["UAE"],
    "AU": ["호주"],
    "HK": ["Hong Kong", "홍콩"],
    "TR": ["Turkey", "터키"],
}


@cache
def _codes() -> dict[str, str]:
    named = [
        (code, name)
        for language, _title in settings.LANGUAGES
        for code, name in Locale.parse(language).territories.items()
        if code.isalpha()
    ]
    named += [(code, name) for code, names in EVERYDAY_NAMES.items() for name in names]
    return {squash(text): code for code, name in named for text in (code, name)}


def code_of(country: str) -> str:
    """Empty if it is not a country's code or name."""
    return _codes().get(squash(country), "")


def name_of(code: str) -> str:
    language = translation.to_locale(translation.get_language() or settings.LANGUAGE_CODE)
    return Locale.parse(language).territories.get(code, code)
