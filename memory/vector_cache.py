"""Vectors of reference text, such as a tariff schedule, kept on disk beside the model.

They are found by a digest of model and text, so nothing goes stale and the file can be deleted.
"""

import hashlib
import math
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing

import numpy as np
from django.conf import settings

from memory import embeddings
from memory.embeddings import Vectors

CHUNK = 256


class NotReady(Exception):
    """The time ran out. What was embedded until then is kept."""


def vectors_of(texts: Sequence[str], *, seconds: float = math.inf) -> Vectors:
    """Like `embeddings.embed`, but only texts that are new take any time."""
    deadline, model = time.monotonic() + seconds, embeddings.model_name()
    keys = {text: hashlib.sha256(f"{model}\n{text}".encode()).digest() for text in texts}
    wanted, found = sorted(keys, key=len), dict[bytes, bytes]()
    settings.STAFFROOM_CACHE.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(settings.STAFFROOM_CACHE / "vectors.sqlite3", 30)) as store:
        store.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
        for start in range(0, len(wanted), CHUNK):
            chunk = wanted[start : start + CHUNK]
            query = f"SELECT * FROM vectors WHERE key IN ({','.join('?' * len(chunk))})"
            found.update(store.execute(query, [keys[text] for text in chunk]))
            if missing := [text for text in chunk if keys[text] not in found]:
                if time.monotonic() >= deadline:
                    raise NotReady
                rows = embeddings.embed(missing)
                new = {keys[text]: row.tobytes() for text, row in zip(missing, rows, strict=True)}
                with store:
                    store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", new.items())
                found |= new
    return np.array([np.frombuffer(found[keys[text]], np.float32) for text in texts])
