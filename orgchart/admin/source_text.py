from typing import Any

from unfold.widgets import UnfoldAdminTextareaWidget


class SourceText(UnfoldAdminTextareaWidget):
    """For YAML, in which the indentation must be seen."""

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__({"rows": 24, "spellcheck": "false", **(attrs or {})})
        self.attrs["class"] += " source"
