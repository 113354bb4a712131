from celery import shared_task
from django.core.cache import cache

from orgchart import background
from tools import outbound
from tools.incoming import collecting
from tools.incoming.models import Mailbox


@shared_task
def poll() -> None:
    active = Mailbox.objects.filter(is_active=True).defer("password")
    background.for_each(active, lambda mailbox: background.send(collect.name), limit=10_000)


@shared_task
def collect(tenant_id: str) -> None:
    """One worker at a time for each company, so that a slow server holds up nothing else."""
    lock = f"mailbox:{tenant_id}"
    if not cache.add(lock, True, collecting.TURN.seconds + 3 * outbound.TIMEOUT_SECONDS):
        return
    try:
        with background.working_for(tenant_id):
            for mailbox in Mailbox.objects.filter(is_active=True):
                collecting.collect(mailbox)
    finally:
        cache.delete(lock)
