"""Runs a module as a child of `staffroom up`, and leaves when `up` does, even by `kill -9`."""

import os
import runpy
import sys
import threading


def leave_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)  # The parent never writes: this returns when its end closes.
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=leave_with_parent, daemon=True).start()
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
