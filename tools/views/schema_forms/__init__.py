"""Forms generated from a tool's JSON Schema, so that nobody has to write JSON."""

from tools.views.schema_forms.form import ArgumentsForm

__all__ = ["ArgumentsForm"]
