"""Aircraft, guns and landings in the dice battle on land."""

import json

import pytest

from tests.wargame.narrow_sea import task
from tests.wargame.rulebook.options.battles.pieces import (
    ATTACK,
    GUN,
    HARMLESS,
    SURE,
    army,
    causes,
    fight,
    fleet,
    left,
    red_chances,
    strike,
    wing,
)
from wargame.formats.faults import BadFile
from wargame.formats.turn import record
from wargame.rulebook.combat.tactical import tactical_forces
from wargame.rulebook.options.battles.dice_battle import rounds
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import What

ONE_ROUND = {"rounds": 1}
HALF = {"attack": 1, "defense": 1}
RAID = {"r1": ATTACK, "rw": strike("B4")}


def hits_of(turn, side):
    return [e.number for e in turn.events if e.what is What.HITS_SCORED and e.side is side]


def winner(turn):
    return next(e.side for e in turn.events if e.what is What.BATTLE_DECIDED)


def test_wings_of_both_sides_roll_in_the_battle_and_bear_its_losses():
    units = {"r1": army("B3", Foot=1), "rw": wing("B2", Plane=3)}
    units |= {"b1": army("B4", Foot=2), "bw": wing("B4", Plane=1)}
    turn = fight({"Foot": SURE, "Plane": SURE}, units, RAID)
    forces = turn.moved.battles[0].forces
    assert (forces[Side.RED].joined, forces[Side.BLUE].joined) == (("rw",), ("bw",))
    assert left(turn) == {"r1": {}, "rw": {"Plane": 1}, "b1": {}, "bw": {}}
    assert winner(turn) is Side.RED
    assert turn.after.control[turn.moved.battles[0].hex] is Side.BLUE


def test_an_attack_can_keep_a_land_piece_to_take_the_ground():
    units = {"r1": army("B3", Foot=1), "rw": wing("B2", Plane=3), "b1": army("B4", Foot=2)}
    turn = fight({"Foot": SURE, "Plane": SURE}, units, RAID, dice={"keep_a_land_piece": True})
    assert left(turn) == {"r1": {"Foot": 1}, "rw": {"Plane": 1}, "b1": {}}
    assert str(turn.after.units["r1"].hex) == "B4"


def test_guns_fire_once_at_each_aircraft_however_many_there_are_and_fall_with_the_rest():
    units = {"r1": army("B3", Foot=2), "rw": wing("B2", Plane=3), "b1": army("B4", Foot=1, Gun=2)}
    turn = fight({"Gun": GUN, "Foot": SURE, "Plane": SURE}, units, RAID)
    assert hits_of(turn, Side.BLUE) == [3, 1]
    assert left(turn) == {"r1": {"Foot": 1}, "rw": {}, "b1": {}}


def test_the_odds_of_a_battle_to_the_end_with_a_gun_are_those_worked_out_by_hand():
    """One shot in four downs the plane, and foot against foot then wins, draws or loses alike."""
    types = {"Gun": GUN | {"anti_air": 3}, "Foot": HALF, "Plane": SURE}
    units = {"r1": army("B3", Foot=1), "rw": wing("B2", Plane=1), "b1": army("B4", Foot=1, Gun=1)}
    turn = fight(types, units, RAID, dice={"rounds": 0})
    assert red_chances(turn) == pytest.approx((3 / 4 + 1 / 12, 1 / 12, 1 / 12), abs=1e-5)


def test_built_in_fire_lasts_its_rounds_and_is_all_that_can_hit_aircraft():
    foot = SURE | {"hits": 9, "hits_aircraft": False, "anti_air": 12, "anti_air_rounds": 2}
    types = {"Scout": HARMLESS | {"attack": 1, "cannot_hit": ["Foot"]}, "Foot": foot}
    units = {"r1": army("B3", Scout=1), "rw": wing("B2", Plane=3), "b1": army("B4", Foot=1)}
    turn = fight(types | {"Plane": SURE}, units, RAID)
    assert left(turn) == {"r1": {}, "rw": {"Plane": 1}, "b1": {"Foot": 1}}
    assert winner(turn) is Side.BLUE
    assert "held" in causes(turn)


def test_a_suicide_piece_rolls_all_its_dice_once_and_is_gone():
    types = {"Foot": HARMLESS, "Rocket": SURE | {"attack_dice": 4, "suicide": True}}
    units = {"rw": wing("B2", Rocket=2), "b1": army("B4", Foot=10)}
    turn = fight(types, units, {"rw": strike("B4")})
    assert left(turn) == {"rw": {}, "b1": {"Foot": 2}}
    assert not turn.moved.battles


