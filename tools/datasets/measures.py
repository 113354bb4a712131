"""Sums, counts, averages and extremes over groups of rows, with no document counted twice."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from babel.numbers import get_currency_precision
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tools.datasets.columns import Column
from tools.datasets.fields import NUMERIC, Dimension, Kind, Measure, Ratio
from tools.datasets.query import ORIGINAL
from tools.errors import InvalidArguments

if TYPE_CHECKING:
    from tools.datasets.rows import Rows

TITLES = {
    "sum": gettext_lazy("%s, total"),
    "avg": gettext_lazy("%s, average"),
    "median": gettext_lazy("%s, median"),
    "min": gettext_lazy("%s, lowest"),
    "max": gettext_lazy("%s, highest"),
    "count": gettext_lazy("%s, how many"),
    "share": gettext_lazy("%s, share"),
}
DATE_TITLES = {"min": gettext_lazy("%s, first"), "max": gettext_lazy("%s, last")}
CALL = re.compile(rf"({'|'.join(TITLES)})\(\s*([\w.]+)\s*\)")
OF_DATE = {"first_date": "min(date)", "last_date": "max(date)"}
COUNT = Dimension("count", title=gettext_lazy("Count"), kind=Kind.NUMBER)


def measure_names(declared: Mapping[str, Dimension]) -> list[str]:
    names = [name for name, field in declared.items() if isinstance(field, (Measure, Ratio))]
    return ["count", *names, *(OF_DATE if "date" in declared else ())]


def check_divisible(measure: Column, groups: Iterable[Column], rows: "Rows") -> None:
    """Refuse to add one document's amount in full under each of its lines."""
    for group in groups:
        if measure.is_whole and group.per_line:
            message = str(rows.dataset.if_divided)
            raise InvalidArguments(message % {"name": measure.field.name, "by": group.field.name})


