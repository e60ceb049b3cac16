from collections import Counter
from copy import deepcopy

import pytest

from tests.war import SCENARIO
from tests.wargame.tactical.sheet.fixtures import (
    DUG_IN,
    ON_THE_GLOBE,
    battles_of,
    fixture,
    sheet_with,
)
from wargame.formats.library import shipped_ids, shipped_scenario
from wargame.rulebook.forces.units import pooled
from wargame.rulebook.sides import Side
from wargame.tactical.sheet.building import build_sheet
from wargame.tactical.sheet.contents import MissionKind, Support
from wargame.tactical.sheet.places import Coordinates, Point

RED, BLUE = Side


def with_unit(id, **keys):
    units = deepcopy(SCENARIO["units"])
    next(each for each in units if each["id"] == id).update(keys)
    return {"units": units}


@pytest.mark.parametrize("id", shipped_ids())
def test_every_battle_of_a_shipped_scenario_can_be_placed_as_listed(id):
    scenario, sheets = shipped_scenario(id), 0
    turns = {"central-front": 2, "europe-1941": 1, "fulda-gap": 4, "world-1941": 1}.get(id, 8)
    for position, battle in battles_of(scenario, turns):
        for players in (None, 3):
            given = fixture(scenario, position, battle, players)
            sheet, sheets = build_sheet(given), sheets + 1
            assert sheet == build_sheet(given)
            everyone = [platoon for side in sheet.sides.values() for platoon in side.platoons]
            assert len({each.call_sign for each in everyone}) == len(everyone)
            assert len({each.start for each in everyone}) == len(everyone)
            for side, own in sheet.sides.items():
                on_land = (position.units[id].equipment for id in battle.forces[side].units)
                _check(sheet, own, given.waves[side], set().union(*on_land))
    assert sheets


def _check(sheet, own, waves, on_land):
    notes = " ".join(own.support.notes)
    for item, count in pooled(wave.fielded for wave in waves).items():
        assert item in on_land or f"{count} {item}" in notes.partition("In the air")[2]
    for number, wave in enumerate(waves, 1):
        placed = Counter()
        for each in own.platoons:
            placed[each.equipment] += each.count * (each.wave == number)
        assert +placed == {item: n for item, n in wave.fielded.items() if item in on_land}
    zones = {zone.name: zone for zone in own.zones}
    for each in own.platoons:
        assert max(abs(each.start.east), abs(each.start.north)) <= sheet.width / 2
        assert each.march_order or zones[each.zone].holds(each.start)
        assert not any(zone.holds(each.start) for zone in sheet.sides[own.side.enemy].zones)
    holds_it = any(zone.holds(sheet.objective.center) for zone in own.zones)
    assert holds_it == (own.side is sheet.defender)


def test_an_assault_comes_from_where_its_units_do_and_by_their_road():
    sheet = sheet_with(g1="W", t1="NW")
    east, southeast = sheet.sides[RED].routes
    assert (east.points[0], east.road) == (Point(6000, 0), "A4")
    assert (southeast.purpose, southeast.road) == ("From the southeast (E5)", "")
    zones = {each.equipment: each.zone for each in sheet.sides[RED].platoons}
    assert zones == {"T80": "Zone A", "BMP2": "Zone A", "T72": "Zone B"}
    assert {each.heading for each in sheet.sides[BLUE].platoons} == {120}


def test_platoons_of_about_four_form_companies_of_about_three():
    companies = sheet_with().sides[BLUE].companies
    assert [[(p.call_sign, p.count, p.plays_as) for p in each.platoons] for each in companies] == [
        [("Alpha 1", 4, "M1A1"), ("Alpha 2", 3, "M1A1"), ("Alpha 3", 3, "M1A1")],
        [("Bravo 1", 5, "M113")],
    ]


def test_call_signs_that_run_out_are_numbered():
    sheet = sheet_with({"missions": {"call_signs": {"red": ["Wolf", "Bär"]}}})
    assert [each.call_sign for each in sheet.sides[RED].companies][:3] == ["Wolf", "Bär", "Wolf-2"]


