"""Every tool that can be called. It refuses a definition that would break a promise."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

import limits
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import gettext as _

from orgchart.actors import Actor
from tools.definition import AnyTool, Approval, Kind, Tool
from tools.errors import Forbidden, NotFound

T = TypeVar("T", bound=AnyTool)

_tools: dict[str, AnyTool] = {}
# Each returns tools that the active tenant alone has, such as its connectors' operations.
tenant_sources: list[Callable[[], Iterable[AnyTool]]] = []


def register(tool: T) -> T:
    if not tool.kit and (app := apps.get_containing_app_config(tool.__module__)):
        tool.kit = getattr(app, "part_of", "") or app.label
    check(tool)
    _tools[tool.name] = tool
    return tool


def check(tool: AnyTool) -> None:
    problems = {
        "needs a name of lower-case letters, digits and _": not re.fullmatch(
            r"[a-z][a-z0-9_]{0,63}", tool.name
        ),
        "is registered twice": tool.name in _tools,
        "needs a docstring": not tool.description(),
        "is irreversible, so it must need approval": not tool.reversible
        and tool.approval not in (Approval.ALWAYS, Approval.EVERY_TIME),
        "writes, so its approval cannot be 'never'": tool.kind == Kind.WRITE and tool.is_read(),
        "reads, so its approval must be 'never'": tool.kind == Kind.READ and not tool.is_read(),
        "needs a preview": not tool.is_read() and tool.preview is Tool.preview,
    }
    for problem, found in problems.items():
        if found:
            raise ImproperlyConfigured(f"The tool '{tool.name}' {problem}.")
    parse_rate(tool.rate_limit)


def parse_rate(text: str) -> limits.RateLimitItem:
    """Read a limit such as `10/min`, or raise ValueError."""
    units = {"s": "second", "m": "minute", "h": "hour", "d": "day"}
    match = re.fullmatch(r"([1-9]\d{0,8})/(s|sec|second|m|min|minute|h|hour|d|day)", text)
    if not match:
        raise ValueError(_("Write a rate limit as 10/min; the units are s, min, hour and day."))
    return limits.parse(f"{match[1]}/{units[match[2][0]]}")


def built_in() -> list[AnyTool]:
    return list(_tools.values())


def is_built_in(name: str) -> bool:
    return name in _tools


def all_tools() -> list[AnyTool]:
    return [*_tools.values(), *(tool for source in tenant_sources for tool in source())]


def get(name: str) -> AnyTool:
    if tool := _tools.get(name) or next((t for t in all_tools() if t.name == name), None):
        return tool
    raise NotFound(_("There is no tool named “%s”.") % name[:64])


def title_of(name: str) -> str:
    try:
        return str(get(name).title)
    except NotFound:  # Its kit or connector has been removed since.
        return name


def may_call(actor: Actor, tool: AnyTool) -> bool:
    patterns = tool.role_patterns()
    has_roles = all(party.allows(patterns) for party in actor.parties)
    return has_roles and tool.is_open_to(actor) and (tool.is_read() or not actor.is_read_only)


def require_read(tool: AnyTool) -> None:
    """For work that may only read."""
    if not tool.is_read():
        text = _("This request came with a token that lacks the scope tools:write, which %s needs.")
        raise Forbidden(text % tool.name)


def available_to(actor: Actor) -> list[AnyTool]:
    return [tool for tool in all_tools() if may_call(actor, tool)]
