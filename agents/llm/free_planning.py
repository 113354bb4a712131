"""The model writes a plan over the tools that best match the request."""

from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import BaseModel, ValidationError

from agents import plans
from agents.language import sentences
from agents.language.lexicon import Concepts, Lexicon
from agents.language.sentences import Sentence
from agents.llm import client, grounding, prompts
from agents.llm.errors import Unreadable
from agents.matching.matcher import Matcher
from agents.matching.scoring import TAKING_BACK
from agents.models import ModelCall, Run
from agents.outcomes import StepSpec
from memory.session import Entry
from orgchart.models import Employee
from tools import registry
from tools.definition import AnyTool

TOOLS_OFFERED = 8
ATTEMPTS = 2


class FreePlan(BaseModel):
    steps: list[StepSpec]


def plan(
    run: Run,
    agent: Employee,
    sentence: Sentence,
    matcher: Matcher,
    history: list[Entry],
    memories: list[str],
) -> list[StepSpec]:
    """Empty if the model finds that the tools cannot do it."""
    done = [step for step in run.current_steps() if step.is_over]
    first = max((step.position for step in done), default=0) + 1
    wanted = [note["tool"] for note in run.notes if note["kind"] == "wants_tool"]
    tools = _best_tools(sentence, matcher, wanted)
    messages = prompts.messages(
        prompts.PLAN,
        agent,
        tools=list(map(prompts.signature, tools)),
        memories=memories,
        history=list(map(str, history)),
        already_done={f"step{s.position}": [s.tool, prompts.abridged(s.result)] for s in done},
        number_of_your_first_step=first if done else None,
        notes=[f"{note['kind']}: {note.get('tool', '')} {note['text']}" for note in run.notes[-5:]],
        today=timezone.localdate(),
        values=grounding.settled_values(sentence),
        request=sentence.words,
    )
    for _attempt in range(ATTEMPTS):
        question = client.Question(ModelCall.Purpose.PLAN, messages, schema=_schema(tools))
        reply = client.ask(agent, question, run)
        try:
            steps = FreePlan.model_validate(reply.as_object()).steps
            fault = steps and _fault(run, steps, first, tools, sentence, matcher)
        except (ValidationError, Unreadable):
            fault = _("The model's reply is not in the form that was asked for.")
        if not fault:
            return steps
        said = {"role": "assistant", "content": reply.text}
        messages = [*messages, said, {"role": "user", "content": f"Refused: {fault}"}]
    raise Unreadable(_("The model's plan was refused. %s") % fault)


def _fault(
    run: Run,
    steps: list[StepSpec],
    first: int,
    offered: list[AnyTool],
    sentence: Sentence,
    matcher: Matcher,
) -> str:
    by_name = {tool.name: tool for tool in offered}
    if strange := [name for s in steps for name in (s.tool, *s.helpers) if name not in by_name]:
        return _("%s is not among the tools offered.") % strange[0][:64]
    try:
        plans.validate(run, steps, first)
    except plans.InvalidPlan as error:
        return str(error)
    args = [[step.args, step.for_each] for step in steps]
    if not (writes := [by_name[s.tool] for s in steps if not by_name[s.tool].is_read()]):
        return ""
    lexicon = matcher.patterns.lexicon
    verbs = sentence.meanings & lexicon.actions
    if sentence.is_question or verbs == {"show"} or sentence.says("not", "if"):
        return _("The request does not plainly ask for anything to be changed or sent.")
    # Asked to cancel an order, a model may place one.
    if verbs & TAKING_BACK and not any(_about(tool, lexicon) & TAKING_BACK for tool in writes):
        return _("The request takes something back, and the plan does not.")
    said = [run.text, *(note["text"] for note in run.notes if note["kind"] == "reply")]
    if addresses := grounding.strange_addresses(
        args, said, [s.result for s in run.current_steps()]
    ):
        return _("Nobody gave the address %s.") % addresses[0]
    if first == 1 and (missing := grounding.values_left_out(sentence, args)):
        return _("It does not use “%s” as it was given.") % missing[0]
    return ""


def _about(tool: AnyTool, lexicon: Lexicon) -> Concepts:
    return _concepts(tool.name.replace("_", " "), lexicon)


def _concepts(text: str, lexicon: Lexicon) -> Concepts:
    tokens = sentences.read_example(text, [], lexicon).tokens
    return frozenset(
        c for t in tokens if not t.is_grammar for c in t.meanings or [t.text.casefold()]
    )


def _best_tools(sentence: Sentence, matcher: Matcher, wanted: list[str]) -> list[AnyTool]:
    """By the glossary, so that a Korean request finds tools that are described in English."""
    lexicon = matcher.patterns.lexicon
    said = _concepts(sentence.words, lexicon)
    nearest = sorted(matcher.ranked(sentence), key=lambda match: -match.score)[:2]
    in_playbooks = {step.tool for match in nearest for step in match.pattern.playbook.steps}

    def fit(tool: AnyTool) -> float:
        return (
            100 * (tool.name in wanted)
            + 2 * len(said & _about(tool, lexicon))
            + len(said & _concepts(tool.description(), lexicon))
            + 2 * (tool.name in in_playbooks)
            + 0.5 * tool.is_read()
        )

    return sorted(registry.available_to(matcher.actor), key=fit, reverse=True)[:TOOLS_OFFERED]


def _schema(tools: list[AnyTool]) -> dict:
    text = {"type": "string"}
    step = {
        "tool": {"enum": [tool.name for tool in tools]},
        "args": {"type": "object", "additionalProperties": True},
        "for_each": text,
        "goal": text,
    }
    steps = {
        "type": "array",
        "items": {"type": "object", "properties": step, "required": ["tool", "args"]},
    }
    return {"type": "object", "properties": {"steps": steps}, "required": ["steps"]}
