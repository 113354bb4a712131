"""The papers that travel with goods. Neither shows a price."""

from decimal import Decimal

from django.utils.translation import gettext as _

from tools.answers import Table
from tools.kits.base.models import Product
from tools.kits.documents.pdf import Party, Sheet
from tools.kits.logistics import shipping
from tools.kits.logistics.models import Shipment
from tools.kits.production.stock import measure
from tools.previews import facts


def packing_list(shipment: Shipment) -> Sheet:
    goods = [(line.product, part) for line, part in shipping.contents(shipment).items()]
    weights = [_net_weight(product, part) for product, part in goods]
    net = None if None in weights else sum(filter(None, weights), Decimal(0))
    sheet = _sheet(_("Packing list"), shipment)
    sheet.number = f"PL-{shipment.number}"
    sheet.table = Table(
        columns=[_("Product"), _("HS code"), _("Quantity"), _("Net weight")],
        rows=[
            [product.name, product.hs_code, measure(part, product), shipping.figure(weight, "kg")]
            for (product, part), weight in zip(goods, weights, strict=True)
        ],
    )
    sheet.totals = facts({_("Total net weight"): shipping.figure(net, "kg")})
    return sheet


def delivery_order(shipment: Shipment) -> Sheet:
    sheet = _sheet(_("Delivery order"), shipment)
    if shipment.forwarder:
        sheet.parties.append(Party.of(_("Forwarder"), shipment.forwarder))
    sheet.table = Table(
        columns=[_("Product"), _("Code"), _("Quantity")],
        rows=[
            [line.product.name, line.product.code, measure(part, line.product)]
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
        _("Delivery"): f"{order.incoterm} {order.incoterm_place}".strip(),
    }
    return Sheet(
        title=title,
        number=shipment.number,
        parties=[Party.of(_("Consignee"), order.partner)],
        facts=[*facts(about), *shipping.cargo_facts(shipment)],
    )


def _net_weight(product: Product, quantity: Decimal) -> Decimal | None:
    if product.unit.casefold() == "kg":
        return quantity
    return round(quantity * product.unit_weight_kg, 3) if product.unit_weight_kg else None
