from tools.kits.documents.models import Upload
from tools.records import RecordType, register


@register
class Uploads(RecordType):
    model = Upload
    name_fields = ("name",)
