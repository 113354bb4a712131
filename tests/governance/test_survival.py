"""The survival benchmark in short: one kill of each process, each before the last is made good."""

from tests.benchmarks.killing import ASKED, DECIDED, MAILED, Kill
from tests.benchmarks.survival import survive


def test_every_run_ends_once_although_each_process_is_killed(tmp_path):
    kills = [
        Kill("workers", MAILED),
        Kill("PostgreSQL", ASKED, skip=1),
        Kill("Valkey", DECIDED),
        Kill("web server", DECIDED),
    ]

    trial, faults = survive(20, kills, tmp_path / "installation.log", lease=2, sweep=1)

    assert {check: found for check, found in faults.items() if found} == {}
    assert trial.killer.done == kills
    assert True in trial.unknown.values()  # The mail that the first kill caught on its way.
