import pytest

from tests.wargame.area_maps import on_areas
from tests.wargame.boards import go, play
from tests.wargame.narrow_sea import ZONES, at_sea, news, ships, task, troops, turn_at_sea
from wargame.formats.faults import BadFile
from wargame.formats.turn.turn_file import adjudicate
from wargame.rulebook.map.places import place_named as at
from wargame.rulebook.options.theater.sea.numbers import AtSea
from wargame.rulebook.options.theater.sea.option import Sea
from wargame.rulebook.options.theater.sea.tasks import Sail
from wargame.rulebook.planning.legal_orders import options_for


def waters_of(turn):
    return turn.rules.option(Sea).waters(turn.before.board)


def test_water_goes_to_the_nearest_station_and_coastal_towns_are_ports():
    waters = waters_of(at_sea({}))
    assert [waters.names[waters.zone_of[at(hex)]] for hex in ("D1", "F4", "G4", "I7")] == [
        *("West Sea", "West Sea", "East Sea", "East Sea")
    ]
    assert waters.adjacent[at("E4")] == (at("H4"),)
    assert waters.ports == {at("C4"), at("J4"), at("J7")}
    assert waters.coasts[at("E4")] == tuple(at(f"C{row}") for row in range(1, 8))


def test_with_no_zones_each_body_of_hexes_is_one_and_so_is_each_water_area():
    file = turn_at_sea({}, sea={"zones": []})
    assert len(waters_of(play(file)).names) == 1
    assert len(waters_of(play(on_areas(file))).names) == 42


def test_a_canal_joins_zones_that_do_not_touch():
    parted = {"map": {"columns": 12, "rows": 7, "water": ["D1:E7", "H1:I7"]}}
    assert waters_of(at_sea({}, **parted)).adjacent[at("E4")] == ()
    zones = [ZONES[0] | {"canals": ["H4"]}, ZONES[1]]
    assert waters_of(at_sea({}, sea={"zones": zones}, **parted)).adjacent[at("H4")] == (at("E4"),)


@pytest.mark.parametrize(
    ("sea", "words"),
    [
        ({"zones": [{"name": "Dry", "station": "A1"}]}, "A1, which is not water"),
        ({"zones": [ZONES[0], ZONES[1] | {"places": ["E4"]}]}, "E4 is in two sea zones"),
        ({"zones": [ZONES[0], ZONES[1] | {"name": "West Sea"}]}, "2 sea zones are called"),
        ({"zones": [ZONES[0] | {"canals": ["H5"]}]}, "no sea zone's station"),
        ({"ports": ["A1"]}, "the port A1 is not land on the coast"),
        ({"ships": {"Galleon": {}}}, "Galleon is not on the price list"),
        ({"convoys": [{"formation": "green", "port": "C4"}]}, "not a formation's id"),
        ({"convoys": [{"formation": "blue", "port": "A3"}]}, "A3, which is on no zone's coast"),
        ({"convoys": [{"formation": "blue", "port": "C4", "route": ["A1"]}]}, "in no sea zone"),
    ],
)
def test_a_file_whose_sea_does_not_fit_its_map_is_refused_with_the_cause(sea, words):
    with pytest.raises(BadFile, match=words):
        adjudicate(turn_at_sea({}, sea=sea))


def test_more_cargo_than_lift_is_refused():
    units = {"bt": ships("E4", Transport=1), "b1": troops(aboard="bt"), "b2": troops(aboard="bt")}
    with pytest.raises(BadFile, match="2 aboard, and room for 1"):
        adjudicate(turn_at_sea(units))


def test_a_ship_is_offered_its_ports_zone_or_else_the_next_zones_and_its_own_ports():
    turn = at_sea({"b1": ships("D4", Cruiser=1), "b2": ships("E4", Cruiser=1)})
    offered = options_for(turn.rules, turn.before, turn.before.units_of("blue")[1:])
    assert [each.order.task for each in offered["b1"][1:]] == [Sail(at("E4"))]
    assert [each.order.task for each in offered["b2"][1:]] == [Sail(at("H4")), Sail(at("C4"))]


def test_ships_sail_one_step_and_dock_only_in_friendly_ports():
    units = {id: ships(hex, Cruiser=1) for id, hex in {"b1": "D4", "b2": "E4", "b3": "H4"}.items()}
    bound = {"b1": "H4", "b2": "C4", "b3": "J4"}
    turn = at_sea(units, {id: task("sail", to) for id, to in bound.items()})
    assert news(turn) == ["too_far", "too_far", "docked"]
    assert turn.after.state(AtSea).in_port == {"b1": at("C4"), "b2": at("C4")}


def test_a_fleet_meets_an_enemy_that_would_cross_it_and_two_convoys_of_transports_pass():
    orders = {"b1": task("sail", "H4"), "r1": task("sail", "E4")}
    met = at_sea({"b1": ships("E4", Transport=1), "r1": ships("H4", Battleship=3)}, orders)
    assert news(met, "r1") == ["intercepted"]
    assert {"lost", "won_sinking", "won"} & set(news(met))
    passed = at_sea({"b1": ships("E4", Transport=1), "r1": ships("H4", Transport=1)}, orders)
    assert news(passed) == ["sailed", "sailed"]


def test_ships_put_to_sea_when_their_port_is_taken():
    control = {"blue": ["A1:C7", "K1:K7"], "red": ["J1:J7", "L1:L7"]}
    turn = at_sea(
        {"b1": troops("K4"), "r1": ships("I4", Cruiser=1)}, {"b1": go("W")}, control=control
    )
    assert news(turn, "r1") == ["fled"]
    assert turn.after.units["r1"].hex == at("H4")


def test_damage_is_repaired_a_hit_a_turn_and_only_in_port():
    units = {"b1": ships("D4", Battleship=1), "b2": ships("E4", Battleship=1)}
    turn = at_sea(units, state={"damage": {"b1": 3, "b2": 3}})
    assert turn.after.state(AtSea).damage == {"b1": 2, "b2": 3}
