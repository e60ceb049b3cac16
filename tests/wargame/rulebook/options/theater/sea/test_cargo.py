"""Transports that carry pieces by capacity, in a game with no ports."""

import pytest

from tests.wargame.boards import play
from tests.wargame.narrow_sea import news, task
from tests.wargame.open_sea import (
    SEA,
    army,
    fleet,
    on_the_open_sea,
    turn_on_the_open_sea,
    warnings,
)
from wargame.rulebook.options.theater.holds import Holds, stowed
from wargame.rulebook.options.theater.sea.navies import Navies
from wargame.rulebook.options.theater.sea.option import Sea
from wargame.rulebook.options.theater.sea.transport.cargo import shed_cargo
from wargame.rulebook.planning.legal_orders import options_for
from wargame.rulebook.rules.nationhood import CLOSED_BORDER
from wargame.rulebook.sides import Side
from wargame.rulebook.state.table import Table


@pytest.mark.parametrize(
    ("holds", "pieces", "fit"),
    [
        ([Holds(3, 7)], {"Rifles": 7}, {"Rifles": 6}),
        ([Holds(2, 7)], {"Rifles": 2, "Marines": 4}, {"Rifles": 2, "Marines": 4}),
        ([Holds(1, 7), Holds(1, 2, ["Marines"])], {"Marines": 4}, {"Marines": 4}),
        ([Holds(1, 4, ["Marines"])], {"Tank": 1}, {}),
        ([Holds(1, 7)], {"Bunker": 1}, {}),
        ([Holds(10**6, 7)], {"Tank": 10**6, "Rifles": 10**6}, {"Tank": 10**6, "Rifles": 10**6}),
    ],
)
def test_no_piece_is_shared_between_holds_or_put_in_one_that_does_not_take_it(holds, pieces, fit):
    assert stowed(holds, SEA["cargo"], pieces) == fit


def test_troops_embark_from_any_friendly_coast_as_long_as_all_their_pieces_fit():
    units = {"b1": army("C1", Tank=1), "b2": army("C1", Marines=2), "b3": army("C1", Rifles=1)}
    units |= {"b4": army("A1", Marines=1)}
    orders = dict.fromkeys(units, task("embark", "bt"))
    turn = on_the_open_sea(units | {"bt": fleet("D1", Convoy=1)}, orders)
    told = [["embarked"], ["no_room"], ["embarked"], ["not_on_a_coast"]]
    assert [news(turn, id) for id in units] == told


def test_a_cruiser_is_offered_to_one_marine_and_no_one_else():
    units = {"b1": army("C1", Marines=1), "b2": army("C1", Marines=2), "b3": army("C1", Rifles=1)}
    turn = on_the_open_sea(units | {"bc": fleet("D1", Cruiser=1)})
    offered = options_for(turn.rules, turn.before, map(turn.before.units.get, units))
    assert [id for id in units if any(each.order.task for each in offered[id])] == ["b1"]


LOADING = {"b1": army("C1", Rifles=1, Tank=1), "bt": fleet("D1", Convoy=1)}
RAID = {"b1": task("embark", "bt"), "bt": task("land", "C3")}
RED_BEACH = {"blue": ["C1"], "red": ["C3"]}


def test_a_transport_loads_sails_and_lands_in_one_turn():
    turn = on_the_open_sea(LOADING, RAID, control=RED_BEACH)
    assert news(turn) == ["embarked", "sailed", "lowered_boats", "landed"]
    assert turn.after.control[turn.after.units["b1"].hex] is Side.BLUE
    assert str(turn.after.units["b1"].hex) == "C3"


def test_without_sail_and_land_it_lands_only_on_the_coast_that_it_is_off():
    turn = on_the_open_sea(LOADING, RAID, sea={"sail_and_land": False})
    assert news(turn, "bt") == ["no_coast"]


def test_a_transport_that_no_one_boards_stays_where_it_is_with_a_warning():
    units, orders = LOADING | {"r1": army("K4", Rifles=1)}, {"bt": RAID["bt"]}
    assert str(on_the_open_sea(units, orders).after.units["bt"].hex) == "D1"
    assert warnings(units, orders) == [
        "Unit bt will leave some of its task undone: no troops aboard"
    ]


def test_a_landing_is_called_off_if_the_enemy_stops_its_transport_on_the_way():
    units = {"b1": army(aboard="bt", Rifles=1), "bt": fleet("G4", Convoy=1, Battleship=2)}
    units["r1"] = fleet("H4", Destroyer=1)
    turn = on_the_open_sea(units, {"bt": task("land", "J4")}, options={"fog": {}})
    assert news(turn, "bt")[:2] == ["halted", "stopped"]
    assert not turn.after.units["b1"].hex


def test_a_warship_sails_and_bombards_for_a_landing():
    units = {"b1": army(aboard="bt", Rifles=2), "bt": fleet("G4", Convoy=1)}
    units |= {"bb": fleet("G4", Battleship=1), "r1": army("J4", Rifles=1)}
    turn = on_the_open_sea(units, {"bt": task("land", "J4"), "bb": task("bombard", "J4")})
    assert news(turn, "bb") == ["sailed", "bombarded"]
    assert [str(battle.hex) for battle in turn.moved.battles] == ["J4"]


def test_a_landing_on_a_neutrals_coast_is_refused_and_its_troops_stay_aboard():
    nations = [{"id": "free", "name": "Freeland", "ground": ["J3", "J4"], "capital": "J4"}]
    units = {"b1": army(aboard="bt", Rifles=2), "bt": fleet("H4", Convoy=1)}
    options, control = {"nations": {"nations": nations}}, {"blue": ["C4"], "red": ["J5"]}
    file = turn_on_the_open_sea(units, {"bt": task("land", "J4")}, options=options, control=control)
    turn = play(file)
    assert [(e.unit, e.cause) for e in turn.move_events] == [("bt", CLOSED_BORDER)]
    assert turn.after.units == turn.before.units
    offered = options_for(turn.rules, turn.before, [turn.before.units["bt"]])["bt"]
    beaches = {str(each.aim) for each in offered}
    assert "J5" in beaches
    assert beaches.isdisjoint({"J3", "J4"})


def test_cargo_that_no_longer_fits_is_lost_piece_by_piece():
    units = {"b1": army(aboard="bt", Tank=2, Rifles=1), "b2": army(aboard="bt", Rifles=1)}
    turn = on_the_open_sea(units | {"bt": fleet("F4", Convoy=2)})
    table = Table(turn.rules, turn.before)
    shed_cargo(Navies(turn.rules.option(Sea), table), table.units["bt"], {"Convoy": 1}, "NV5")
    assert [table.units[id].equipment for id in units] == [{"Tank": 1, "Rifles": 1}, {}]
    assert [(e.cause, e.equipment) for e in table.events] == [
        ("sea.cargo_lost", {"Tank": -1}),
        ("sea.drowned", {"Rifles": -1}),
    ]


@pytest.mark.parametrize(("pieces", "splits"), [({"Destroyer": 1}, True), ({"Convoy": 1}, False)])
def test_a_fleet_does_not_split_off_the_ships_that_its_cargo_needs(pieces, splits):
    units = {"b1": army(aboard="bt", Tank=2), "bt": fleet("F4", Convoy=2, Destroyer=1)}
    regroupings = {"blue": {"splits": [{"id": "blue--2aa", "parent": "bt", "pieces": pieces}]}}
    turn = on_the_open_sea(units, options={"stacks": {}}, regroupings=regroupings)
    assert ("blue--2aa" in turn.moved.position.units) is splits
