"""Who may give out a routine's secret, and for how long it counts."""

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from agents.hooks.models import Hook
from agents.routines import editing
from agents.routines.models import Routine
from audit import log
from orgchart import changes
from orgchart.models import Employee
from tools.webhooks.subscriptions import new_secret


def issue(routine: Routine, *, by: Employee) -> Hook:
    """A second time, the address stays and the old secret stops working."""
    with log.atomic():
        routine = Routine.objects.locked().get(pk=routine.pk)
        editing.require_writer(by, routine)
        hook = Hook.objects.filter(routine=routine).first() or Hook(routine=routine)
        hook.maker, hook.secret = by, new_secret()
        changes.save(hook, by=by)
    return hook


def withdraw(hook: Hook, *, by: Employee) -> None:
    if not editing.may_stop(by, hook.routine):
        raise PermissionDenied(_("Only their managers and the company's admins may do this."))
    changes.delete(hook, by=by)


def is_in_force(hook: Hook) -> bool:
    """Its maker has seen the secret, so it must not fire in a name that they may not use."""
    return hook.maker.is_active and editing.may_write(hook.maker, hook.routine)
