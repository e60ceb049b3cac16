"""Fog of war: what each reader is shown of a turn, and that nothing else can be read from it."""

import json
from dataclasses import replace
from random import Random

import pytest

from tests.wargame.boards import go, play, turn_file, unit
from tests.wargame.random_turns import random_turn_file
from wargame.formats.faults import BadFile
from wargame.formats.turn.record import read_record, write_record
from wargame.formats.turn.turn_file import adjudicate
from wargame.rulebook.forces.units import LastSeen
from wargame.rulebook.map.places import hex_named as at
from wargame.rulebook.options.fog.intelligence import Intelligence
from wargame.rulebook.options.fog.option import FOUND, HALTED, LOST
from wargame.rulebook.planning.legal_orders import options_for
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.editing import apply
from wargame.rulebook.state.edits import Move, SetControl
from wargame.rulebook.state.events import What
from wargame.rulebook.state.supply_routes import supply_state
from wargame.rulebook.turn import finish
from wargame.rulebook.visibility.secrets import known_to

RED, BLUE = Side.RED, Side.BLUE
FRONT = {"b1": unit("brigade", "D4"), "r1": unit("division", "E4")}
FULL = {"authorized": {"T80": 300}}


def fogged(units, fog=None, also=None, **keys):
    rules = {"options": {"fog": fog or {}} | (also or {})}
    return turn_file(units=units, rules=rules, **keys)


def before(turn, side=BLUE):
    return known_to(turn.rules, side, Moved(turn.before), (), turn_is_over=True)


def midway(turn, side=BLUE):
    return known_to(turn.rules, side, turn.moved, turn.move_events, turn_is_over=True)


def after(turn, side=BLUE):
    return known_to(turn.rules, side, Moved(turn.after), turn.finish_events, turn_is_over=True)


def then(document, **keys):
    """The next turn's file, by way of JSON, so that what is remembered is stored and read."""
    return json.loads(json.dumps(adjudicate(document)["next"])) | keys


def told(known, id):
    return [e.cause if e.what is What.OPTIONAL else e.what for e in known.events if e.unit == id]


@pytest.mark.parametrize(
    ("kind", "seen"), [("brigade", "EF"), ("hq", "EF"), ("recon", "EFGH"), ("acr", "EFGH")]
)
def test_a_unit_sees_two_hexes_and_a_scout_four(kind, seen):
    units = {f"r{column}": unit("division", f"{column}4") for column in "EFGHI"}
    mine = unit(kind, "D4", kind == "recon" and {"M113": 9})
    known = before(play(fogged(units | {"b1": mine})))
    assert list(known.position.units) == [*(f"r{column}" for column in seen), "b1"]


@pytest.mark.parametrize(
    ("held", "seems"), [(300, 300), (263, 300), (262, 225), (113, 150), (1, 75)]
)
def test_strength_is_known_to_the_nearest_quarter(held, seems):
    turn = play(fogged(FRONT | {"r1": unit("division", "E4", {"T80": held}, **FULL)}))
    enemy, own = (before(turn, side).position.units["r1"] for side in (BLUE, RED))
    assert (enemy.equipment, enemy.rough) == ({"T80": seems}, True)
    assert (own.equipment, own.rough) == ({"T80": held}, False)


def test_a_battle_shows_exact_strength_until_the_next_turn_ends():
    units = FRONT | {"r1": unit("division", "E4", {"T80": 283}, **FULL)}
    first = fogged(units, orders={"r1": go("W")}, results=[{"hex": "D4", "winner": "draw"}])
    battle, lull = play(first), play(then(first))
    views = before(battle), midway(battle), after(battle), midway(lull), after(lull)
    assert [view.position.units["r1"].equipment["T80"] for view in views] == [
        300,
        283,
        283,
        283,
        300,
    ]
    assert midway(battle, None).position.units["r1"] == battle.moved.position.units["r1"]
    assert not any(event.assets for event in midway(battle).events)


def test_a_unit_that_leaves_is_a_last_sighting_and_one_that_comes_tells_nothing_of_its_way():
    units = {"b1": FRONT["b1"], "r1": unit("division", "F4"), "r2": unit("division", "G4")}
    first = fogged(units, orders={"r1": go("E"), "r2": go("W")})
    known = midway(play(first))
    assert (told(known, "r1"), told(known, "r2")) == ([LOST], [FOUND])
    gone = after(play(then(first, orders={"r1": go("E")}))).position.units["r1"]
    assert (gone.hex, gone.last_seen) == (None, LastSeen(2, at("F4")))


