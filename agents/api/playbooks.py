from rest_framework.request import Request
from rest_framework.response import Response

from agents.models import CompanyPlaybook
from agents.playbooks import writing
from config.api.fields import RecordSerializer
from tools.connectors.api import SetUpByAdmins


class PlaybookSerializer(RecordSerializer):
    class Meta:
        model = CompanyPlaybook
        fields = ["id", "name", "definition", "is_active"]


class Playbooks(SetUpByAdmins):
    """The company's own playbooks, as YAML. For admins."""

    queryset = CompanyPlaybook.objects.all()
    serializer_class = PlaybookSerializer

    def save(self, record: CompanyPlaybook) -> None:
        writing.save(record, by=self.employee)

    def destroy(self, request: Request, pk: str) -> Response:
        writing.delete(self.get_object(), by=self.employee)
        return Response(status=204)
