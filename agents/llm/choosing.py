"""Where a model and the examples differ, or a model alone would write, the person chooses."""

from django.utils.translation import gettext as _
from pydantic import BaseModel

from agents import references, replies
from agents.language.sentences import Sentence
from agents.llm import prompts
from agents.models import Plan
from agents.outcomes import Ask, Option, Planned, StepSpec
from agents.playbooks import dialogue, rendering
from agents.playbooks.jobs import Job
from tools import registry
from tools.answers import Evidence


class Choice(BaseModel):
    """Rows of playbooks, and last the model's own plan. It waits in the question's memo."""

    model: str
    readings: list[list[Job]] = []
    steps: list[StepSpec] = []
    evidence: list[Evidence] = []

    def ask(self) -> Ask:
        labels = [rendering.understood(jobs) for jobs in self.readings]
        if self.steps:
            labels.append(" → ".join(map(_in_words, self.steps)))
        memo = {"choice": self.model_dump(mode="json")}
        if labels[1:]:
            question, options = dialogue.which_of(labels)
            return Ask(question=question, options=options, memo=memo)
        question, yes = _("Did you mean this: %s?") % labels[0], Option(label=_("Yes"), value="1")
        return Ask(question=question, options=[yes], understood=labels[0], memo=memo)

    def chosen(self, asked: Ask, reply: Sentence) -> list[Job] | Planned | None:
        option = replies.chosen(asked.options, reply.text)
        if not asked.options[1:] and replies.is_yes(reply):
            option = asked.options[0]
        if not option:
            return None
        if int(option.value) > len(self.readings):
            return self.planned()
        jobs = self.readings[int(option.value) - 1]
        return [job.model_copy(update={"is_unsure": False}) for job in jobs]

    def planned(self) -> Planned:
        return Planned(self.steps, Plan.Source.MODEL, model=self.model, evidence=self.evidence)


def _in_words(step: StepSpec) -> str:
    given = [
        f"{name}: {value if isinstance(value, str) else prompts.as_json(value)}"
        for name, value in step.args.items()
        if not any(references.expressions(value))
    ]
    title = registry.get(step.tool).title
    return f"{title} ({', '.join(given)})" if given else str(title)
