"""The fights that the dice battle settles at the orders deadline."""

import pytest

from tests.wargame.narrow_sea import task
from tests.wargame.rulebook.options.battles.pieces import (
    ATTACK,
    HARMLESS,
    SURE,
    army,
    causes,
    fight,
    fleet,
    left,
    strike,
    wing,
)
from wargame.rulebook.options.theater.sea.combat.battles import chance_at_sea
from wargame.rulebook.options.theater.sea.navies import Navies
from wargame.rulebook.options.theater.sea.option import Sea
from wargame.rulebook.sides import Side
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.state.table import Table
from wargame.rulebook.turn import move

SAIL = {"r1": task("sail", "E4")}
SUB = SURE | {"first_strike": True, "evades": True, "hits_aircraft": False}
SUB |= {"cannot_be_hit_by": ["Plane"]}
HUNTER = SURE | {"anti_submarine": True}
FIGHTER = HARMLESS | {"air_attack": 2, "air_defense": 2, "intercepts": True, "escorts": True}
DECKS = {"ships": {"Carrier": {"deck": 2}}, "cargo": {"Plane": 1}}


def test_the_side_that_sails_in_attacks_and_damage_is_taken_first_and_then_repaired():
    types = {"Destroyer": HARMLESS | {"attack": 2}, "Battleship": SURE | {"hits": 2}}
    units = {"r1": fleet("H4", Destroyer=2), "b1": fleet("E4", Battleship=1, Destroyer=2)}
    turn = fight(types, units, SAIL, dice={"sea_rounds": 1})
    assert left(turn) == {"r1": {"Destroyer": 1}, "b1": {"Battleship": 1, "Destroyer": 1}}
    assert causes(turn).count("drew_sinking") == 2
    assert turn.after.units["r1"].hex == turn.after.units["b1"].hex


@pytest.mark.parametrize(
    ("escort", "subs_left"), [("Cruiser", {"Submarine": 1}), ("Destroyer", {})]
)
def test_an_anti_submarine_piece_cancels_a_first_strike(escort, subs_left):
    types = {"Submarine": SUB, "Destroyer": HUNTER, "Cruiser": SURE, "Plane": SURE}
    turn = fight(types, {"r1": fleet("H4", Submarine=1), "b1": fleet("E4", **{escort: 1})}, SAIL)
    assert left(turn) == {"r1": subs_left, "b1": {}}


@pytest.mark.parametrize(
    ("hunter", "subs_left"), [("Cruiser", {"Submarine": 1}), ("Destroyer", {})]
)
def test_a_submarine_that_avoids_battle_slips_away_from_all_but_a_hunter(hunter, subs_left):
    types = {"Submarine": SUB, "Destroyer": HUNTER, "Cruiser": SURE, "Plane": SURE}
    units = {"r1": fleet("H4", **{hunter: 2}), "b1": fleet("E4", Submarine=1)}
    turn = fight(types, units, SAIL, state={"avoiding": ["b1"]})
    assert left(turn)["b1"] == subs_left
    assert left(turn)["r1"] == {hunter: 1 + len(subs_left)}


def test_aircraft_hit_submarines_only_with_a_hunter():
    types = {"Submarine": SUB | HARMLESS, "Destroyer": HUNTER | HARMLESS, "Plane": SURE}
    units = {"rw": wing("C3", Plane=1), "b1": fleet("E4", Submarine=2)}
    assert left(fight(types, units, {"rw": strike("E4")}))["b1"] == {"Submarine": 2}
    units["r1"] = fleet("E4", Destroyer=1)
    assert left(fight(types, units, {"rw": strike("E4")}))["b1"] == {}


def test_cargo_drowns_with_its_transport_which_can_be_the_last_to_fall():
    types = {"Transport": HARMLESS | {"falls_last": True}, "Cruiser": HARMLESS, "Plane": SURE}
    units = {"rw": wing("C3", Plane=1), "b1": fleet("E4", Transport=1, Cruiser=1)}
    units["b2"] = army(M1A1=3) | {"aboard": "b1"}
    once = left(fight(types, units, {"rw": strike("E4")}, dice={"sea_rounds": 1}))
    assert (once["b1"], once["b2"]) == ({"Transport": 1}, {"M1A1": 3})
    turn = fight(types, units, {"rw": strike("E4")})
    assert (left(turn)["b1"], left(turn)["b2"], causes(turn, "b2")) == ({}, {}, ["drowned"])


