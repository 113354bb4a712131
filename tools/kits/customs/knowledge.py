from memory.models import Source
from memory.sources import Description, Searchable, joined, register
from tools.kits.base.countries import country_name
from tools.kits.base.models import Partner, Product
from tools.kits.customs.models import Certificate, Declaration, Publication, Regulation


@register
class Regulations(Searchable):
    model = Regulation
    source = Source.REGULATIONS

    def describe(self, record: Regulation) -> Description:
        text = joined(
            f"{record.get_direction_display()}, HS {record.hs_code}",
            "Required" if record.is_required else "Not required",
            record.authority,
            record.note,
            record.provenance,
        )
        return Description(joined(record.certificate, country_name(record.country)), text)


@register
class Publications(Searchable):
    model = Publication
    source = Source.REGULATIONS

    def describe(self, record: Publication) -> Description:
        return Description(record.title, record.text)


@register
class Certificates(Searchable):
    model = Certificate
    source = Source.REGULATIONS
    shows = {Product: "product"}
    prefetch = ("product",)

    def describe(self, record: Certificate) -> Description:
        valid = record.valid_until and f"Valid until {record.valid_until}"
        text = joined(record.product, country_name(record.country), valid)
        return Description(str(record), text, record.product.aliases)


@register
class Declarations(Searchable):
    model = Declaration
    source = Source.LOGISTICS
    shows = {Partner: "shipment__order__partner"}
    prefetch = ("shipment__order__partner",)

    def describe(self, record: Declaration) -> Description:
        text = joined(
            f"{record.get_direction_display()}, {country_name(record.country)}",
            record.get_status_display(),
            record.shipment,
            record.reference,
            record.note,
        )
        partner = record.shipment.partner
        return Description(joined(record.number, partner), text, partner.aliases)
