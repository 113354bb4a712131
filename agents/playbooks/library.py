"""The playbooks of every installed app, and those that a company has added."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path

import yaml
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from agents.models import CompanyPlaybook
from agents.playbooks.jobs import Job
from agents.playbooks.schema import Playbook
from orgchart import memo
from orgchart.actors import Actor
from orgchart.models.prepared import Prepared
from tools import registry
from tools.errors import NotFound
from tools.policy import yaml_files

OWN_KIT = "company"


@dataclass(frozen=True)
class Edition:
    """All that sets a company's playbooks apart. Companies that have added none share one."""

    texts: tuple[tuple[str, str], ...] = ()
    tool_tags: frozenset[tuple[str, str]] = frozenset()

    @classmethod
    def current(cls) -> "Edition":
        if not (texts := tuple(_own_definitions())):
            return cls()
        return cls(texts, frozenset((tool.name, tool.tag()) for tool in registry.all_tools()))

    @property
    def playbooks(self) -> dict[str, Playbook]:
        return _with_own(self) if self.texts else installed()


@Prepared
def _own_definitions() -> QuerySet[CompanyPlaybook, tuple[str, str]]:
    return CompanyPlaybook.objects.filter(is_active=True).values_list("name", "definition")


@cache
def installed() -> dict[str, Playbook]:
    playbooks: dict[str, Playbook] = {}
    for app in apps.get_app_configs():
        for file in sorted(Path(app.path).glob("playbooks/*.yaml")):
            if file.stem in playbooks:
                raise ImproperlyConfigured(f"{file}: another playbook has this name.")
            playbooks[file.stem] = read(file, app.label)
    return playbooks


def read(file: Path, kit: str) -> Playbook:
    try:
        content = yaml.safe_load(file.read_text(encoding="utf-8"))
        return Playbook(**content, name=file.stem, kit=kit)
    except (TypeError, ValueError, yaml.YAMLError) as error:
        raise ImproperlyConfigured(f"{file}: {error}") from error


def parse(name: str, text: str) -> Playbook:
    version = sha256(text.encode(errors="replace")).hexdigest()
    return yaml_files.read(text, Playbook, name=name, kit=OWN_KIT, version=version)


@lru_cache(maxsize=32)
def _with_own(edition: Edition) -> dict[str, Playbook]:
    """One that has lost a tool is left out, and the kit's does not come back in its place."""
    tools = dict(edition.tool_tags)
    playbooks = installed() | {name: parse(name, text) for name, text in edition.texts}
    return {name: p for name, p in playbooks.items() if all(s.tool in tools for s in p.steps)}


def current() -> dict[str, Playbook]:
    """Those of the active tenant."""
    return memo.once(Edition, Edition.current).playbooks


def get(name: str) -> Playbook:
    if playbook := current().get(name):
        return playbook
    raise NotFound(_("There is no playbook named “%s”.") % name)


def are_unchanged(jobs: list[Job]) -> bool:
    """Whether stored jobs still mean what they did: an admin may since have edited a playbook."""
    versions = {name: playbook.version for name, playbook in current().items()}
    return all(versions.get(job.playbook) == job.version for job in jobs)


def usable() -> list[Playbook]:
    """Those whose tools the active tenant has: a connector's tools are one tenant's alone."""
    tools = {tool.name for tool in registry.all_tools()}
    return [p for p in current().values() if all(step.tool in tools for step in p.steps)]


def may_run(actor: Actor, playbook: Playbook) -> bool:
    return all(registry.may_call(actor, registry.get(step.tool)) for step in playbook.steps)


def faults(playbook: Playbook) -> Iterator[str]:
    """Where the playbook disagrees with the registered tools and record types."""
    for name, slot in playbook.slots.items():
        try:
            if slot.is_record:
                slot.model._base_manager.filter(**slot.where)
        except Exception as error:
            yield f"slot {name}: {error}"
    for number, step in enumerate(playbook.steps, 1):
        try:
            fields = registry.get(step.tool).arguments.model_fields
        except NotFound as error:
            yield f"step {number}: {error}"
            continue
        known = {field.alias or name: field for name, field in fields.items()}
        for name in step.args.keys() - known.keys():
            yield f"step {number}: {step.tool} has no argument '{name}'"
        for name, field in known.items():
            if field.is_required() and name not in step.args and not step.goal:
                yield f"step {number}: {step.tool} needs '{name}'"
