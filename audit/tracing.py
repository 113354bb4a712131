"""The run that this thread is working on, so that the process's log lines can name it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from uuid import UUID

current_run: ContextVar[UUID | None] = ContextVar("current_run", default=None)


@contextmanager
def about(run_id: UUID | None) -> Iterator[None]:
    token = current_run.set(run_id)
    try:
        yield
    finally:
        current_run.reset(token)
