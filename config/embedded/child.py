"""Runs a command as a child of `staffroom up`, and leaves when `up` does, even by `kill -9`."""

import os
import sys
import threading

from django.core.management import execute_from_command_line


def leave_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)  # The parent never writes: this returns when its end closes.
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=leave_with_parent, daemon=True).start()
    execute_from_command_line()
