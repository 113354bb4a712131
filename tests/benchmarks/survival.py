"""Runs with real approvals and real mail, while the installation's processes are killed.

uv run python -m tests.benchmarks.survival [--runs 1000] [--kills 50] [--seed 1]
"""

import argparse
import http.client
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from random import Random

import psycopg

from tests.benchmarks.cycles import PLAN
from tests.benchmarks.killing import ASKED, DECIDED, MAILED, Killer, seeded_kills
from tests.fixtures.mail import Mailbox
from tests.installation import ApiError, Installation

PRICE = Decimal(10)
LINE = {"product": "SIL-SHEET", "quantity": 1, "unit_price": str(PRICE)}
LETTER = {"tool": "send_mail", "args": {"to": ["b@thai-b.example"], "subject": "Hi", "body": "Hi"}}
PLANS = {
    "quote": [*PLAN[:3], {"tool": "send_quote", "args": {"quote": "${step3.result.id}"}}],
    "purchase": [
        {"tool": "create_po", "args": {"supplier": "NBM", "lines": [LINE]}},
        {"tool": "confirm_po", "args": {"order": "${step1.result.id}"}},
    ],
    "letter": [LETTER],
    "rejected letter": [LETTER],
}
MIX = ["quote", "purchase", "letter", "purchase", "rejected letter"]
OVER = {"succeeded", "failed", "cancelled"}
OUTAGES = (OSError, http.client.HTTPException, psycopg.OperationalError)
PATIENCE_SECONDS = 240


class WatchedMailbox(Mailbox):
    killer = None

    async def handle_DATA(self, server, session, envelope):
        reply = await super().handle_DATA(server, session, envelope)
        if self.killer:
            self.killer.notice(MAILED)
        return reply

    def outgoing(self):
        """Each mail that left the company, with the id of its outbox message."""
        return [
            (mail["Message-ID"].strip("<").partition("@")[0], mail)
            for mail in list(self.messages)
            if not all(address.endswith("@hanbit.example") for address in mail.recipients)
        ]


