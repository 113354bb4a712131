"""Invitations. A person joins with a sign-in of their own, which no admin can set or change."""

import logging
from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.mail import send_mail
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from audit import log
from orgchart import changes, scope, staffing, tenancy
from orgchart.models import Employee, User

LIFETIME = timedelta(days=7)
SALT = "orgchart.invitation"

logger = logging.getLogger(__name__)


def can_be_invited(employee: Employee) -> bool:
    """Whether this is a person on the chart whose post nobody can sign in to yet."""
    user = employee.user
    has_sign_in = user.has_usable_password() or user.last_login is not None
    return employee.is_human and employee.is_active and not employee.is_owner and not has_sign_in


def invite(employee: Employee, *, by: Employee) -> str:
    """Return a link that works once, until it expires or the work email changes."""
    staffing.require_manager(by, employee)
    if not can_be_invited(employee):
        raise ValidationError(_("Only an active person with no sign-in can be invited."))
    if not employee.email:
        raise ValidationError(_("Enter a work email for %s first.") % employee)
    # The inviter sees the link, and could accept it themselves.
    staffing.check_within_reach(employee, by=by)
    if not staffing.has_tools_of(employee, by=by):
        text = _("%s has tools that you lack. Ask their manager or the owner.")
        raise PermissionDenied(text % employee)
    if (employee.is_admin or employee.is_auditor) and not staffing.administers(by):
        raise PermissionDenied(_("Only the company's admins invite an admin or an auditor."))
    log.record("employee.invited", employee, by=by, email=employee.email)
    token = signing.dumps(_terms(employee), salt=SALT)
    return settings.STAFFROOM_URL + reverse("org:join", args=[token])


def mail(employee: Employee, link: str, *, by: Employee) -> bool:
    """Send the link to the work email, and say whether a mail server took it."""
    if not settings.EMAIL_URL:
        return False
    values = {"name": by, "company": by.tenant, "link": link, "days": LIFETIME.days}
    with translation.override(by.tenant.language):
        subject = " ".join((_("Join %(company)s on Staffroom") % values).split())
        body = _("%(name)s invites you to %(company)s. The link works for %(days)s days.") % values
    try:
        send_mail(subject, f"{body}\n\n{link}\n", None, [employee.email])
    except OSError:
        logger.exception("An invitation could not be mailed.")
        return False
    return True


def invited_by(token: str) -> Employee | None:
    """The post that a link opens, if it still does."""
    try:
        terms = signing.loads(token, salt=SALT, max_age=LIFETIME)
    except signing.BadSignature:
        return None
    with tenancy.everywhere():
        employee = Employee.objects.select_related("tenant").filter(pk=terms[0]).first()
    return employee if employee and can_be_invited(employee) and terms == _terms(employee) else None


def accept(employee: Employee, user: User) -> Employee:
    """Give the post to this user, who is saved here if they are new."""
    with tenancy.within(employee.tenant), log.atomic():
        post = Employee.objects.locked().get(pk=employee.pk)
        if _terms(post) != _terms(employee):
            raise ValidationError(_("This invitation has already been used."))
        if user.pk is None:
            user.save()
        if Employee.objects.filter(user=user).exists():
            raise ValidationError(_("You already have a post at %s.") % post.tenant)
        scope.move(post, to=user)
        post.user = user
        changes.save(post, by=post)
        log.record("employee.joined", post, by=post)
    return post


def _terms(employee: Employee) -> list[str | int]:
    return [str(employee.pk), employee.user_id, employee.email]