class Aggregates:
    """Works on a table of the rows with `key`, `period` and whichever values are exported.

    `period` is 0, or 1 for a row of the period that is compared with. Rows that differ only in
    values that are summed are merged first, and `lines` says how many a row stands for.
    """

    def __init__(self, rows: "Rows") -> None:
        self.rows = rows
        self.exports: dict[str, str] = {}
        self.summed: dict[str, str] = {}
        self.needs_keys = self.needs_first_lines = self.needs_each_line = False
        # Values that are needed summed over each document.
        self.per_document: set[str] = set()
        # Counts of the rows that lack a value, each with the note that reports it.
        self.unknowns: dict[str, str] = {}

    def export(self, sql: str) -> str:
        return self.exports.setdefault(sql, f"v{len(self.exports)}")

    def select(self, period: str = "0") -> str:
        values = [*self.exports.items(), *self.summed.items()]
        columns = [f"{period} AS period", *(f"{sql} AS {name}" for sql, name in values)]
        rows = self.rows.select(", ".join([f"{self.rows.key} AS key", *columns]))
        if self.needs_each_line or (self.needs_keys and not self.summed):
            return f"SELECT *, 1 AS lines FROM ({rows}) unmerged"
        keys = ["period", *self.exports.values(), *(["key"] if self.needs_keys else [])]
        sums = [f"sum({name}) AS {name}" for name in self.summed.values()]
        unknown = [f"{name} IS NULL" for name in self.summed.values()]
        # Without the OFFSET, PostgreSQL would work a value out anew wherever it is named.
        return (
            f"SELECT {', '.join([*keys, *sums])}, count(*) AS lines FROM ({rows} OFFSET 0) unmerged"
            f" GROUP BY {', '.join([*keys, *unknown])}"
        )

    def grouped(self, table: str, keys: list[str], columns: Mapping[str, str]) -> str:
        if self.needs_first_lines:
            sums = (f", sum({v}) OVER document AS {v}_whole" for v in sorted(self.per_document))
            table = (
                f"(SELECT *, row_number() OVER document = 1 AS is_first{''.join(sums)} FROM {table}"
                f" WINDOW document AS (PARTITION BY {', '.join([*keys, 'period', 'key'])})) marked"
            )
        listed = ", ".join(f"{sql} AS {name}" for name, sql in columns.items())
        return f"SELECT {listed} FROM {table} GROUP BY {', '.join(keys) or '()'}"

    def _once_a_document(self, condition: str) -> str:
        self.needs_keys = self.needs_first_lines = True
        return f"{condition} AND is_first"

    def _count_documents(self, condition: str) -> str:
        self.needs_keys = True
        return f"count(DISTINCT key) FILTER (WHERE {condition})"

    def is_measure(self, name: str) -> bool:
        return name in measure_names(self.rows.dataset.declared) or bool(CALL.fullmatch(name))

    def adds_up(self, name: str) -> bool:
        """Whether it is zero, rather than unknown, where there are no rows."""
        is_sum = isinstance(self.rows.dataset.declared.get(name), Measure)
        return is_sum or name == "count" or name.startswith(("sum(", "count("))

    def measure(self, name: str, period: int = 0) -> Column:
        declared, within = self.rows.dataset.declared, f"period = {period}"
        if name == "count":
            sql = self._count_documents(within)
            return Column(sql, COUNT, str(COUNT.title), Kind.NUMBER, is_count=True)
        if isinstance(field := declared.get(name), Ratio):
            return self._ratio(field, within)
        if isinstance(field, Measure):
            return self._sum(self.rows.column(name), within)
        if not (match := CALL.fullmatch(OF_DATE.get(name, name))):
            self.rows.column(name)
            message = _("“%(name)s” does not add up. Put it in “by”, or ask for max(%(name)s).")
            raise InvalidArguments(message % {"name": name})
        function, path = match.groups()
        if function == "share" and self.is_measure(path):
            return self._share(path, period)
        return self._of_field(function, path, within)

    def _of_field(self, function: str, path: str, within: str) -> Column:
        column = self.rows.column(path)
        if column.narrows:
            raise self.rows.unknown(f"{function}({path})")
        titles = TITLES | (DATE_TITLES if column.kind == Kind.DATE else {})
        column = replace(column, title=titles[function] % column.title)
        if function == "count":
            sql = f"count(DISTINCT {self.export(column.sql)}) FILTER (WHERE {within})"
            return Column(sql, COUNT, column.title, Kind.NUMBER, is_count=True)
        if column.kind == Kind.FLAG and function == "share":
            return self._rate(column, within)
        if function == "share":
            raise InvalidArguments(_("A share is of a count or a sum, in one currency."))
        if column.kind not in (*NUMERIC, *([Kind.DATE] if function in DATE_TITLES else [])):
            raise InvalidArguments(_("“%s” is not a number.") % path)
        if function == "sum":
            return self._sum(column, within)
        return self._statistic(function, column, within)

    def _value(self, column: Column, *, is_summed: bool = True) -> str:
        if is_summed and column.per_line:
            value = self.summed.setdefault(column.sql, f"s{len(self.summed)}")
        else:
            value = self.export(column.sql)
        if column.field.if_unknown:
            lines = f"coalesce(sum(lines) FILTER (WHERE {value} IS NULL), 0)::bigint"
            count = lines if column.per_line else self._count_documents(f"{value} IS NULL")
            self.unknowns[count] = str(column.field.if_unknown)
        return value

    def _sum(self, column: Column, within: str) -> Column:
        if column.is_related:
            message = _("“%s” is another record's, and would be added once for each row.")
            raise InvalidArguments(message % column.field.name)
        once = within if column.per_line else self._once_a_document(within)
        total = f"sum({self._value(column)}) FILTER (WHERE {once})"
        sql = f"(CASE WHEN bool_or({within}) THEN {total} ELSE 0 END)"
        unit = ""
        if column.field.unit in self.rows.dataset.declared and not column.is_summary:
            unit = self.export(self.rows.column(column.field.unit).sql)
        column = replace(column, is_price=False, is_whole=not column.per_line, unit=unit)
        return self._rounded(column, sql)

    def _statistic(self, function: str, column: Column, within: str) -> Column:
        is_summed = isinstance(column.field, Measure) and column.per_line and not column.is_related
        value = self._value(column, is_summed=is_summed)
        if is_summed:
            self.per_document.add(value)  # The average order, not the average line.
            value, within = f"{value}_whole", self._once_a_document(within)
        elif column.per_line:
            self.needs_each_line = True
        else:
            within = self._once_a_document(within)
        sql = f"{function}({value}) FILTER (WHERE {within})"
        if column.kind == Kind.DATE:
            return replace(column, sql=sql, is_latest=function == "max")
        if function == "median":  # Not percentile_cont, which works in floating point.
            middle = "percentile_disc(0.5) WITHIN GROUP (ORDER BY {} {}) FILTER (WHERE {})"
            sql = (
                f"({' + '.join(middle.format(value, way, within) for way in ('ASC', 'DESC'))}) / 2"
            )
        # NaN is the highest of numbers, so this hands it on where `min` would pass over it.
        sql = f"({sql} + 0 * max({value}) FILTER (WHERE {within}))"
        return self._rounded(replace(column, is_count=False), sql)

    def _ratio(self, field: Ratio, within: str) -> Column:
        self.rows.context.note(field.note)
        parts = [self.rows.column(field.of), self.rows.column(field.per)]
        values = [self._value(part) for part in parts]
        both = f"{within} AND num_nulls({', '.join(values)}) = 0"
        above, below = (
            f"sum({value}) FILTER (WHERE {both if part.per_line else self._once_a_document(both)})"
            for part, value in zip(parts, values, strict=True)
        )
        sql = f"{100 if field.kind == Kind.PERCENT else 1} * {above} / nullif({below}, 0)"
        column = Column(sql, field, capfirst(str(field.title)), field.kind, is_price=True)
        return self._rounded(column, sql)

    def _rate(self, flag: Column, within: str) -> Column:
        """The percentage of documents of which it is true."""
        every = self._count_documents(within)
        some = self._count_documents(f"{within} AND {self.export(flag.sql)}")
        rate = Column("", flag.field, flag.title, Kind.PERCENT)
        return self._rounded(rate, f"100.0 * {some} / nullif({every}, 0)")

    def _share(self, name: str, period: int) -> Column:
        if not self.adds_up(name) or self.rows.context.currency == ORIGINAL:
            raise InvalidArguments(_("A share is of a count or a sum, in one currency."))
        part = self.measure(name, period)
        whole = f"sum({part.sql}) OVER ()"
        title = TITLES["share"] % part.title
        share = Column("", part.field, title, Kind.PERCENT, is_whole=part.is_whole, has_total=False)
        return self._rounded(share, f"100.0 * {part.sql} / nullif({whole}, 0)")

    def _rounded(self, column: Column, sql: str) -> Column:
        """Rounded as it is shown, so that filters and changes agree with what is read."""
        currency, digits = self.rows.context.currency, 4
        if column.kind == Kind.PERCENT:
            digits = 2
        elif column.kind == Kind.MONEY and not column.is_price and currency != ORIGINAL:
            digits = get_currency_precision(currency)
        elif column.kind == Kind.MONEY and not column.is_price:
            digits = 12  # Each row has a currency of its own, and is rounded to it later.
        return replace(column, sql=f"round({sql}, {digits})")
