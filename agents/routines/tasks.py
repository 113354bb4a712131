from celery import shared_task

from agents.routines import firing
from orgchart import background


@shared_task
def tick() -> None:
    firing.tick()


@shared_task
def start(tenant_id: str, firing_id: str) -> None:
    with background.working_for(tenant_id):
        firing.start(firing_id)
