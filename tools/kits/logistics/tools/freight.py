from decimal import Decimal
from typing import Any, Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from orgchart.money import Money
from tools.answers import Evidence, Result, Table
from tools.definition import Arguments, ReadTool
from tools.errors import NeedsValue, ToolError
from tools.fields import Quantity
from tools.kits.logistics import routes
from tools.kits.logistics.models import Mode, Port, Shipment
from tools.kits.logistics.routes import Cargo, Route
from tools.kits.purchasing.conversion import Converter
from tools.references import Ref
from tools.registry import register

OPTIONS_SHOWN = 10


def columns() -> list[str]:
    return [_("Route"), _("Carriage"), _("Days"), _("Source")]


def row(route: Route) -> list[str]:
    days = route.transit_days
    return [str(route), route.carriage, "" if days is None else str(days), route.source]


def sources(found: list[Route]) -> list[Evidence]:
    return [Evidence(text=source) for source in dict.fromkeys(route.source for route in found)]


def none_between(origin: Port, destination: Port) -> Result:
    text = _(
        "The freight rates hold no current route from %(origin)s to %(destination)s. Import rates "
        "for it, or ask forwarders for bids."
    )
    return Result(summary=text % {"origin": origin, "destination": destination}, value=[])


def check_apart(origin: Port, destination: Port) -> None:
    if origin == destination:
        raise ToolError(_("The origin and the destination are the same port."))


class FindRouteArguments(Arguments):
    origin: Ref[Port]
    destination: Ref[Port]
    mode: Mode | None = None


@register
class FindRoute(ReadTool[FindRouteArguments]):
    """List the ways between two ports that the freight rates know, direct or with one
    transshipment, fastest first."""

    name = "find_route"
    title = gettext_lazy("Find a route")

    def execute(self, args: FindRouteArguments) -> Result:
        check_apart(args.origin, args.destination)
        every = routes.between(args.origin, args.destination, args.mode)
        # A carrier has a rate for each kind of cargo, but they are one way of getting there.
        ways = {(*route.ports, route.carriage, route.transit_days): route for route in every}
        found = sorted(
            ways.values(), key=lambda r: (r.transit_days is None, r.transit_days, len(r.legs))
        )[:OPTIONS_SHOWN]
        if not found:
            return none_between(args.origin, args.destination)
        best = found[0]
        if best.transit_days is None:
            text = _("%(route)s (%(carriage)s) has no transit time on file. Source: %(source)s.")
        else:
            text = _("Fastest: %(route)s (%(carriage)s). Days: %(days)s. Source: %(source)s.")
        return Result(
            summary=text
            % dict(zip(("route", "carriage", "days", "source"), row(best), strict=True)),
            value=[route.as_json() for route in found],
            table=Table(columns=columns(), rows=[row(route) for route in found]),
            evidence=sources(found),
        )


class EstimateCostArguments(Arguments):
    shipment: Ref[Shipment] | None = Field(None, description="Supplies whatever is left out.")
    origin: Ref[Port] | None = None
    destination: Ref[Port] | None = None
    mode: Mode | None = None
    weight_kg: Quantity | None = None
    weight_unit: Literal["kg"] = Field(
        "kg", description="So that a count is not taken for a weight."
    )
    volume_cbm: Quantity | None = None
    containers: int | None = Field(None, ge=1, le=1000, description="For full containers.")
    container_size: Literal["20ft", "40ft", "40hc"] | None = None

    def given(self, name: str, field: str = "") -> Any:
        return getattr(self, name) or getattr(self.shipment, field or name, None)

    def cargo(self) -> Cargo:
        if self.containers and not self.container_size:
            question = _("Which size of container: 20ft, 40ft or 40hc?")
            raise NeedsValue(question, argument="container_size", expects="text")
        if self.container_size:
            return Cargo(containers=self.containers or 1, container_size=self.container_size)
        weight, volume = self.given("weight_kg", "gross_weight_kg"), self.given("volume_cbm")
        if not (weight or volume):
            question = _("What is the gross weight, in kilograms?")
            raise NeedsValue(question, argument="weight_kg", expects="number")
        return Cargo(weight, volume)


@register
class EstimateCost(ReadTool[EstimateCostArguments]):
    """Price the freight for a weight, a volume or containers between two ports, cheapest first,
    from the imported freight rates alone."""

    name = "estimate_cost"
    title = gettext_lazy("Estimate freight")

    def execute(self, args: EstimateCostArguments) -> Result:
        origin, destination = args.given("origin"), args.given("destination")
        if not origin:
            raise NeedsValue(_("From which port?"), argument="origin", expects="record")
        if not destination:
            raise NeedsValue(_("To which port?"), argument="destination", expects="record")
        check_apart(origin, destination)
        cargo, converter = args.cargo(), Converter(self.actor.tenant.currency)
        if not (found := routes.between(origin, destination, args.given("mode"))):
            return none_between(origin, destination)
        costs = {route: self._cost(route, cargo, converter) for route in found}
        priced = [(route, cost) for route, cost in costs.items() if cost]
        priced = sorted(priced, key=lambda pair: pair[1].amount)[:OPTIONS_SHOWN]
        notes = [item.text for item in converter.evidence]
        if not priced:
            text = _("No freight rate on this route gives a figure for such cargo.")
            return Result(summary=" ".join([text, *notes]), value=[], evidence=converter.evidence)
        best, lowest = priced[0]
        if cargo.weight_kg and not cargo.volume_cbm:
            notes.append(_("This goes by weight alone: bulky cargo costs more."))
        text = _("Cheapest: %(cost)s, %(route)s (%(carriage)s). Source: %(source)s.")
        text %= {"cost": lowest, "route": best, "carriage": best.carriage, "source": best.source}
        return Result(
            summary=" ".join([text, *notes]),
            value=[
                route.as_json() | {"amount": str(cost.amount), "currency": cost.currency}
                for route, cost in priced
            ],
            table=Table(
                columns=[_("Freight"), *columns()],
                rows=[[str(cost), *row(route)] for route, cost in priced],
            ),
            evidence=[*sources([route for route, _cost in priced]), *converter.evidence],
        )

    @staticmethod
    def _cost(route: Route, cargo: Cargo, converter: Converter) -> Money | None:
        total = Decimal(0)
        for leg in route.legs:
            charge = cargo.charge(leg)
            if charge is None or (converted := converter.convert(charge, leg.currency)) is None:
                return None
            total += converted
        return Money(total, converter.currency)
