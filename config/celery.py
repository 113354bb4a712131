import os

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("staffroom")
app.set_default()
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()

SECONDS_BETWEEN = {
    "agents.tasks.sweep": settings.STAFFROOM_SWEEP_SECONDS,
    "approvals.tasks.chase": 60,
    "tools.kits.base.tasks.refresh_rates": 600,
    "tools.kits.sales.tasks.remind": 60,
    "tools.robots.tasks.notice_silence": 30,
    "tools.tasks.sweep": settings.STAFFROOM_SWEEP_SECONDS,
}
app.conf.beat_schedule = {
    # A tick that no worker took in time is dropped: the next one does the same work.
    task: {"task": task, "schedule": seconds, "options": {"expires": seconds}}
    for task, seconds in SECONDS_BETWEEN.items()
}