def test_a_carriers_aircraft_and_those_that_scramble_defend_the_zone():
    types = {"Plane": SURE | {"scramble": 2}, "Cruiser": HARMLESS | {"attack": 1, "hits": 3}}
    units = {"r1": fleet("H4", Cruiser=1), "b1": fleet("E4", Carrier=1), "bd": wing("E4", Plane=1)}
    units |= {"bnear": wing("C4", Plane=2), "bfar": wing("A4", Plane=5)}
    types["Carrier"] = HARMLESS | {"hits": 2}
    turn = fight(types, units, SAIL, dice={"sea_rounds": 1}, sea=DECKS)
    assert left(turn)["r1"] == {}
    assert (causes(turn, "bnear"), causes(turn, "bfar")) == (["scrambled"], [])
    grounded = {"air": {"grounded": ["bnear"]}}
    turn = fight(types, units, SAIL, dice={"sea_rounds": 1}, sea=DECKS, states=grounded)
    assert left(turn)["r1"] == {"Cruiser": 1}


def test_no_one_lands_while_enemy_warships_are_left_in_the_zone():
    types = {"Transport": HARMLESS | {"hits": 5}, "Cruiser": SURE}
    units = {"rt": fleet("E4", Transport=1), "r1": army(M1A1=3) | {"aboard": "rt"}}
    units["b1"] = fleet("E4", Cruiser=1)
    turn = fight(types, units, {"rt": task("land", "C4")}, dice={"sea_rounds": 2})
    assert "not_cleared" in causes(turn, "rt")
    assert turn.after.units["r1"].aboard == "rt"


def test_only_what_is_left_of_a_strike_after_the_dogfight_joins_the_battle():
    types = {"Fighter": FIGHTER, "Plane": SURE, "Foot": HARMLESS | {"attack": 1, "hits": 9}}
    units = {"r1": army("B3", Foot=1), "rw": wing("B2", Fighter=1, Plane=3)}
    units |= {"b1": army("B4", Foot=2), "bw": wing("B4", Fighter=2)}
    turn = fight(types, units, {"r1": ATTACK, "rw": strike("B4")})
    flown = turn.moved.position.units
    assert (flown["rw"].equipment, flown["bw"].equipment) == ({}, {"Fighter": 1})
    assert turn.moved.battles[0].forces[Side.RED].joined == ()
    turn = fight(types, units, {"r1": ATTACK, "rw": strike("B4")}, dice={"air_rounds": 1})
    assert turn.moved.position.units["rw"].equipment == {"Plane": 2}
    assert turn.moved.battles[0].forces[Side.RED].joined == ("rw",)


def test_an_hq_below_helps_the_dogfight_and_takes_no_part_in_it():
    types = {"Fighter": FIGHTER | {"air_attack": 0, "air_defense": 0}, "Staff": HARMLESS}
    helps = {"givers": ["Staff"], "receivers": ["Fighter"], "reach": 2, "defense": 2}
    units = {"rw": wing("B2", Fighter=9), "b1": army("B4", Staff=1), "bw": wing("B4", Fighter=3)}
    turn = fight(types, units, {"rw": strike("B4")}, dice={"support": [helps | {"dogfight": True}]})
    assert left(turn) == {"rw": {"Fighter": 3}, "b1": {"Staff": 1}, "bw": {"Fighter": 3}}


def test_a_forecast_and_the_computer_get_the_odds_of_the_dice_and_no_one_is_sunk():
    """Two ships that each hit half the time, to the end: a win, a draw and a loss are alike."""
    types = {"Cruiser": {"attack": 1, "defense": 1}}
    units = {"r1": fleet("H4", Cruiser=1), "b1": fleet("E4", Cruiser=1)}
    turn = fight(types, units, SAIL, dice={"sea_rounds": 0})
    moved, events = move(turn.rules, turn.before, turn.orders, NO_DICE)
    told = {e.unit: e.number for e in events if e.cause == "dice_battle.odds_sea"}
    assert told == {"r1": 33, "b1": 33}
    assert all(moved.position.units[id].equipment for id in units)
    navies = Navies(turn.rules.option(Sea), Table(turn.rules, turn.before))
    forces = {u.side: [navies.squadron(u)] for u in map(turn.before.units.get, units)}
    assert chance_at_sea(navies, forces, Side.RED, 20) == 33
