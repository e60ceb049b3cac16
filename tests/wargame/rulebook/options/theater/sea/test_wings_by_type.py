"""Aircraft with ranges of their own, on carriers, and carrying troops."""

import pytest

from tests.wargame.narrow_sea import task
from tests.wargame.open_sea import AIR, army, fleet, on_the_open_sea, open_sea, warnings, wing
from wargame.formats.scenario.checking import check
from wargame.rulebook.options.theater.air.missions import Rebase, Strike
from wargame.rulebook.planning.legal_orders import options_for
from wargame.rulebook.state import edits
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.editing import apply
from wargame.rulebook.state.events import What

ENEMY = {"r9": army("K4", Rifles=1)}
SLAUGHTER = {"hit_percent": 100, "rounds": 1}


def causes(turn, unit):
    return [str(e.cause).split(".")[-1] for e in turn.events if e.unit == unit and e.cause]


def where(turn, id):
    return str(turn.after.units[id].hex)


def offered(turn, id, kind):
    options = options_for(turn.rules, turn.before, [turn.before.units[id]])[id]
    return {str(each.aim) for each in options if isinstance(each.order.task, kind)}


@pytest.mark.parametrize(
    ("aircraft", "targets"),
    [
        ({"Fighter": 1}, "DE"),
        ({"Rocket": 1}, "DEF"),
        ({"Bomber": 1}, "DEFG"),
        ({"Bomber": 1, "Fighter": 1}, "DE"),
    ],
)
def test_a_wing_strikes_at_half_the_move_of_its_shortest_legged_type(aircraft, targets):
    ships = {f"r{column}": fleet(f"{column}4", Convoy=1) for column in "DEFGH"}
    turn = on_the_open_sea(ships | {"bw": wing("C4", **aircraft)})
    assert offered(turn, "bw", Strike) == {f"{column}4" for column in targets}


def test_a_strike_sinks_ships_with_the_cargo_that_then_has_no_room():
    units = {"bw": wing("C4", Bomber=9), "rt": fleet("D4", Convoy=2)}
    units["r1"] = army(aboard="rt", Tank=2)
    options = {"air": AIR | {"damage_percent": 100, "most_damage": 50, "luck_percent": 0}}
    after = on_the_open_sea(units, {"bw": task("strike", "D4")}, options=options).after
    assert (after.units["rt"].equipment, after.units["r1"].equipment) == (
        {"Convoy": 1},
        {"Tank": 1},
    )


def test_ships_are_no_targets_unless_the_scenario_says_so():
    units = {"bw": wing("C4", Bomber=1), "r1": fleet("D4", Convoy=1)}
    options = {"air": AIR | {"strikes_at_sea": False}}
    turn = on_the_open_sea(units, {"bw": task("strike", "D4")}, options=options)
    assert (causes(turn, "bw"), offered(turn, "bw", Strike)) == (["no_ground"], set())


def test_a_wing_rebases_as_far_as_its_whole_move():
    units = {"b1": wing("C4", Bomber=1), "b2": wing("C4", Fighter=1)}
    control = {"blue": ["C4", "K4"]}
    turn = on_the_open_sea(units, dict.fromkeys(units, task("rebase", "K4")), control=control)
    assert (where(turn, "b1"), causes(turn, "b2")) == ("K4", ["out_of_range"])


def test_wings_over_a_limit_neither_rebase_nor_strike():
    units = {"b1": wing("C3", Fighter=4), "b2": wing("C4", Fighter=3), "r1": fleet("D4", Convoy=1)}
    for orders in ({"b2": task("rebase", "C3")}, dict.fromkeys(("b1", "b2"), task("strike", "D4"))):
        turn = on_the_open_sea(units, orders)
        assert [e.unit for e in turn.events if e.what is What.TURNED_BACK] == ["b2"]
        assert any("Unit b2 will be turned back" in each for each in warnings(units, orders))


def test_a_wing_sails_with_its_carrier_and_strikes_from_where_it_began():
    units = {"bcv": fleet("H4", Carrier=1), "bw": wing("H4", Fighter=2), "r1": army("J4", Tank=9)}
    turn = on_the_open_sea(units, {"bcv": task("sail", "F4"), "bw": task("strike", "J4")})
    assert causes(turn, "bw")[:2] == ["flew_along", "struck"]
    assert where(turn, "bw") == "F4"


def test_when_carriers_part_each_wing_goes_with_one_that_has_room():
    units = {"b1": fleet("F4", Carrier=1), "b2": fleet("F4", Carrier=2)}
    units |= {"bfew": wing("F4", Fighter=2), "bmany": wing("F4", Fighter=4)}
    turn = on_the_open_sea(units, {"b2": task("sail", "G4")})
    assert (where(turn, "bfew"), where(turn, "bmany")) == ("F4", "G4")


