"""Tells people that something needs them."""

from collections.abc import Iterable

from django.utils import translation
from django.utils.functional import Promise

from approvals import push
from approvals.models import Notification
from orgchart.models import Employee


def notify(people: Iterable[Employee], kind: str, text: str | Promise, link: str = "") -> None:
    """A lazy `text` is put in each person's own language."""
    for person in set(people):
        if not (person.is_human and person.is_active):
            continue
        with translation.override(person.user.language or person.tenant.language):
            note = Notification.objects.create(
                recipient=person, kind=kind, text=str(text), link=link
            )
        push.send([person], "notification", id=str(note.pk), text=note.text, link=link)
