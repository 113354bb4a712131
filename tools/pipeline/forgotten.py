"""Warns of a call that may repeat one which a restored backup does not know of."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from approvals.models import Risk
from audit.models import Event
from orgchart.models.prepared import Prepared
from tools.definition import Commits
from tools.models import Restore, ToolCall
from tools.pipeline.proposal import Proposal
from tools.previews import RiskFactor

CODE = "backup_restored"


def risks(proposal: Proposal, call: ToolCall | None) -> Iterator[RiskFactor]:
    if proposal.effects or not proposal.tool.reversible:
        for restore in _restores():
            if _began_before(restore, proposal, call):
                yield warning(restore)


def warning(restore: Restore) -> RiskFactor:
    text = _(
        "A backup was restored, and what was done from %(start)s to %(end)s is not in the books. "
        "Check that this has not happened already."
    )
    moments = {"start": restore.forgets_from, "end": restore.created_at}
    values = {name: f"{timezone.localtime(at):%Y-%m-%d %H:%M}" for name, at in moments.items()}
    return RiskFactor(code=CODE, level=Risk.MEDIUM, text=text % values)


@Prepared
def _restores() -> QuerySet[Restore]:
    return Restore.objects.order_by("-created_at")


def _began_before(restore: Restore, proposal: Proposal, call: ToolCall | None) -> bool:
    """Whether the call, its run, or a document that it spends on was in the backup."""
    records = [call] if call else []
    if proposal.tool.commits == Commits.BUDGET:
        records += [one for one in proposal.named if hasattr(one, "number")]  # type: ignore[misc]
    if any(record.created_at < restore.created_at for record in records):
        return True
    run_id = proposal.intent.run_id
    return bool(run_id) and Event.objects.filter(run_id=run_id, at__lt=restore.created_at).exists()
