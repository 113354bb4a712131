from dataclasses import dataclass
from typing import Any

from tools.imports.values import Text, squash


@dataclass(frozen=True)
class Column:
    name: str
    kind: Text
    # Its usual headings, separated by commas. Where a file has several, the earliest wins.
    headings: str = ""
    required: bool = False

    @property
    def known_as(self) -> list[str]:
        return [squash(heading) for heading in (self.name, *self.headings.split(",")) if heading]


class Row(dict[str, Any]):
    """A row's values by field. An empty cell is left out, so that it erases nothing."""

    def __init__(self, number: int) -> None:
        self.number = number
        # Currency signs that stood beside its amounts or in their headings, by field.
        self.signs: dict[str, str] = {}
