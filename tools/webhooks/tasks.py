from datetime import timedelta
from uuid import UUID

from celery import shared_task
from django.utils import timezone

from orgchart import background, tenancy
from tools.webhooks import sending, subscriptions
from tools.webhooks.models import Delivery, Webhook

LOG_KEPT = timedelta(days=30)


@shared_task
def sweep() -> None:
    background.for_each(subscriptions.behind(), subscriptions.catch_up)
    waiting = Webhook.objects.filter(pk__in=sending.due().values("webhook")).defer("url", "secret")
    background.for_each(waiting, lambda webhook: background.send(send.name, webhook.pk))
    with tenancy.everywhere():
        Delivery.objects.filter(due_at=None, created_at__lt=timezone.now() - LOG_KEPT).delete()


@shared_task
def send(tenant_id: str, webhook_id: str) -> None:
    with background.working_for(tenant_id):
        sending.send_due(UUID(webhook_id))
