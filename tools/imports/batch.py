"""`orgchart.changes.save` for many records at once: validated, in history and in the audit log."""

from copy import copy
from operator import attrgetter
from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import models

from audit import log
from orgchart import changes, closed_months, invariants, tenancy
from orgchart.models import Employee, ScopedRecord, Store, TenantRecord
from tools.imports import copying
from tools.signals import records_imported


class Batch:
    """Collects changes to records of one model, and writes them in a few queries."""

    def __init__(self, model: type[TenantRecord], by: Employee | None) -> None:
        self.model, self.by = model, by
        fields = [field for field in model._meta.fields if not field.generated]
        self.names = [field.attname for field in fields]
        self.read = attrgetter(*self.names)
        self.containers = [
            f.attname for f in fields if isinstance(f, models.JSONField | ArrayField)
        ]
        # One new record's values. Most of the next one's are the same defaults.
        self.valid: dict[str, Any] = {}
        self.stores = Store.objects.in_bulk() if issubclass(model, ScopedRecord) else {}
        self.created: list[TenantRecord] = []
        self.changed: dict[TenantRecord, dict[str, Any]] = {}

    def snapshot(self, record: TenantRecord) -> dict[str, Any]:
        """Take one before changing a stored record, and hand it to `add`."""
        values = dict(zip(self.names, self.read(record), strict=True))
        for name in self.containers:
            values[name] = copy(values[name])
        return values

    def add(self, record: TenantRecord, before: dict[str, Any] | None = None) -> bool:
        """Validate the record, and say whether there is anything to write."""
        if before and before == self.snapshot(record):
            return False
        record.tenant = tenancy.current()
        if isinstance(record, ScopedRecord) and record.store_id:
            record.store = self.stores[record.store_id]
        made = {"id": record.pk, "created_at": record.created_at}
        changes.validate(record, before or self.valid | made)
        if before:
            after = self.snapshot(record)
            self.changed[record] = {
                name: {"before": value, "after": after[name]}
                for name, value in before.items()
                if value != after[name]
            }
        else:
            self.created.append(record)
            self.valid = self.valid or self.snapshot(record)
        return True

    def save(self) -> None:
        if not self.created and not self.changed:
            return
        as_stored = [
            {name: values["before"] for name, values in change.items()}
            for change in self.changed.values()
        ]
        invariants.before_change(
            self.model, [*as_stored, *map(vars, self.changed)], [*map(vars, self.created)]
        )
        for record, was in zip(self.changed, as_stored, strict=True):
            if was:
                closed_months.before_change(record, was)
        for record in self.created:
            closed_months.before_change(record)
        copying.insert(self.model, self.created)
        columns = {name for change in self.changed.values() for name in change}
        copying.update(self.model, self.changed, columns)
        if history := getattr(self.model, "history", None):
            user = self.by.user if self.by else None
            copying.keep_history(self.model, self.created, "+", user)
            copying.keep_history(self.model, self.changed, "~", user)
        log.record(
            f"{self.model._meta.model_name}.imported",
            tenancy.current(),
            by=self.by,
            created=[str(record.pk) for record in self.created],
            changed=[str(record.pk) for record in self.changed],
            # Where a model keeps no history, the log is the only place for the old values.
            values=[] if history else list(self.changed.values()),
        )
        ids = [record.pk for record in (*self.created, *self.changed)]
        records_imported.send(self.model, ids=ids, created=self.created, changed=[*self.changed])
