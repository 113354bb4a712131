from collections import defaultdict
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tools.imports import (
    Amount,
    BadValue,
    Choice,
    Code,
    Column,
    Day,
    Link,
    Number,
    RecordImporter,
    Row,
    Text,
    register,
)
from tools.imports.batch import Batch
from tools.kits.base.importers import ALIASES
from tools.kits.logistics.models import FreightRate, Mode, Port
from tools.kits.purchasing.importers import AS_OF, SOURCE

PORT = Link(Port, "locode", "name")
MODES = {
    Mode.SEA: ("ocean", "해상"),
    Mode.AIR: ("항공",),
    Mode.ROAD: ("truck", "육상", "트럭"),
    Mode.RAIL: ("철도",),
}
BASES = {
    FreightRate.Basis.KG: ("kilogram",),
    FreightRate.Basis.CBM: ("m3",),
    FreightRate.Basis.WEIGHT_OR_MEASURE: ("rt", "revenue ton"),
    FreightRate.Basis.TWENTY: ("20", "20gp", "20dc", "20dv", "teu"),
    FreightRate.Basis.FORTY: ("40", "40gp", "40dc", "40dv", "feu"),
    FreightRate.Basis.FORTY_HIGH: ("40hq",),
}


class Locode(Code):
    def parse(self, *cell: Any) -> str:
        return super().parse(*cell).upper().replace(" ", "")


class Degrees(Number):
    def parse(self, *cell: Any) -> Any:
        return float(super().parse(*cell))


@register
class Ports(RecordImporter):
    """UN/LOCODE lists some ports once for each of their names. The later ones become aliases."""

    kind = "ports"
    title = gettext_lazy("Ports")
    model = Port
    key = ("locode",)
    columns = (
        Column("locode", Locode(), "un/locode, port code, code, 항구코드, 코드", required=True),
        Column("name", Text(), "port name, port, 항구명, 항구, 이름", required=True),
        ALIASES,
        Column("latitude", Degrees(), "lat, 위도"),
        Column("longitude", Degrees(), "lon, lng, long, 경도"),
    )

    @cached_property
    def names(self) -> dict[str, list[str]]:
        return defaultdict(list)

    def load(self, rows: list[Row]) -> None:
        firsts = []
        for row in rows:
            if row["locode"] in self.names:
                self.report.count(is_new=False, has_changed=False)
            else:
                firsts.append(row)
            self.names[row["locode"]].append(row["name"])
        super().load(firsts)

    def finish(self) -> None:
        repeated = [locode for locode, names in self.names.items() if names[1:]]
        batch = Batch(Port, self.by)
        for port in Port.objects.filter(locode__in=repeated):
            before = batch.snapshot(port)
            known = dict.fromkeys([*port.aliases, *self.names[port.locode]])
            port.aliases = [name for name in known if name != port.name]
            batch.add(port, before)
        batch.save()


@register
class FreightRates(RecordImporter):
    kind = "freight-rates"
    title = gettext_lazy("Freight rates")
    model = FreightRate
    key = ("origin", "destination", "carrier", "mode", "basis", "as_of")
    columns = (
        Column("origin", PORT, "pol, port of loading, from, 출발항, 선적항", required=True),
        Column("destination", PORT, "pod, port of discharge, to, 도착항, 양하항", required=True),
        Column("carrier", Text(), "forwarder, line, 선사, 운송사, 포워더"),
        Column("mode", Choice(Mode, MODES), "transport, 운송수단, 운송방식"),
        Column("basis", Choice(FreightRate.Basis, BASES), "unit, per, 단위, 기준", required=True),
        Column("price", Amount(), "rate, freight, amount, 운임, 단가", required=True),
        Column("minimum", Amount(), "minimum charge, min, 최저운임"),
        Column("currency", Code(upper=True), "ccy, 통화", required=True),
        Column("transit_days", Number(), "transit time, days, 소요일, 운송일수"),
        Column("valid_until", Day(), "valid to, expires, 유효기간, 만료일"),
        SOURCE,
        AS_OF,
    )

    def fill(self, record: FreightRate, row: Row) -> None:
        if row.get("transit_days", 0) % 1:
            raise BadValue(_("Give whole days."), "transit_days")
        super().fill(record, row)
