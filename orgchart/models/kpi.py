from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from simple_history.models import HistoricalRecords

from orgchart.models.base import TenantRecord
from orgchart.models.budget import Period
from orgchart.models.employee import Employee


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
        _("metric"), max_length=100, blank=True, help_text=_("Empty: a person enters the value.")
    )
    period = models.CharField(_("period"), max_length=8, choices=Period, default=Period.QUARTER)
    better = models.CharField(
        pgettext_lazy("of a KPI", "direction"), max_length=8, choices=Better, default=Better.HIGHER
    )
    unit = models.CharField(_("unit"), max_length=20, blank=True)
    target = models.DecimalField(_("target"), max_digits=20, decimal_places=4)
    value = models.DecimalField(_("value"), max_digits=20, decimal_places=4, null=True, blank=True)
    history = HistoricalRecords()

    class Meta:
        verbose_name = _("KPI")
        verbose_name_plural = _("KPIs")
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name
