"""The commands as an operator runs them: real processes, on a home of their own."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

import psutil
import pytest

from config.embedded.home import Home, is_root
from tests.fixtures.mail import free_port
from tests.shortcuts import eventually

STAFFROOM = Path(sys.executable).with_name("staffroom")


class Installation:
    def __init__(self, folder):
        self.folder, self.port, self.started = folder, free_port(), []
        # Longer than a socket's path may be.
        self.home = folder / ("a long name " * 8).strip()

    def options(self):
        environment = os.environ | {"STAFFROOM_HOME": str(self.home)}
        del environment["DJANGO_SETTINGS_MODULE"], environment["DJANGO_ALLOW_ASYNC_UNSAFE"]
        return {"env": environment, "cwd": self.folder, "text": True}

    def run(self, *words):
        return subprocess.run([STAFFROOM, *words], capture_output=True, **self.options())

    def up(self, *words):
        command = [STAFFROOM, "up", "--port", str(self.port), *words]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, **self.options())
        self.started.append(process)
        process.printed = ""
        for line in process.stdout:
            process.printed += line
            if line == f"Staffroom is ready at http://127.0.0.1:{self.port}\n":
                return process
        pytest.fail(f"It did not start:\n{process.printed}")

    def servers(self):
        files = [self.home / "postgres/postmaster.pid", self.home / "valkey/valkey.pid"]
        return [psutil.Process(int(file.read_text().split()[0])) for file in files if file.exists()]


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def installation():
    folder = Path(tempfile.mkdtemp(prefix="staffroom-cli-"))
    folder.chmod(0o755)
    # A user's own modules must not shadow ours.
    (folder / "tools.py").write_text("raise SystemExit('imported from the working folder')")
    made = Installation(folder)
    yield made
    for process in made.started:
        process.terminate()
        process.communicate()
    shutil.rmtree(Home(made.home).sockets, ignore_errors=True)
    shutil.rmtree(folder)


def test_a_newcomers_first_day(installation):
    first = installation.up()
    assert "staffroom tenant create" in first.printed
    assert "already running" in installation.run("up", "--port", str(free_port())).stderr
    create = ["tenant", "create", "acme", "--name", "Acme", "--currency", "KRW", "--owner", "kim"]
    assert "Password: " in installation.run(*create).stdout

    crashed = [*psutil.Process(first.pid).children(), *installation.servers()]
    first.kill()
    for server in installation.servers():
        server.kill()
    eventually(lambda: all(map(gone, crashed)))

    token = installation.run("token", "kim").stdout.strip()
    assert (token.startswith("stf_"), installation.servers()) == (True, [])

    second = installation.up("--demo")
    request = urllib.request.Request(
        f"http://127.0.0.1:{installation.port}/api/v1/employees/",
        headers={"Authorization": f"Bearer {token}"},
    )
    with urllib.request.urlopen(request) as response:
        assert b"acme.sales-agent" in response.read()
    assert "staff " in second.printed

    everything = psutil.Process(second.pid).children(recursive=True)
    second.send_signal(signal.SIGINT)
    assert second.wait() == 0
    eventually(lambda: all(map(gone, everything)))


def test_a_taken_port_gets_a_plain_message(installation):
    with socket.create_server(("127.0.0.1", installation.port)):
        done = installation.run("up", "--port", str(installation.port))
    assert (done.returncode, done.stderr.splitlines()) == (
        1,
        [f"Port {installation.port} is in use or not allowed. Choose another with --port."],
    )


@pytest.mark.skipif(not is_root(), reason="Only root runs the servers as another user.")
def test_a_home_that_the_servers_cannot_reach_gets_a_plain_message(installation):
    installation.folder.chmod(0o700)
    done = installation.run("audit", "verify")
    assert (done.returncode, "cannot reach" in done.stderr) == (1, True)


def test_a_production_address_passes_djangos_deployment_checks(installation, monkeypatch):
    monkeypatch.setenv("STAFFROOM_URL", "https://staffroom.example")
    done = installation.run("check", "--deploy", "--fail-level", "WARNING")
    assert done.returncode == 0, done.stderr
