"""Measures the look-up on pairs of organisation names, in a company that is rolled back.

    python -m tests.evals.names PAIRS.csv [--others 30000] [--misses]

The file has the columns query, candidate and match. Every candidate becomes a partner.
"""

import argparse
import csv
import io
import os
import random
import statistics
import time
from pathlib import Path

import django

from config.embedded import services
from config.embedded.home import Home

SYLLABLES = [a + b + c for a in "bcdfghjklmnprstvwz" for b in "aeiou" for c in ("", "n", "r", "l")]
TRADES = ("Trading", "Industries", "Foods", "Logistics", "Chemical", "Steel", "Bank", "Group", "")
FORMS = ("Co., Ltd.", "GmbH", "Inc.", "LLC", "S.A.", "")


def invented_names(count):
    dice = random.Random(0)

    def word():
        return "".join(dice.choices(SYLLABLES, k=dice.randint(2, 3))).title()

    return {f"{word()} {word()} {dice.choice(TRADES)} {dice.choice(FORMS)}" for _ in range(count)}


def add_partners(names):
    from tools import imports

    text = io.StringIO()
    csv.writer(text).writerows([("code", "name"), *((f"P{n}", x) for n, x in enumerate(names))])
    imports.run("customers", io.BytesIO(text.getvalue().encode()), by=None)


def measure(actor, pairs):
    """Figures, and a line for each query that missed."""
    from tools import records
    from tools.kits.base.models import Partner

    true = [pair for pair in pairs if pair["match"] == "true"]
    counts = dict.fromkeys(["first", "labelled", "same", "right", "wrong", "renamed", "refuted"], 0)
    misses, seconds = [], []
    for pair in pairs:
        started = time.perf_counter()
        found = records.type_of(Partner).search(actor, pair["query"])
        seconds.append(time.perf_counter() - started)
        settled = records.settle(found, for_write=True)
        is_first = bool(found) and found[0].record.name == pair["candidate"]
        if pair["match"] == "true":
            outcome = "right" if is_first else "wrong"
            counts["first"] += is_first
            labelled = {p["candidate"] for p in true if p["query"] == pair["query"]}
            best = found[0].record.name if found else None
            counts["labelled"] += best in labelled
            counts["same"] += best in {pair["query"], *labelled}
        else:
            outcome = "refuted" if is_first else None
        if settled and outcome:
            counts[outcome] += 1
            counts["renamed"] += outcome == "wrong" and settled.record.name != pair["query"]
        if outcome == "wrong" or (settled and outcome == "refuted"):
            top = [(c.record.name, round(c.score, 3)) for c in found[:3]]
            misses.append(f"{'SETTLED ' if settled else ''}{list(pair.values())}: {top}")
    figures = {
        "true pairs found first": counts["first"] / len(true),
        "... or another partner labelled true for that query": counts["labelled"] / len(true),
        "... or a partner with the query's exact name": counts["same"] / len(true),
        "true pairs on which a write settles rightly": counts["right"] / len(true),
        "true pairs on which a write settles on another": counts["wrong"] / len(true),
        "... that does not bear the query as its exact name": counts["renamed"] / len(true),
        "false pairs on which a write settles": counts["refuted"] / (len(pairs) - len(true)),
    }
    return figures, misses, statistics.median(seconds)


def evaluate(options):
    from django.db import connection, transaction

    from agents.founding import found_company
    from config.management.base import migrate
    from orgchart import tenancy
    from orgchart.actors import Actor
    from orgchart.models import Employee, User

    pairs = list(csv.DictReader(io.StringIO(options.pairs.read_text(encoding="utf-8"))))
    migrate()
    with transaction.atomic():
        owner = User.objects.create_user("names-evaluation")
        with tenancy.within(found_company("names-evaluation", "Names", "USD", owner)):
            add_partners(sorted({p["candidate"] for p in pairs} | invented_names(options.others)))
            connection.cursor().execute("ANALYZE base_partner")
            figures, misses, seconds = measure(Actor.of(Employee.objects.owner()), pairs)
        transaction.set_rollback(True)
    print(*(misses if options.misses else []), sep="\n")
    for name, share in figures.items():
        print(f"{name}: {share:.1%}")
    print(f"median look-up: {seconds * 1000:.1f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path)
    parser.add_argument("--others", type=int, default=0, help="invented partners to add")
    parser.add_argument("--misses", action="store_true")
    arguments = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    with services.running(Home.from_environment()):
        django.setup()
        evaluate(arguments)
