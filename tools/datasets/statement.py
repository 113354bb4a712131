"""One query as one SQL statement, which returns a page of the groups and the total of them all."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tools.datasets import comparison, conditions
from tools.datasets.columns import Column
from tools.datasets.comparison import ENDINGS, Comparison
from tools.datasets.fields import NUMERIC, Dimension, Kind, Measure
from tools.datasets.measures import check_divisible
from tools.datasets.periods import period_of
from tools.datasets.query import MAX_ROWS, ORIGINAL, Filter, Query
from tools.datasets.rows import Rows, part_of
from tools.errors import InvalidArguments

CURRENCY = Dimension("currency", title=gettext_lazy("Currency"), kind=Kind.TEXT)
EACH = re.compile(r"each\((.+)\)")


class Statement:
    def __init__(self, query: Query, rows: Rows) -> None:
        self.query, self.rows, self.aggregates = query, rows, rows.aggregates
        self.context = rows.context
        # Every aggregate that is shown, filtered on or sorted by, with its column's name.
        self.selected: dict[str, str] = {}
        self.group_conditions: list[str] = []
        self.document_conditions: list[str] = []
        self.filtered: list[tuple[Filter, Column]] = []
        filters = list(query.filters)
        self.comparison = self._compare(filters) if query.compare else None
        # An amount of a line is never a heading: a document's lines would pass for the whole.
        amounts = [name for name in query.by if self._is_amount_of_line(name)]
        self.by = {name: self._group(name) for name in query.by if name not in amounts}
        if self.context.currency == ORIGINAL:
            currency = rows.currency_in("currency")
            self.by["currency"] = Column(currency, CURRENCY, str(CURRENCY.title), Kind.TEXT)
        self.is_listing = any(map(rows.is_record, self.by.values()))
        rows.shows_every_status = "status" in self.by and not self.is_listing
        names = self._with_comparisons([*amounts, *query.measures])
        self.measures = {name: self._measure(name) for name in names if name not in self.by}
        for given in filters:
            self._filter(given)
        self.order = [self._sort_key(name) for name in query.order or self._usual_order()]
        if query.limit_per and query.limit_per not in self.by:
            raise InvalidArguments(_("“limit_per” is one of the names in “by”."))
        self.page_size = MAX_ROWS if query.limit_per else query.limit
        rows.finish()
        self._name_columns()

    def _select(self, sql: str) -> str:
        return self.selected.setdefault(sql, f"m{len(self.selected)}")

    def _is_amount_of_line(self, name: str) -> bool:
        field = self.rows.dataset.declared.get(name)
        return isinstance(field, Measure) and field.per_line

    def _compare(self, filters: list[Filter]) -> Comparison:
        """Takes the filters that give the period out of `filters`, and asks for both periods."""
        dated: dict[str, tuple[Column, list[Filter]]] = {}
        for given in filters:
            if given.op in comparison.BOUNDING and not self._is_measure(given.field):
                column = self.rows.column(given.field)
                day = column.date or column
                is_constant = given.value and not conditions.names_field(given)
                if day.kind == Kind.DATE and is_constant and not (day.narrows or day.is_summary):
                    dated.setdefault(day.sql, (day, []))[1].append(given)
        if not dated:
            raise comparison.needs_period()
        day, bounds = next(iter(dated.values()))
        filters[:] = [given for given in filters if given not in bounds]
        both = Comparison.of(day, bounds, period_of(self.query.compare))
        self.rows.conditions.append(f"({both.is_in(both.current)} OR {both.is_in(both.other)})")
        self.context.note(both)
        return both

    def _group(self, name: str) -> Column:
        column = self.rows.column(name)
        if column.narrows:
            message = _("One row has many of “%s”. Query that dataset to group by it.")
            raise InvalidArguments(message % name, argument="by")
        if self.comparison and column.date and column.date.sql == self.comparison.day.sql:
            return part_of(column.date, column.grain, self.comparison.shifted_day())
        return column

    def _with_comparisons(self, asked: list[str]) -> list[str]:
        names = []
        for name in asked:
            names.append(name)
            if self.comparison and self.aggregates.is_measure(name):
                is_number = self._measure(name).kind in NUMERIC
                names += [name + end for end in ENDINGS if is_number or end == "_previous"]
        return names

    def _split(self, name: str) -> tuple[str, str]:
        """A measure's name, and the ending that asks for a comparison."""
        ending = next((end for end in ENDINGS if self.query.compare and name.endswith(end)), "")
        return name.removesuffix(ending), ending

    def _is_measure(self, name: str) -> bool:
        return bool(EACH.fullmatch(name)) or self.aggregates.is_measure(self._split(name)[0])

    def _measure(self, name: str) -> Column:
        name, ending = self._split(name)
        if not (ending or self.aggregates.is_measure(name)):
            return self._value_of_record(name)
        is_of_total = name.startswith("share(") and self.aggregates.is_measure(name[6:-1])
        if is_of_total and not self.query.by:
            raise InvalidArguments(_("A share needs groups to be compared: give “by”."))
        now = self.aggregates.measure(name)
        check_divisible(now, self.by.values(), self.rows)
        if ending:
            return comparison.compared(now, self.aggregates.measure(name, period=1), ending)
        return now

    def _value_of_record(self, name: str) -> Column:
        """Where each row is one record, a number of its own needs no adding up."""
        column = self.rows.column(name)
        is_single = self.is_listing and not (column.narrows or column.per_line)
        if is_single and column.kind in (Kind.DATE, *NUMERIC):
            sql = f"max({self.aggregates.export(column.sql)})"
            return replace(column, sql=sql, has_total=False)
        if column.is_summary:
            message = _("To show “%(name)s”, put “%(record)s” in “by”.")
            raise InvalidArguments(message % {"name": name, "record": self.rows.dataset.record})
        return self.aggregates.measure(name)

    def _filter(self, given: Filter) -> None:
        if self._is_measure(given.field):
            self._filter_on_measure(given)
            return
        column = self.rows.column(given.field)
        sql = conditions.condition(column, given, self.context, self.rows.column)
        rows = column.narrows or self.rows
        is_of_fields = column.kind in NUMERIC and conditions.names_field(given)
        needs_rates = column.kind == Kind.MONEY or column.is_summary or is_of_fields
        (rows.late_conditions if needs_rates else rows.conditions).append(sql)
        self.filtered.append((given, column))
        is_status = column.field is rows.dataset.declared.get("status") and not column.is_related
        if given.op in ("eq", "in") and (is_status or rows.is_record(column)):
            rows.shows_every_status = True

    def _filter_on_measure(self, given: Filter) -> None:
        def selected(name: str) -> Column:
            column = self._measure(name)
            return replace(column, sql=self._select(column.sql))

        def other(name: str) -> Column:
            return selected(name if self._is_measure(name) else f"max({name})")

        each = EACH.fullmatch(given.field)
        column = selected(each[1] if each else given.field)
        asks_for_none = (given.op, str(given.value)) in (("eq", "0"), ("lte", "0"), ("lt", "1"))
        if given.field == "count" and asks_for_none and not self.comparison:
            message = _(
                "Only what has rows can be counted here. To find what has none, query its own "
                "dataset, such as partners, with a filter that %s.count is 0."
            )
            raise InvalidArguments(message % self.rows.dataset.name, argument="filters")
        sql = conditions.condition(column, given, self.context, other)
        self.filtered.append((given, column))
        if each or not self.query.by:
            self.document_conditions.append(sql)
            self.aggregates.needs_keys = True
            self.context.note(_("The filter on %s tests each record.") % given.field)
        else:
            self.group_conditions.append(sql)
            if not self.is_listing:
                self.context.note(_("The filter on %s tests each row's figure.") % given.field)

    def _usual_order(self) -> list[str]:
        """Time runs forward; anything else is ranked by the first measure."""
        ranked = [f"-{name}" for name in self.measures][:1] if self.by else []
        if self.query.limit_per:
            return ranked
        first = next(iter(self.by.values()), None)
        return [] if first and (first.date or first.kind == Kind.DATE) else ranked

    def _sort_key(self, name: str) -> tuple[str, str]:
        name, way = name.removeprefix("-"), "DESC" if name.startswith("-") else "ASC"
        if name in self.measures or (name not in self.by and self._is_measure(name)):
            column = self._measure(name)
            sql = column.sql
        else:
            column = self.by.get(name) or self._group(name)
            value = self.aggregates.export(column.label or column.sql)
            value += "::int" if column.kind == Kind.FLAG else ""
            sql = f"{'max' if way == 'DESC' else 'min'}({value})"
        return self._select(
            f"nullif({sql}::numeric, 'NaN')" if column.kind in NUMERIC else sql
        ), way

    def _name_columns(self) -> None:
        export = self.aggregates.export
        self.keys = {name: export(column.sql) for name, column in self.by.items()}
        self.labels = {name: export(c.label) for name, c in self.by.items() if c.label}
        self.values = {name: self._select(column.sql) for name, column in self.measures.items()}
        self.units = {
            name: self._select(f"array_agg(DISTINCT {c.unit}) FILTER (WHERE {c.unit} IS NOT NULL)")
            for name, c in self.measures.items()
            if c.unit
        }
        self.unknowns = {self._select(sql): note for sql, note in self.aggregates.unknowns.items()}
        self.size = self._select("count(*)")
        self.kept_currencies = [export(sql) for sql in self.rows.kept_currencies()]

    def as_sql(self, rates: str) -> str:
        grouped, both = self.aggregates.grouped, self.comparison
        measures = {name: sql for sql, name in self.selected.items()}
        found = self.aggregates.select(f"{both.is_in(both.other)}::int" if both else "0")
        chosen = "SELECT * FROM found"
        if self.document_conditions:
            documents = grouped("found", ["key"], measures | {"key": "key"})
            where = " AND ".join(self.document_conditions)
            chosen += f" WHERE key IN (SELECT key FROM ({documents}) documents WHERE {where})"
        # Groups are numbered in the order of their names, which also settles ties.
        names = [self.labels.get(name, key) for name, key in self.keys.items()]
        keys = list(dict.fromkeys([*names, *self.keys.values()]))
        place = f"dense_rank() OVER (ORDER BY {', '.join(keys)})" if keys else "1"
        listed = {key: key for key in keys} | {"place": "min(place)"}
        groups = grouped("numbered", keys, measures | listed)
        counted = "numbered"
        if self.group_conditions:
            counted = "(SELECT * FROM numbered WHERE place IN (SELECT place FROM kept)) counted"
        currency = [self.keys["currency"]] if self.context.currency == ORIGINAL else []
        totals = grouped(counted, currency, measures | {key: key for key in currency})
        page, order = self._page()
        kept = " AND ".join(self.group_conditions) or "true"
        currencies = f"ARRAY[{', '.join(self.kept_currencies)}]::text[]"
        return f"""
            WITH {rates},
            found AS ({found}),
            numbered AS (SELECT *, {place} AS place FROM ({chosen}) chosen),
            kept AS (SELECT * FROM ({groups}) g WHERE {kept})
            SELECT
                (SELECT json_agg(page ORDER BY {order})::text FROM ({page}) page),
                (SELECT count(*) FROM kept),
                (SELECT json_agg(totals)::text FROM ({totals}) totals),
                ARRAY(SELECT DISTINCT unnest({currencies}) FROM found)
        """

    def _page(self) -> tuple[str, str]:
        ranking = [f"{name} {way} NULLS LAST" for name, way in self.order]
        table, order = "kept", ", ".join([*ranking, "place"])
        if name := self.query.limit_per:  # Rows that are tied for the last place all stay.
            key = self.keys[name]
            rank = f"rank() OVER (PARTITION BY {key} ORDER BY {', '.join(ranking) or 'place'})"
            table = f"(SELECT *, {rank} AS rank FROM kept) ranked WHERE rank <= {self.query.limit}"
            order = f"{self.labels.get(name, key)}, {key}, {order}"
        # One row more than is shown, to tell whether the last one is tied.
        limits = f"LIMIT {self.page_size + 1} OFFSET {self.query.offset}"
        return f"SELECT * FROM {table} ORDER BY {order} {limits}", order
