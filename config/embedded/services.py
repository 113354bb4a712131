"""Keeps the embedded servers running for as long as any Staffroom process needs them."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager

from config.embedded import locks
from config.embedded.home import Home
from config.embedded.servers import Postgres, Server, Valkey


def embedded_servers(home: Home) -> list[Server]:
    replaced_by: dict[type[Server], str] = {Postgres: "DATABASE_URL", Valkey: "REDIS_URL"}
    return [server(home) for server, variable in replaced_by.items() if not os.getenv(variable)]


def start(home: Home) -> None:
    for server in embedded_servers(home):
        with locks.exclusive(home.file("services.lock")):
            server.start()


@contextmanager
def running(home: Home) -> Iterator[None]:
    """The first process in starts the servers, and the last one out stops them."""
    servers = embedded_servers(home)
    if not servers:
        yield
        return
    with home.file("users.lock").open("a") as users:
        with locks.exclusive(home.file("services.lock")):
            fcntl.flock(users, fcntl.LOCK_SH)
        try:
            start(home)
            yield
        finally:
            with locks.exclusive(home.file("services.lock")):
                if locks.try_exclusive(users):
                    for server in servers:
                        server.stop()
                fcntl.flock(users, fcntl.LOCK_UN)
