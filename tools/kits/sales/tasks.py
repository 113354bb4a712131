from celery import shared_task

from tools.kits.sales import follow_ups


@shared_task
def remind() -> None:
    follow_ups.remind_of_all_due()
