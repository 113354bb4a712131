"""The web server, the workers and beat as child processes of one command."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

from config.celery import MODELS, WORK
from config.embedded.home import Home

GRACE_SECONDS = 20


class Supervisor:
    def __init__(self, home: Home, port: int) -> None:
        self.home = home
        self.children: dict[str, subprocess.Popen[bytes]] = {}
        self.commands = {
            "web server": ["serve", "web", "--port", str(port)],
            "worker": ["serve", "worker", "--queue", WORK],
            "worker for models": ["serve", "worker", "--queue", MODELS],
            "scheduler": ["serve", "scheduler"],
        }
        if settings.STAFFROOM_MQTT_URL:
            self.commands["robot listener"] = ["listen_to_robots"]

    def start_missing(self) -> list[str]:
        """Start every child that is not running, and return their names."""
        missing = [
            name
            for name in self.commands
            if name not in self.children or self.children[name].poll() is not None
        ]
        for name in missing:
            # -P keeps the user's folder off the path, where `tools` or `config` could shadow ours.
            self.children[name] = subprocess.Popen(
                [sys.executable, "-P", "-m", "config.embedded.child", *self.commands[name]],
                env=os.environ
                | {"PYTHONWARNINGS": "ignore:You're running the worker with superuser"},
                stdin=subprocess.PIPE,
                cwd=self.home.path,
                start_new_session=True,
            )
        return missing

    @contextmanager
    def running(self) -> Iterator[None]:
        try:
            self.start_missing()
            yield
        finally:
            for child in self.children.values():
                child.terminate()
            deadline = time.monotonic() + GRACE_SECONDS
            for child in self.children.values():
                try:
                    child.wait(max(0, deadline - time.monotonic()))
                except subprocess.TimeoutExpired:
                    child.kill()
                    child.wait()
