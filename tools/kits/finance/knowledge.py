from memory.sources import register
from tools.kits.base.knowledge import Documents
from tools.kits.finance.models import Invoice, InvoiceLine


@register
class Invoices(Documents):
    model = Invoice
    parts = {InvoiceLine: "document"}
