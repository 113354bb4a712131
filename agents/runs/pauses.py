"""Says whose pause a run waits for. It is worked out when asked, so it is never out of date."""

from collections.abc import Iterable
from functools import cached_property
from uuid import UUID

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone, translation

from agents.models import Delegation, Run, Step
from agents.runs import states
from agents.staffing import roster
from approvals.models import Notification
from approvals.notifications import notify
from orgchart.models import Employee
from orgchart.models.prepared import Prepared
from tools.delivery.outbox import pause_note


@Prepared
def _paused() -> QuerySet[Employee]:
    return Employee.objects.paused()


class Pauses:
    """Reads who is paused once, for any number of runs."""

    @cached_property
    def paused(self) -> dict[UUID | None, Employee]:
        return {employee.pk: employee for employee in _paused()}

    def holder(
        self, run: Run, steps: Iterable[Step], delegations: Iterable[Delegation]
    ) -> Employee | None:
        if run.is_finished or not self.paused:
            return None
        left = (s for s in steps if not (s.is_over or s.status in states.ENDED))
        over = (Delegation.Status.REPORTED, Delegation.Status.CANCELLED)
        needed = [run.requester_id, *(step.employee_id for step in list(left)[:1])]
        needed += [one.employee_id for one in delegations if one.status not in over]
        if run.status == Run.Status.PLANNING and not run.lead_id and (ceo := roster.ceo_agent()):
            needed.append(ceo.pk)
        return next((self.paused[pk] for pk in needed if pk in self.paused), None)

    def note(self, run: Run, steps: Iterable[Step], delegations: Iterable[Delegation]) -> str:
        holder = self.holder(run, steps, delegations)
        return pause_note(holder) if holder else ""


def tell_those_who_wait() -> None:
    """Once for each run that a pause holds."""
    pauses = Pauses()
    _dismiss_ended(pauses)
    if not pauses.paused:
        return
    unfinished = Run.objects.unfinished().select_related("requester__user")
    for run in unfinished.prefetch_related("steps", "delegations"):
        with translation.override(run.language):
            note = pauses.note(run, run.steps.all(), run.delegations.all())
        text, link = f"{run}: {note}", run.get_absolute_url()
        if note and not Notification.objects.filter(link=link, text=text, read_at=None).exists():
            notify([run.requester], Notification.Kind.NEWS, text, link)


def _dismiss_ended(pauses: Pauses) -> None:
    """News of a pause that is over would still be mailed."""
    of_any_pause, of_a_present_one = Q(), Q(pk__in=[])
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            of_any_pause |= Q(text__endswith=pause_note(""))  # It begins with the name.
            for employee in pauses.paused.values():
                of_a_present_one |= Q(text__endswith=f": {pause_note(employee)}")
    unread = Notification.objects.filter(kind=Notification.Kind.NEWS, read_at=None)
    unread.filter(of_any_pause).exclude(of_a_present_one).update(read_at=timezone.now())
