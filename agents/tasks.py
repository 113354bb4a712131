from uuid import UUID

from celery import shared_task

from agents import runner, sweeper
from orgchart import background


@shared_task
def work(tenant_id: str, run_id: str) -> None:
    with background.working_for(tenant_id):
        runner.work(UUID(run_id))


@shared_task
def think(tenant_id: str, run_id: str) -> None:
    with background.working_for(tenant_id):
        runner.think(UUID(run_id))


@shared_task
def sweep() -> None:
    sweeper.sweep()