def test_hasty_postures_have_the_usual_artillery_and_nothing_else():
    for own in sheet_with().sides.values():
        assert (own.support, own.obstacles) == (Support(tubes=6, rounds=30), ())
        assert not any(each.attached for each in own.platoons)


def test_deliberate_postures_have_the_scenarios_numbers():
    numbers = {"missions": {"tubes": {"deliberate_attack": 24}, "mine_meters": 901}}
    red, blue = sheet_with(DUG_IN | numbers).sides.values()
    assert (red.support.tubes, red.support.rounds, blue.support.tubes) == (24, 45, 12)
    assert [(each.meters, each.points[0].east) for each in blue.obstacles] == [(901, 2280)]
    (attached,) = (each for each in red.platoons if each.attached)
    assert (attached.equipment, attached in red.companies[0].platoons) == ("BMP2", True)


def test_a_column_is_on_its_route_in_march_order_with_less_artillery():
    blue = sheet_with(with_unit("a3", hex="B4"), g1="W", a3="E E").sides[BLUE]
    first, second = (each for each in blue.platoons if each.march_order)
    assert (first.march_order, second.march_order, first.zone) == (1, 2, blue.routes[0].name)
    assert first.start.distance_to(second.start) == first.count * blue.support.march_spacing == 200
    assert blue.support.tubes < 6


@pytest.mark.parametrize(("hex", "way", "meters"), [("C4", "E", 9600), ("E3", "SW", 8314)])
def test_sides_that_meet_start_far_apart_even_from_neighboring_hexes(hex, way, meters):
    sheet = sheet_with(with_unit("a1", hex=hex), g1="W", a1=way)
    assert (sheet.kind, sheet.defender) == (MissionKind.MEETING, None)
    red, blue = (own.zones[0].center for own in sheet.sides.values())
    assert red.distance_to(blue) == pytest.approx(meters, abs=2)


def test_a_delay_says_how_long_to_hold_and_when_each_wave_comes():
    weak = with_unit("a1", equipment={"M1A1": 41}) | {"rules": {"options": {"delay": {}}}}
    sheet = sheet_with(weak, players=3)
    assert (sheet.kind, sheet.hold_until) == (MissionKind.DELAY, 47)
    assert "for at least 47 minutes" in sheet.sides[BLUE].task
    assert {each.arrives for each in sheet.sides[RED].platoons} > {0}


def test_a_river_lies_across_the_route_that_crosses_it():
    geography = {"rivers": [{"name": "Ahr", "course": ["D4/E4"]}]}
    sheet = sheet_with({"geography": geography})
    assert [(each.name, {p.east for p in each.points}) for each in sheet.obstacles] == [
        ("Ahr", {3120})
    ]


def test_without_the_globe_places_are_in_meters_from_a_corner():
    sheet = sheet_with()
    assert (sheet.center, sheet.grid(Point(-1000, 500))) == (None, "E 5000 N 6500")


def test_a_mutual_attack_lies_between_its_hexes():
    center = sheet_with(ON_THE_GLOBE, g1="W", a1="E").center
    assert center == Coordinates(50.5, 9.7).locate(Point(5000, 0))


@pytest.mark.parametrize(
    ("position", "objective"), [((50.52, 9.66), (50.52, 9.66)), ((40, 9.66), (50.5, 9.7))]
)
def test_the_objective_is_on_its_town_unless_that_is_far_from_the_hex(position, objective):
    town = {"name": "Altdorf", "hex": "D4", "latitude": position[0], "longitude": position[1]}
    sheet = sheet_with(ON_THE_GLOBE | {"geography": {"km_per_hex": 10, "towns": [town]}})
    assert sheet.center.locate(sheet.objective.center) == Coordinates(*objective)


def test_an_order_has_five_paragraphs_and_nothing_of_the_enemys_plan():
    red, blue = sheet_with(DUG_IN).sides.values()
    assert [each.heading for each in red.order.paragraphs] == [
        "Situation", "Mission", "Execution", "Sustainment", "Command and signal",
    ]  # fmt: skip
    assert "Enemy strength: 10 M1A1, 5 M113." in red.order.text
    for secret in ("Alpha", "Minefield 1: 1,200 m", "12 tubes"):
        assert secret in blue.order.text
        assert secret not in red.order.text
