from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Options:
    """What a person can say about a file, where the file cannot say it itself."""

    encoding: str = "utf-8"
    # A column's heading to a field's name, or to "" to leave the column out.
    mapping: Mapping[str, str] = field(default_factory=dict)
    decimal: str = ""
    date_order: str = ""
    sheet: str = ""
