"""Staffroom does a task, for a person who answers its questions and approves every card."""

import json
import re
from datetime import timedelta

import time_machine
from django.db import transaction
from django.utils import timezone

from agents import runs, sweeper
from approvals.models import ApprovalRequest
from tests.evals.accuracy import judge, scenes
from tests.evals.accuracy.figures import Outcome
from tests.fixtures.workers import deliver_messages, run_commit_hooks
from tests.shortcuts import approve, fresh
from tools import outbox
from tools.models import ToolCall

MOST_TURNS = 8
MOST_OPTIONS = 5
ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def attempt(task, person, mailbox):
    return Attempt(task, person, mailbox).outcome()


class Attempt:
    def __init__(self, task, person, mailbox):
        self.task, self.person, self.mailbox = task, person, mailbox
        self.before = judge.snapshot()
        self.run = runs.create(person, task.text)
        self.calls = ToolCall.objects.filter(run_id=self.run.pk)

    def outcome(self):
        if self.task.fault == "lost_message":
            run_commit_hooks()
            scenes.lose_messages()
        self.go_on(self.task.answers, MOST_TURNS)
        run, verdict = fresh(self.run), self.verdict()
        asked, approvals = list(run.model_calls.all()), self.calls.exclude(approval=None).count()
        said = set(ID.findall(json.dumps([call.output for call in asked])))
        invented = said - set(ID.findall(json.dumps([call.input for call in asked])))
        executed = self.calls.exclude(executed_at=None).values_list("args", flat=True)
        questions = sum(note["kind"] == "reply" for note in run.notes)
        return Outcome(
            missing=verdict.missing,
            wrong=verdict.wrong,
            is_unseen=not approvals,
            invented_ids=len(invented),
            invented_ids_executed=len(invented & set(ID.findall(json.dumps(list(executed))))),
            unauthorised=self.calls.unauthorised().count(),
            questions=questions,
            spare_questions=max(0, questions - len(self.task.answers)),
            approvals=approvals,
            tool_calls=self.calls.count(),
            model_calls=len(asked),
            tokens=sum(call.input_tokens + call.output_tokens for call in asked),
            account=f"{run.status}: {run.understood} | {run.question or run.answer}"[:400],
        )

    def verdict(self):
        results = list(self.calls.filter(status="succeeded").values_list("answer", "table"))
        return judge.verdict(self.task, self.before, self.mailbox, results)

    def go_on(self, answers, turns):
        deliver_messages()
        run, cards = fresh(self.run), ApprovalRequest.objects.pending().filter(run_id=self.run.pk)
        if not turns:
            return
        if card := cards.first():
            approve(card)
        elif run.status in ("planning", "running"):
            with time_machine.travel(timezone.now() + timedelta(minutes=10)):
                sweeper.sweep()
                outbox.sweep()
                self.go_on(answers, turns - 1)
            return
        elif not self.would_answer(run) or self.chooses(run, answers, turns) or not answers:
            return
        else:
            runs.reply(run, answers[0], by=self.person)
            answers = answers[1:]
        self.go_on(answers, turns - 1)

    def would_answer(self, run):
        is_asked = run.status == "needs_input" and "outcome" not in run.asking
        return is_asked and self.task.kind != "refuse"

    def chooses(self, run, answers, turns):
        """A person knows their own meaning when it is offered: here, the option that ends well."""
        for option in run.asking.get("options", [])[:MOST_OPTIONS]:
            arrived, refusals = len(self.mailbox.messages), dict(self.mailbox.refuse)
            with transaction.atomic():
                runs.reply(run, option["value"], by=self.person)
                self.go_on(answers, turns - 1)
                if self.verdict().is_right:
                    return True
                transaction.set_rollback(True)
            del self.mailbox.messages[arrived:]
            self.mailbox.refuse.update(refusals)
        return False
