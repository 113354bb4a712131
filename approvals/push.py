"""Live updates to a person's open pages. Each names what changed; the page fetches the rest."""

import asyncio
import threading
from collections.abc import Iterable
from functools import cache
from typing import Any

from channels.layers import get_channel_layer

from orgchart import background, tenancy
from orgchart.models import Employee

TIMEOUT_SECONDS = 2


def group_of(user_id: int) -> str:
    return f"inbox.{user_id}"


def send(people: Iterable[Employee], kind: str, **details: Any) -> None:
    """Push after the commit, so that whatever the message names can already be read."""
    groups = {group_of(person.user_id) for person in people if person.is_human and person.is_active}
    content = {"type": kind, "tenant": tenancy.current().slug, **details}

    async def broadcast() -> None:
        for group in groups:
            await get_channel_layer().group_send(group, {"type": "inbox.push", "content": content})

    background.after_commit(
        lambda: asyncio.run_coroutine_threadsafe(broadcast(), _loop()).result(TIMEOUT_SECONDS)
    )


@cache
def _loop() -> asyncio.AbstractEventLoop:
    # The layer's connections belong to a loop; `async_to_sync` would reconnect for every push.
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="push", daemon=True).start()
    return loop
