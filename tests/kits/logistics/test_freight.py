import pytest

from tests.kits.supplying import done, load
from tests.shortcuts import call
from tools import imports
from tools.kits.logistics.models import Port

TO_BANGKOK = {"origin": "부산", "destination": "Bangkok"}
HEADINGS = "POL,POD,Carrier,Unit,Rate,Currency,Valid to,Source,Date\n"


def test_a_route_may_change_ships(staff):
    [route] = done(staff, "find_route", origin="Busan", destination="Penang")
    assert (route["ports"], route["transit_days"]) == (["KRPUS", "SGSIN", "MYPEN"], 9)
    assert route["source"].startswith("Invented demo figure, as of")


@pytest.mark.parametrize("tool", ["find_route", "estimate_cost"])
def test_with_no_rate_there_is_no_figure(staff, tool):
    cargo = {"weight_kg": 1} if tool == "estimate_cost" else {}
    made = call(staff, tool, origin="Incheon", destination="Penang", **cargo)
    assert made.result == []
    assert "no current route" in made.summary


@pytest.mark.parametrize(
    ("cargo", "amount"),
    [
        ({"weight_kg": 300}, "62.00"),
        ({"weight_kg": 2500, "volume_cbm": 1}, "155.00"),
        ({"weight_kg": 2500, "volume_cbm": 4}, "248.00"),
        ({"weight_kg": 100, "volume_cbm": "1.2", "mode": "air"}, "580.00"),
        ({"containers": 2, "container_size": "20ft"}, "1560.00"),
    ],
)
def test_cargo_is_charged_by_its_weight_volume_or_containers(staff, cargo, amount):
    assert done(staff, "estimate_cost", **TO_BANGKOK, **cargo)[0]["amount"] == amount


def test_only_each_carriers_newest_valid_rate_counts(staff, dollars_for):
    load(
        "freight-rates",
        HEADINGS + "KRPUS,Bangkok,One,20GP,100,USD,,Old,2020-01-01\n"
        "KRPUS,Bangkok,One,20GP,4000,CNY,,New,2021-01-01\n"
        "KRPUS,Bangkok,Two,20GP,200,USD,2021-06-30,Expired,2021-01-01\n",
    )
    options = done(staff, "estimate_cost", container_size="20ft", **TO_BANGKOK)
    assert [option["amount"] for option in options] == ["500.00", "780.00"]


def test_a_port_listed_twice_keeps_both_names(demo):
    listed = "locode,name\nFI HEL,Helsinki\nFIHEL,Helsingfors\n"
    load("ports", listed)
    assert load("ports", listed).updated == 0
    assert str(port := Port.objects.get(locode="FIHEL")) == "Helsinki (FIHEL)"
    assert port.aliases == ["Helsingfors"]


@pytest.mark.slow
def test_the_published_port_list_imports_as_it_is(staff, public_data):
    with (public_data / "ports" / "seaports.csv").open("rb") as file:
        imports.run("ports", file, by=None)
    assert Port.objects.count() == 16_370
    assert done(staff, "find_route", origin="Busan", destination="Laem Chabang")
