"""What employees are measured by, and what they may spend."""

from typing import Any

import django_filters
from django.db.models import Q, QuerySet, Sum
from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from config.api.fields import Amount, Currency, RecordSerializer, Username
from config.api.views import EditableViewSet, RecordViewSet
from orgchart import targets
from orgchart.models import Budget, Kpi, KpiReading, Spend
from orgchart.models.budget import Period


class KpiSerializer(RecordSerializer):
    owner = Username()
    is_behind = serializers.BooleanField(read_only=True)

    class Meta:
        model = Kpi
        fields = [
            *("id", "name", "owner", "parent", "metric", "period"),
            *("better", "unit", "baseline", "target", "value", "is_behind"),
        ]


class KpiFilter(django_filters.FilterSet):
    owner = django_filters.CharFilter("owner__user__username")

    class Meta:
        model = Kpi
        fields = ["metric", "period"]


class Kpis(EditableViewSet):
    """KPIs. An employee's managers and the admins set them."""

    queryset = Kpi.objects.select_related("owner__user")
    serializer_class = KpiSerializer
    filterset_class = KpiFilter
    fixed = ("owner",)

    def save(self, record: Kpi) -> None:
        targets.set_kpi(record, by=self.employee)

    def destroy(self, request: Request, pk: str) -> Response:
        targets.remove_kpi(self.get_object(), by=self.employee)
        return Response(status=204)


class KpiReadingSerializer(RecordSerializer):
    class Meta:
        model = KpiReading
        fields = ["id", "kpi", "day", "value"]


class KpiReadingFilter(django_filters.FilterSet):
    kpi = django_filters.UUIDFilter()


class KpiReadings(RecordViewSet):
    """The history of KPIs: the last value of each day."""

    queryset = KpiReading.objects.all()
    serializer_class = KpiReadingSerializer
    filterset_class = KpiReadingFilter
    ordering = ("-day", "-id")


class BudgetSerializer(RecordSerializer):
    employee = Username(allow_null=True, required=False)
    amount = Amount()
    used = Amount(read_only=True, help_text="Reserved or spent in this period.")
    currency = Currency()

    class Meta:
        model = Budget
        fields = [
            *("id", "employee", "department", "kind", "period"),
            *("amount", "used", "currency", "token_limit"),
        ]


class BudgetFilter(django_filters.FilterSet):
    employee = django_filters.CharFilter("employee__user__username")
    department = django_filters.UUIDFilter()

    class Meta:
        model = Budget
        fields = ["kind"]


class Budgets(EditableViewSet):
    """Budgets. With less than the whole company in scope: your own, and your reports'."""

    queryset = Budget.objects.select_related("employee__user")
    serializer_class = BudgetSerializer
    filterset_class = BudgetFilter
    fixed = ("employee", "department", "kind")

    def records(self) -> QuerySet[Budget]:
        today = timezone.localdate()
        current = (Q(period=period, spends__day__gte=period.start(today)) for period in Period)
        held = Q(spends__status__in=[Spend.Status.RESERVED, Spend.Status.SETTLED])
        used = Sum("spends__amount", filter=held & Q(*current, _connector=Q.OR), default=0)
        return super().records().annotate(used=used)

    def visible(self, records: Any) -> QuerySet[Budget]:
        budgets, me = super().visible(records), self.employee
        near = Q(employee=me) | Q(employee__manager=me) | Q(department__in=[me.department_id])
        return budgets.filter(near) if self.actor.narrow_scopes else budgets

    def save(self, record: Budget) -> None:
        targets.set_budget(record, by=self.employee)

    def destroy(self, request: Request, pk: str) -> Response:
        targets.remove_budget(self.get_object(), by=self.employee)
        return Response(status=204)
