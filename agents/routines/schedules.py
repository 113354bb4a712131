"""When a schedule next comes round, on the active time zone's clock."""

from calendar import monthrange
from datetime import UTC, date, datetime, time, timedelta
from itertools import count

from django.db import models
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _


class Schedule(models.TextChoices):
    DAILY = "daily", _("Every day")
    WEEKDAYS = "weekdays", _("Monday to Friday")
    WEEKLY = "weekly", _("Every week")
    MONTHLY = "monthly", _("Every month")

    def next_after(self, moment: datetime, at: time, day: int) -> datetime:
        """A time that the clocks skip comes an hour later; one that they repeat comes once."""
        days = (timezone.localdate(moment) + timedelta(days=n) for n in count())
        times = (
            timezone.make_aware(datetime.combine(each, at)).astimezone(UTC)
            for each in days
            if self._falls_on(each, day)
        )
        return next(each for each in times if each > moment)

    def in_words(self, at: time, day: int) -> str:
        days = str(self.label)
        if self == Schedule.WEEKLY:
            days = gettext("Every %s") % WEEKDAYS[(day - 1) % 7]
        elif self == Schedule.MONTHLY:
            days = gettext("Day %s of every month") % day
        return f"{days}, {at:%H:%M}"

    def _falls_on(self, when: date, day: int) -> bool:
        return {
            Schedule.DAILY: True,
            Schedule.WEEKDAYS: when.isoweekday() <= 5,
            Schedule.WEEKLY: when.weekday() == (day - 1) % 7,
            Schedule.MONTHLY: when.day == min(day, monthrange(when.year, when.month)[1]),
        }[self]
