"""Stacks move as their pieces do. Blue holds columns A to D, and Red the rest."""

from dataclasses import dataclass, replace

import pytest

from tests.wargame.boards import go, play, turn_file, unit
from wargame.formats.faults import BadFile
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.planning.legal_orders import options_for
from wargame.rulebook.planning.long_routes import long_route
from wargame.rulebook.state.events import What
from wargame.rulebook.state.industry import HasIndustry, Plant
from wargame.rulebook.state.table import Table
from wargame.rulebook.turn import move

PIECES = {
    "Foot": {"rides": True},
    "Truck": {"move": 2},
    "Tank": {"move": 2, "blitzes": True, "carries": True},
    "Bunker": {"move": 0},
}
GOING = [
    {"terrain": "mountains", "types": ["Tank"], "extra_cost": 1},
    {"terrain": "forest", "stops_blitz": True},
    {"terrain": "marsh", "types": ["Tank"], "barred": True},
]


def played(pieces, at, way, enemy="I1", terrain=None, **numbers):
    options = {"action_points": {"attack": 0}, "piece_moves": {"pieces": PIECES, "going": GOING}}
    options["piece_moves"] |= numbers
    rules = {"options": options, "equipment": {item: {"price": 3} for item in PIECES}}
    units = {"b1": unit("brigade", at, pieces), "r1": unit("brigade", enemy, {"Foot": 1})}
    orders = {"b1": go(*way.split())}
    geography = {"terrain": terrain or {}}
    return play(turn_file(units=units, orders=orders, rules=rules, geography=geography))


def end_of(turn):
    return str(turn.moved.position.units["b1"].hex)


def cuts(turn):
    cut = (e for e in turn.move_events if e.what in (What.MARCH_CUT, What.ORDER_REFUSED))
    return [(event.rule, event.cause) for event in cut]


@pytest.mark.parametrize(
    ("pieces", "end"),
    [
        ({"Foot": 3}, "B4"),
        ({"Tank": 1, "Truck": 1}, "C4"),
        ({"Truck": 5, "Foot": 1}, "B4"),
        ({"Tank": 2, "Foot": 2}, "C4"),
        ({"Tank": 2, "Foot": 3}, "B4"),
        ({"Tank": 2, "Bunker": 1}, "A4"),
        ({"M1A1": 1}, "D4"),
    ],
)
def test_a_stack_goes_at_the_pace_of_the_slowest_piece_that_is_not_carried(pieces, end):
    assert end_of(played(pieces, "A4", "E E E")) == end


@pytest.mark.parametrize(
    ("pieces", "end"),
    [({"Truck": 1}, "E4"), ({"Tank": 1, "Truck": 1}, "E4"), ({"Tank": 1, "Foot": 1}, "F4")],
)
def test_only_a_stack_that_blitzes_goes_on_from_ground_that_it_takes(pieces, end):
    turn = played(pieces, "D4", "E E")
    assert end_of(turn) == end
    assert cuts(turn) == [("PM3", "piece_moves.no_blitz")] * (end == "E4")


def test_a_stack_that_cannot_blitz_attacks_nothing_from_ground_that_it_takes():
    assert not played({"Truck": 1}, "D4", "E E", enemy="F4").moved.battles
    assert played({"Tank": 1}, "D4", "E E", enemy="F4").moved.battles
    assert played({"Truck": 1}, "C4", "E E", enemy="E4").moved.battles


def test_one_step_pays_for_an_attack_and_its_advance_and_none_pays_for_nothing():
    (battle,) = played({"Foot": 1}, "D4", "E", enemy="E4").moved.battles
    assert not battle.thrusts["b1"].supporting
    assert not played({"Foot": 1}, "C4", "E E", enemy="E4").moved.battles


def test_terrain_slows_halts_or_bars_the_pieces_that_it_names():
    assert end_of(played({"Tank": 1}, "A4", "E E", terrain={"mountains": ["B4"]})) == "B4"
    assert end_of(played({"Truck": 1}, "A4", "E E", terrain={"mountains": ["B4"]})) == "C4"
    assert end_of(played({"Tank": 1}, "D4", "E E", terrain={"forest": ["E4"]})) == "E4"
    assert end_of(played({"Tank": 1}, "A4", "E E", terrain={"forest": ["B4"]})) == "C4"
    barred = played({"Tank": 1, "Foot": 1}, "D4", "E", enemy="E4", terrain={"marsh": ["E4"]})
    assert cuts(barred) == [("PM4", "piece_moves.barred")]
    assert not barred.moved.battles


def test_a_slow_stack_can_always_make_one_step():
    slow = played({"Tank": 1, "Foot": 2}, "A4", "E", terrain={"mountains": ["B4"]})
    assert end_of(slow) == "B4"


@dataclass(frozen=True)
class Railhead(HasIndustry):
    def plants(self, table):
        return {hex_named("A4"): Plant("Works", anti_air=0, rail=3)}


@pytest.mark.parametrize(
    ("pieces", "start", "end"),
    [({"Foot": 1}, "A4", "D4"), ({"Foot": 1}, "B4", "C4"), ({"Bunker": 1}, "A4", "A4")],
)
def test_a_stack_that_starts_at_industry_goes_by_rail(pieces, start, end):
    turn = played(pieces, start, "E E E E")
    rules = replace(turn.rules, options=(*turn.rules.options, Railhead()))
    moved, _ = move(rules, turn.before, turn.orders, turn.dice)
    assert str(moved.position.units["b1"].hex) == end


def test_the_sheet_and_a_standing_march_go_around_barred_ground():
    turn = played({"Tank": 1}, "A4", "E", terrain={"marsh": ["B4", "C4"]})
    tank = turn.before.units["b1"]
    offered = {str(o.aim) for o in options_for(turn.rules, turn.before, [tank])["b1"]}
    assert "C3" in offered
    assert offered.isdisjoint({"B4", "C4"})
    route = list(map(str, long_route(Table(turn.rules, turn.before), tank, hex_named("H4"))))
    assert route[-1] == "H4"
    assert {"B4", "C4"}.isdisjoint(route)


def test_a_type_that_has_no_price_is_a_fault():
    with pytest.raises(BadFile, match="'Mule', which is not on the price list"):
        played({"Foot": 1}, "A4", "E", going=[{"terrain": "marsh", "types": ["Mule"]}])
