from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command

from config.embedded import locks
from config.operations import backups
from config.schema import migrate
from tools import restoring


class Command(BaseCommand):
    help = "Load a backup into an empty installation, and verify its audit chains."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with settings.STAFFROOM_HOME.file("up.lock").open("a") as lock:
            if not locks.try_exclusive(lock):
                raise CommandError("Stop `staffroom up` first.")
            try:
                backups.restore(file)
            except OSError as error:
                raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
            migrate()
            restoring.distrust_work_in_flight()
        call_command("audit", "verify", stdout=self.stdout)
