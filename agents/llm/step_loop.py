"""A department agent's bounded loop over its step's tool and that step's helper reads."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from agents import conversation, steps
from agents.llm import client, grounding, prompts
from agents.llm.completions import Call, Completion
from agents.llm.errors import Unreadable
from agents.models import ModelCall, Run, Step
from agents.outcomes import Ask, Decline, Escalate, Filling, Proposed, WantsTool
from agents.remembering import recall
from audit import log
from orgchart.actors import Actor
from tools import bounds, pipeline, registry
from tools.errors import ToolError

MOST_TURNS = 6
MOST_CALLS_A_TURN = 4
WAYS_OUT = {
    "ask_person": ("Ask the requester one short question.", ["question"]),
    "need_tool": ("Say which other tool the work needs.", ["tool", "why"]),
    "give_up": ("End the work: the step should not be done.", []),
}


class StepLoop:
    def __init__(self, run: Run, step: Step, earlier: list[Step]) -> None:
        self.run, self.step = run, step
        self.actor = Actor.read(step.employee_id, run.requester_id)
        self.notes = [
            note for note in run.notes if note.get("step", step.position) == step.position
        ]
        self.was_rejected = any(note["kind"] in steps.TURNED_DOWN for note in self.notes)
        self.found: list[Any] = [done.result for done in earlier]
        try:
            planned = steps.arguments_of(step, earlier)
        except ToolError:
            planned = {}
        self.so_far = step.call.args if step.call and self.was_rejected else planned
        self.messages = prompts.messages(
            prompts.STEP,
            self.actor.employee,
            memories=recall.for_a_model(run.text, self.actor).texts,
            history=list(map(str, conversation.remembered(run))),
            today=timezone.localdate(),
            request=run.text,
            results={f"step{done.position}": prompts.abridged(done.result) for done in earlier},
            step={"tool": step.tool, "goal": step.goal, "arguments_so_far": self.so_far},
            what_happened=[f"{note['kind']}: {note['text']}" for note in self.notes[-5:]],
        )

    def work(self) -> Filling:
        tools = [
            *(
                _function(tool.name, tool.description(), tool.arguments.model_json_schema())
                for tool in map(registry.get, [self.step.tool, *self.step.helpers])
            ),
            *(_function(name, text, _texts(fields)) for name, (text, fields) in WAYS_OUT.items()),
        ]
        for _turn in range(MOST_TURNS):
            question = client.Question(ModelCall.Purpose.STEP, self.messages, tools=tools)
            try:
                reply = client.ask(self.actor.employee, question, self.run)
            except Unreadable as error:
                self._tell(str(error))
                continue
            if outcome := self._act_on(reply):
                return outcome
        message = _("%(agent)s could not work out the step “%(step)s”.")
        title = registry.get(self.step.tool).title
        return Escalate(message % {"agent": self.actor.employee, "step": title})

    def _act_on(self, reply: Completion) -> Filling | None:
        self.messages = [*self.messages, reply.message]
        calls = reply.calls or _written_call(reply)
        if not calls:  # Whatever it says that it has done, it has done nothing.
            self._tell(f"Nothing has been done. Call {self.step.tool}, or another of your tools.")
        own = [call.args for call in calls if call.name == self.step.tool]
        for index, call in enumerate(calls):
            answer: Filling | str
            if call.name == self.step.tool:
                answer = self._propose(own)
            else:
                answer = self._other(call) if index < MOST_CALLS_A_TURN else "Too many calls."
            if not isinstance(answer, str):
                return answer
            self._tell(answer, call.id)
        return None

    def _propose(self, proposals: list[dict[str, Any]]) -> Proposed | str:
        is_batch = self.step.for_each is not None
        if len(proposals) > 1 and not is_batch:
            return f"Call {self.step.tool} once."
        try:
            bounds.check_json(proposals)
        except ToolError as error:
            return str(error)
        said = [
            self.run.text,
            *(n["text"] for n in self.notes if n["kind"] in ("reply", "rejected")),
        ]
        if strange := grounding.strange_addresses(proposals, said, [self.found, self.so_far]):
            return f"Nobody gave the address {strange[0]}. Leave it out, or ask."
        if is_batch:
            return Proposed(proposals)
        only_fills_gaps = all(note["kind"] == "missing_arguments" for note in self.notes)
        planned = self.so_far if isinstance(self.so_far, dict) else {}
        return Proposed(proposals[0] | planned if only_fills_gaps else proposals[0])

    def _other(self, call: Call) -> Filling | str:
        def text(name: str) -> str:
            return bounds.UNSTORABLE.sub("", str(call.args.get(name, "")))[:300]

        if call.name in self.step.helpers:
            return self._look_up(call)
        if call.name == "ask_person":
            return (
                Ask(question=text("question"), expects="text") if text("question") else "Ask what?"
            )
        if call.name == "give_up":
            return Decline(self.step.summary, is_failure=not self.was_rejected)
        if call.name == "need_tool":
            return WantsTool(text("tool"), text("why"))
        return WantsTool(bounds.UNSTORABLE.sub("", call.name)[:64])

    def _look_up(self, call: Call) -> str:
        intent = pipeline.Intent(
            self.actor,
            registry.get(call.name),
            call.args,
            run_id=self.run.pk,
            planned_tools=self.step.helpers,
            choices=self.run.choices,
        )
        try:
            with log.atomic():
                answer = pipeline.submit(intent).answer
        except ToolError as error:
            answer = error.as_answer().model_dump(mode="json")
        self.found.append(answer.get("result"))
        return prompts.as_json(prompts.abridged(answer.get("error") or answer.get("result")))

    def _tell(self, text: str, call_id: str = "") -> None:
        role = {"role": "tool", "tool_call_id": call_id} if call_id else {"role": "user"}
        self.messages = [*self.messages, role | {"content": text}]


def _written_call(reply: Completion) -> list[Call]:
    """Some endpoints leave a tool call as JSON in the text."""
    try:
        written = reply.as_object()
    except Unreadable:
        return []
    name, args = written.get("name"), written.get("arguments", written.get("parameters"))
    return [Call("", name, args)] if isinstance(name, str) and isinstance(args, dict) else []


def _function(name: str, description: str, parameters: dict[str, Any]) -> dict[str, Any]:
    function = {"name": name, "description": description, "parameters": parameters}
    return {"type": "function", "function": function}


def _texts(fields: list[str]) -> dict[str, Any]:
    properties = {name: {"type": "string"} for name in fields}
    return {"type": "object", "properties": properties, "required": fields}