def test_a_strike_alone_misses_those_who_are_away_attacking_and_takes_no_ground():
    units = {"r1": army("B3", Foot=1), "r2": army("B3", Foot=1), "b1": army("B4", Foot=1)}
    units["bw"] = wing("B5", Plane=5)
    turn = fight({"Foot": HALF, "Plane": SURE}, units, {"r1": ATTACK, "bw": strike("B3")})
    assert [id for id in ("r1", "r2") if turn.moved.position.units[id].hex] == ["r1"]
    assert turn.moved.position.control == turn.before.control


def test_support_crosses_domains_and_a_piece_has_one_of_a_group():
    types = {"Foot": HARMLESS | {"attack": 1}, "Fort": SURE | {"hits": 9}, "Plane": HARMLESS}
    helps = {"givers": ["Plane"], "receivers": ["Foot"], "attack": 1, "group": "air"}
    pins = {"givers": ["Plane"], "receivers": ["Fort"], "defense": 2}
    units = {"r1": army("B3", Foot=4), "rw": wing("B2", Plane=2), "b1": army("B4", Fort=2)}
    dice = ONE_ROUND | {"support": [helps, helps], "suppression": [pins]}
    turn = fight(types, units, RAID, dice=dice)
    assert (hits_of(turn, Side.RED), hits_of(turn, Side.BLUE)) == ([4], [])


def test_terrain_changes_the_types_in_its_rows():
    rows = [
        {"terrain": "forest", "types": ["Plane"], "attack": -2},
        {"terrain": "forest", "types": ["Foot"], "attack": 1, "defense": 1},
    ]
    units = {"r1": army("B3", Foot=5), "rw": wing("B2", Plane=9), "b1": army("B4", Foot=6)}
    forest = {"terrain": {"forest": ["B4"]}}
    dice = ONE_ROUND | {"terrain": rows}
    turn = fight({"Foot": HALF, "Plane": SURE}, units, RAID, dice=dice, geography=forest)
    assert (hits_of(turn, Side.RED), hits_of(turn, Side.BLUE)) == ([5], [6])


def test_a_landing_has_its_modifier_and_ships_fire_once_from_out_of_reach():
    types = {"Marine": HALF | {"landing": 1}, "Foot": SURE, "Battleship": SURE | {"bombard": 2}}
    units = {"rt": fleet("E4", Transport=1), "r1": army(Marine=3) | {"aboard": "rt"}}
    units |= {"rs": fleet("E4", Battleship=2), "b1": army("C4", Foot=9)}
    turn = fight(types, units, {"rt": task("land", "C4"), "rs": task("bombard", "C4")})
    assert hits_of(turn, Side.RED) == [2, 3]
    assert left(turn)["rs"] == {"Battleship": 2}
    assert left(turn)["b1"] == {"Foot": 4}


def test_aircraft_are_fielded_in_a_played_battle_and_their_reported_losses_count():
    units = {"r1": army("B3", Foot=2), "rw": wing("B2", Plane=3), "b1": army("B4", Foot=2)}
    results = [{"hex": "B4", "winner": "red", "losses": {"red": {"Plane": 2}}}]
    turn = fight({"Foot": SURE, "Plane": SURE}, units, RAID, results=results)
    forces = tactical_forces(turn.rules, turn.moved.position, turn.moved.battles[0])
    assert forces[Side.RED].fielded == {"Plane": 3, "Foot": 2}
    assert left(turn)["rw"] == {"Plane": 1}
    stored = json.loads(json.dumps(record.write_battle(turn.moved.battles[0])))
    assert stored["forces"]["red"]["joined"] == ["rw"]


def test_sampled_chances_with_aircraft_stay_near_those_of_every_course(monkeypatch):
    foot = {"attack": 1, "defense": 2, "hits_aircraft": False, "anti_air": 1, "anti_air_rounds": 2}
    units = {"r1": army("B3", Foot=9), "rw": wing("B2", Plane=4)}
    units |= {"b1": army("B4", Foot=8), "bw": wing("B4", Plane=1)}
    turn = fight({"Foot": foot, "Plane": {"attack": 3}}, units, RAID, dice={"die": 6})
    monkeypatch.setattr(rounds, "chances", rounds.chances.__wrapped__)
    monkeypatch.setattr(rounds, "MOST_EXACT", 10_000)
    every_course = red_chances(turn)
    monkeypatch.setattr(rounds, "MOST_EXACT", 0)
    assert red_chances(turn) != every_course
    assert red_chances(turn) == pytest.approx(every_course, abs=0.04)


@pytest.mark.parametrize(
    ("dice", "fault"),
    [
        ({"terrain": [{"terrain": "forest", "types": ["Pikes"]}]}, "'Pikes', which has no values"),
        ({"support": [{"nations": ["ruritania"]}]}, "'ruritania', which is no nation's id"),
    ],
)
def test_an_effect_that_names_something_unknown_is_refused(dice, fault):
    with pytest.raises(BadFile, match=fault):
        fight({"Foot": SURE}, {}, dice=dice)
