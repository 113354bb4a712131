"""Bulk for `scale.py`, made inside the installation: real events, and copies of a waiting run."""

from copy import copy
from uuid import UUID, uuid4

from agents.models import Run
from approvals.models import ApprovalRequest, Notification
from audit import log
from orgchart import tenancy
from orgchart.models import Tenant

BATCH = 5000


def fill(run_id, events, waiting):
    with tenancy.within(tenant := Tenant.objects.get(slug="demo")):
        for _ in range(events // BATCH):
            with log.atomic():
                for number in range(BATCH):
                    log.record("benchmark.filled", tenant, by=None, run_id=uuid4(), number=number)
        copy_run(Run.objects.get(pk=run_id), waiting - 1)


def copy_run(run, times):
    (step,) = run.current_steps()
    note = Notification.objects.get(link=step.call.approval.get_absolute_url())
    originals = [note, run, step.plan, step.call.approval, step.call, step]
    copies = {type(original): [] for original in originals}
    for _ in range(times):
        new_ids = {original.pk: uuid4() for original in originals}
        for original in originals:
            twin = copy(original)
            twin._state.fields_cache = {}
            for field in twin._meta.fields:
                if isinstance(value := getattr(twin, field.attname), UUID) and value in new_ids:
                    setattr(twin, field.attname, new_ids[value])
            copies[type(twin)].append(twin)
        copies[Notification][-1].link = copies[ApprovalRequest][-1].get_absolute_url()
        copies[Notification][-1].mailed_at = note.created_at
    for model, rows in copies.items():
        model.objects.bulk_create(rows, batch_size=1000)
