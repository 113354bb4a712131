from tools.kits.customs.models import Certificate, Declaration
from tools.records import RecordType, register


@register
class Declarations(RecordType):
    model = Declaration
    code_fields = ("number", "reference")


@register
class Certificates(RecordType):
    model = Certificate
    code_fields = ("number",)