def test_a_move_in_plain_sight_is_told_and_a_purchase_is_not():
    units = FRONT | {"rhq": unit("hq", "I4")}
    formations = {"red": {"logistics": 9000, "income": 70}}
    turn = play(fogged(units, formations=formations, orders={"r1": go("E")}, buy_assets={"red": 1}))
    assert told(midway(turn), "r1") == [What.MOVED]
    assert What.ASSETS_BOUGHT in {event.what for event in after(turn, RED).events}
    assert [event for event in after(turn).events if event.side is RED] == []
    assert after(turn).position.formations["red"].secret


def test_a_unit_seen_to_be_destroyed_is_gone_and_not_merely_out_of_sight():
    results = [{"hex": "D4", "winner": "blue", "losses": {"red": {"T80": 300}}}]
    first = fogged(FRONT, orders={"r1": go("W")}, results=results)
    assert What.DESTROYED in told(after(play(first)), "r1")
    wreck = after(play(then(first))).position.units["r1"]
    assert (wreck.hex, wreck.last_seen, wreck.equipment) == (None, None, {})


def test_ground_lost_unseen_stays_as_it_was_until_it_is_seen_and_so_does_the_supply_overlay():
    units = {"bhq": unit("hq", "A7"), "r1": unit("division", "B3")}
    first = fogged(units, orders={"r1": go("SW")})
    turn = play(first)
    assert turn.after.control[at("A4")] is RED
    assert after(turn).position.control[at("A4")] is BLUE
    assert not supply_state(after(turn).position).cut_off
    assert [event.what for event in after(turn).events] == [What.NO_INCOME]
    assert after(play(then(first, orders={"bhq": go("NE")}))).position.control[at("A4")] is RED


def test_spectators_see_units_that_see_each_other_and_nothing_through_an_unseen_scout():
    units = FRONT | {"b2": unit("brigade", "B1"), "r2": unit("recon", "F1")}
    turn = play(fogged(units))
    assert "b2" in before(turn, RED).position.units
    assert {id: each.rough for id, each in before(turn, None).position.units.items()} == {
        "b1": True,
        "r1": True,
    }


def test_a_scenario_can_start_with_a_sighting_of_every_unit():
    turn = play(fogged(FRONT | {"r2": unit("division", "I1")}, {"opening_seen": True}))
    assert after(turn).position.units["r2"].last_seen == LastSeen(2, at("I1"))


def test_an_edit_out_of_sight_is_not_seen_even_before_the_first_turn():
    turn = play(fogged(FRONT | {"r2": unit("division", "I1")}))
    for edit in (Move("r2", at("A1")), SetControl((at("A7"),), RED)):
        moved, events = apply(turn.rules, Moved(turn.before), edit)
        assert known_to(turn.rules, BLUE, moved, events, turn_is_over=True) == before(turn)


def test_other_options_states_are_shown_by_unit_and_by_hex():
    states = {"condition": {"morale": {"b1": 50, "r1": 60}}, "forts": {"hexes": ["E4", "I1"]}}
    also = {"condition": {}, "terrain_defense": {}, "forts": {}}
    turn = play(fogged(FRONT, also=also, states=states, orders={"r1": go("W")}))
    quiet, fighting = (
        write_record(v.moved, ())["position"]["states"] for v in (before(turn), midway(turn))
    )
    assert (quiet["condition"]["morale"], quiet["forts"]["hexes"]) == ({"b1": 50}, ["E4"])
    assert fighting["condition"]["morale"].keys() == {"b1", "r1"}


def marching(enemy, order):
    units = {"b1": unit("brigade", "A4"), "r1": unit("division", enemy)}
    also = {"action_points": {"kinds": {"brigade": 9}}}
    return play(fogged(units, also=also, orders={"b1": order}))


