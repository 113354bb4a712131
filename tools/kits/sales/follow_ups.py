"""Reminds people of their follow-ups, once each."""

from django.utils import timezone
from django.utils.functional import Promise
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from approvals.models import Notification
from approvals.notifications import notify
from audit import log
from orgchart import background, changes
from orgchart.actors import Actor
from orgchart.models import Employee
from tools.kits.sales.models import FollowUp, Quote

UNANSWERED = (Quote.Status.DRAFT, Quote.Status.SENT)


def remind_of_all_due() -> None:
    due = FollowUp.objects.filter(status=FollowUp.Status.WAITING, due_at__lte=timezone.now())
    background.for_each(due, _remind)


def _remind(due: FollowUp) -> None:
    with log.atomic():
        waiting = FollowUp.objects.locked().filter(status=FollowUp.Status.WAITING)
        if not (follow_up := waiting.filter(pk=due.pk).first()):
            return
        quote = follow_up.quote
        if quote and quote.status not in UNANSWERED:
            follow_up.status = FollowUp.Status.NOT_NEEDED
        else:
            follow_up.status = FollowUp.Status.REMINDED
            link = f"/records/quote/{quote.pk}/" if quote else ""
            notify([_reader(follow_up)], Notification.Kind.REMINDER, _text(follow_up), link)
        changes.save(follow_up, by=None)


def _reader(follow_up: FollowUp) -> Employee:
    """Its owner. For an agent, or someone who has left or lost the scope: the next person up."""
    place = (follow_up.quote or follow_up).place
    for person in (follow_up.owner, *follow_up.owner.superiors()):
        if person.is_human and person.is_active and Actor.of(person).covers(place):
            return person
    return Employee.objects.owner()


def _text(follow_up: FollowUp) -> str | Promise:
    if not (quote := follow_up.quote):
        return follow_up.note
    wording = (
        _("Quote {quote} for {partner} is still a draft. {note}")
        if quote.status == Quote.Status.DRAFT
        else _("{partner} has not answered quote {quote} yet. {note}")
    )
    return format_lazy(wording, partner=quote.partner, quote=quote, note=follow_up.note)
