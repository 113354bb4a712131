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

    def remove(self, record: CompanyPlaybook) -> None:
        writing.delete(record, by=self.employee)
