"""Ways between two ports, and their prices. The freight rate table is the only source."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.db.models import Q
from django.utils import timezone

from tools.kits.logistics.models import FreightRate, Mode, Port

Basis = FreightRate.Basis
# Air cargo is charged by volume where that is more: 6,000 cm³ count as a kilogram.
AIR_KG_PER_CBM = Decimal(1_000_000) / 6000


@dataclass(frozen=True)
class Cargo:
    weight_kg: Decimal | None = None
    volume_cbm: Decimal | None = None
    containers: int | None = None
    container_size: str = Basis.TWENTY

    def units(self, rate: FreightRate) -> Decimal | None:
        """How many of the rate's units this is. None where the rate is not for such cargo."""
        if self.containers:
            return Decimal(self.containers) if rate.basis == self.container_size else None
        weight, volume = self.weight_kg, self.volume_cbm
        if rate.basis == Basis.CBM:
            return volume
        if weight and rate.basis == Basis.KG:
            return max(weight, (volume or 0) * AIR_KG_PER_CBM) if rate.mode == Mode.AIR else weight
        if weight and rate.basis == Basis.WEIGHT_OR_MEASURE:
            return max(weight / 1000, volume or Decimal(0))
        return None

    def charge(self, rate: FreightRate) -> Decimal | None:
        units = self.units(rate)
        return None if units is None else max(units * rate.price, rate.minimum)


@dataclass(frozen=True)
class Route:
    legs: tuple[FreightRate, ...]

    def __str__(self) -> str:
        return " → ".join(port.name for port in self.ports)

    @property
    def ports(self) -> list[Port]:
        return [self.legs[0].origin, *(leg.destination for leg in self.legs)]

    @property
    def transit_days(self) -> int | None:
        days = [leg.transit_days for leg in self.legs]
        return None if None in days else sum(filter(None, days))

    @property
    def carriage(self) -> str:
        return ", ".join(f"{leg.get_mode_display()} {leg.carrier}".strip() for leg in self.legs)

    @property
    def source(self) -> str:
        return "; ".join(dict.fromkeys(leg.provenance for leg in self.legs))

    def as_json(self) -> dict[str, Any]:
        return {
            "ports": [port.locode for port in self.ports],
            "modes": [leg.mode for leg in self.legs],
            "carriers": [leg.carrier for leg in self.legs],
            "transit_days": self.transit_days,
            "source": self.source,
        }


def between(origin: Port, destination: Port, mode: str | None = None) -> list[Route]:
    """Direct, or with one transshipment, at the rates now in force."""
    today = timezone.localdate()
    rates = FreightRate.objects.filter(Q(origin=origin) | Q(destination=destination))
    lane = ("origin_id", "destination_id", "carrier", "mode", "basis")
    newest = rates.filter(as_of__lte=today).order_by(*lane, "-as_of").distinct(*lane)
    leaving = defaultdict(list)
    for rate in newest.select_related("origin", "destination"):
        if mode in (None, rate.mode) and (rate.valid_until or today) >= today:
            leaving[rate.origin].append(rate)
    found = []
    for first in leaving[origin]:
        if first.destination == destination:
            found.append(Route((first,)))
        else:
            found += [Route((first, second)) for second in leaving[first.destination]]
    return found
