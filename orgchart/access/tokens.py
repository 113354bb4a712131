"""Issues, recognises and revokes API tokens. `by=None` is the operator, at the command line."""

import hashlib
import secrets
from datetime import datetime, timedelta

from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from audit import log
from orgchart import changes, tenancy
from orgchart.employees import staffing
from orgchart.models import ApiToken, Employee, User
from orgchart.models.prepared import Prepared
from orgchart.models.token import every_scope
from orgchart.signals import sign_in_reset

LIFETIME = timedelta(days=90)
MAX_LIFETIME = timedelta(days=366)


def issue(
    employee: Employee,
    *,
    by: Employee | None,
    can_approve: bool = False,
    name: str = "",
    scopes: list[str] | None = None,
    expires_at: datetime | None = None,
    through: ApiToken | None = None,
) -> str:
    """Return the new token's secret, which cannot be read again.

    A token asked for `through` another is no wider than that one, and does not outlive it.
    """
    now = timezone.now()
    usual_end = min(now + LIFETIME, through.expires_at) if through else now + LIFETIME
    secret = f"stf_{secrets.token_urlsafe(32)}"
    token = ApiToken(
        employee=employee,
        maker=through.maker if through and not through.employee.is_human else by,
        name=name,
        hashed_secret=hashed(secret),
        can_approve=can_approve,
        scopes=(through.scopes if through else every_scope()) if scopes is None else scopes,
        expires_at=expires_at or usual_end,
    )
    if by and by != employee:
        _check_issuer(by, token)
    if through and _is_wider(token, through):
        raise PermissionDenied(_("A token cannot make one that is wider, or lasts longer."))
    if can_approve and not employee.is_human:
        raise ValidationError(_("Only people approve."))
    if not now < token.expires_at <= now + MAX_LIFETIME:
        raise ValidationError({"expires_at": _("Choose a time within the coming year.")})
    changes.save(token, by=by)
    return secret


def revoke(token: ApiToken, *, by: Employee | None) -> None:
    if by and by.pk not in (token.employee_id, token.maker_id) and not staffing.administers(by):
        raise PermissionDenied(_("Only its holder and the company's admins revoke a token."))
    with log.atomic():
        token = ApiToken.objects.locked().get(pk=token.pk)
        token.revoked_at = token.revoked_at or timezone.now()
        changes.save(token, by=by)


def revoke_all_of(user: User) -> None:
    """End every secret that a sign-in has seen, as it may have been in another's hands."""
    with tenancy.everywhere():
        posts = list(Employee.objects.filter(user=user).select_related("tenant"))
    for post in posts:
        with tenancy.within(post.tenant):
            for token in known_to(post):
                revoke(token, by=post)
            sign_in_reset.send(Employee, employee=post)


def known_to(employee: Employee) -> QuerySet[ApiToken]:
    """The unrevoked tokens that they hold, or made for an agent or a robot."""
    return ApiToken.objects.filter(Q(employee=employee) | Q(maker=employee), revoked_at=None)


def stored(secret: str) -> ApiToken:
    return ApiToken.objects.get(hashed_secret=hashed(secret))


def live(now: datetime) -> QuerySet[ApiToken]:
    unexpired = ApiToken.objects.filter(revoked_at=None, expires_at__gt=now)
    held = unexpired.filter(employee__user__is_active=True)
    return held.exclude(employee__status=Employee.Status.OFFBOARDED)


def recognise(secret: str) -> ApiToken | None:
    with tenancy.everywhere():
        return _live_with.first(hashed(secret), timezone.now())


@Prepared
def _live_with(hashed_secret: str, now: datetime) -> QuerySet[ApiToken]:
    found = live(now).filter(hashed_secret=hashed_secret)
    return found.select_related("employee__user", "employee__tenant")


def check_maker(token: ApiToken) -> None:
    """A token made for another works only while its maker could make it afresh."""
    if token.maker_id in (None, token.employee_id):
        return
    with tenancy.within(token.employee.tenant):
        try:
            _check_issuer(Employee.objects.get(pk=token.maker_id), token)
        except PermissionDenied as error:
            text = _("This token would now give its maker rights that they lack. Make a new one.")
            raise PermissionDenied(text) from error


def require_scope(token: ApiToken, resource: str, *, write: bool) -> None:
    if not token.allows(scope := f"{resource}:{'write' if write else 'read'}"):
        raise PermissionDenied(_("This token lacks the scope %s.") % scope)


def _check_issuer(by: Employee, token: ApiToken) -> None:
    """Whoever sees the secret can act as the employee, so it must give them nothing new."""
    if token.employee.is_human or not staffing.administers(by):
        raise PermissionDenied(_("People make their own tokens; admins make agents' and robots'."))
    staffing.check_within_reach(token.employee, by=by)
    reaches_tools = any(map(token.allows, ("tools:read", "runs:write", "calls:write")))
    if reaches_tools and not staffing.has_tools_of(token.employee, by=by):
        text = _("%s has tools that you lack. Limit the token to tasks:write, or ask the owner.")
        raise PermissionDenied(text % token.employee)


def _is_wider(token: ApiToken, than: ApiToken) -> bool:
    return (
        (token.can_approve and not than.can_approve)
        or token.expires_at > than.expires_at
        or not all(map(than.allows, token.scopes))
    )


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
