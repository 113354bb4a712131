"""The same work on a company, and on one with ten times the data.

uv run python -m tests.benchmarks.scale
"""

import csv
import itertools
import os
import random
import statistics
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from timeit import timeit
from urllib.request import Request, urlopen

from tests.benchmarks.cycles import PLAN, sign_in, wait_until
from tests.fixtures.mail import Mailbox
from tests.installation import STAFFROOM, Installation

SMALL = {"employees": 100, "customers": 500, "orders": 10_000, "events": 100_000, "waiting": 1000}
LARGE = {name: 10 * count for name, count in SMALL.items()}
SYLLABLES = [c + v + e for c in "bdghkmnprst" for v in "aeiou" for e in ("", "n", "l")]
TIMES = 40
IN_REPOSITORY = {"PYTHONPATH": str(Path(__file__).parents[2])}


def names(count):
    choose = random.Random(1)
    words = ("".join(choose.choices(SYLLABLES, k=3)).title() for _ in range(2 * count))
    return [f"{next(words)} {next(words)}" for _ in range(count)]


def measured(installation, *words):
    """Run a command, and describe its time and its peak memory."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [STAFFROOM, *words], env=installation.environment | IN_REPOSITORY, stdout=subprocess.DEVNULL
    )
    _pid, status, usage = os.wait4(process.pid, 0)
    assert status == 0, words
    seconds, computing = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    return f"{seconds:.0f} s ({computing:.0f} s its own CPU), {usage.ru_maxrss / 1024:.0f} MB"


def imported(installation, kind, header, rows):
    path = installation.folder / f"{kind}.csv"
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    print(f"  import of {kind}:", measured(installation, "import", kind, path, "--tenant", "demo"))
    # Indexing them for search would keep a core busy for longer than the whole benchmark.
    installation.sql("DELETE FROM memory_stalerecord")


def grow(installation, manager, size):
    people = [
        (f"E{n}", name, f"E{n // 8}" if n else "")
        for n, name in enumerate(names(size["employees"]))
    ]
    imported(installation, "employees", ["code", "name", "manager"], people)
    customers = [(f"C{n}", name) for n, name in enumerate(names(size["customers"]))]
    imported(installation, "customers", ["code", "name"], customers)
    orders = [(f"O{n}", f"C{n % size['customers']}", "2024-05-17") for n in range(size["orders"])]
    imported(installation, "orders", ["code", "customer", "date"], orders)

    mail = {"to": ["a@thai-a.example"], "subject": "Waiting", "body": "Hello"}
    run = manager.post("runs/", {"plan": [{"tool": "send_mail", "args": mail}]})
    wait_until(lambda: manager.get(f"runs/{run['id']}/")["status"] == "waiting_approval", 0.1)
    arguments = run["id"], size["events"], size["waiting"]
    script = f"from tests.benchmarks import filler; filler.fill{arguments}"
    measured(installation, "shell", "--no-imports", "--command", script)
    installation.sql("VACUUM ANALYZE")
    print("  audit verify:", measured(installation, "audit", "verify"))


@contextmanager
def company(size):
    """A running installation of this size, as the things to time in it."""
    print(", ".join(f"{count:,} {name}" for name, count in size.items()))
    with (
        Mailbox() as mailbox,
        Installation(EMAIL_URL=mailbox.url, STAFFROOM_EMBEDDING_MODEL="none") as installation,
    ):
        installation.up("--demo")
        installation.lift_rate_limits([*(step["tool"] for step in PLAN), "search_partners"])
        grow(installation, installation.client_of("manager"), size)
        ((waiting, busy),) = installation.sql(
            "SELECT count(*), count(lease) + count(wake_at) FROM agents_run"
            " WHERE status = 'waiting_approval'"
        )
        print(f"  {waiting:,} runs wait for approval; {busy} hold or await a worker")
        yield actions(installation)


def actions(installation):
    staff, address = installation.client_of("staff"), f"http://127.0.0.1:{installation.port}"
    inbox = Request(f"{address}/inbox/", headers={"Cookie": sign_in(installation, "manager")})

    def cycle():
        run = staff.post("runs/", {"plan": PLAN})["id"]
        wait_until(lambda: status_of(run) == "waiting_approval", 0.02)
        staff.approve(staff.get(f"approvals/?run={run}")["results"][0])
        wait_until(lambda: status_of(run) == "succeeded", 0.02)

    def status_of(run):
        return staff.get(f"runs/{run}/")["status"]

    def look_up():
        name = next(customers)
        found = staff.post("tools/search_partners/semantic_search/", {"query": name[:-1]})
        assert found["result_refs"][0]["label"] == name

    customers = itertools.cycle(names(TIMES))
    return {
        "a cycle": cycle,
        "the inbox": lambda: urlopen(inbox).read(),
        "a name look-up": look_up,
    }


def compare(small, large):
    """Turn about, so that whatever else the machine does weighs on both alike."""
    for name in small:
        pairs = [[timeit(side[name], number=1) for side in (small, large)] for _ in range(TIMES)]
        before, after = (1000 * statistics.median(side) for side in zip(*pairs, strict=True))
        print(f"{name}: {before:.0f} ms, then {after:.0f} ms: {after / before:.2f} times")


if __name__ == "__main__":
    with company(SMALL) as small_company, company(LARGE) as large_company:
        compare(small_company, large_company)
