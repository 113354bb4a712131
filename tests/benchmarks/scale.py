"""The same work on a company, and on one with ten times the data.

uv run python -m tests.benchmarks.scale
"""

import csv
import os
import random
import statistics
import subprocess
import time
import urllib.request

from tests.benchmarks.cycles import PLAN, sign_in, throughput, wait_until
from tests.fixtures.mail import Mailbox
from tests.installation import STAFFROOM, Installation

SMALL = {"employees": 100, "customers": 500, "orders": 10_000, "events": 100_000, "waiting": 1000}
LARGE = {name: 10 * count for name, count in SMALL.items()}
SYLLABLES = [
    "ba",
    "chon",
    "dae",
    "fer",
    "gal",
    "hin",
    "kor",
    "lum",
    "mar",
    "nex",
    "pol",
    "sun",
    "tek",
    "vor",
]


def names(count):
    choose = random.Random(1)
    words = ("".join(choose.choices(SYLLABLES, k=4)).title() for _ in range(2 * count))
    return [f"{next(words)} {next(words)}" for _ in range(count)]


def measured(installation, *words):
    """Run a command, and describe its time and its peak memory."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [STAFFROOM, *words], env=installation.environment, stdout=subprocess.DEVNULL
    )
    _pid, status, usage = os.wait4(process.pid, 0)
    assert status == 0, words
    return f"{time.perf_counter() - start:.1f} s, {usage.ru_maxrss / 1024:.0f} MB"


def imported(installation, kind, header, rows):
    path = installation.folder / f"{kind}.csv"
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return measured(installation, "import", kind, str(path), "--tenant", "demo")


def grow(installation, manager, size):
    people = [
        (f"E{n}", name, f"E{n // 8}" if n else "")
        for n, name in enumerate(names(size["employees"]))
    ]
    imported(installation, "employees", ["code", "name", "manager"], people)
    customers = [(f"C{n}", name) for n, name in enumerate(names(size["customers"]))]
    imported(installation, "customers", ["code", "name"], customers)
    orders = [(f"O{n}", f"C{n % size['customers']}", "2024-05-17") for n in range(size["orders"])]
    print(
        "  import of orders:",
        imported(installation, "orders", ["code", "customer", "date"], orders),
    )

    mail = {"to": ["a@thai-a.example"], "subject": "Waiting", "body": "Hello"}
    run = manager.post("runs/", {"plan": [{"tool": "send_mail", "args": mail}]})
    wait_until(lambda: manager.get(f"runs/{run['id']}/")["status"] == "waiting_approval", 0.1)
    arguments = run["id"], size["events"], size["waiting"]
    script = f"from tests.benchmarks import filler; filler.fill{arguments}"
    measured(installation, "shell", "--no-imports", "--command", script)
    installation.sql("ANALYZE")
    print("  audit verify:", measured(installation, "audit", "verify"))


def median_milliseconds(action, times=30):
    durations = []
    for _ in range(times):
        start = time.perf_counter()
        action()
        durations.append(time.perf_counter() - start)
    return 1000 * statistics.median(durations)


def measure(size):
    print(", ".join(f"{count:,} {name}" for name, count in size.items()))
    with Mailbox() as mailbox, Installation(EMAIL_URL=mailbox.url) as installation:
        installation.up("--demo")
        installation.lift_rate_limits([*(step["tool"] for step in PLAN), "search_partners"])
        staff = installation.client_of("staff")
        grow(installation, installation.client_of("manager"), size)
        throughput(installation, staff, mailbox, 10)
        look_up = {"query": names(1)[0][:-1]}
        figures = {
            "a cycle": 1000 / throughput(installation, staff, mailbox, 50),
            "the inbox": median_milliseconds(inbox_page(installation, "manager")),
            "a name look-up": median_milliseconds(
                lambda: staff.post("tools/search_partners/semantic_search/", look_up)
            ),
        }
        ((waiting, busy),) = installation.sql(
            "SELECT count(*), count(lease) + count(wake_at) FROM agents_run"
            " WHERE status = 'waiting_approval'"
        )
        print(f"  {waiting:,} runs wait for approval; {busy} hold or await a worker")
        return figures


def inbox_page(installation, username):
    address = f"http://127.0.0.1:{installation.port}/inbox/"
    request = urllib.request.Request(address, headers={"Cookie": sign_in(installation, username)})
    return lambda: urllib.request.urlopen(request).read()


if __name__ == "__main__":
    small, large = measure(SMALL), measure(LARGE)
    for name, before in small.items():
        print(
            f"{name}: {before:.0f} ms, then {large[name]:.0f} ms: {large[name] / before:.2f} times"
        )
