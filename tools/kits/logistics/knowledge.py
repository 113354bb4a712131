from memory.models import Source
from memory.sources import Description, Searchable, joined, register
from tools.kits.base.knowledge import names_of_month
from tools.kits.base.models import Partner, Product
from tools.kits.logistics.models import Shipment, ShipmentLine, TrackingEvent


@register
class Shipments(Searchable):
    model = Shipment
    source = Source.LOGISTICS
    parts = {ShipmentLine: "shipment", TrackingEvent: "shipment"}
    shows = {Partner: "order__partner", Product: "lines__order_line__product"}
    prefetch = (
        *("order__partner", "origin", "destination", "forwarder"),
        *("events", "lines__order_line__product"),
    )

    def describe(self, record: Shipment) -> Description:
        products = [line.product for line in record.lines.all()]
        ports = [port for port in (record.origin, record.destination) if port]
        text = joined(
            record.date,
            record.get_status_display(),
            "Late" if record.delivered_on and record.days_late else "",
            record.order,
            joined(*products, by=", "),
            record.get_mode_display(),
            joined(*(port.name for port in ports), by=" → "),
            record.forwarder,
            joined(record.bl_number, *record.containers, by=", "),
            *(joined(event.description, event.location, by=", ") for event in record.events.all()),
        )
        named = filter(None, [record.partner, record.forwarder, *products, *ports])
        aliases = [alias for one in named for alias in one.aliases]
        title = joined(record.number, record.partner)
        remarks = joined(*(event.description for event in record.events.all()))
        return Description(title, text, [*aliases, names_of_month(record.date)], remarks)
