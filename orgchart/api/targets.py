"""What employees are measured by, and what they may spend."""

from config.api.fields import RecordSerializer, Username
from config.api.views import RecordViewSet
from orgchart.models import Kpi


class KpiSerializer(RecordSerializer):
    owner = Username()

    class Meta:
        model = Kpi
        fields = [
            *("id", "name", "owner", "parent", "metric", "period"),
            *("better", "unit", "target", "value"),
        ]


class Kpis(RecordViewSet):
    queryset = Kpi.objects.select_related("owner__user")
    serializer_class = KpiSerializer
    filterset_fields = ["metric", "period"]
