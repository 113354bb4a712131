"""The papers that travel with goods. Neither shows a price."""

from django.utils.translation import gettext as _

from tools.answers import Table
from tools.kits.base.terms import quantity_text
from tools.kits.documents.pdf import Party, Sheet, without_empty_columns
from tools.kits.logistics import shipping
from tools.kits.logistics.models import Shipment
from tools.previews import facts


def packing_list(shipment: Shipment) -> Sheet:
    rows = [
        [
            line.product.name,
            line.product.hs_code,
            quantity_text(part, line.product),
            shipping.figure(line.product.kilograms_in(part), "kg"),
        ]
        for line, part in shipping.contents(shipment).items()
    ]
    sheet = _sheet(_("Packing list"), shipment)
    sheet.number = f"PL-{shipment.number}"
    columns = [_("Product"), _("HS code"), _("Quantity"), _("Net weight")]
    sheet.table = without_empty_columns(Table(columns=columns, rows=rows))
    net = shipping.figure(shipping.net_weight(shipment), "kg")
    sheet.totals = facts({_("Total net weight"): net})
    return sheet


def delivery_order(shipment: Shipment) -> Sheet:
    sheet = _sheet(_("Delivery order"), shipment)
    sheet.signatures.append(_("Goods received by"))
    if shipment.forwarder:
        sheet.parties.append(Party.of(_("Forwarder"), shipment.forwarder))
    sheet.table = Table(
        columns=[_("Product"), _("Code"), _("Quantity")],
        rows=[
            [line.product.name, line.product.code, quantity_text(part, line.product)]
            for line, part in shipping.contents(shipment).items()
        ],
    )
    return sheet


def _sheet(title: str, shipment: Shipment) -> Sheet:
    order = shipment.order
    about = {
        _("Date"): shipment.date,
        _("Order"): order,
        _("Customer's reference"): order.customer_reference,
        _("Delivery"): order.delivery,
    }
    return Sheet(
        title=title,
        number=shipment.number,
        parties=[Party.of(_("Consignee"), order.partner)],
        facts=[*facts(about), *shipping.cargo_facts(shipment)],
        signatures=[_("Authorised signature")],
    )
