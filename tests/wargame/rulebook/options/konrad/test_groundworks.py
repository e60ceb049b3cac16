"""Defend orders, and engineers' bridges, roads and clearings."""

import json
from dataclasses import replace

import pytest

from tests.wargame.boards import go, play, turn_file, unit
from wargame.formats.sections.orders import write_orders
from wargame.formats.turn.record import read_record, write_record
from wargame.formats.turn.turn_file import write_turn_file
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.options.condition import Condition
from wargame.rulebook.options.konrad.engineering.fieldworks import Engineered
from wargame.rulebook.planning.routes import step_cost
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import What
from wargame.rulebook.state.table import Table
from wargame.rulebook.turn import move

B4, C4, D4, E4 = map(hex_named, ("B4", "C4", "D4", "E4"))
UNITS = {"b1": unit("brigade", "D4"), "r1": unit("division", "E4")}
NUMBERS = {"defend_orders": True, "bridge_levels": 1, "road_price": 5, "clearing_price": 7}
GROUND = {"terrain": {"forest": ["D4"]}, "rivers": [{"name": "Raab", "course": ["D4/E4"]}]}
ATTACK = {"r1": go("W")}
REST = {"b1": {"duty": "rest"}}


def turn(work=None, *, orders=None, state=None, numbers=NUMBERS, options=None, **keys):
    task = {"b1": {"do": "task", "task": {"engineering": work}}} if work else {}
    states = {"engineering": {"points": {"b1": 9}} | (state or {})} | keys.pop("states", {})
    return play(
        turn_file(
            units=keys.pop("units", UNITS),
            orders=task | (orders or {}),
            rules={"options": {"engineering": numbers, "terrain_defense": {}} | (options or {})},
            states=states,
            geography=GROUND,
            map={"roads": {"Lane": ["A4", "B4", "C4"]}},
            **keys,
        )
    )


def strength(played, side):
    return played.moved.battles[0].forces[side].strength


def cut(played):
    return [event.cause for event in played.events if event.what is What.TASK_CUT]


def test_an_idle_or_immobile_unit_saves_points_and_a_resting_one_only_keeps_them():
    assert turn().after.state(Engineered).points["b1"] == 10
    assert turn(dispositions=REST).after.state(Engineered).points["b1"] == 9
    played = turn(orders={"b1": go("W")})
    kinds = {kind: replace(each, moves=False) for kind, each in played.rules.kinds.items()}
    moved, _ = move(replace(played.rules, kinds=kinds), played.before, played.orders, played.dice)
    assert moved.position.state(Engineered).points["b1"] == 10


def test_only_a_defend_order_brings_improved_positions():
    assert turn(orders=ATTACK).moved.position.state(Engineered).improved == ("b1",)
    assert turn(orders=ATTACK, dispositions=REST).moved.position.state(Engineered).improved == ()


def test_rest_restores_morale_sooner_but_only_in_place():
    def morale(**keys):
        tired = {"condition": {"morale": {"b1": 40}}}
        return turn(options={"condition": {}}, states=tired, **keys).after.state(Condition).morale

    assert morale(dispositions=REST) == {"b1": 94}
    assert morale() == morale(dispositions=REST, orders={"b1": go("W")}) == {"b1": 70}


def test_an_open_bridge_takes_the_river_out_of_a_move():
    paid = {"action_points": {}, "terrain_costs": {"river": 2}}
    played = turn({"build": {"bridge": 1}}, options=paid)
    tables = (Table(played.rules, each) for each in (played.before, played.after))
    assert [step_cost(table, table.units["b1"], D4, E4) for table in tables] == [3, 1]
    assert played.after.board.joined_by_road(E4, D4)


def test_blowing_a_bridge_halves_that_turns_attack_over_it():
    standing = {"built": {"D4": {"bridge": 1}}, "bridged": ["D4"], "points": {}}
    numbers = NUMBERS | {"effects": {"minefield": 0}}
    whole = turn(orders=ATTACK, state=standing, numbers=numbers)
    blown = turn({"remove": {"bridge": 1}}, orders=ATTACK, state=standing, numbers=numbers)
    assert strength(blown, Side.RED) * 2 == strength(whole, Side.RED)
    assert blown.after.board.river_between(D4, E4)


def test_a_new_road_allows_a_road_move_and_crosses_no_river():
    played = turn({"road": True})
    assert played.after.state(Engineered).points["b1"] == 5
    assert not played.after.board.joined_by_road(D4, E4)
    orders = turn(orders={"b1": go("W", "W")}).orders
    ends = [
        move(played.rules, each, orders, played.dice)[0] for each in (played.before, played.after)
    ]
    assert [moved.position.units["b1"].hex for moved in ends] == [C4, B4]


def test_cleared_woods_give_no_cover():
    played = turn({"clear": True})
    assert played.after.board.geography.terrain_of(D4) == "open"
    bare = replace(played.after, board=played.before.board, states={})
    cleared = replace(bare, states={Engineered: Engineered(cleared=(D4,))})
    attack = turn(orders=ATTACK).orders
    wooded, open = (
        move(played.rules, p, attack, played.dice)[0].battles[0] for p in (bare, cleared)
    )
    assert wooded.forces[Side.BLUE].strength == 1.25 * open.forces[Side.BLUE].strength


@pytest.mark.parametrize(
    ("keys", "causes"),
    [
        ({"numbers": {}}, ["no_roads", "no_clearing"]),
        ({"state": {"points": {}}}, ["short_for_road", "short_for_cleared"]),
        ({"units": UNITS | {"b1": unit("brigade", "B1")}}, ["nothing_to_join", "no_woods"]),
    ],
)
def test_work_that_cannot_be_done_says_why_and_changes_no_ground(keys, causes):
    played = turn({"road": True, "clear": True}, **keys)
    assert cut(played) == [f"engineering.{cause}" for cause in causes]
    assert played.after.board is played.before.board


def test_a_bridge_stays_shut_in_a_campaign_without_the_setting():
    assert turn({"build": {"bridge": 1}}, numbers={}).after.board.river_between(D4, E4)


def test_a_stored_record_reads_back_with_its_ground():
    played = turn({"road": True, "clear": True}, state={"points": {"b1": 12}})
    stored = json.loads(json.dumps(write_record(played.moved, ())))
    board = read_record(played.before.board, stored)[0].position.board
    assert board.joined_by_road(C4, D4)
    assert board.geography.terrain_of(D4) == "open"


def test_a_turn_file_of_changed_ground_gives_the_same_next_turn():
    first = turn(
        {"road": True, "clear": True, "build": {"bridge": 1}}, state={"points": {"b1": 20}}
    )
    second = turn({"remove": {"bridge": 1}}, orders=ATTACK).orders
    given = write_turn_file(first.rules, first.after) | write_orders(second)
    moved, _ = move(first.rules, first.after, second, first.dice)
    assert play(json.loads(json.dumps(given))).moved.battles == moved.battles
