from datetime import date
from decimal import Decimal
from typing import TYPE_CHECKING, ClassVar, Self

from babel.numbers import is_currency
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from simple_history.models import HistoricalRecords

from orgchart import metrics
from orgchart.models.base import TenantQuerySet, TenantRecord, manager_of
from orgchart.models.budget import Period
from orgchart.models.employee import Employee
from orgchart.money import Money

if TYPE_CHECKING:
    from orgchart.actors import Actor


class KpiQuerySet(TenantQuerySet["Kpi"]):
    def visible_to(self, actor: "Actor") -> Self:
        """A computed value sums up all that its owner may see, so it takes their scope to see."""
        kpis = super().visible_to(actor)
        if not actor.narrow_scopes:
            return kpis
        owners = Kpi.objects.exclude(metric="").values_list("owner", flat=True)
        may_see_history = Q(has_wider_history=False) | Q(owner=actor.requester)
        return kpis.filter(Q(metric="") | Q(may_see_history, owner__in=actor.sees_all_of(owners)))


class Kpi(TenantRecord):
    class Better(models.TextChoices):
        HIGHER = "higher", _("Higher is better")
        LOWER = "lower", _("Lower is better")

    name = models.CharField(_("name"), max_length=200)
    owner = models.ForeignKey(
        Employee, models.PROTECT, verbose_name=_("owner"), related_name="kpis"
    )
    parent = models.ForeignKey(
        "self",
        models.SET_NULL,
        verbose_name=_("contributes to"),
        null=True,
        blank=True,
        related_name="children",
    )
    metric = models.CharField(
        _("metric"),
        max_length=100,
        blank=True,
        choices=metrics.choices,
        help_text=_("Empty: a person enters the value."),
    )
    period = models.CharField(_("period"), max_length=8, choices=Period, default=Period.QUARTER)
    better = models.CharField(
        pgettext_lazy("of a KPI", "direction"), max_length=8, choices=Better, default=Better.HIGHER
    )
    unit = models.CharField(_("unit"), max_length=20, blank=True)
    target = models.DecimalField(_("target"), max_digits=20, decimal_places=4)
    value = models.DecimalField(_("value"), max_digits=20, decimal_places=4, null=True, blank=True)
    baseline = models.DecimalField(
        _("baseline"), max_digits=20, decimal_places=4, null=True, blank=True
    )
    baseline_on = models.DateField(default=timezone.localdate, editable=False)
    # Its owner has lost scope since it was made, so its readings cover more than they have now.
    has_wider_history = models.BooleanField(default=False, editable=False)
    history = HistoricalRecords(excluded_fields=["has_wider_history"])

    objects: ClassVar[KpiQuerySet] = manager_of(KpiQuerySet)

    class Meta:
        verbose_name = _("KPI")
        verbose_name_plural = _("KPIs")
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def fill_defaults(self) -> None:
        super().fill_defaults()
        if metric := metrics.registered.get(self.metric):
            self.unit = metric.unit_label
            self.better = self.Better.LOWER if metric.lower_is_better else self.Better.HIGHER

    def show(self, value: Decimal | None) -> str:
        if value is None:
            return "—"
        if is_currency(self.unit):
            return str(Money(value, self.unit))
        return f"{value.normalize():,f}{'' if self.unit in ('', '%') else ' '}{self.unit}"

    def is_worse(self, value: Decimal, than: Decimal) -> bool:
        return value > than if self.better == self.Better.LOWER else value < than

    def expected_on(self, day: date) -> Decimal:
        """On the straight line from the baseline to the target at the end of its period."""
        period, metric = Period(self.period), metrics.registered.get(self.metric)
        if metric and metric.accumulates:
            first, start = Decimal(0), period.start(day)
        elif self.baseline is not None and self.is_worse(self.baseline, self.target):
            first, start = self.baseline, self.baseline_on
        else:
            return self.target
        share = Decimal((day - start).days) / (period.next_start(start) - start).days
        return round(first + (self.target - first) * min(max(share, Decimal(0)), Decimal(1)), 2)

    @property
    def is_behind(self) -> bool:
        return self.value is not None and self.is_worse(
            self.value, self.expected_on(timezone.localdate())
        )


class KpiReadingQuerySet(TenantQuerySet["KpiReading"]):
    def visible_to(self, actor: "Actor") -> Self:
        return super().visible_to(actor).filter(kpi__in=Kpi.objects.visible_to(actor))


class KpiReading(TenantRecord):
    """A KPI's last value on one day."""

    kpi = models.ForeignKey(Kpi, models.CASCADE, related_name="readings")
    day = models.DateField(_("day"))
    value = models.DecimalField(_("value"), max_digits=20, decimal_places=4)

    objects: ClassVar[KpiReadingQuerySet] = manager_of(KpiReadingQuerySet)

    class Meta:
        verbose_name = _("KPI reading")
        verbose_name_plural = _("KPI readings")
        ordering = ["day"]
        constraints = [models.UniqueConstraint(fields=["kpi", "day"], name="one_reading_a_day")]

    def __str__(self) -> str:
        return f"{self.day}: {self.value}"
