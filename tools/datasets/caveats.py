"""What a result must say of itself, where its figures alone would mislead."""

from operator import attrgetter

from django.utils.translation import gettext as _

from tools.datasets.columns import Column
from tools.datasets.conditions import EQUALITIES, names_field, values_of
from tools.datasets.fields import Kind
from tools.datasets.periods import period_of
from tools.datasets.query import Filter
from tools.datasets.rows import Rows
from tools.datasets.sql import fetch, literal
from tools.datasets.statement import Statement

MAX_VALUES_NAMED = 40


def add_notes(statement: Statement, rates: str) -> None:
    rows = statement.rows
    _of_filters(statement)
    for column in [*statement.by.values(), *(column for _given, column in statement.filtered)]:
        may_be_missing = column.kind in (Kind.RECORD, Kind.DATE) and column.field.if_unknown
        if may_be_missing and not column.is_related:
            _of_missing_values(column.field.name, column.narrows or rows)
    for link in rows.parents if rows.context.actor.narrow_scopes else ():
        if link != rows.dataset.record:
            _of_records_out_of_scope(link, rows)
    for children in rows.all_children():
        aggregates = children.rows.aggregates
        for count, note in aggregates.unknowns.items():
            _note_count(rows, note, f"WITH {rates} SELECT {count} FROM ({aggregates.select()}) c")


def _of_filters(statement: Statement) -> None:
    for given, column in statement.filtered:
        is_free_text = column.kind == Kind.TEXT and not (column.date or column.field.choices)
        if is_free_text and given.op in EQUALITIES:
            _of_unknown_text(given, statement.rows)
        if (column.date or column).kind == Kind.DATE and given.op in ("eq", "between"):
            _of_period(given, column, statement)
    if any(column.per_line and not column.narrows for _given, column in statement.filtered):
        text = str(statement.rows.dataset.if_whole)
        for column in filter(attrgetter("is_whole"), statement.measures.values()):
            statement.context.note(text % column.title)


def _of_period(given: Filter, column: Column, statement: Statement) -> None:
    """Which days a year or a quarter was taken for."""
    values = values_of(given)
    is_one_period = len(values) == (2 if given.op == "between" else 1) and all(values)
    if is_one_period and not (names_field(given) or statement.query.compare):
        period = period_of([values[0], values[-1]])
        statement.context.note(f"{(column.date or column).title}: {period}.")


def _note_count(rows: Rows, note: object, statement: str) -> None:
    ((count,),) = fetch(statement)
    if count:
        rows.context.note(str(note) % {"count": count})


def _of_missing_values(name: str, queried: Rows) -> None:
    rows = Rows(queried.dataset, queried.context)
    column = rows.column(name)
    rows.conditions.append(f"{column.sql} IS NULL")
    _note_count(rows, column.field.if_unknown, rows.select(f"count(DISTINCT {rows.key})"))


def _of_records_out_of_scope(link: str, queried: Rows) -> None:
    """It counts only records whose names the actor already sees on their own documents."""
    rows = Rows(queried.dataset, queried.context)
    named = rows.column(link)
    itself = rows.column(f"{link}.{queried.parents[link][0].dataset.record}")
    rows.conditions.append(f"{itself.sql} IS NULL")
    note = _("Records named here that are out of your scope, and so have no details: %(count)s.")
    _note_count(rows, note, rows.select(f"count(DISTINCT {named.sql})"))


def _of_unknown_text(given: Filter, queried: Rows) -> None:
    """No sales to "United States" is the wrong answer where the records say "USA"."""
    rows = Rows(queried.dataset, queried.context)
    column = rows.column(given.field)
    stored = (column.narrows or rows).select(f"DISTINCT {column.sql} AS text")
    wanted = [str(value).strip() for value in values_of(given) if value not in (None, "")]
    ((absent, known, has_rows),) = fetch(
        f"""WITH stored AS ({stored}) SELECT
            ARRAY(SELECT given FROM unnest({literal(wanted)}::text[]) given
                  WHERE NOT EXISTS (SELECT FROM stored WHERE lower(text) = lower(given))),
            ARRAY(SELECT left(text, 60) FROM stored WHERE text IS NOT NULL
                  ORDER BY 1 LIMIT {MAX_VALUES_NAMED + 1}),
            EXISTS (SELECT FROM stored)"""
    )
    if absent and has_rows:
        known[MAX_VALUES_NAMED:] = ["…"] if len(known) > MAX_VALUES_NAMED else []
        text = _("No row has “%(given)s” as its %(field)s. The values are: %(values)s.")
        if not known:
            text = _("No row has “%(given)s” as its %(field)s: it is not recorded for any.")
        values = {"given": ", ".join(absent)[:200], "values": ", ".join(known)}
        queried.context.note(text % (values | {"field": given.field}))
