from pydantic.json_schema import SkipJsonSchema

from tools.kits.base.models import CompanyProfile, Partner
from tools.kits.base.terms import Terms


class Conditions(Terms):
    """Terms to sell on. An earlier quote's or order's can be passed on as they are."""

    # Of the customer with whom they were agreed, where they come from an earlier document.
    is_domestic: SkipJsonSchema[bool | None] = None

    def offered_to(self, partner: Partner) -> Terms:
        """One customer's VAT does not follow the terms across the border, in either direction."""
        company = CompanyProfile.current()
        if {self.is_domestic, company.is_domestic(partner)} == {True, False}:
            return self.model_copy(update={"vat_rate": company.vat_rate_for(partner)})
        return self
