"""A dataset's rows in scope, joined to whatever a query's names lead to."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import count

from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from orgchart.actors import Actor
from tools.datasets import dataset as datasets
from tools.datasets.columns import Column
from tools.datasets.conversion import converted
from tools.datasets.dataset import LABEL, VALUE, Dataset
from tools.datasets.fields import Difference, Dimension, Kind, Measure, Ratio, Total
from tools.datasets.measures import Aggregates, check_divisible, measure_names
from tools.datasets.periods import CYCLES, GRAINS
from tools.datasets.query import ORIGINAL
from tools.datasets.sql import literal
from tools.errors import Forbidden, InvalidArguments
from tools.kit import installed_kits
from tools.references import Resolver

MAX_DOTS = 4
NOT_KEPT = "NULL::numeric"
# One actor's datasets, by name and day. Each keeps the SQL that it has written.
Built = dict[tuple[str, date | None], Dataset]


@dataclass
class Context:
    """What all parts of one query share."""

    actor: Actor
    currency: str
    resolver: Resolver
    as_of: date | None = None
    # False for a tool or a metric that reads a dataset under a right of its own.
    checks_roles: bool = True
    built: Built = field(default_factory=dict)
    numbers: Iterator[int] = field(default_factory=count)
    # Used as an ordered set.
    notes: dict[str, None] = field(default_factory=dict)
    opened: dict[str, Dataset] = field(default_factory=dict)

    def note(self, text: object) -> None:
        if text:
            self.notes[str(text)] = None

    def open(self, dataset: type[Dataset], *, by_relation: bool = False) -> Dataset:
        # A document's partner or product comes with it: those kits serve every department.
        shared = [kit.label for kit in installed_kits() if not kit.is_department]
        is_free = by_relation and dataset.kit in shared
        if self.checks_roles and not is_free and not dataset.is_open_to(self.actor):
            message = _("Your roles do not allow reading %(name)s. They allow: %(names)s.")
            raise Forbidden(message % {"name": dataset.name, "names": self.dataset_names()})
        as_of = self.as_of if dataset.has_history else None
        built = self.built.setdefault((dataset.name, as_of), dataset(self.actor, as_of))
        return self.opened.setdefault(dataset.name, built)

    def dataset_names(self) -> str:
        return ", ".join(dataset.name for dataset in datasets.available_to(self.actor)) or "—"


class Rows:
    """Collects the columns, joins and conditions that are asked for, and then writes the SQL."""

    def __init__(self, dataset: Dataset, context: Context, root: "Rows | None" = None) -> None:
        self.dataset, self.context = dataset, context
        # Related records are joined into the FROM clause of the rows that lead to them.
        self.root = root or self
        self.alias = f"t{next(context.numbers)}"
        self.key = f"{self.alias}.row_key"
        self.wanted: dict[tuple[str, str], str] = {}
        self.parents: dict[str, tuple[Rows, str]] = {}
        self.children: dict[str, Children] = {}
        self.conditions: list[str] = []
        # Conditions that can be tested only once the exchange rates are known.
        self.late_conditions: list[str] = []
        self.conversions: set[tuple[str, str, str, str, str]] = set()
        self.shows_every_status = False
        self.aggregates = Aggregates(self)

    def column(self, path: str) -> Column:
        name, _dot, rest = path.partition(".")
        declared = self.dataset.declared
        if path.count(".") > MAX_DOTS:
            raise self.unknown(path)
        if path == self.dataset.label and path not in declared:
            return self.column(self.dataset.record)
        if name in declared and not isinstance(declared[name], Ratio):
            column = self._own(declared[name])
            if not rest:
                return column
            if column.kind == Kind.DATE and rest in GRAINS | CYCLES:
                return part_of(column, rest)
            if column.field.model:
                return self._of_parent(column, rest)
        elif not rest and name in GRAINS | CYCLES and "date" in declared:
            return part_of(self._own(declared["date"]), name)
        if rest and (children := self._children(name)):
            return children.column(rest)
        raise self.unknown(path)

    def is_record(self, column: Column) -> bool:
        return column.field is self.dataset.declared[self.dataset.record] and not column.is_related

    def unknown(self, name: str) -> InvalidArguments:
        declared = self.dataset.declared
        message = _(
            "%(dataset)s has no field “%(name)s”. Its dimensions: %(dimensions)s. "
            "Its measures: %(measures)s."
        )
        dimensions = [n for n, f in declared.items() if not isinstance(f, (Measure, Ratio))]
        return InvalidArguments(
            message
            % {
                "dataset": self.dataset.name,
                "name": name[:80],
                "dimensions": ", ".join(dimensions),
                "measures": ", ".join(measure_names(declared)),
            }
        )

    def finish(self) -> None:
        if self.dataset.left_out and not self.shows_every_status:
            status = self.column("status")
            self.conditions.append(
                f"{status.sql} <> ALL({literal([*map(str, self.dataset.left_out)])})"
            )
            names = ", ".join(str(status.field.choices[value]) for value in self.dataset.left_out)
            self.context.note(
                _("%(dataset)s left out: %(statuses)s.")
                % {"dataset": capfirst(str(self.dataset.title)), "statuses": names}
            )
        self.context.note(self.dataset.note)
        for children in self.all_children():
            children.finish()

    def all_children(self) -> list["Children"]:
        inherited = (c for rows, _on in self.parents.values() for c in rows.all_children())
        return [*self.children.values(), *inherited]

    def select(self, columns: str, *, with_rates: bool = True) -> str:
        conditions = [*self.conditions, *(self.late_conditions if with_rates else [])]
        where = " AND ".join(conditions) or "true"
        return f"SELECT {columns} FROM {self._table()} {self._joins()} WHERE {where}"

    def rates_needed(self) -> Iterator[str]:
        """A statement for each amount, listing its currencies and days. Kept rates need no day."""
        for amount, base, quote, day, kept in sorted(self.conversions):
            columns = f"{amount} a, {base} b, {quote} q, CASE WHEN {kept} IS NULL THEN {day} END d"
            rows = self.select(columns, with_rates=False)
            yield f"SELECT DISTINCT b, q, d FROM ({rows}) needs WHERE b <> q AND a <> 0"
        for children in self.all_children():
            yield from children.rows.rates_needed()

    def kept_currencies(self) -> list[str]:
        """For each amount, the currency that its row's kept rate converts, or '' if it lacks one.

        Empty unless those rates could be all that the query needs.
        """
        is_dated = any(kept == NOT_KEPT for *_amount, kept in self.conversions)
        if is_dated or self.late_conditions or self.all_children():
            return []
        return [
            f"CASE WHEN {base} <> {quote} AND {amount} <> 0"
            f" THEN CASE WHEN {kept} IS NULL THEN '' ELSE {base} END END"
            for amount, base, quote, _day, kept in sorted(self.conversions)
        ]

    def _table(self) -> str:
        wanted = {alias: part for part, alias in self.wanted.items()}
        return f"({self.dataset.select(wanted)}) {self.alias}"

    def _joins(self) -> str:
        joins = [
            f"LEFT JOIN {rows._table()} ON {rows.key} = {on} {rows._joins()}"
            for rows, on in self.parents.values()
        ]
        return " ".join([*joins, *(children.join() for children in self.children.values())])

    def _stored(self, name: str, part: str = VALUE) -> str:
        return f"{self.alias}.{self.wanted.setdefault((name, part), f'c{len(self.wanted)}')}"

    def _own(self, field: Dimension) -> Column:
        self.context.note(field.note)
        if isinstance(field, Difference):
            sql = f"({self.column(field.of).sql} - {self.column(field.less).sql})"
        elif isinstance(field, Total):
            sql = f"({self.column(field.of).sql} + {self.column(field.plus).sql})"
        elif field.kind == Kind.MONEY:
            sql = self._money(field)
        elif field.kind == Kind.TEXT:
            sql = f"nullif({self._stored(field.name)}, '')"
        else:
            sql = self._stored(field.name)
        return Column(
            sql,
            field,
            capfirst(str(field.title)),
            field.kind,
            label=self._stored(field.name, LABEL) if field.model else "",
            per_line=field.per_line,
            is_price=not isinstance(field, Measure),
        )

    def _money(self, field: Dimension) -> str:
        amount, base = self._stored(field.name), self.currency_in(field.currency)
        is_original = self.context.currency == ORIGINAL
        quote = self.root.currency_in("currency") if is_original else literal(self.context.currency)
        if base == quote:
            return amount
        day = f"{literal(timezone.localdate())}::date"
        declared = self.dataset.declared
        if field.day in declared:
            day = f"coalesce({self._stored(field.day)}, {day})"
        kept, company = NOT_KEPT, literal(self.context.actor.tenant.currency)
        has_rate = field.rate in declared and field.currency in declared
        if has_rate and (is_original or quote == company):
            kept = f"(CASE WHEN {quote} = {company} THEN {self._stored(field.rate)} END)"
        self.root.conversions.add((amount, base, quote, day, kept))
        return converted(amount, base, quote, day, kept)

    def currency_in(self, name: str) -> str:
        company = literal(self.context.actor.tenant.currency)
        if name not in self.dataset.declared:
            return company
        return f"coalesce(nullif({self._stored(name)}, ''), {company})"

    def _of_parent(self, link: Column, path: str) -> Column:
        assert link.field.model
        if self.is_record(link):
            # In `stock`, product.code is a field of `products`.
            is_here = path.partition(".")[0] in self.dataset.declared
            if is_here or self.dataset.is_primary:
                return self.column(path)
        related = datasets.primary_of(link.field.model)
        if path == related.label and path not in related.declared:
            return link
        if link.field.name not in self.parents:
            dataset = self.context.open(related, by_relation=True)
            self.parents[link.field.name] = Rows(dataset, self.context, self.root), link.sql
        parent = self.parents[link.field.name][0]
        column = parent.column(path)
        if column.per_line and not column.narrows:
            message = _("“%(name)s” belongs to the lines of %(dataset)s. Query that dataset.")
            raise InvalidArguments(message % {"name": path, "dataset": parent.dataset.name})
        title = f"{link.title}: {column.title}"
        return replace(column, title=title, per_line=link.per_line, is_related=True)

    def _children(self, name: str) -> "Children | None":
        if name not in self.children and (other := datasets.named(name)):
            model = self.dataset.declared[self.dataset.record].model
            links = [f for f in other.declared.values() if model and f.model is model]
            # A link to another record of the same kind comes before the record itself.
            if links := sorted(links, key=lambda link: link.source == "pk"):
                rows = Rows(self.context.open(other), self.context)
                self.children[name] = Children(self, rows, links[0].name)
        return self.children.get(name)


class Children:
    """The rows of another dataset that refer to each record: a partner's orders."""

    def __init__(self, parent: Rows, rows: Rows, link: str) -> None:
        self.parent, self.rows = parent, rows
        self.alias = f"t{next(rows.context.numbers)}"
        self.by = rows.column(link)
        self.link = rows.aggregates.export(self.by.sql)
        self.summaries: dict[str, str] = {}

    def column(self, path: str) -> Column:
        if not self.rows.aggregates.is_measure(path):
            column = self.rows.column(path)
            return replace(column, narrows=column.narrows or self.rows)
        measure = self.rows.aggregates.measure(path)
        if measure.kind == Kind.MONEY and self.rows.context.currency == ORIGINAL:
            raise InvalidArguments(_("“%s” needs one currency to be added up in.") % path)
        check_divisible(measure, [self.by], self.rows)
        sql = f"{self.alias}.{self.summaries.setdefault(measure.sql, f'm{len(self.summaries)}')}"
        if self.rows.aggregates.adds_up(path):
            has_none = f"{self.alias}.link IS NULL AND {self.parent.key} IS NOT NULL"
            sql = f"(CASE WHEN {has_none} THEN 0 ELSE {sql} END)"
        title = f"{capfirst(str(self.rows.dataset.title))}: {measure.title}"
        return replace(
            measure, sql=sql, title=title, is_summary=True, per_line=False, is_whole=False, unit=""
        )

    def finish(self) -> None:
        self.rows.finish()
        if not self.summaries:  # Filters alone ask for the records that have such a row.
            self.parent.root.late_conditions.append(f"{self.alias}.link IS NOT NULL")

    def join(self) -> str:
        columns = {"link": self.link} | {name: sql for sql, name in self.summaries.items()}
        aggregates = self.rows.aggregates
        grouped = aggregates.grouped(f"({aggregates.select()}) children", [self.link], columns)
        return f"LEFT JOIN ({grouped}) {self.alias} ON {self.alias}.link = {self.parent.key}"


def part_of(day: Column, grain: str, sql: str = "") -> Column:
    """A date's month, say. `sql` stands in for the date, where that has been shifted."""
    title, pattern = (GRAINS | CYCLES)[grain]
    heading = str(title) if day.field.name == "date" else f"{day.title}: {title}"
    if grain in CYCLES:
        sql = f"extract({pattern} FROM {day.sql})"
        return replace(day, sql=sql, title=heading, kind=Kind.NUMBER, is_count=True)
    sql = f"to_char({sql or day.sql}, '{pattern}')"
    return replace(day, sql=sql, title=heading, kind=Kind.TEXT, date=day, grain=grain)
