from celery import shared_task

from approvals import chasing


@shared_task
def chase() -> None:
    chasing.chase_all()
