"""Issues and recognises API tokens."""

import hashlib
import secrets
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from orgchart import changes, tenancy
from orgchart.models import ApiToken, Employee

LIFETIME = timedelta(days=90)


def issue(
    employee: Employee, *, by: Employee | None, can_approve: bool = False, name: str = ""
) -> str:
    """Return the new token's secret, which cannot be read again."""
    if can_approve and not employee.is_human:
        raise ValidationError(_("Only people approve."))
    secret = f"stf_{secrets.token_urlsafe(32)}"
    token = ApiToken(
        employee=employee,
        name=name,
        hashed_secret=_hash(secret),
        can_approve=can_approve,
        expires_at=timezone.now() + LIFETIME,
    )
    changes.save(token, by=by)
    return secret


def recognise(secret: str) -> ApiToken | None:
    with tenancy.everywhere():
        return (
            ApiToken.objects.select_related("employee__user", "employee__tenant")
            .filter(hashed_secret=_hash(secret), revoked_at=None, expires_at__gt=timezone.now())
            .filter(employee__user__is_active=True)
            .exclude(employee__status=Employee.Status.OFFBOARDED)
            .first()
        )


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
