"""A person's verdict on a card. `tools.pipeline.deciding` checks the preview first."""

from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from approvals import filing, routing
from approvals.models import ApprovalRequest, Decision
from audit import log
from orgchart.errors import Conflict
from orgchart.models import Employee
from orgchart.models.prepared import Prepared

MAX_REASON_LENGTH = 2000


def lock(request_id: UUID) -> ApprovalRequest:
    return _locked.get(request_id)


@Prepared
def _locked(pk: UUID) -> QuerySet[ApprovalRequest]:
    # Join only on keys that never change: PostgreSQL drops a row whose join broke while it waited.
    return ApprovalRequest.objects.locked().select_related("tenant").filter(pk=pk)


def check(request: ApprovalRequest, by: Employee, digest: str | None) -> list[Employee]:
    """Raise unless `by` may decide the locked card as they saw it. Return all who may."""
    able = routing.deciders(request)
    if by not in able:
        raise PermissionDenied(_("This card is not yours to decide."))
    # These are read already; the notices that follow a decision would each fetch them again.
    people = {person.pk: person for person in able}
    for field in ("approver", "requester"):
        if person := people.get(getattr(request, f"{field}_id")):
            setattr(request, field, person)
    if not request.is_pending:
        raise Conflict(_("This card is closed: %s.") % request.get_status_display())
    if digest is not None and digest != request.digest:
        raise Conflict(_("This card has changed since you saw it. Look at it again."))
    return able


def approve(request: ApprovalRequest, *, by: Employee, able: list[Employee]) -> None:
    if by.pk in (signed := request.approved_by()):
        raise Conflict(_("You have approved this card. It waits for a second person."))
    request.decisions.create(person=by, verdict=Decision.Verdict.APPROVE, digest=request.digest)
    if routing.has_enough(request, able, [*signed, by.pk]):
        filing.close(request, ApprovalRequest.Status.APPROVED, by=by)
    else:
        filing.present(request, "approval.signed", by=by, able=able)


def reject(request: ApprovalRequest, *, by: Employee, reason: str) -> ApprovalRequest:
    reason = reason.strip()
    if not 0 < len(reason) <= MAX_REASON_LENGTH:
        raise ValidationError(_("Give a reason, of at most %s characters.") % MAX_REASON_LENGTH)
    with log.atomic():
        request = lock(request.pk)
        check(request, by, None)
        request.decisions.create(
            person=by, verdict=Decision.Verdict.REJECT, digest=request.digest, reason=reason
        )
        filing.close(request, ApprovalRequest.Status.REJECTED, by=by, reason=reason)
    return request
