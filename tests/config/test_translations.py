"""The catalogues are complete. `staffroom makemessages` adds what is missing from one."""

import re
from functools import cache

import pytest
from django.utils import translation

from config.wording import catalogues, marked

NAMED = re.compile(r"%\(\w+\)[.\d]*[a-z]")
POSITIONAL = re.compile(r"%%|%[.\d]*[sdfr]")
BRACED_OR_TAG = re.compile(r"\{\w*\}|</?\w+")
# These particles change with the sound before them, which a placeholder leaves unknown.
UNSURE_PARTICLE = re.compile(r"(\)s|%s|\})”?(은|는|이|가|을|를|과|와|로|으로)(?![가-힣])")

read = cache(catalogues.read)
every_language = pytest.mark.parametrize("language", catalogues.LANGUAGES)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def pairs(language):
    """Each translation beside its English; of a plural, the form that has the number."""
    messages = [message for message in read(language) if message.id]
    return [(forms(m.id)[-1], text) for m in messages for text in forms(m.string)]


def placeholders(text):
    return set(NAMED.findall(text)), POSITIONAL.findall(text), sorted(BRACED_OR_TAG.findall(text))


@every_language
def test_every_string_in_the_code_is_in_the_catalogue(language):
    known = {(message.context, message.id) for message in read(language)}
    wanted = [(message.context, message.id) for message in catalogues.wanted(language)]
    assert [key for key in wanted if key not in known] == []


@every_language
def test_nothing_is_untranslated_or_fuzzy(language):
    assert [english for english, text in pairs(language) if not text.strip()] == []
    assert [message.id for message in read(language) if message.id and message.fuzzy] == []


@every_language
def test_a_translation_has_the_placeholders_of_its_english(language):
    assert [
        pair for pair in pairs(language) if placeholders(pair[0]) != placeholders(pair[1])
    ] == []


def test_no_korean_particle_depends_on_a_placeholder():
    assert [text for _english, text in pairs("ko") if UNSURE_PARTICLE.search(text)] == []


def test_the_catalogue_is_compiled_and_in_use():
    with translation.override("ko"):
        assert translation.gettext("Approve") == "승인"
        assert translation.pgettext("of a company", "owner") == "대표"
        assert translation.ngettext("Found %s quote.", "Found %s quotes.", 1) % 1 == (
            "견적 1건을 찾았습니다."
        )


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "code.py",
            """f"{_('Plain')}"; pgettext_lazy("verb", "Open"); ngettext("One", "Many", n); _(x)""",
        ),
        (
            "page.html",
            '<p>{% icon _("Plain") %}</p>\n  {% translate "Open" context "verb" %} gettext("No")\n'
            "{% blocktranslate count n=2 %}One{% plural %}Many{% endblocktranslate %}",
        ),
    ],
)
def test_each_way_of_marking_a_string_is_found(tmp_path, name, source):
    (tmp_path / name).write_text(source)
    found = {(message.context, message.id) for message in marked.in_file(tmp_path / name)}
    assert found == {(None, "Plain"), ("verb", "Open"), (None, ("One", "Many"))}
