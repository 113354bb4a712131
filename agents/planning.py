"""The CEO agent's reading of a request."""

from functools import cached_property

from django.utils.translation import gettext as _

from agents import conversation, roster
from agents.direction import goals, proposing
from agents.language.sentences import SURELY_A_NAME, Sentence
from agents.llm import endpoints, free_planning, picking
from agents.llm.choosing import Choice
from agents.llm.errors import ModelError, Outage, Unreadable
from agents.matching import follow_ups
from agents.matching.matcher import Matcher, Reading
from agents.models import Run
from agents.outcomes import Ask, Decline, Escalate, Later, Planning, Remember
from agents.playbooks import dialogue, library, rendering, suggestions
from agents.playbooks.dialogue import Dialogue
from agents.playbooks.jobs import Job
from agents.remembering import lessons, recall, statements
from memory.session import Entry
from orgchart.actors import Actor
from orgchart.models import Employee, ScopedRecord
from tools import registry


def decide(run: Run) -> Planning:
    try:
        return _Planner(run).decide()
    except Outage as outage:
        return Later(outage.retry_after, str(outage))
    except ModelError as error:
        return Escalate(str(error))


def _model_of(agent: Employee) -> str:
    return endpoints.of(getattr(agent, "agent_profile", None))[0].model


def _playbooks(jobs: list[Job]) -> list[str]:
    return [job.playbook for job in jobs]


def _out_of_date() -> Decline:
    return Decline(_("Its playbook has been changed or removed since. Ask again."))


