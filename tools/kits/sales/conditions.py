from collections.abc import Iterator

from django.utils.translation import gettext as _
from pydantic.json_schema import SkipJsonSchema

from approvals.models import Risk
from tools.kits.base.models import CompanyProfile, Partner
from tools.kits.base.terms import TO_A_PORT, TO_ANY_PLACE, Terms
from tools.previews import RiskFactor


class Conditions(Terms):
    """Terms to sell on. An earlier quote's or order's can be passed on as they are."""

    # Of the customer with whom they were agreed, where they come from an earlier document.
    partner: SkipJsonSchema[str | None] = None
    is_domestic: SkipJsonSchema[bool | None] = None

    def offered_to(self, partner: Partner) -> Terms:
        """One customer's VAT does not follow the terms across the border, in either direction."""
        company = CompanyProfile.current()
        if {self.is_domestic, company.is_domestic(partner)} == {True, False}:
            return self.model_copy(update={"vat_rate": company.vat_rate_for(partner)})
        return self

    def doubts(self, partner: Partner, offered: Terms) -> Iterator[RiskFactor]:
        is_for_another = self.partner not in (None, str(partner.pk))
        names_destination = offered.incoterm in TO_A_PORT | TO_ANY_PLACE and offered.incoterm_place
        if is_for_another and names_destination and offered.incoterm_place == self.incoterm_place:
            text = _("These terms were another customer's, and still deliver to %s.")
            yield RiskFactor(
                code="same_destination", level=Risk.MEDIUM, text=text % offered.incoterm_place
            )
