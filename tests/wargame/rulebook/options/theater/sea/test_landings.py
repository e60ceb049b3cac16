import json

import pytest

from tests.wargame.area_maps import area_for, on_areas
from tests.wargame.boards import go, play
from tests.wargame.narrow_sea import at_sea, hq, news, ships, task, troops, turn_at_sea
from wargame.formats.turn.record import read_record, write_record
from wargame.rulebook.map.places import place_named as at
from wargame.rulebook.options.theater.sea.numbers import AtSea
from wargame.rulebook.sides import Side
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import What
from wargame.rulebook.state.supply import lines_in
from wargame.rulebook.state.supply_routes import supply_state
from wargame.rulebook.turn import move
from wargame.rulebook.visibility.secrets import known_to

AFLOAT = {"bt": ships("H4", Transport=2), "b1": troops(aboard="bt")}
COVER = {"bf": ships("H4", Battleship=2, Carrier=1, Cruiser=4)}


def assault(winner, more=None, beach="J2", orders=None, **keys):
    units = AFLOAT | {"r1": troops(beach, 20)} | (more or {})
    orders = {"bt": task("land", beach)} | (orders or {})
    return at_sea(units, orders, results=[{"hex": beach, "winner": winner}], **keys)


def cuts(turn):
    return [(e.unit, e.cause) for e in turn.events if e.what in (What.TASK_CUT, What.ORDER_REFUSED)]


def test_troops_embark_in_roster_order_while_there_is_room_and_sail_at_once():
    units = {
        "bt": ships("D4", Transport=1),
        "b1": troops("C4"),
        "b2": troops("C4"),
        "b3": troops("C3"),
    }
    orders = dict.fromkeys(("b3", "b2", "b1"), task("embark", "bt")) | {"bt": task("sail", "E4")}
    turn = at_sea(units, orders)
    assert cuts(turn) == [("b3", "sea.not_in_port"), ("b2", "sea.no_room")]
    assert (turn.after.units["b1"].aboard, turn.after.units["bt"].hex) == ("bt", at("E4"))


@pytest.mark.parametrize("ship", ["bfar", "rt", "b2", "nothing"])
def test_a_unit_embarks_only_on_a_friendly_transport_off_its_port(ship):
    units = {"b1": troops("C4"), "b2": troops("C4"), "bfar": ships("H4", Transport=1)}
    turn = at_sea(units | {"rt": ships("E4", Transport=1)}, {"b1": task("embark", ship)})
    assert cuts(turn) == [("b1", "sea.no_transport")]


@pytest.mark.parametrize(("morale", "refused"), [(24, [("b1", "sea.shaken")]), (25, [])])
def test_a_unit_needs_a_morale_of_25_to_embark(morale, refused):
    units, states = {"bt": ships("E4", Transport=1), "b1": troops("C4")}, {"morale": {"b1": morale}}
    orders = {"b1": task("embark", "bt")}
    turn = at_sea(units, orders, options={"condition": {}}, states={"condition": states})
    assert cuts(turn) == refused


def test_an_unopposed_landing_takes_the_beach_for_nothing_and_an_hq_follows_only_troops():
    turn = at_sea(AFLOAT, {"bt": task("land", "J2")})
    assert (turn.after.units["b1"].hex, turn.after.units["b1"].aboard) == (at("J2"), None)
    assert turn.after.control[at("J2")] is Side.BLUE
    assert turn.moved.position.formations["blue"].assets == 5
    alone = {"bt": AFLOAT["bt"], "bhq": hq(aboard="bt")}
    assert cuts(at_sea(alone, {"bt": task("land", "J2")})) == [("bhq", "sea.hq_needs_a_beachhead")]
    together = at_sea(alone | AFLOAT, {"bt": task("land", "J2")})
    assert together.after.units["bhq"].hex == at("J2")


def test_an_opposed_landing_is_an_assault_from_the_water_at_half_strength():
    turn = assault("blue")
    (battle,) = turn.moved.battles
    assert battle.thrusts["b1"].start in turn.before.board.water
    assert battle.forces[Side.BLUE].strength == 10_000 / 2
    assert turn.moved.position.formations["blue"].assets == 4
    assert (turn.after.units["b1"].hex, turn.after.units["b1"].aboard) == (at("J2"), None)
    stored = json.loads(json.dumps(write_record(turn.moved, turn.move_events)))
    assert read_record(turn.before.board, stored, turn.rules) == (turn.moved, turn.move_events)
    assert "b1" not in supply_state(turn.moved.position, turn.rules).cut_off


