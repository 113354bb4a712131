from tools.kits.base.models import Partner, Product
from tools.records import RecordType, register


@register
class Partners(RecordType):
    model = Partner
    code_fields = ("code",)
    name_fields = ("name", "aliases")


@register
class Products(RecordType):
    model = Product
    code_fields = ("code",)
    name_fields = ("name", "aliases")
