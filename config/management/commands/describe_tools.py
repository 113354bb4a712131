from collections.abc import Iterator
from itertools import groupby
from typing import Any

from django.apps import apps
from django.core.management import BaseCommand
from django.utils import translation

from tools import registry
from tools.definition import AnyTool, Approval

INTRODUCTION = """# Tools

Generated from the registry by `staffroom describe_tools > docs/tools.md`.

Arguments in **bold** are required. One that names a record takes its id or a description.
`GET /api/v1/tools/` gives each tool's JSON Schema, and [Kits](kits.md) shows how to add one.

| Approval | A person is asked |
|---|---|
| never | Never: it only reads |
| by risk | When the call is risky or over a limit |
| always | Always, unless their standing rule or mandate answers |
| every time | Every time; no rule can answer |"""


class Command(BaseCommand):
    help = "Print the reference of the built-in tools, as Markdown."

    def handle(self, *args: Any, **options: Any) -> None:
        with translation.override("en"):
            self.stdout.write("\n".join(lines()))


def lines() -> Iterator[str]:
    yield INTRODUCTION
    order = [app.label for app in apps.get_app_configs()]
    tools = sorted(registry.built_in(), key=lambda tool: (order.index(tool.kit), tool.name))
    for kit, its_tools in groupby(tools, key=lambda tool: tool.kit):
        yield f"\n## {apps.get_app_config(kit).verbose_name}\n"
        yield "| Tool | Does | Arguments | Effect | Approval |\n|---|---|---|---|---|"
        yield from map(row, its_tools)


def row(tool: AnyTool) -> str:
    arguments = [
        f"**`{name}`**" if field.is_required() else f"`{name}`"
        for name, field in tool.arguments.model_fields.items()
    ]
    cells = [
        f"`{tool.name}`",
        tool.description().replace("|", r"\|"),
        ", ".join(arguments),
        tool.tag() if tool.reversible else f"{tool.tag()}, irreversible",
        Approval(tool.approval).replace("_", " "),
    ]
    return f"| {' | '.join(cells)} |"
