"""What a JSON value holds, however deep."""

from collections.abc import Iterator
from typing import Any


def scalars(value: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    """Each, with the key that it stands under."""
    if isinstance(value, dict):
        for name, item in value.items():
            yield from scalars(item, name)
    elif isinstance(value, list):
        for item in value:
            yield from scalars(item, key)
    else:
        yield key, value


def texts(value: Any) -> Iterator[tuple[str, str]]:
    return ((key, item) for key, item in scalars(value) if isinstance(item, str))
