import re
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tools.imports import BadValue, Code, Column, Day, Fraction, RecordImporter, Text, register
from tools.kits.base.countries import country_code
from tools.kits.purchasing.models import Tariff

SOURCE = Column("source", Text(), "reference, 출처, 근거", required=True)
AS_OF = Column(
    "as_of", Day(), "date, valid from, effective date, 기준일, 적용일, 시행일, 날짜", required=True
)


class TariffCode(Code):
    def parse(self, *cell: Any) -> str:
        digits = re.sub(r"[ .\-]", "", super().parse(*cell))
        # Only a national code of nine digits or more can be of odd length.
        if len(digits) % 2 and len(digits) < 9:
            message = _("“%s” has lost a zero at one end. Format the column as text.")
            raise BadValue(message % digits)
        return digits


class CountryName(Text):
    def parse(self, *cell: Any) -> str:
        name = super().parse(*cell)
        if not (code := country_code(name)):
            raise BadValue(_("“%.50s” is not a country. Give its two-letter code.") % name)
        return code


class Percent(Fraction):
    def parse(self, *cell: Any) -> Any:
        return super().parse(*cell) * 100


@register
class Tariffs(RecordImporter):
    kind = "tariffs"
    title = gettext_lazy("Tariffs")
    model = Tariff
    key = ("hs_code", "destination", "origin", "as_of")
    columns = (
        Column(
            "hs_code", TariffCode(), "hs, tariff code, code, HS코드, HS부호, 세번", required=True
        ),
        Column("origin", CountryName(), "country of origin, from, 원산지, 수출국"),
        Column("destination", CountryName(), "country, to, 수입국, 도착국, 국가", required=True),
        Column("percent", Percent(), "rate, duty, duty rate, tariff, 관세율, 세율", required=True),
        SOURCE,
        AS_OF,
    )
