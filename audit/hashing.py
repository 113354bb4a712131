"""The keyed hash that links an event to the one before it."""

import hmac
import json
from datetime import UTC
from typing import Any

from django.conf import settings

from audit.models import Event


def canonical(value: Any) -> bytes:
    """The same bytes for the same JSON value, before and after PostgreSQL has stored it."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"), default=str).encode()


def key_mark() -> str:
    return hmac.digest(settings.STAFFROOM_AUDIT_KEY.encode(), b"mark", "sha256").hex()[:16]


def link(event: Event, previous_hash: str) -> str:
    content = [
        previous_hash,
        event.tenant_id,
        event.sequence,
        event.at.astimezone(UTC).isoformat(),
        event.action,
        event.actor_id,
        event.actor,
        event.subject_type,
        event.subject_id,
        event.run_id,
        event.data,
    ]
    return hmac.digest(settings.STAFFROOM_AUDIT_KEY.encode(), canonical(content), "sha256").hex()
