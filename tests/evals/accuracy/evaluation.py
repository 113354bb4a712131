"""Runs each task on the demo company, rolls it back, and keeps its outcome in a file."""

import json
import time
from dataclasses import asdict

from django.core.cache import cache
from django.db import transaction
from django.test import override_settings

from config.celery import app
from orgchart import tenancy
from orgchart.models import Employee, Tenant
from tests.evals.accuracy import scenes
from tests.evals.accuracy.figures import Outcome
from tests.fixtures.mail import Mailbox
from tests.fixtures.workers import deliver_messages


def run(tasks, attempt, file):
    """Yield each task with its outcome. One that is in the file already is not run again."""
    app.loader.import_default_modules()
    lines = file.read_text(encoding="utf-8").splitlines() if file.exists() else []
    kept = {text: Outcome(**outcome) for text, outcome in map(json.loads, lines)}
    for task in tasks:
        if task.text not in kept:
            kept[task.text] = run_one(task, attempt)
            with file.open("a", encoding="utf-8") as out:
                print(json.dumps([task.text, asdict(kept[task.text])]), file=out)
        yield task, kept[task.text]


def run_one(task, attempt):
    cache.clear()
    with (
        Mailbox() as mailbox,
        # The thread that renews a lease during a model call cannot see this transaction.
        override_settings(**mailbox.settings, STAFFROOM_LEASE_SECONDS=3600),
        transaction.atomic(),
        tenancy.within(Tenant.objects.get(slug="demo")),
    ):
        if task.given:
            getattr(scenes, task.given)()
        if task.fault:
            getattr(scenes, task.fault)(task, mailbox)
        deliver_messages()
        started = time.monotonic()
        outcome = attempt(task, Employee.objects.get(user__username=task.by), mailbox)
        outcome.seconds = time.monotonic() - started
        transaction.set_rollback(True)
    return outcome
