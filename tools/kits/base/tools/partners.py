from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from pydantic import Field

from orgchart.money import Money
from tools import records
from tools.answers import Result, Table
from tools.definition import Arguments, ReadTool
from tools.kits.base.models import Partner
from tools.registry import register


def describe(partner: Partner) -> dict[str, Any]:
    fields = ("code", "name", "email", "country", "is_customer", "is_supplier", "is_established")
    limit = Money(partner.amount_limit, partner.tenant.currency)
    return {"id": str(partner.pk), **{name: getattr(partner, name) for name in fields}} | {
        "amount_limit": str(limit.amount),
        "currency": limit.currency,
    }


class SearchPartnersArguments(Arguments):
    query: str = Field(min_length=1, max_length=300)


@register
class SearchPartners(ReadTool[SearchPartnersArguments]):
    """Find customers, suppliers and forwarders by name, code or description, best match first."""

    name = "search_partners"
    title = gettext_lazy("Search partners")
    searches = (Partner,)

    def execute(self, args: SearchPartnersArguments) -> Result:
        found: list[Any] = [
            c.record for c in records.type_of(Partner).search(self.actor, args.query)
        ]
        return Result(
            summary=ngettext("Found %s partner.", "Found %s partners.", len(found)) % len(found),
            value=[describe(partner) for partner in found],
            table=Table(
                columns=[_("Partner"), _("Country"), _("Email")],
                rows=[[partner.name, partner.country, partner.email] for partner in found],
            ),
            records=found,
        )
