from typing import Any

from django.dispatch import receiver

from orgchart import background
from orgchart.models import Task
from orgchart.signals import task_finished
from tools.robots import reports
from tools.robots.models import Vehicle


@receiver(task_finished)
def stop_the_vehicle(task: Task, **kwargs: Any) -> None:
    if task.status == Task.Status.CANCELLED and Vehicle.objects.filter(task=task).exists():
        background.send(reports.CALL_OFF, task.pk)