def test_a_wing_lands_where_the_carrier_ends_the_turn():
    units = {"bcv": fleet("D4", Carrier=1), "bw": wing("C4", Fighter=2)} | ENEMY
    sails = {"bcv": task("sail", "F4")}
    turn = on_the_open_sea(units, sails | {"bw": task("rebase", "F4")})
    assert where(turn, "bw") == "F4"
    assert {"D4", "F4"} <= offered(turn, "bw", Rebase)
    assert "G4" not in offered(turn, "bw", Rebase)
    assert warnings(units, sails | {"bw": task("rebase", "D4")}) == [
        "Unit bw will leave some of its task undone: no carrier there with room for it"
    ]


@pytest.mark.parametrize(
    ("aircraft", "cause"), [({"Fighter": 3}, "no_deck"), ({"Bomber": 1}, "no_base")]
)
def test_a_deck_takes_only_so_many_aircraft_and_only_some_types(aircraft, cause):
    units = {"bcv": fleet("D4", Carrier=1), "bw": wing("C4", **aircraft)}
    turn = on_the_open_sea(units, {"bw": task("rebase", "D4")})
    assert (causes(turn, "bw"), where(turn, "bw")) == ([cause], "C4")


@pytest.mark.parametrize(("zone", "fate"), [("G4", "diverted"), ("H4", "deck_lost")])
def test_a_wing_whose_carrier_sinks_diverts_or_with_no_base_in_reach_is_lost(zone, fate):
    units = {"bcv": fleet(zone, Carrier=1), "bw": wing(zone, Fighter=2)}
    turn = on_the_open_sea(units | {"r1": fleet(zone, Battleship=3)}, sea=SLAUGHTER)
    assert causes(turn, "bw")[-1] == fate
    assert where(turn, "bw")[0] == ("C" if fate == "diverted" else "N")


def test_with_too_few_decks_left_and_no_base_only_the_surplus_is_lost():
    units = {
        "bcv": fleet("I4", Carrier=1),
        "b1": wing("I4", Fighter=1),
        "b2": wing("I4", Fighter=3),
    }
    turn = on_the_open_sea(units)
    assert [turn.after.units[id].equipment for id in ("b1", "b2")] == [{"Fighter": 1}] * 2


def test_a_carrier_that_a_webmaster_moves_takes_its_wing_along():
    turn = on_the_open_sea({"bcv": fleet("D4", Carrier=1), "bw": wing("D4", Fighter=2)})
    there = turn.after.board.graph.read("H2")
    moved, _ = apply(turn.rules, Moved(turn.after), edits.Move("bcv", there))
    assert moved.position.units["bw"].hex == there


def test_a_file_cannot_put_a_wing_in_empty_water():
    problems = check(open_sea({"bw": wing("D4", Fighter=1)} | ENEMY))
    assert any("D4 is water" in str(each) and not each.warning for each in problems)


FLOWN = {"bdak": wing("C4", Dakota=1), "b1": army("C4", Marines=1), "b2": army("C4", Rifles=1)}


def test_transports_fly_the_pieces_that_fit_and_stay_at_their_base():
    orders = dict.fromkeys(("b1", "b2"), task("drop", "A4"))
    turn = on_the_open_sea(FLOWN, orders)
    assert [where(turn, id) for id in FLOWN] == ["C4", "A4", "C4"]
    assert warnings(FLOWN | ENEMY, orders)[0].startswith("Unit b2 will not fly")


@pytest.mark.parametrize(
    ("units", "orders", "cause"),
    [
        ({"b1": army("C4", Tank=1)}, {}, "no_transport"),
        ({"b1": army("C4", Marines=3)}, {}, "no_transport"),
        ({"bdak": wing("C4", Dakota=1, Rocket=1)}, {"b1": task("drop", "A1")}, "out_of_range"),
        ({}, {"bdak": task("rebase", "C5")}, "no_transport"),
    ],
)
def test_troops_are_not_flown_without_free_transports_that_can_take_them(units, orders, cause):
    turn = on_the_open_sea(FLOWN | units, {"b1": task("drop", "A4")} | orders)
    assert causes(turn, "b1") == [cause]


@pytest.mark.parametrize(("winner", "ends"), [("blue", "A4"), ("red", "C4")])
def test_troops_flown_against_defenders_attack_from_their_base(winner, ends):
    units, control = FLOWN | {"r1": army("A4", Rifles=1)}, {"blue": ["C4"], "red": ["A1:B7"]}
    results = [{"hex": "A4", "winner": winner}]
    turn = on_the_open_sea(
        units, {"b1": task("air_assault", "A4")}, control=control, results=results
    )
    assert list(turn.moved.battles[0].thrusts) == ["b1"]
    assert where(turn, "b1") == ends