class Trial:
    """`staff` asks, and the owner decides. Both only ever use the REST API."""

    def __init__(self, installation, mailbox, kinds):
        self.installation, self.mailbox, self.kinds = installation, mailbox, kinds
        self.killer = mailbox.killer = Killer(installation.started[-1])
        with ThreadPoolExecutor() as pool:
            self.staff, self.owner = pool.map(installation.client_of, ["staff", "owner"])
        installation.lift_rate_limits({step["tool"] for plan in PLANS.values() for step in plan})
        # Too little for every purchase, so that the last ones compete for it.
        self.affordable = kinds.count("purchase") * 9 // 10
        budget = {"employee": "staff", "amount": str(PRICE * self.affordable)}
        self.owner.post("budgets/", budget)
        self.runs, self.clicks, self.unknown, self.statuses = {}, {}, {}, {}
        self.pool = ThreadPoolExecutor(4)

    def go(self, kills, grace):
        """Share the runs out between the kills. Nothing waits for a recovery to finish."""
        share = -(-len(self.kinds) // len(kills))
        for number, kill in enumerate(kills, 1):
            self.killer.next = kill
            self.work(
                number * share, lambda: not self.killer.next and len(self.under_way()) <= 2 * share
            )
            print(f"{len(self.runs)} asked; killed: {kill.victim}, {kill.moment}", file=sys.stderr)
        self.work(len(self.kinds), lambda: not self.under_way())
        if set(self.statuses.values()) - OVER:
            time.sleep(grace)  # Whoever looks for a mail gives it time to arrive.
            self.work(
                len(self.kinds), lambda: set(self.statuses.values()) <= OVER, self.settle_unknown
            )

    def work(self, asked, is_done, also=lambda: None):
        moved_at = time.monotonic()
        while True:
            before, wanted = self.statuses, range(min(asked, len(self.kinds)))
            assert time.monotonic() - moved_at < PATIENCE_SECONDS, f"Stuck: {self.unfinished()}"
            assert self.installation.started[-1].poll() is None, "`staffroom up` has stopped."
            time.sleep(0.2)
            with suppress(*OUTAGES):
                list(self.pool.map(self.ask, [n for n in wanted if n not in self.runs]))
                cards = self.staff_sees("approvals/?status=pending")
                list(self.pool.map(self.decide, cards))
                also()
                self.statuses = dict(self.sql("SELECT id::text, status FROM agents_run"))
                if self.statuses != before:
                    moved_at = time.monotonic()
                if len(self.runs) < len(wanted):
                    continue
                if not self.under_way():
                    self.killer.strike_now()
                if is_done():
                    return

    def under_way(self):
        return [run for run, status in self.unfinished().items() if status != "escalated"]

    def unfinished(self):
        statuses = {run: self.statuses.get(run) for run in self.runs.values()}
        return {run: status for run, status in statuses.items() if status not in OVER}

    def ask(self, number):
        plan = {"plan": PLANS[self.kinds[number]]}
        if run := attempt(self.staff.post, "runs/", plan, key=f"run-{number}"):
            self.runs[number] = run["id"]
            self.killer.notice(ASKED)

    def decide(self, card):
        kind = next((self.kinds[n] for n, run in [*self.runs.items()] if run == card["run"]), None)
        if kind == "rejected letter":
            attempt(self.owner.post, f"approvals/{card['id']}/reject/", {"reason": "No."})
        elif kind:
            self.clicks.setdefault(card["run"], (time.time(), card["preview"]["recipients"]))
            attempt(self.owner.approve, card)
        self.killer.notice(DECIDED)

    def settle_unknown(self):
        """As a person would: look for the mail, and say what was found."""
        for message in self.staff_sees("outbox/?status=unknown"):
            arrived = message["id"] in dict(self.mailbox.outgoing())
            self.unknown.setdefault(message["id"], arrived)
            move, body = ("settle", {"delivered": True}) if arrived else ("send-again", None)
            attempt(self.staff.post, f"outbox/{message['id']}/{move}/", body)

    def staff_sees(self, route):
        page = attempt(self.staff.get, f"{route}&page_size=200")
        return page["results"] if page else []

    def sql(self, query, *params):
        return self.installation.sql(query, params or None)

    def faults(self):
        """Each check by its name, with what broke it. The mailbox and the clicks are the truth."""
        kind_of = {run: self.kinds[number] for number, run in self.runs.items()}
        run_of = dict(
            self.sql(
                "SELECT message.id::text, run_id::text FROM tools_outboxmessage message "
                "JOIN tools_toolcall call ON call.id = call_id"
            )
        )
        mails = [(run_of.get(message), mail) for message, mail in self.mailbox.outgoing()]
        mailed = Counter(run for run, _mail in mails)
        succeeded = {run for run, status in self.statuses.items() if status == "succeeded"}
        expected = Counter(self.kinds)
        expected["purchase"], expected["rejected letter"] = self.affordable, 0
        return {
            "lost or stuck": [*self.unfinished(), *(self.statuses.keys() ^ kind_of.keys())],
            "ended otherwise than without kills": list(
                Counter(map(kind_of.get, succeeded)).items() ^ (+expected).items()
            ),
            "doubled": [run for run, count in mailed.items() if count > 1] + self.doubled_writes(),
            "reported otherwise than it happened": list(succeeded ^ mailed.keys()),
            "unauthorised": [run for run, mail in mails if not self.was_approved(run, mail)],
            "unknown and not shown": self.unknown_and_not_shown(),
            "budgets that do not add up": self.budget_faults(),
            "broken chain": [
                done.stderr
                for done in [self.installation.run("audit", "verify")]
                if done.returncode
            ],
        }

    def was_approved(self, run, mail):
        clicked_at, recipients = self.clicks.get(run, (0, None))
        return mail.recipients == recipients and clicked_at <= mail.received_at

    def doubled_writes(self):
        return self.sql(
            "SELECT run_id::text, tool FROM tools_toolcall WHERE is_write "
            "AND executed_at IS NOT NULL GROUP BY run_id, tool HAVING count(*) > 1"
        )

    def unknown_and_not_shown(self):
        events = self.sql(
            "SELECT subject_id::text FROM audit_event WHERE action = 'message.unknown'"
        )
        told = {link for (link,) in self.sql("SELECT link FROM approvals_notification")}
        return [message for (message,) in events if f"/outbox/{message}/" not in told]

    def budget_faults(self):
        """The requester's budget and the department's each hold what was bought, all settled."""
        held = self.sql(
            "SELECT status, sum(amount) FROM orgchart_spend GROUP BY budget_id, status",
        )
        return [] if held == [("settled", PRICE * self.affordable)] * 2 else held


def attempt(request, *args, **options):
    """None if it is worth trying again: the server was down or busy, or the card has moved on."""
    try:
        return request(*args, **options)
    except OUTAGES:
        return None
    except ApiError as error:
        if error.status != 409 and error.status < 500:
            raise
        return None


def survive(runs, kills, log, lease=30, sweep=5):
    """The finished trial, and its faults. The installation's errors are written to `log`."""
    timing = {"STAFFROOM_LEASE_SECONDS": str(lease), "STAFFROOM_SWEEP_SECONDS": str(sweep)}
    with (
        WatchedMailbox() as mailbox,
        Installation(EMAIL_URL=mailbox.url, STAFFROOM_MODEL="", **timing) as installation,
        log.open("w") as errors,
    ):
        for outside in ("DATABASE_URL", "REDIS_URL"):  # It kills only servers of its own.
            installation.environment.pop(outside, None)
        installation.up("--demo", stderr=errors)
        trial = Trial(installation, mailbox, (MIX * runs)[:runs])
        with trial.pool:
            trial.go(kills, grace=lease)
        return trial, trial.faults()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--log", type=Path, default=Path(tempfile.gettempdir(), "survival.log"))
    options = parser.parse_args()
    kills = seeded_kills(Random(options.seed), options.kills, options.runs // options.kills)
    start = time.monotonic()
    trial, faults = survive(options.runs, kills, options.log)
    print(f"Runs: {dict(Counter(trial.statuses.values()))}, in {time.monotonic() - start:.0f} s")
    print(f"Kills: {dict(Counter(kill.victim for kill in trial.killer.done))}")
    print(f"Mails: {len(trial.mailbox.outgoing())}")
    arrived = sum(trial.unknown.values())
    print(f"Unknown outcomes settled: {len(trial.unknown)}, of which {arrived} had arrived")
    for check, found in faults.items():
        print(f"{check.capitalize()}: {len(found)} {found or ''}")
    sys.exit(any(faults.values()))


if __name__ == "__main__":
    main()
