"""The papers that one shipment needs, and which of them Staffroom can see."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from django.utils import timezone
from django.utils.translation import gettext as _

from orgchart.actors import Actor
from tools.kits.base.countries import country_name
from tools.kits.base.models import Product
from tools.kits.customs import requirements
from tools.kits.customs.models import Declaration, Direction
from tools.kits.finance.models import Invoice
from tools.kits.logistics.models import Shipment

INSURED_BY_SELLER = ("CIF", "CIP")


@dataclass(frozen=True)
class Item:
    document: str
    status: Literal["ready", "missing", "check"]
    detail: str = ""


def invoices_of(actor: Actor, shipment: Shipment) -> list[Invoice]:
    invoices = Invoice.objects.visible_to(actor).filter(order=shipment.order, is_deposit=False)
    return list(invoices.standing())


def products_of(shipment: Shipment) -> list[Product]:
    lines = shipment.lines.select_related("order_line__product")
    return list(dict.fromkeys(line.product for line in lines))


def of(actor: Actor, shipment: Shipment) -> list[Item]:
    items = [_invoice(actor, shipment), _packing_list(shipment), _transport_document(shipment)]
    if (incoterm := shipment.order.incoterm) in INSURED_BY_SELLER:
        detail = _("Under %s the seller insures the goods.") % incoterm
        items.append(Item(_("Insurance certificate"), "check", detail))
    leaves, enters = (requirements.border_of(shipment, d) for d in ("export", "import"))
    if leaves and leaves == enters:
        return items
    return [
        *items,
        *_declarations(actor, shipment),
        Item(_("Certificate of origin"), "check", _("If the buyer claims a preferential duty.")),
        *(item for product in products_of(shipment) for item in _goods(actor, shipment, product)),
    ]


def _invoice(actor: Actor, shipment: Shipment) -> Item:
    title = _("Commercial invoice")
    issued = [i for i in invoices_of(actor, shipment) if i.status == Invoice.Status.ISSUED]
    if not issued:
        return Item(title, "missing", _("No invoice has been issued for the order."))
    numbers = ", ".join(map(str, issued))
    if shipment.order.shipments.exclude(status=Shipment.Status.CANCELLED).count() > 1:
        detail = _("The order ships in parts: see that one of %s covers this one.") % numbers
        return Item(title, "check", detail)
    return Item(title, "ready", numbers)


def _packing_list(shipment: Shipment) -> Item:
    if shipment.gross_weight_kg and shipment.packages:
        return Item(_("Packing list"), "ready", shipment.number)
    return Item(_("Packing list"), "missing", _("It needs the gross weight and the packages."))


def _transport_document(shipment: Shipment) -> Item:
    titles = {"sea": _("Bill of lading"), "air": _("Air waybill")}
    title = titles.get(shipment.mode, _("Consignment note"))
    return Item(title, "ready" if shipment.bl_number else "missing", shipment.bl_number)


def _declarations(actor: Actor, shipment: Shipment) -> Iterator[Item]:
    live = Declaration.objects.visible_to(actor).filter(shipment=shipment)
    titles = {Direction.EXPORT: _("Export declaration")}
    if shipment.order.incoterm == "DDP":  # Otherwise the buyer clears the import.
        titles[Direction.IMPORT] = _("Import declaration")
    for direction, title in titles.items():
        found = live.exclude(status__in=Declaration.VOID).filter(direction=direction).first()
        is_cleared = found and found.status == Declaration.Status.CLEARED
        detail = f"{found}: {found.get_status_display()}" if found else ""
        yield Item(title, "ready" if is_cleared else "missing", detail)


def _goods(actor: Actor, shipment: Shipment, product: Product) -> Iterator[Item]:
    if not product.hs_code:
        yield Item(_("HS code of %s") % product, "missing")
        return
    today = timezone.localdate()
    day = max(shipment.promised_on or today, today)  # A certificate must last until arrival.
    for direction in Direction:
        country = requirements.border_of(shipment, direction)
        needs = requirements.of_goods(actor, product, country, direction, day)
        if not needs and direction == Direction.IMPORT:
            place = country_name(country) or _("the destination")
            detail = _("No regulation is on file for %s.") % place
            yield Item(_("Certificates for %s") % product, "check", detail)
        for need in needs:
            rule = need.regulation
            if rule.is_required:
                status: Literal["ready", "missing"] = "missing" if need.is_missing else "ready"
                detail = f"{need.standing} ({rule.provenance})"
                yield Item(f"{rule.certificate}: {product}", status, detail)
