"""After a restore: what the backup shows as about to happen may since have happened."""

from uuid import uuid4

from django.utils import timezone
from django.utils.translation import gettext as _

from approvals import decisions, filing
from approvals.models import ApprovalRequest
from audit import log
from orgchart import background, tenancy
from tools.models import OutboxMessage, ToolCall
from tools.pipeline import gate


def distrust_work_in_flight() -> None:
    with tenancy.everywhere():
        # The sweeper reports a send that has run out of time as an unknown outcome.
        OutboxMessage.objects.filter(status=OutboxMessage.Status.QUEUED).update(
            status=OutboxMessage.Status.SENDING, due_at=timezone.now()
        )
        approved = ToolCall.objects.filter(
            status=ToolCall.Status.PENDING, approval__status=ApprovalRequest.Status.APPROVED
        )
        count = approved.count()
    background.for_each(approved, _ask_again, limit=count)


def _ask_again(call: ToolCall) -> None:
    assert call.approval_id is not None
    with log.atomic():
        old, new = decisions.lock(call.approval_id), decisions.lock(call.approval_id)
        filing.close(old, ApprovalRequest.Status.STALE, by=None, cause="restore")
        new.pk, new._state.adding = uuid4(), True
        new.status, new.created_at, new.decided_at = (
            ApprovalRequest.Status.PENDING,
            timezone.now(),
            None,
        )
        new.reason = _(
            "It was approved before a backup was restored. Check that it has not happened."
        )
        gate.file_card(call, new)
        call.save()
