"""Reads the state back, and compares it with what was previewed and saved."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from django.apps import apps
from django.utils.translation import gettext as _

from orgchart.changes import Revision, state_of
from orgchart.models import scope_guard
from orgchart.models.prepared import Prepared
from tools.models import ToolCall
from tools.previews import Change, entries_of


@scope_guard.lifted()  # It reads back only what the call itself wrote.
def mismatches(call: ToolCall) -> list[str]:
    """Where the database differs from what the call said it would do. Empty if nowhere."""
    entries = entries_of(call.preview or {})
    return [
        *_of_revisions(Revision(**revision) for revision in call.revisions),
        *_of_changes(change for entry in entries for change in entry.get("changes", [])),
    ]


def _of_revisions(revisions: Iterable[Revision]) -> Iterator[str]:
    for last in {(revision.model, revision.id): revision for revision in revisions}.values():
        row = _reader(last.model).first(last.id)
        if (row is None) != (last.after is None):
            yield (_("%s still exists.") if row else _("%s does not exist.")) % last.label
        elif row and last.after:
            stored = state_of(row)
            for name, expected in last.after.items():
                if stored.get(name) != expected:
                    yield _difference(last.label, name, stored.get(name), expected)


def _of_changes(changes: Iterable[dict[str, Any]]) -> Iterator[str]:
    for change in changes:
        record = change["record"]
        row = _reader(change["model"]).first(record["id"])
        if (found := Change.show(getattr(row, change["field"], None))) != change["after"]:
            yield _difference(record["label"], change["label"], found, change["after"])


@cache
def _reader(label: str) -> Prepared[Any, Any]:
    return Prepared(lambda pk: apps.get_model(label)._base_manager.filter(pk=pk).order_by())


def _difference(record: str, field: str, found: Any, expected: Any) -> str:
    values = {"record": record, "field": field, "found": found, "expected": expected}
    return _("%(record)s: %(field)s is “%(found)s”, not “%(expected)s”.") % values
