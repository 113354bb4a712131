"""What a task finds in place besides the demo company, and the faults that it meets."""

from django.conf import settings
from redis import Redis

from config.celery import app
from orgchart.models import Employee
from tests.shortcuts import call, update
from tools.kits.base.models import Partner


def shipment():
    """DO-00006, which is planned for the open order."""
    made = call(
        Employee.objects.owner(), "create_do", order="SO-00012", origin="KRPUS", destination="VNSGN"
    )
    assert made.status == "succeeded", made.summary


def no_address(task, mailbox):
    update(Partner.objects.get(code="THB"), email="")


def busy_mail_server(task, mailbox):
    mailbox.refuse = _Once.fromkeys(task.mail, "451 Try again later")


def mail_server_hangs_up(task, mailbox):
    mailbox.hang_up = True


def lost_message(task, mailbox):
    """The run's first message to the workers never arrives: see `lose_messages`."""


def lose_messages():
    Redis.from_url(settings.REDIS_URL).delete(*app.amqp.queues)


class _Once(dict):
    __getitem__ = dict.pop
