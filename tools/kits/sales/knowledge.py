from django.utils.timezone import localdate

from memory.models import Source
from memory.sources import Description, Searchable, joined, register
from tools.kits.base.knowledge import Documents, names_of_month
from tools.kits.base.models import Partner, Product
from tools.kits.base.terms import quantity_text
from tools.kits.sales.models import Enquiry, Order, OrderLine, Quote, QuoteLine


@register
class Quotes(Documents):
    model = Quote
    parts = {QuoteLine: "document"}


@register
class Orders(Documents):
    model = Order
    parts = {OrderLine: "document"}


@register
class Enquiries(Searchable):
    model = Enquiry
    source = Source.TRADE
    shows = {Partner: "partner", Product: "product"}
    prefetch = ("partner", "product")

    def describe(self, record: Enquiry) -> Description:
        product, day = record.product, localdate(record.received_at)
        quantity = product and record.quantity and quantity_text(record.quantity, product)
        wanted = joined(product, quantity, by=" ")
        return Description(
            joined(record.number, record.partner),
            joined(day, record.get_status_display(), wanted, record.text),
            [*record.partner.aliases, *(product.aliases if product else []), names_of_month(day)],
            record.text,
        )
