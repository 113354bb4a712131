from tools.kits.sales.models import Order, Quote
from tools.records import RecordType, register


@register
class Quotes(RecordType):
    model = Quote
    code_fields = ("number",)


@register
class Orders(RecordType):
    model = Order
    code_fields = ("number",)
