"""Who is looking at Staffroom right now, and so needs no mail."""

from django.core.cache import cache

# Pages report every 30 seconds.
PRESENT_FOR_SECONDS = 75


async def note(user_id: int) -> None:
    await cache.aset(f"present:{user_id}", True, PRESENT_FOR_SECONDS)


def is_online(user_id: int) -> bool:
    return cache.get(f"present:{user_id}", False)
