"""Plans, delegations and incoming mail, while the installation's processes are killed.

uv run python -m tests.benchmarks.survival [--runs 3000] [--kills 150] [--seed 1]
"""

import argparse
import http.client
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import cycle, islice
from pathlib import Path
from random import Random, choice

import psycopg
from imapclient import IMAPClient

from tests.benchmarks.errands import MIX, PRICE, PURCHASE, REJECTED, TOOLS, SteadyModel
from tests.benchmarks.killing import ASKED, DECIDED, MAILED, THINKING, Killer, seeded_kills
from tests.fixtures import imap
from tests.fixtures.mail import Mailbox, free_port
from tests.installation import ApiError, Client, Installation

OVER = {"succeeded", "failed", "cancelled"}
OUTAGES = (OSError, http.client.HTTPException, psycopg.OperationalError)
PATIENCE_SECONDS = 240
# New work keeps coming while so many kills' shares of the runs are unfinished.
KILLS_IN_FLIGHT = 3
# A mail whose reading is cut off so many times is given to a person.
MAX_ATTEMPTS = 3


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
    """`staff` asks, and the owner decides, through the REST API of either web server."""

    def __init__(self, installation, mailbox, kinds, second_port, imap_port):
        self.installation, self.mailbox, self.kinds = installation, mailbox, kinds
        self.imap_port = imap_port
        self.killer = mailbox.killer = Killer(installation.started)
        with ThreadPoolExecutor() as pool:
            list(pool.map(installation.client_of, ["staff", "owner"]))
        self.clients = {
            username: [Client(port, token) for port in (installation.port, second_port)]
            for username, token in installation.tokens.items()
        }
        installation.lift_rate_limits(TOOLS)
        owner = installation.client_of("owner")
        # Too little for every purchase, so that the last ones compete for it.
        self.affordable = kinds.count(PURCHASE) * 9 // 10
        owner.post("budgets/", {"employee": "staff", "amount": str(PRICE * self.affordable)})
        if imap_port:
            server = {"host": "127.0.0.1", "port": imap_port, "security": "none"}
            account = {"username": imap.USERNAME, "password": imap.PASSWORD}
            owner.post("mailboxes/", server | account | {"trusts_senders": True})
        self.asked, self.runs, self.clicks, self.unknown, self.statuses = set(), {}, {}, {}, {}
        self.handed_over = {}  # Mails that became a person's task and no run, each with its cause.
        self.pool = ThreadPoolExecutor(4)

    @property
    def staff(self):
        return choice(self.clients["staff"])

    @property
    def owner(self):
        return choice(self.clients["owner"])

    def go(self, kills, grace):
        """Share the runs out between the kills. Nothing waits for a recovery to finish."""
        share, everything = -(-len(self.kinds) // len(kills)), len(self.kinds)
        room = (KILLS_IN_FLIGHT - 1) * share
        for number, kill in enumerate(kills, 1):
            self.killer.next = kill
            self.work(
                number * share, lambda: not self.killer.next and len(self.under_way()) <= room
            )
            print(f"{len(self.asked)} asked; killed: {kill.victim}, {kill.moment}", file=sys.stderr)
        self.work(everything, lambda: not (self.unanswered() or self.under_way()))
        if self.unfinished():
            time.sleep(grace)  # Whoever looks for a mail gives it time to arrive.
            self.work(everything, lambda: not self.unfinished(), self.settle_unknown)

    def work(self, count, is_done, also=lambda: None):
        moved_at, wanted = time.monotonic(), set(range(min(count, len(self.kinds))))
        while True:
            before = self.statuses
            assert time.monotonic() - moved_at < PATIENCE_SECONDS, (
                f"Stuck: {self.unfinished()}. Mails with no run: {self.unanswered()}"
            )
            assert all(node.poll() is None for node in self.installation.started), "It stopped."
            time.sleep(0.3)
            with suppress(*OUTAGES):
                list(self.pool.map(self.ask, sorted(wanted - self.asked)))
                also()
                self.look()
                if "waiting_approval" in self.statuses.values():
                    list(self.pool.map(self.decide, self.staff_sees("approvals/?status=pending")))
                if self.statuses != before:
                    moved_at = time.monotonic()
                if wanted - self.asked:
                    continue
                if not self.under_way():
                    self.killer.strike_now()
                if is_done():
                    return

    def look(self):
        rows = self.sql(
            "SELECT run.id::text, status, substring(message_id FROM '[0-9]+')::int FROM agents_run "
            "run LEFT JOIN incoming_receivedmail mail ON mail.run_id = run.id"
        )
        self.statuses = {run: status for run, status, _number in rows}
        self.runs |= {number: run for run, _status, number in rows if number is not None}
        self.handed_over = dict(
            self.sql(
                "SELECT substring(message_id FROM '[0-9]+')::int, details "
                "FROM mailroom_intake "
                "JOIN incoming_receivedmail mail ON mail.id = mail_id AND mail.run_id IS NULL "
                "JOIN orgchart_task task ON task.id = task_id WHERE attempts > %s",
                MAX_ATTEMPTS,
            )
        )

    def unanswered(self):
        return self.asked - self.runs.keys() - self.handed_over.keys()

    def under_way(self):
        return [run for run, status in self.unfinished().items() if status != "escalated"]

    def unfinished(self):
        statuses = {run: self.statuses.get(run) for run in self.runs.values()}
        return {run: status for run, status in statuses.items() if status not in OVER}

    def ask(self, number):
        """After a request that got no answer, the same is sent again."""
        kind = self.kinds[number]
        if kind.request:
            if not (run := attempt(self.staff.post, "runs/", kind.request, key=f"run-{number}")):
                return
            self.runs[number] = run["id"]
        elif kind.by_imap:
            with IMAPClient("127.0.0.1", self.imap_port, ssl=False) as client:
                client.login(imap.USERNAME, imap.PASSWORD)
                client.append("INBOX", kind.mail(number))
        elif not attempt(self.owner.post_file, "mail/", "mail.eml", kind.mail(number)):
            return
        self.asked.add(number)
        self.killer.notice(ASKED)

    def decide(self, card):
        kind = next((self.kinds[n] for n, run in [*self.runs.items()] if run == card["run"]), None)
        if kind == REJECTED:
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
        expected = Counter(self.kinds) - Counter(self.kinds[n] for n in self.handed_over)
        expected[PURCHASE], expected[REJECTED] = self.affordable, 0
        return {
            "lost or stuck": [*self.unfinished(), *(self.statuses.keys() ^ kind_of.keys())],
            "ended otherwise than without kills": list(
                Counter(map(kind_of.get, succeeded)).items() ^ (+expected).items()
            ),
            "doubled": [
                *(run for run, count in mailed.items() if count > 1),
                *self.doubled_writes(),
                *self.doubled_arrivals(),
            ],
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

    def doubled_arrivals(self):
        return self.sql(
            "SELECT message_id FROM incoming_receivedmail GROUP BY message_id HAVING count(*) > 1"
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


def start_second_node(installation, errors):
    """Its web server's port."""
    port = free_port()
    command = [sys.executable, "-m", "tests.benchmarks.second_node", str(port)]
    node = subprocess.Popen(command, env=installation.environment, stderr=errors)
    installation.started.append(node)
    return port


def survive(kinds, kills, log, lease, sweep):
    """The finished trial, and its faults. The installation's errors are written to `log`."""
    with ExitStack() as stack:
        mailbox, model = stack.enter_context(WatchedMailbox()), stack.enter_context(SteadyModel())
        threading.Thread(target=model.serve_forever, daemon=True).start()
        stack.callback(model.shutdown)
        imap_port = any(kind.by_imap for kind in kinds) and stack.enter_context(imap.server())
        installation = Installation(
            EMAIL_URL=mailbox.url,
            OPENAI_BASE_URL=model.url,
            OPENAI_API_KEY="none",
            STAFFROOM_MODEL="scripted",
            STAFFROOM_EMBEDDING_MODEL="none",
            STAFFROOM_LEASE_SECONDS=str(lease),
            STAFFROOM_SWEEP_SECONDS=str(sweep),
            STAFFROOM_MAILS_PER_SENDER=str(len(kinds)),
            STAFFROOM_MAILS_PER_DAY=str(len(kinds)),
            STAFFROOM_OUTBOUND_HOSTS=f"127.0.0.1:{imap_port}" if imap_port else "",
        )
        errors = stack.enter_context(log.open("w"))
        stack.enter_context(installation)
        for outside in ("DATABASE_URL", "REDIS_URL"):  # It kills only servers of its own.
            installation.environment.pop(outside, None)
        installation.up("--demo", stderr=errors)
        trial = Trial(
            installation, mailbox, kinds, start_second_node(installation, errors), imap_port
        )
        model.on_prompt = lambda: trial.killer.notice(THINKING)
        with trial.pool:
            trial.go(kills, grace=lease)
        return trial, trial.faults()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3000)
    parser.add_argument("--kills", type=int, default=150)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--lease", type=int, default=10, help="STAFFROOM_LEASE_SECONDS")
    parser.add_argument("--sweep", type=int, default=3, help="STAFFROOM_SWEEP_SECONDS")
    parser.add_argument("--log", type=Path, default=Path(tempfile.gettempdir(), "survival.log"))
    options = parser.parse_args()
    kinds = list(islice(cycle(MIX), options.runs))
    kills = seeded_kills(Random(options.seed), options.kills, options.runs // options.kills)
    start = time.monotonic()
    trial, faults = survive(kinds, kills, options.log, options.lease, options.sweep)
    print(f"Leases of {options.lease} s, sweeps every {options.sweep} s, seed {options.seed}")
    print(f"Asked: {dict(Counter(kinds))}")
    print(f"Runs: {dict(Counter(trial.statuses.values()))}, in {time.monotonic() - start:.0f} s")
    print(f"Kills: {dict(Counter(kill.victim for kill in trial.killer.done))}")
    print(f"Mails: {len(trial.mailbox.outgoing())}")
    print(f"Mails given to a person: {dict(Counter(trial.handed_over.values()))}")
    arrived = sum(trial.unknown.values())
    print(f"Unknown outcomes settled: {len(trial.unknown)}, of which {arrived} had arrived")
    for check, found in faults.items():
        print(f"{check.capitalize()}: {len(found)} {found or ''}")
    sys.exit(any(faults.values()))


if __name__ == "__main__":
    main()
