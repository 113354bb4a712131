"""Rate limits: for each tool within a tenant, and on each agent's writes."""

import math
import time
from functools import cache

import limits
from django.conf import settings
from django.db.models import QuerySet
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.models import Notification
from approvals.notifications import notify
from audit import log
from orgchart import changes, memo
from orgchart.access import widening
from orgchart.actors import Actor
from orgchart.employees import staffing
from orgchart.models import Employee
from orgchart.models.prepared import Prepared
from tools.definition import AnyTool
from tools.errors import Paused, RateLimited
from tools.models import ToolSetting
from tools.registry import parse_rate


class Runaway(Paused):
    """The agent wrote faster than it may. The pipeline pauses it once the call is rolled back."""


def rate_limit_of(tool: AnyTool) -> str:
    return memo.once(ToolSetting, lambda: dict(_own_limits())).get(tool.name, tool.rate_limit)


@Prepared
def _own_limits() -> QuerySet[ToolSetting, tuple[str, str]]:
    return ToolSetting.objects.values_list("tool", "rate_limit")


def set_rate_limit(tool: AnyTool, rate_limit: str, *, by: Employee) -> None:
    staffing.require_admin(by)
    setting = ToolSetting.objects.filter(tool=tool.name).first() or ToolSetting(tool=tool.name)
    setting.rate_limit = rate_limit
    changes.validate(setting)
    old, new = parse_rate(rate_limit_of(tool)), parse_rate(rate_limit)
    # More at once, or more in the long run.
    if new.amount > old.amount or new.amount * old.get_expiry() > old.amount * new.get_expiry():
        widening.require_approval("rate_limit")
    changes.save(setting, by=by)


def seconds_to_wait(rate_limit: str, *key: str) -> int:
    """Count one use under `key` and return 0, or return how long until there is room for it."""
    rate = parse_rate(rate_limit)
    if _limiter().hit(rate, *key):
        return 0
    return max(1, math.ceil(_limiter().get_window_stats(rate, *key).reset_time - time.time()))


def admit(actor: Actor, tool: AnyTool) -> None:
    """Count one call, or one batch, against both limits."""
    text = rate_limit_of(tool)
    if wait := seconds_to_wait(text, str(actor.tenant.pk), tool.name):
        raise RateLimited(
            _("%(tool)s is limited to %(rate)s. Try again shortly.")
            % {"tool": f"“{tool.title}”", "rate": text},
            retry_after=wait,
        )
    employee = actor.employee
    if not (tool.is_read() or employee.is_human or _limiter().hit(*_writes_of(employee))):
        raise Runaway(_("%s made too many changes in a minute, and was paused.") % employee)


def is_busy(employee: Employee) -> bool:
    """Whether an agent has made half of its minute's writes, so that what can wait should."""
    if employee.is_human:
        return False
    left = _limiter().get_window_stats(*_writes_of(employee)).remaining
    return left <= employee.writes_per_minute / 2


def pause_runaway(agent: Employee) -> None:
    with log.atomic():
        if Employee.objects.locked().get(pk=agent.pk).is_paused:
            return
        staffing.set_paused(agent, True, by=None)
        text = format_lazy(
            gettext_lazy("{agent} tried more than {limit} changes in a minute, and was paused."),
            agent=agent,
            limit=agent.writes_per_minute,
        )
        notify(Employee.objects.admins(), Notification.Kind.WARNING, text, f"/org/{agent.pk}/")


def forget_writes(employee: Employee) -> None:
    """Start a resumed agent's minute afresh, or its first write would pause it again."""
    _limiter().clear(*_writes_of(employee))


def _writes_of(employee: Employee) -> tuple[limits.RateLimitItem, str]:
    return limits.RateLimitItemPerMinute(employee.writes_per_minute), str(employee.pk)


@cache
def _limiter() -> limits.strategies.MovingWindowRateLimiter:
    storage = limits.storage.RedisStorage(settings.REDIS_URL.replace("unix://", "redis+unix://"))
    return limits.strategies.MovingWindowRateLimiter(storage)
