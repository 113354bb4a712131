"""Text from outside is data. A run that has read some is marked, and cannot take orders from it."""

import re
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from agents.models import Run, Step
from tools import pipeline, registry
from tools.definition import AnyTool, Outsiders
from tools.errors import Forbidden
from tools.fields import Marker
from tools.incoming.work import doubt_sources
from tools.models import ToolCall
from tools.policy.json_values import texts

ADDRESS = re.compile(r"[A-Za-z0-9][\w.+'-]{0,63}@[\w-]+(?:\.[A-Za-z0-9-]+)+", re.ASCII)
SPACING = r"[\s.-]"


def submit(run: Run, step: Step, intent: pipeline.Intent) -> ToolCall:
    """Make a step's call, and mark the run if the answer is an outsider's."""
    if run.has_read_outside and not intent.tool.is_read():
        _refuse_dictated(run, step, intent)
    if run.origin == Run.Origin.MAIL and _needs_judging(intent.tool):
        found = [doubt for source in doubt_sources for doubt in source(run.pk, intent.args)]
        intent = replace(intent, doubts=[*intent.doubts, *found])
    call = pipeline.submit(replace(intent, may_wait=False, has_read_outside=run.has_read_outside))
    if not run.has_read_outside and is_from_outside(intent.tool, intent.args):
        run.update(has_read_outside=True)
    return call


def is_from_outside(tool: AnyTool, args: Any) -> bool:
    entries = args if isinstance(args, list) else [args]
    return any(isinstance(entry, dict) and tool.brings_outside_text(entry) for entry in entries)


def addresses_in(value: Any) -> set[str]:
    return {address.casefold() for _key, text in texts(value) for address in ADDRESS.findall(text)}


def _needs_judging(tool: AnyTool) -> bool:
    """A draft does not: its card comes when it is to be sent."""
    return not tool.reversible or tool.for_outsiders == Outsiders.ON_APPROVAL


def _refuse_dictated(run: Run, step: Step, intent: pipeline.Intent) -> None:
    typed: list[Any] = [*_typed_in(run), step.answers, step.args if step.proposed is None else {}]
    entries = [entry for entry in intent.entries if isinstance(entry, dict)]
    for name in intent.tool.arguments.marked(Marker.TYPED):
        if any(name in entry and not _stands_in(str(entry[name]), typed) for entry in entries):
            raise Forbidden(
                _(
                    "An account number is never taken from a mail or a file. Confirm it with the "
                    "partner by phone, and then type it yourself."
                )
            )
    # A model's addresses have met `loop.guards`. A fixed plan's may come by reference.
    wanted = addresses_in(entries) - addresses_in(typed) if step.proposed is None else set()
    if wanted and (dictated := wanted & addresses_in(_outside_results(run))):
        text = _("%s comes from text from outside, which cannot choose a recipient.")
        raise Forbidden(text % min(dictated))


def _typed_in(run: Run) -> list[str]:
    """What people wrote. A request that another agent handed over is that agent's wording."""
    if run.origin == Run.Origin.HANDOVER and run.parent:
        return [*_typed_in(run.parent), *run.words[1:]]
    return run.words


def _stands_in(value: str, typed: Any) -> bool:
    """Whole, though its spaces and hyphens may differ."""
    characters = map(re.escape, re.sub(SPACING, "", value))
    pattern = re.compile(rf"(?<!\d)(?<!\d-){f'{SPACING}*'.join(characters)}(?!-?\d)", re.I)
    return any(pattern.search(text) for _key, text in texts(typed))


def _outside_results(run: Run) -> list[Any]:
    """Not a connector's: a plan that a person wrote may rely on the company's other systems."""
    readers = [tool.name for tool in registry.built_in() if tool.reads_outside_text]
    calls = ToolCall.objects.filter(run_id=run.pk, tool__in=readers)
    return list(calls.values_list("answer", flat=True))
