"""Each operation of the active tenant's connectors, as an ordinary tool."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, ClassVar

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from approvals.models import Risk
from orgchart import memo
from orgchart.models.prepared import Prepared
from tools import registry
from tools.answers import Result, Table
from tools.connectors import amounts, calling, requests
from tools.connectors.definitions.parameters import arguments_model
from tools.connectors.definitions.schema import Definition, Operation
from tools.connectors.models import Connector, parsed
from tools.definition import AnyTool, Approval, Arguments, Commits, Kind, ReadTool, SendTool, Tool
from tools.errors import Forbidden, NotFound
from tools.policy.json_values import texts
from tools.previews import Preview

MAX_COLUMNS = 8
# An id, a code, a date, a moment or an address, as opposed to words.
IDENTIFIER = re.compile(r"[\w.:@/+#=-]*|\d{4}-\d\d-\d\d \d\d:[\d:.+Z-]+", re.ASCII)


class ConnectorTool(Tool[Any]):
    kind = Kind.EXTERNAL
    reads_outside_text = True
    connector_name: ClassVar[str]
    operation_name: ClassVar[str]
    operation: ClassVar[Operation]

    def prepare(self, args: Arguments) -> tuple[Connector, requests.Request]:
        if not (connector := Connector.objects.filter(name=self.connector_name).first()):
            raise NotFound(_("There is no tool named “%s”.") % self.name)
        # The outside system knows nothing of brands and stores, so it cannot keep to a scope.
        if self.actor.narrow_scopes and not connector.spec.any_scope:
            raise Forbidden(_("Only those with the whole company in scope use %s.") % connector)
        return connector, requests.build(connector, self.operation, args.model_dump(mode="json"))


class Read(ConnectorTool, ReadTool[Any]):
    def execute(self, args: Arguments) -> Result:
        connector, request = self.prepare(args)
        value = calling.read(connector, self.operation, request)
        rows = value if isinstance(value, list) else [] if value in (None, {}) else [value]
        text = ngettext("%(title)s: %(count)s result.", "%(title)s: %(count)s results.", len(rows))
        summary = text % {"title": self.title, "count": len(rows)}
        if self.operation.may_have_cut(rows):
            summary += " " + _("The system gives no more at once. Narrow the search for the rest.")
        return Result(
            summary=summary,
            value=value,
            table=_table(rows, self.operation.columns) if rows else None,
        )


class Write(ConnectorTool, SendTool[Any]):
    def preview(self, args: Arguments) -> Preview:
        connector, request = self.prepare(args)
        values, amount = args.model_dump(mode="json"), self.operation.amount
        return Preview(
            summary=self._summary(args),
            amount=amounts.money_in(values, amount) if amount else None,
            counterparty=amounts.partner_in(values, amount, connector.name) if amount else None,
            effects=[request.effect(connector, self.operation_name)],
            has_free_text=True,
        )

    def execute(self, args: Arguments) -> Result:
        return Result(summary=f"{self._summary(args)}.", value=args.model_dump(mode="json"))

    @classmethod
    def composed_words(cls, args: dict[str, Any]) -> list[str]:
        """A definition does not say which parameters are prose, so their values decide."""
        return [text for _key, text in texts(args) if not IDENTIFIER.fullmatch(text)]

    def _summary(self, args: Arguments) -> str:
        values = args.model_dump(mode="json", exclude_none=True)
        named = [f"{n} {_cell(values[n])[:40]}" for n in self.key_values if n in values][:3]
        return f"{self.title}: {', '.join(named)}" if named else str(self.title)


def active_definitions() -> list[tuple[str, str]]:
    return memo.once(Connector, _active_definitions)


@Prepared
def _active_definitions() -> QuerySet[Connector, tuple[str, str]]:
    return Connector.objects.filter(is_active=True).values_list("name", "definition")


def of_the_tenant() -> Iterator[AnyTool]:
    for name, text in active_definitions():
        yield from tools_of(name, text)


@lru_cache(maxsize=256)
def tools_of(connector: str, text: str) -> list[AnyTool]:
    spec = parsed(text)
    return [_tool(connector, spec, name, operation) for name, operation in spec.operations.items()]


def _tool(connector: str, spec: Definition, name: str, operation: Operation) -> AnyTool:
    base, full_name = Read if operation.read else Write, f"{connector}_{name}"
    attributes = {
        "__doc__": operation.description,
        "name": full_name,
        "title": operation.title or f"{name.replace('_', ' ').capitalize()} ({connector})",
        "kit": spec.department or connector,
        "arguments": arguments_model(full_name, operation.parameters),
        "rate_limit": operation.rate_limit or base.rate_limit,
        "connector_name": connector,
        "operation_name": name,
        "operation": operation,
    }
    if not operation.read:
        spends = operation.amount and operation.amount.counts_against == "budget"
        pinned = operation.parameters if operation.key_values is None else operation.key_values
        attributes |= {
            "reversible": operation.reversible,
            "approval": Approval(operation.approval),
            "risk": Risk[operation.risk.upper()],
            "commits": Commits.BUDGET if spends else Commits.LIMITS,
            "key_values": tuple(pinned),
        }
    return type(full_name, (base,), attributes)


def _table(rows: list[Any], columns: list[str]) -> Table:
    records = [row if isinstance(row, dict) else {_("Result"): row} for row in rows]
    columns = columns or list(dict.fromkeys(key for row in records for key in row))[:MAX_COLUMNS]
    return Table(columns=columns, rows=[[_cell(row.get(c)) for c in columns] for row in records])


def _cell(value: Any) -> str:
    if isinstance(value, str | None):
        return value or ""
    return json.dumps(value, ensure_ascii=False)


registry.tenant_sources.append(of_the_tenant)
