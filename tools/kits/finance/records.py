from tools.kits.finance.models import CreditNote, Invoice, Receipt
from tools.records import RecordType, register


@register
class Invoices(RecordType):
    model = Invoice
    code_fields = ("number",)


@register
class CreditNotes(RecordType):
    model = CreditNote
    code_fields = ("number",)


@register
class Receipts(RecordType):
    model = Receipt
    code_fields = ("number", "reference")
