"""The .po file of each language, and what belongs in it."""

from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po
from django.apps import apps
from django.conf import settings

from config.wording import marked
from tools import registry
from tools.views.schema_forms import inputs

ROOT = settings.CONFIG_DIR.parent
LANGUAGES = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]


def path_of(language: str) -> Path:
    return Path(settings.LOCALE_PATHS[0], language, "LC_MESSAGES", "django.po")


def read(language: str) -> Catalog:
    if not path_of(language).exists():
        return Catalog(locale=language)
    with path_of(language).open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(language: str, catalogue: Catalog) -> None:
    """Sorted, undated and with no locations, so that it changes only when the words do."""
    path_of(language).parent.mkdir(parents=True, exist_ok=True)
    with path_of(language).open("wb") as file:
        file.write(_header(catalogue).encode())
        write_po(file, catalogue, width=0, no_location=True, omit_header=True, sort_output=True)


def updated(language: str) -> Catalog:
    """Today's strings, each with the translation that it has, if any."""
    known, catalogue = read(language), wanted(language)
    for message in catalogue:
        if message.id and (translated := known.get(message.id, message.context)):
            message.string, message.flags = translated.string, translated.flags
    return catalogue


def wanted(language: str) -> Catalog:
    catalogue = Catalog(locale=language)
    for path in sources():
        for message in marked.in_file(path):
            message.locations = [(str(path.relative_to(ROOT)), 0)]
            catalogue[message.id] = message
    for tool in registry.built_in():
        schema = tool.arguments.model_json_schema()
        for spellings in inputs.wording_of(schema):
            if not any(spelling in catalogue for spelling in spellings):
                catalogue[spellings[-1]] = Message(spellings[-1], locations=[(tool.name, 0)])
    return catalogue


def sources() -> Iterator[Path]:
    packages = (Path(app.path) for app in apps.get_app_configs())
    for package in sorted(path for path in packages if path.parent == ROOT):
        yield from sorted(path for path in package.rglob("*.py") if "migrations" not in path.parts)
    yield from sorted(path for path in (ROOT / "templates").rglob("*") if path.is_file())


def _header(catalogue: Catalog) -> str:
    lines = (
        f"Language: {catalogue.locale_identifier}",
        "Content-Type: text/plain; charset=UTF-8",
        f"Plural-Forms: {catalogue.plural_forms}",
    )
    return 'msgid ""\nmsgstr ""\n' + "".join(f'"{line}\\n"\n' for line in lines) + "\n"