class _Planner:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.matcher = Matcher(Actor.of(run.requester))
        self.agent = roster.ceo_agent()
        done = [step.position for step in run.current_steps() if step.is_over]
        self.first_step = max(done, default=0) + 1

    def decide(self) -> Planning:
        last = self.run.notes[-1] if self.run.notes else {}
        if lessons.may_teach(self.run) and statements.is_one(self.run.text, self.matcher):
            return Remember()
        if last.get("kind") == "reply":
            return self._after_reply(Ask(**last["asked"]), last["text"])
        if last.get("kind") == "direction":
            return proposing.propose(self.run, self.run.text)
        if last.get("kind") not in ("wants_tool", "invalid_plan"):
            return self._read(self.run.text)
        if not (self.agent and roster.has_model(self.agent)):
            return Escalate(_("The plan has to change, and the CEO agent has no model to do it."))
        aims = " ".join(step.goal for step in self.run.current_steps())
        return self._plan_freely(self.agent, self.matcher.sentence(self.run.text or aims))

    def _after_reply(self, asked: Ask, text: str) -> Planning:
        sentence = self.matcher.sentence(text)
        if follow_ups.calls_off(sentence):
            return dialogue.called_off()
        if not asked.memo:
            return self._read(text)
        if "choice" in asked.memo:
            return self._after_choice(Choice(**asked.memo["choice"]), asked, sentence)
        talk = Dialogue(**asked.memo)
        if not library.are_unchanged([*talk.jobs, *talk.rivals]):
            return _out_of_date()
        if talk.hear(asked, text, self.matcher):
            talk.tries = 0
            return talk.go_on(self.matcher)
        restated = self.matcher.read(sentence)
        if restated and restated.is_clean:
            return self._pursue(restated.jobs, rivals=restated.rivals)
        return talk.ask_again(asked)

    def _after_choice(self, choice: Choice, asked: Ask, reply: Sentence) -> Planning:
        chosen = choice.chosen(asked, reply)
        if not isinstance(chosen, list):
            return chosen or self._read(reply.text)
        if not library.are_unchanged(chosen):
            return _out_of_date()
        return self._pursue(chosen, model=choice.model)

    def _read(self, text: str) -> Planning:
        sentence = self.matcher.sentence(text)
        if leaning := self._as_follow_up(sentence):
            return leaning
        reading = self.matcher.read(sentence)
        if not (reading and reading.is_clean) and self._is_direction(sentence):
            return proposing.propose(self.run, text)
        if self.agent and roster.has_model(self.agent) and sentence.tokens:
            try:
                return self._ask_model(self.agent, sentence, reading)
            except Unreadable:
                if not reading:
                    raise
        return self._without_model(sentence, reading)

    def _without_model(self, sentence: Sentence, reading: Reading | None) -> Planning:
        if reading:
            return self._pursue(reading.jobs, rivals=reading.rivals)
        return self._refuse(sentence)

    def _is_direction(self, sentence: Sentence) -> bool:
        """The owner sets a target for a metric, and names no partner, product or document."""
        names_a_record = any(
            isinstance(found[0].record, ScopedRecord) and found[0].score >= SURELY_A_NAME
            for token in sentence.tokens
            for found in token.records.values()
            if found
        )
        return (
            self.run.requester.is_owner
            and self.run.origin == Run.Origin.REQUEST
            and not (sentence.is_question or names_a_record)
            and goals.sets_a_target(sentence.text)
        )

    def _ask_model(self, agent: Employee, sentence: Sentence, reading: Reading | None) -> Planning:
        """A model adds a reading. It removes neither the examples' own nor their doubts."""
        matches = picking.pick(self.run, agent, sentence, reading, self.matcher, self.history)
        jobs, model = [match.job for match in matches], _model_of(agent)
        self._address(jobs, sentence)
        if any(match.is_barred and match.pattern.playbook.writes for match in matches):
            return self._without_model(sentence, reading)
        if reading and reading.is_clean:
            if _playbooks(jobs) == _playbooks(reading.jobs):
                return self._pursue(reading.jobs, rivals=reading.rivals, model=model)
            if not (len(jobs) == len(reading.jobs) == 1 and matches[0].is_plausible):
                return self._without_model(sentence, reading)
        if not jobs:
            return self._plan_freely(agent, sentence, reading)
        if not reading:
            return self._pursue(jobs, model=model)
        if rendering.understood(jobs) in map(rendering.understood, reading.alternatives):
            return self._pursue(reading.jobs, rivals=reading.rivals, model=model)
        return Choice(model=model, readings=[*reading.alternatives, jobs]).ask()

    def _address(self, jobs: list[Job], sentence: Sentence) -> None:
        if addressed := self.matcher.addressee(sentence):
            employee = addressed[0]
            for job in jobs:
                if str(employee.pk) not in [value.value for value in job.slots.values()]:
                    job.employee = employee.username

    def _plan_freely(
        self, agent: Employee, sentence: Sentence, reading: Reading | None = None
    ) -> Planning:
        recalled = recall.for_a_model(sentence.words, self.matcher.actor)
        steps = free_planning.plan(
            self.run, agent, sentence, self.matcher, self.history, recalled.texts
        )
        if not steps:
            return self._without_model(sentence, reading)
        choice = Choice(model=_model_of(agent), steps=steps, evidence=recalled.evidence)
        choice.readings = reading.alternatives if reading else []
        writes = not all(registry.get(step.tool).is_read() for step in steps)
        # Nobody is at hand for a routine's question; its irreversible steps still wait for a card.
        if reading or (writes and self.run.origin == Run.Origin.REQUEST):
            return choice.ask()
        return choice.planned()

    @cached_property
    def history(self) -> list[Entry]:
        return conversation.remembered(self.run)

    def _pursue(self, jobs: list[Job], **known: object) -> Planning:
        talk = Dialogue.model_validate({"jobs": jobs, "first_step": self.first_step} | known)
        return talk.go_on(self.matcher)

    def _as_follow_up(self, sentence: Sentence) -> Planning | None:
        earlier, jobs = conversation.last_jobs(self.run)
        if not earlier:
            return None
        is_waiting = earlier.status in conversation.WITHDRAWABLE
        if is_waiting and follow_ups.calls_off(sentence):
            answer = _("Withdrawn: %s") % (earlier.understood or earlier.text)
            return Decline(answer, is_failure=False, replaces=earlier.pk)
        for index, job in enumerate(jobs):
            if follow_up := follow_ups.of(job, sentence, self.matcher):
                jobs[index] = follow_up.job
                if not follow_up.is_correction:
                    return self._pursue([follow_up.job])
                lessons.from_correction(self.run, job, follow_up.job, self.matcher.actor)
                if is_waiting:
                    return self._pursue(jobs, replaces=earlier.pk)
                # It is too late to correct, so this would be a second one.
                was_done = earlier.status != Run.Status.FAILED
                follow_up.job.is_unsure |= (
                    was_done and earlier.steps.filter(tag__in=["write", "send"]).exists()
                )
                return self._pursue([follow_up.job])
        return None

    def _refuse(self, sentence: Sentence) -> Planning:
        said = [token for token in sentence.tokens if not token.is_grammar]
        if not said:
            offered = suggestions.examples_for(self.matcher.actor, self.run.language, limit=3)
            examples = ", ".join(f"“{suggestion.text}”" for suggestion in offered)
            return Decline(_("Tell me what you need. For example: %s") % examples, is_failure=False)
        if sentence.says("not") and not (sentence.is_question or sentence.says("show")):
            answer = _(
                "The request says what not to do, so nothing was drafted or sent. "
                "If you want something done, ask for that alone."
            )
            return Decline(answer, is_failure=False)
        cause = [
            _("Staffroom cannot do “%s”, so nothing was drafted or sent.") % sentence.words[:200]
        ]
        if sentence.says("if"):
            cause.append(_("It cannot act on a condition."))
        if unknown := [token.text for token in said if token.is_unknown]:
            cause.append(dialogue.not_understood(unknown))
        return Escalate(" ".join(cause))
