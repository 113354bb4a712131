from celery import shared_task

from approvals import chasing, mailing


@shared_task
def chase() -> None:
    chasing.chase_all()


@shared_task
def mail_notifications() -> None:
    mailing.mail_all()
