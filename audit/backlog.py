"""The events of one transaction, until it commits. All but the first few wait on disk."""

import pickle
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from uuid import UUID

from audit.models import Event

BYTES_IN_MEMORY = 2**18


class Backlog:
    def __init__(self) -> None:
        self.files: dict[UUID, IO[bytes]] = defaultdict(
            partial(SpooledTemporaryFile, BYTES_IN_MEMORY)
        )

    def add(self, fields: dict[str, Any]) -> None:
        pickle.dump(fields, self.files[fields["tenant_id"]])

    @contextmanager
    def dropped_on_failure(self) -> Iterator[None]:
        """If the block fails, forget what it has added."""
        ends = {tenant_id: file.tell() for tenant_id, file in self.files.items()}
        try:
            yield
        except BaseException:
            for tenant_id, file in self.files.items():
                file.truncate(file.seek(ends.get(tenant_id, 0)))
            raise

    def portions(self) -> Iterator[tuple[UUID, list[Event]]]:
        """Tenants come in the order in which their chains are locked."""
        for tenant_id, file in sorted(self.files.items()):
            end = file.tell()
            file.seek(0)
            while file.tell() < end:
                events, stop = [], min(file.tell() + BYTES_IN_MEMORY, end)
                while file.tell() < stop:
                    events.append(Event(**pickle.load(file)))
                yield tenant_id, events

    def close(self) -> None:
        for file in self.files.values():
            file.close()
