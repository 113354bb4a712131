"""Adds events to the end of a tenant's chain.

It is plain SQL because every other writer of the tenant waits while it runs.
"""

from uuid import UUID

from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from audit import hashing
from audit.models import Chain, Event

COLUMNS = [field.attname for field in Event._meta.fields if not field.primary_key]
LOCK_HEAD = "SELECT length, hash, key_mark FROM audit_chain WHERE tenant_id = %s FOR NO KEY UPDATE"
APPEND = f"""
    WITH head AS (UPDATE audit_chain SET length = %s, hash = %s WHERE tenant_id = %s)
    INSERT INTO audit_event ({", ".join(COLUMNS)})
    SELECT {", ".join(COLUMNS)} FROM json_populate_recordset(NULL::audit_event, %s)
"""


def extend(tenant_id: UUID, events: list[Event]) -> None:
    length, last_hash, key_mark = _lock_head(tenant_id)
    if key_mark != hashing.key_mark():  # One such event would break the chain for good.
        raise ImproperlyConfigured("STAFFROOM_AUDIT_KEY is not the key of this audit log.")
    for event in events:
        event.sequence = length = length + 1
        event.hash = last_hash = hashing.link(event, last_hash)
    rows = [{column: getattr(event, column) for column in COLUMNS} for event in events]
    with connection.cursor() as cursor:
        cursor.execute(APPEND, [length, last_hash, tenant_id, hashing.canonical(rows).decode()])


def _lock_head(tenant_id: UUID) -> tuple[int, str, str]:
    with connection.cursor() as cursor:
        cursor.execute(LOCK_HEAD, [tenant_id])
        if head := cursor.fetchone():
            return head
    Chain.objects.get_or_create(tenant_id=tenant_id, defaults={"key_mark": hashing.key_mark})
    return _lock_head(tenant_id)
