from django.utils.translation import gettext as _

from tools.kits.base.terms import Terms
from tools.kits.documents.pdf import Sheet
from tools.kits.purchasing.models import PurchaseOrder
from tools.previews import facts


def purchase_order(order: PurchaseOrder, terms: Terms | None = None) -> Sheet:
    more = facts({_("Deliver by"): order.expected_on})
    return Sheet.of(_("Purchase order"), order, terms or Terms.of(order), more)
