"""The keys that an import has met. They are kept on disk, so a longer file takes no more memory."""

import sqlite3
import weakref
from collections.abc import Hashable
from typing import NamedTuple


class Earlier(NamedTuple):
    first_row: int
    times: int


class SeenKeys:
    def __init__(self) -> None:
        # With no name, it is a small cache over a temporary file. Any thread may collect it.
        self.store = sqlite3.connect("", check_same_thread=False)
        self.store.execute("CREATE TABLE met (key INTEGER PRIMARY KEY, first_row, times)")
        weakref.finalize(self, self.store.close)

    def meet(self, identity: Hashable, row_number: int) -> Earlier:
        """Count this row, and say where and how often its key was met before."""
        key, execute = hash(repr(identity)), self.store.execute
        if execute("INSERT OR IGNORE INTO met VALUES (?, ?, 1)", (key, row_number)).rowcount:
            return Earlier(row_number, 0)
        earlier = execute("SELECT first_row, times FROM met WHERE key = ?", (key,)).fetchone()
        execute("UPDATE met SET times = times + 1 WHERE key = ?", (key,))
        return Earlier(*earlier)
