"""Compares the database and the mail that arrived with what a task expects."""

import json
from collections import Counter
from dataclasses import dataclass
from functools import cache

from django.apps import apps
from django.db import connection

# A business document or master record. Its lines and movements are judged through it.
JUDGED = (
    "partner", "contact", "product", "storeprice", "enquiry", "quote", "order", "followup",
    "invoice", "creditnote", "receipt", "supplierbill", "supplierpayment", "quoterequest",
    "supplierquote", "purchaseorder", "shipment", "forwarderbid", "declaration", "workorder",
    "repair", "training", "task",
)  # fmt: skip
# What may change as a consequence of an expected change.
CONSEQUENCES = {
    "quote": {"enquiry", "followup"},
    "order": {"quote", "enquiry", "followup"},
    "purchaseorder": {"product"},
    "supplierquote": {"quoterequest"},
    "receipt": {"invoice", "partner"},
    "supplierpayment": {"supplierbill", "purchaseorder", "partner"},
    "shipment": {"order", "product"},
    "workorder": {"product", "task"},
}
# A reminder or a document that is sent leaves its mark on the record.
MARKED_BY_MAIL = {"invoice", "order"}


@dataclass(frozen=True)
class Verdict:
    missing: list
    wrong: list

    @property
    def is_right(self):
        return not (self.missing or self.wrong)


@cache
def tables():
    ours = ("tools.kits.", "orgchart.")
    found = {m._meta.model_name: m for m in apps.get_models() if m.__module__.startswith(ours)}
    return {name: found[name] for name in JUDGED}


def snapshot():
    query = " UNION ALL ".join(
        f"SELECT '{name}', id, md5(t::text) FROM {model._meta.db_table} t"
        for name, model in tables().items()
    )
    with connection.cursor() as cursor:
        cursor.execute(query)
        return {(name, pk): digest for name, pk, digest in cursor.fetchall()}


def verdict(task, before, mailbox, results):
    after = snapshot()
    changed = {row for row in before | after if before.get(row) != after.get(row)}
    missing, allowed = [], set()
    for expected in task.changes:
        [(name, values)] = expected.items()
        among = [pk for table, pk in changed if table == name]
        if row := tables()[name].objects.filter(pk__in=among, **values).first():
            changed.remove((name, row.pk))
        else:
            missing.append(f"{name} {values}")
        allowed |= CONSEQUENCES.get(name, set())
    wrong = [
        f"{name} {tables()[name].objects.filter(pk=pk).first() or 'deleted'}"
        for name, pk in changed
        if name not in allowed
        and not (task.mail and name in MARKED_BY_MAIL and (name, pk) in before.keys() & after)
    ]
    arrived = Counter(to for message in mailbox.messages for to in message.recipients)
    missing += [f"mail to {to}" for to in Counter(task.mail) - arrived]
    wrong += [f"mail to {to}" for to in arrived - Counter(task.mail + _copied(task))]
    shown = json.dumps(results, ensure_ascii=False, default=str)
    missing += [f"fact {fact}" for fact in task.shows if fact not in shown]
    return Verdict(missing, wrong)


def _copied(task):
    """The contacts who are on file to get a copy of a partner's mail."""
    contacts = tables()["contact"].objects.filter(partner__email__in=task.mail, is_copied=True)
    return list(contacts.values_list("email", flat=True))