def test_a_long_move_halts_before_an_unseen_enemy_and_pays_for_no_attack():
    turn = marching("E4", go(*"EEEEE"))
    known = midway(turn)
    assert (known.position.units["b1"].hex, turn.moved.battles) == (at("D4"), ())
    assert (told(known, "b1")[-1], told(known, "r1")) == (HALTED, [FOUND])
    assert known.position.formations["blue"].assets == 5
    assert marching("C4", go(*"EE")).moved.battles


def test_a_support_order_cannot_probe_a_hex_out_of_sight():
    probe = go(*"EEEEE") | {"do": "support"}
    there, elsewhere = (told(midway(marching(hex, probe)), "b1") for hex in ("F4", "I1"))
    assert there == elsewhere
    assert What.MARCH_CUT in there


def test_a_support_order_that_leaves_the_map_is_cut_at_its_edge():
    turn = marching("I1", go("NE", "NW", "NW", "NW", "NW") | {"do": "support"})
    assert all(turn.before.board.has(event.to) for event in turn.events if event.to)
    assert turn.after.units["b1"].hex == at("A1")


def test_all_is_revealed_when_the_campaign_is_over():
    turn = play(fogged(FRONT | {"r2": unit("division", "I1")}))
    known = known_to(turn.rules, None, turn.moved, (), turn_is_over=True, campaign_is_over=True)
    assert known.moved == turn.moved


@pytest.mark.parametrize(
    ("fog", "states", "complaint"),
    [
        ({"sight": 5}, {}, "less than sight"),
        ({"sight": 1}, {}, "2"),
        ({}, {"fog": {"blue": {"sightings": {"r9": {"hex": "A1", "turn": 1}}}}}, "not a unit"),
        ({}, {"fog": {"blue": {"lost": ["r1"]}}}, "no sighting"),
    ],
)
def test_a_file_that_makes_no_sense_is_refused(fog, states, complaint):
    with pytest.raises(BadFile) as refusal:
        adjudicate(fogged(FRONT, fog, states=states))
    assert complaint in refusal.value.faults[0].cause


def scrambled(position, side, sight, random):
    """All that a side does not see of its enemy, changed."""
    taken = sight | position.stacks().keys()
    free = [hex for hex in position.board.graph if position.board.is_land(hex) and hex not in taken]
    random.shuffle(free)
    units = dict(position.units)
    for each in position.units.values():
        if each.side is not side and each.hex and each.hex not in sight and free:
            more = {item: count + 7 for item, count in each.equipment.items()}
            units[each.id] = each._replace(hex=free.pop(), equipment=more, authorized=more)
    formations = {
        id: each if each.side is side else each._replace(assets=99, logistics=1, income=2)
        for id, each in position.formations.items()
    }
    control = {**position.control, **{hex: random.choice(list(Side)) for hex in free}}
    works = {**position.works, **dict.fromkeys(free[:3], 1)}
    return replace(position, units=units, formations=formations, control=control, works=works)


@pytest.mark.parametrize("seed", range(12))
def test_in_a_random_turn_what_is_hidden_changes_nothing_that_is_known(seed):
    plain = random_turn_file(seed)
    turn, clear = play(plain | {"rules": {"options": {"fog": {"recon_sight": 3}}}}), play(plain)
    assert (turn.events, replace(turn.after, states={})) == (clear.events, clear.after)
    halves = (turn.moved, turn.move_events), (Moved(turn.after), turn.finish_events)
    for moved, events in halves:
        assert read_record(turn.before.board, write_record(moved, events)) == (moved, events)
        for side in Side:
            known = known_to(turn.rules, side, moved, events, turn_is_over=True)
            sight = set(known.position.state(Intelligence).in_sight)
            other = replace(moved, position=scrambled(moved.position, side, sight, Random(seed)))
            for reader in (side, None):
                one, two = (
                    known_to(turn.rules, reader, each, events, turn_is_over=True)
                    for each in (moved, other)
                )
                assert repr(one) == repr(two)
            finish(turn.rules, known.moved, {}, turn.dice)


@pytest.mark.parametrize("seed", range(6))
def test_every_order_offered_under_fog_stands_as_it_would_with_none(seed):
    turn = play(random_turn_file(seed) | {"rules": {"options": {"fog": {"recon_sight": 2}}}})
    for side in Side:
        seen = after(turn, side).position
        own = [each for each in seen.units.values() if each.side is side]
        assert options_for(turn.rules, seen, own) == options_for(turn.rules, turn.after, own)
