"""What the PDFs of quotes and orders say."""

from django.utils.translation import gettext as _

from tools.kits.base.terms import Terms
from tools.kits.documents.pdf import Sheet
from tools.kits.sales.models import Order, Quote
from tools.previews import facts


def quotation(quote: Quote, terms: Terms | None = None) -> Sheet:
    more = facts({_("Valid until"): quote.valid_until, _("Replaces"): quote.revises})
    return Sheet.of(_("Quotation"), quote, terms or Terms.of(quote), more)


def order_confirmation(order: Order) -> Sheet:
    more = {
        _("Your reference"): order.customer_reference,
        _("Our quotation"): order.quote,
        _("Required on"): order.required_on,
    }
    return Sheet.of(_("Order confirmation"), order, Terms.of(order), facts(more))