def test_with_no_asset_the_troops_stay_aboard():
    turn = at_sea(AFLOAT | {"r1": troops("J2")}, {"bt": task("land", "J2")}, assets=0)
    assert cuts(turn) == [("b1", "no_asset")]


def test_a_landing_comes_in_on_whoever_has_moved_to_the_beach():
    turn = at_sea(AFLOAT | {"r1": troops("K2")}, {"bt": task("land", "J2"), "r1": go("W")})
    assert [battle.hex for battle in turn.moved.battles] == [at("J2")]


def test_no_more_land_than_a_place_holds():
    units = {"bt": ships("H4", Transport=9)} | {f"b{n}": troops(aboard="bt") for n in range(9)}
    opposed = assault("blue", units, assets=9)
    quiet = at_sea(units, {"bt": task("land", "J2")})
    assert cuts(opposed) == cuts(quiet) != []


@pytest.mark.parametrize(
    ("winner", "cover", "fate"),
    [("red", COVER, "reembarked"), ("red", {}, "lost_on_the_beach"), ("draw", {}, "reembarked")],
)
def test_a_beaten_landing_goes_back_aboard_under_a_fleets_cover_or_is_lost(winner, cover, fate):
    turn = assault(winner, cover)
    unit = turn.after.units["b1"]
    assert news(turn, "b1") == [fate]
    assert (unit.hex, bool(unit.aboard), bool(unit.equipment)) == (
        None,
        *[fate == "reembarked"] * 2,
    )


def test_an_empty_fort_beats_half_of_all_landings():
    options, forts = {"terrain_defense": {}, "forts": {}}, {"forts": {"hexes": ["J2"]}}
    turn = at_sea(AFLOAT, {"bt": task("land", "J2")}, options=options, states=forts)
    ends = [move(turn.rules, turn.before, turn.orders, Dice(str(n)))[0] for n in range(400)]
    ashore = sum(bool(moved.position.units["b1"].hex) for moved in ends)
    assert ashore / 400 == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize(
    ("beach", "keys", "points"),
    [
        ("J2", {}, 3),
        ("J4", {}, 2),
        ("J2", {"geography": {"terrain": {"city": ["J2"]}}}, 2),
        ("J2", {"geography": {"terrain": {"mountains": ["J2"]}}}, 2),
        (
            "J2",
            {
                "options": {"terrain_defense": {}, "forts": {"bonus": 0}},
                "states": {"forts": {"hexes": ["J2"]}},
            },
            1,
        ),
    ],
)
def test_each_carrier_and_battleship_bombards_with_a_point_less_the_cover(beach, keys, points):
    turn = assault("blue", COVER, beach, {"bf": task("bombard", beach)}, **keys)
    assert turn.moved.battles[0].forces[Side.RED].strength == pytest.approx(
        2000 * (1 - points / 10)
    )
    assert turn.after.state(AtSea).bombarded == {}


def test_ships_bombard_only_their_own_zones_coast_and_only_for_an_attack():
    units = COVER | {"bg": ships("E4", Battleship=1), "r1": troops("J2")}
    turn = at_sea(units, dict.fromkeys(("bf", "bg"), task("bombard", "J2")))
    assert cuts(turn) == [("bg", "sea.no_coast"), ("bf", "sea.no_attack")]


def supply_of(place, units, **keys):
    turn = at_sea({"b1": troops(place)} | units, options={"supply_value": {}}, **keys)
    return lines_in(turn.rules, turn.before).value(at(place))


LANE = {"bw": ships("E4", Transport=1), "be": ships("H4", Transport=1)}


