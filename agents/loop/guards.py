"""What code checks of a model's write before the pipeline sees it."""

import re
from typing import Any

from django.utils.translation import gettext as _

from agents import answers
from agents.loop.agent import Agent, Call
from agents.models import Run, Step
from agents.runs import conversation
from agents.runs.outside import addresses_in, is_from_outside
from approvals.models import Decision, Risk
from tools import registry
from tools.definition import AnyTool, Commits
from tools.errors import ToolError
from tools.fields import Marker
from tools.models import ToolCall
from tools.pipeline import risk
from tools.policy.json_values import texts
from tools.previews import RiskFactor

ADDRESS_FIELD = re.compile(r"(?:email|emails|to|cc|contacts)$")


def check(agent: Agent, call: Call, tool: AnyTool, args: dict[str, Any]) -> None:
    """Raise a `ToolError` that tells the model what to mend."""
    if unknown := _unknown_addresses(agent.run, tool, args):
        raise ToolError(
            f"{unknown[0]} is not an address on file that you looked up, and nobody here typed it. "
            "Leave the recipient out to use the one on file, or ask."
        )
    if twin := _twin(agent.run, tool, args):
        raise ToolError(f"Step {twin.position} has made this very call, so it is not made again.")
    if (figures := _unverified(agent.run, tool, args)) and not agent.was_warned(
        f"figures in {tool.name}", call.turn
    ):
        raise ToolError(mend(figures))


def mend(figures: list[str]) -> str:
    return (
        f"No result and no word of the requester gives: {', '.join(figures)}. Get each from a tool "
        "or leave it out, then call again. Whatever still does not trace is marked as unverified."
    )


def doubts(agent: Agent, tool: AnyTool, args: Any) -> list[RiskFactor]:
    """Reasons for a person to look at a write, whatever a rule or a mandate says."""
    found = []
    if figures := _unverified(agent.run, tool, args):
        found.append(risk.unverified(figures))
    is_draft = tool.reversible and tool.commits == Commits.NOTHING
    if tool.name in agent.delegation.added_tools and not is_draft:
        text = _("The agent added this action to its plan after it had read records.")
        found.append(RiskFactor(code=risk.ADDED_TO_PLAN, level=Risk.MEDIUM, text=text))
    return found


def _unverified(run: Run, tool: AnyTool, args: Any) -> list[str]:
    entries = args if isinstance(args, list) else [args]
    words = "\n".join(text for entry in entries for text in tool.composed_words(entry))
    return answers.unverified(words, run) if words else []


def _unknown_addresses(run: Run, tool: AnyTool, args: dict[str, Any]) -> list[str]:
    """An address inside a note, a memory or another system's reply is neither typed nor on file."""
    # The pipeline keeps a confined run's recipients to its partner's addresses on file.
    checked_later = tool.arguments.marked(Marker.RECIPIENTS) if run.confinement else []
    if not (wanted := addresses_in([v for name, v in args.items() if name not in checked_later])):
        return []
    runs = [run, *conversation.earlier_runs(run)[: conversation.RUNS_REMEMBERED]]
    known = addresses_in([[past.words for past in runs], run.requester.email])
    calls = ToolCall.objects.filter(run_id__in=[past.pk for past in runs])
    edited = calls.filter(approval__decisions__verdict=Decision.Verdict.EDIT)
    known |= addresses_in(list(edited.values_list("args", flat=True)))
    planned = Step.objects.filter(run=run, delegation=None).values_list("args", flat=True)
    known |= addresses_in(list(planned))
    own = {built_in.name: built_in for built_in in registry.built_in()}
    system = {t.name for t in registry.all_tools() if tool.name not in own and t.kit == tool.kit}
    answered = calls.filter(status=ToolCall.Status.SUCCEEDED).values_list("tool", "args", "answer")
    for name, given, answer in answered:
        is_on_file = name in own and not is_from_outside(own[name], given)
        known |= {
            text.casefold()
            for key, text in texts(answer.get("result"))
            if (is_on_file and ADDRESS_FIELD.search(key)) or name in system
        }
    return sorted(wanted - known)


def _twin(run: Run, tool: AnyTool, args: dict[str, Any]) -> Step | None:
    """The same write, made or waiting, with no word from a person since."""
    lost = [Step.Status.FAILED, Step.Status.CANCELLED, Step.Status.UNDONE]
    made = run.steps.filter(tool=tool.name, created_at__gte=run.last_heard_at)
    return next(
        (step for step in made.exclude(status__in=lost) if step.proposed == args),
        None,
    )
