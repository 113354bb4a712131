"""The model picks playbooks and points at their slots' words. Code reads those words."""

from typing import Any

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, ValidationError

from agents.language.sentences import Sentence
from agents.language.tokens import Value
from agents.llm import client, prompts
from agents.llm.errors import Unreadable
from agents.matching.matcher import Matcher, Reading
from agents.matching.scoring import Match
from agents.models import ModelCall, Run
from agents.playbooks import defaults
from agents.playbooks.schema import Playbook
from memory.session import Entry
from orgchart.models import Employee

# The fewer playbooks a small model is shown, the sooner and the better it picks.
SHORT_LIST, BESIDE_A_CLEAN_READING = 5, 3
MOST_JOBS = 5


class Pick(BaseModel):
    playbook: str
    slots: dict[str, Any] = {}
    words: str = ""


class Picks(BaseModel):
    jobs: list[Pick] = Field(max_length=MOST_JOBS)


def pick(
    run: Run,
    agent: Employee,
    sentence: Sentence,
    reading: Reading | None,
    matcher: Matcher,
    history: list[Entry],
) -> list[Match]:
    """Empty if the model finds that no playbook fits. The matcher's reading is offered first."""
    # Beside a clean reading only the playbook is in question, so no time is spent on slots.
    wants_slots = not (reading and reading.is_clean)
    most = SHORT_LIST if wants_slots else BESIDE_A_CLEAN_READING
    ranked = sorted(matcher.ranked(sentence), key=lambda match: -match.score + match.is_barred / 4)
    listed = [*(reading.matches if reading else []), *ranked[:most]]
    offered = {match.job.playbook: match.pattern for match in listed}
    question = client.Question(
        ModelCall.Purpose.PICK,
        prompts.messages(
            prompts.PICK,
            agent,
            playbooks=[_outline(pattern.playbook, wants_slots) for pattern in offered.values()],
            history=list(map(str, history)),
            request=sentence.words,
        ),
        schema=_schema(list(offered), wants_slots),
    )
    try:
        picks = Picks.model_validate(client.ask(agent, question, run).as_object()).jobs
    except ValidationError as error:
        raise Unreadable(_("The model's reply is not in the form that was asked for.")) from error
    if unknown := [one.playbook for one in picks if one.playbook not in offered]:
        raise Unreadable(
            _("The model named a playbook that it was not offered: %s") % unknown[0][:80]
        )
    return [_checked(one, _part(sentence, one, len(picks)), matcher, history) for one in picks]


def _outline(playbook: Playbook, with_slots: bool) -> str:
    slots = (
        name if name == slot.type else f"{name}:{'|'.join(slot.options) or slot.type}"
        for name, slot in playbook.slots.items()
        if with_slots
    )
    return f"{playbook.name}({', '.join(slots)}) {playbook.description}"


def _schema(names: list[str], with_slots: bool) -> dict[str, Any]:
    text = {"type": "string"}
    job: dict[str, Any] = {"playbook": {"enum": names}}
    if with_slots:
        job |= {"slots": {"type": "object", "additionalProperties": text}, "words": text}
    required = [name for name in job if name != "words"]
    jobs = {
        "type": "array",
        "items": {"type": "object", "properties": job, "required": required},
        "maxItems": MOST_JOBS,
    }
    return {"type": "object", "properties": {"jobs": jobs}, "required": ["jobs"]}


def _part(sentence: Sentence, one: Pick, of: int) -> Sentence:
    """One job's words. With a negation about, a model may not choose what to leave out."""
    start = sentence.text.find(one.words) if one.words and of > 1 else -1
    if start < 0 or sentence.says("not", "if"):
        return sentence
    within = [token for token in sentence.tokens if token.overlaps(start, start + len(one.words))]
    return Sentence(sentence.text, within or sentence.tokens)


def _checked(one: Pick, sentence: Sentence, matcher: Matcher, history: list[Entry]) -> Match:
    pattern = matcher.patterns.by_name[one.playbook]
    slots = pattern.playbook.slots
    hints = {
        n: w.strip()
        for n, w in one.slots.items()
        if n in slots and isinstance(w, str) and w.strip()
        if slots[n].type != "text" or w.strip() in sentence.text  # Text is copied, never composed.
    }
    match = matcher.match(pattern, sentence, hints)
    job, before = match.job, " ".join(entry.text for entry in history if entry.kind != "result")
    for name, words in hints.items():
        found: Value | None = None
        if job.lacks(name) and (slots[name].options or (slots[name].is_record and words in before)):
            found = defaults.read(slots[name], words, matcher)
        if found:
            job.put(name, found)
    # A model's word is enough for a read, unless the request asks for something else.
    job.is_unsure = pattern.playbook.writes or match.is_barred
    return match