def test_a_port_in_sea_supply_is_worth_7_or_at_home_10_and_a_harbor_10():
    assert supply_of("J4", LANE) == 7
    assert supply_of("J4", {}) == supply_of("J2", LANE) == 0
    full = {"supply_value": {"full": 10, "homes": {"J4": "blue"}}}
    home = at_sea(
        {"b1": troops("J4"), "b2": troops("J1")} | LANE, options=full, state={"harbors": {"J1": 9}}
    )
    assert [lines_in(home.rules, home.before).value(at(hex)) for hex in ("J4", "J1")] == [10, 10]


@pytest.mark.parametrize(
    ("fleets", "supplied"),
    [
        (LANE, True),
        ({"bw": LANE["bw"]}, False),
        (LANE | {"be": ships("H4", Submarine=1)}, False),
        (LANE | {"r1": ships("H4", Cruiser=1)}, False),
        (LANE | {"r1": ships("H4", Cruiser=1), "bf": ships("H4", Cruiser=1)}, True),
        (LANE | {"r1": ships("H4", Submarine=1)}, True),
    ],
)
def test_a_line_of_supply_crosses_each_zone_with_a_ship_that_the_enemy_does_not_command(
    fleets, supplied
):
    turn = at_sea({"b1": troops("J4")} | fleets)
    assert ("b1" not in supply_state(turn.before, turn.rules).cut_off) == supplied


def test_a_harbor_goes_in_behind_a_landing_that_wins_and_lasts_five_turns():
    tow, order = {"bm": ships("H4", Artificial_harbor=1)}, {"bm": task("harbor", "J2")}
    won = assault("blue", tow, orders=order)
    assert won.after.state(AtSea).harbors == {at("J2"): 7}
    assert (won.after.units["bm"].hex, won.after.units["bm"].equipment) == (None, {})
    assert lines_in(won.rules, won.after).supplies(at("J2"))
    assert cuts(assault("draw", tow, orders=order)) == [("bm", "sea.no_beachhead")]
    ashore, state = {"b1": troops("J2")}, {"harbors": {"J2": 7}}
    assert [news(at_sea(ashore, state=state, turn=n)) for n in (6, 7)] == [[], ["harbor_lost"]]


def test_a_harbor_is_lost_with_its_beach():
    control = {"blue": ["A1:C7", "J2"], "red": ["K1:L7"]}
    turn = at_sea(
        {"r1": troops("K2")}, {"r1": go("W")}, state={"harbors": {"J2": 7}}, control=control
    )
    assert turn.moved.position.state(AtSea).harbors == {}


def test_under_fog_cargo_is_secret_until_it_fights_for_a_beach():
    units = AFLOAT | {"r1": troops("J4", 20)}
    waiting = at_sea(units, options={"fog": {}})
    seen = known_to(waiting.rules, Side.RED, waiting.moved, waiting.events, turn_is_over=False)
    assert set(seen.position.units) & {"bt", "b1"} == {"bt"}
    turn = assault("blue", beach="J4", options={"fog": {}})
    seen = known_to(turn.rules, Side.RED, turn.moved, turn.move_events, turn_is_over=False)
    assert seen.position.units["b1"].equipment == {"M1A1": 100}


def test_a_landing_on_areas_comes_from_the_water_area_beside_the_beach():
    file = on_areas(
        turn_at_sea(
            {"bt": ships("I2", Transport=1), "b1": troops(aboard="bt"), "r1": troops("J2", 5)},
            sea={"zones": []},
        )
    )
    turn = play(
        file
        | {
            "orders": {"bt": task("land", area_for("J2"))},
            "results": [{"hex": area_for("J2"), "winner": "blue"}],
        }
    )
    assert turn.moved.battles[0].thrusts["b1"].start == area_for("I2")
    assert turn.after.units["b1"].hex == area_for("J2")


def test_under_fog_what_a_transport_carries_changes_nothing_that_the_enemy_knows():
    def known_to_red(cargo):
        units = {"bt": ships("E4", Transport=2), "r1": troops("J4")} | cargo
        turn = at_sea(units, {"bt": task("sail", "H4")}, options={"fog": {}})
        return known_to(turn.rules, Side.RED, turn.moved, turn.move_events, turn_is_over=False)

    empty = known_to_red({})
    assert empty.position.units["bt"].hex == at("H4")
    assert known_to_red({"b1": troops(aboard="bt"), "b2": troops(None, 7, aboard="bt")}) == empty
