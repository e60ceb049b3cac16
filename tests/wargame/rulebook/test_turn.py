"""What holds for every turn, checked on crowded random ones."""

import json
from collections import Counter, defaultdict
from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest

from tests.wargame.boards import Played, go, play, shown, turn_file, unit
from tests.wargame.random_turns import (
    played_turn,
    random_orders,
    random_position,
    random_results,
    random_turn_file,
)
from wargame.rulebook.forces.orders import Action, Order, Orders, Refusal
from wargame.rulebook.map.places import Direction
from wargame.rulebook.rules.numbers import Posture
from wargame.rulebook.rules.standard import STANDARD
from wargame.rulebook.state.battle import Engagement
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import EDITS, What, Why
from wargame.rulebook.turn import finish, move

STACKING = {"division": 3, "brigade": 1, "acr": 1, "recon": 0, "hq": 0}  # G2
PRICES = {"M1A1": 100, "T80": 60, "T72": 30, "BMP2": 25, "BRDM2": 10, "Troops": 5}  # P
GOES = {What.MOVED, What.WALKED_IN, What.DISPLACED, What.RETREATED, What.ADVANCED, What.RETURNED}
LEAVES = {What.DESTROYED, What.ELIMINATED}

# Too rare to wait for: a column that wins a meeting with its road cut (R5).
ROAD_CUT = turn_file(
    map={"roads": {"A": ["B4", "C4", "D4"]}},
    units={
        "r1": unit("division", "D3"),
        "r2": unit("division", "E4"),
        "b1": unit("brigade", "B4"),
        "b2": unit("brigade", "C4"),
    },
    orders={"r1": go("SW"), "r2": go("W"), "b1": go("E", "E")},
    results=[{"hex": "C4", "winner": "red"}, {"hex": "D4", "winner": "blue"}],
)
# The random positions have no reinforcements (L7).
EMPTY_LIST = turn_file(
    units={"bhq": unit("hq", "A4"), "b1": unit("brigade", "A4")}, orders={"b1": {"do": "replace"}}
)
LATE = turn_file(
    map={"sources": {"red": ["I4"]}},
    units={
        "r1": unit("division", "G4"),
        "r2": unit("division", "G4"),
        "r3": unit("division", "G4", arrives=3),
        "b1": unit("brigade", "H2", arrives=3),
    },
)


def astray():
    """No turn file can give an order in a direction that the map lacks (G1)."""
    played, orders = play(LATE), Orders({"r1": Order(Action.MOVE, (Direction.N,))})
    moved, events = move(played.rules, played.before, orders, played.dice)
    return replace(played, orders=orders, moved=moved, move_events=events)


@pytest.fixture(scope="module")
def turns():
    """Fresh random turns, then campaigns of turns that follow on from some of them."""
    played = [played_turn(seed) for seed in range(600)] + [play(ROAD_CUT), play(LATE), astray()]
    played.append(play(EMPTY_LIST))
    for seed in range(20):
        random, last = Random(seed), played[seed]
        for _ in range(8):
            played.append(last := following(last, random))
    return played


def following(last, random):
    rules, dice, before = last.rules, last.dice, last.after
    orders = random_orders(random, before)
    moved, move_events = move(rules, before, orders, dice)
    results = random_results(random, moved)
    after, finish_events = finish(rules, moved, results, dice)
    return Played(rules, dice, before, orders, moved, move_events, results, after, finish_events)


def halves(turns):
    for turn in turns:
        yield turn, turn.before, turn.move_events, turn.moved.position
        yield turn, turn.moved.position, turn.finish_events, turn.after


def test_the_random_turns_reach_every_event_cause_and_kind_of_battle(turns):
    events = [event for turn in turns for event in turn.events]
    battles = [battle for turn in turns for battle in turn.moved.battles]
    forces = [force for battle in battles for force in battle.forces.values()]
    of_options = {What.OPTIONAL, What.MARCH_CUT, What.TASK_CUT, What.HITS_SCORED}
    of_options |= {What.MARCH_HALTED, What.TASK_NOT_DONE, What.SUPPORT_CUT}
    assert {event.what for event in events} == set(What) - EDITS - of_options
    causes = {None, *Why, *Refusal, *Engagement}
    causes -= {Why.FIRST_STRIKE, Why.OPENING_FIRE, Why.DELAYED}  # of options
    causes -= {Refusal.NOT_ADJACENT, Refusal.IMMOBILE, Refusal.CANNOT_ASSAULT}  # of own tables
    causes -= {Refusal.NOT_A_LAND_UNIT}  # of other domains
    assert {event.cause for event in events} == causes
    assert {force.posture for force in forces} == set(Posture)
    assert {force.multiplier for force in forces} == {2, 3, 4, 5, 6, 7}
    assert any(force.in_column for force in forces)
    assert any(len(battle.hexes) > 2 for battle in battles)
    assert {e.rule for e in events if e.what is What.BATTLE_SIMULATED} == {"W4", "W5"}
    assert {e.rule for e in events if e.what is What.DESTROYED} == {"R1", "R4"}
    for half in ("move_events", "finish_events"):
        seen = {event.what for turn in turns for event in getattr(turn, half)}
        assert seen >= {What.DISPLACED, What.ELIMINATED, What.HEX_TAKEN, What.WORKS_LOST}


def test_no_hex_is_ever_overstacked_or_shared_by_both_sides(turns):
    for turn, _, _, position in halves(turns):
        with shown(turn):
            for hex, stack in position.stacks().items():
                assert sum(STACKING[unit.kind] for unit in stack) <= 6
                assert {unit.side for unit in stack} == {position.control[hex]}


def test_no_one_enters_or_controls_water_or_leaves_the_map(turns):
    for turn, _, _, position in halves(turns):
        with shown(turn):
            land = set(position.board.graph) - position.board.water
            assert land >= {*position.stacks(), *position.control, *position.works}


def test_the_events_account_for_every_vehicle_and_none_is_ever_owed(turns):
    for turn, start, events, end in halves(turns):
        with shown(turn):
            held = {id: Counter(unit.equipment) for id, unit in start.units.items()}
            for event in (event for event in events if event.equipment):
                held[event.unit].update(event.equipment)
                assert min(held[event.unit].values()) >= 0
            for id, each in end.units.items():
                assert each.equipment == dict(+held[id])
                assert bool(each.equipment) == (each.fights and bool(each.hex or each.arrival))
                assert not Counter(each.equipment) - Counter(each.authorized)


def test_the_events_account_for_every_asset_and_point_and_none_is_ever_owed(turns):
    for turn, start, events, end in halves(turns):
        with shown(turn):
            books = {id: (f.assets, f.logistics) for id, f in start.formations.items()}
            for event in (event for event in events if event.assets or event.points):
                assets, points = books[event.formation]
                books[event.formation] = (assets + event.assets, points + event.points)
                assert min(books[event.formation]) >= 0
            assert books == {id: (f.assets, f.logistics) for id, f in end.formations.items()}


def test_points_come_only_from_income_and_go_only_on_goods_at_list_price(turns):
    for turn in turns:
        with shown(turn):
            for event in turn.events:
                bought = sum(PRICES[item] * n for item, n in event.equipment.items() if n > 0)
                if event.what is What.INCOME:
                    assert event.points == turn.before.formations[event.formation].income
                else:
                    assert -event.points == bought + 1000 * max(event.assets, 0)


def replayed(start, events):
    places = {id: unit.hex for id, unit in start.units.items()}
    repulsed = {id for id, unit in start.units.items() if unit.repulsed}
    control, works = dict(start.control), dict(start.works)
    for event in events:
        if event.what in GOES | LEAVES:
            assert event.hex == places[event.unit]
            places[event.unit] = event.to
        elif event.what is What.ARRIVED:
            assert places[event.unit] is None
            places[event.unit] = event.to
        if event.what is What.HEX_TAKEN:
            assert places[event.unit] == event.hex
            control[event.hex] = event.side
        elif event.what is What.WORKS_LOST:
            del works[event.hex]
        elif event.what is What.WORKS_DUG:
            works[event.hex] = event.number
        elif event.what is What.REPULSED:
            repulsed.add(event.unit)
        elif event.what in (What.RECOVERED, What.DESTROYED):
            repulsed.discard(event.unit)
    return places, repulsed, control, works


def test_the_events_alone_replay_every_change_of_place_control_and_works(turns):
    for turn, start, events, end in halves(turns):
        with shown(turn):
            assert replayed(start, events) == replayed(end, [])


def test_a_unit_goes_one_hex_at_a_time_or_two_by_road(turns):
    for turn in turns:
        with shown(turn):
            board = turn.before.board
            for event in (e for e in turn.events if e.what in GOES - {What.RETURNED}):
                order = turn.orders.units.get(event.unit)
                by_road = event.what in (What.MOVED, What.ADVANCED) and len(order.path) == 2
                assert 1 <= board.distance(event.hex, event.to) <= (2 if by_road else 1)


def test_a_hex_has_one_battle_at_most_and_a_unit_two(turns):
    for turn in turns:
        with shown(turn):
            hexes = [hex for battle in turn.moved.battles for hex in battle.hexes]
            assert len(hexes) == len(set(hexes))
            roles = defaultdict(list)
            for battle in turn.moved.battles:
                for id in (id for force in battle.forces.values() for id in force.units):
                    roles[id].append("goes" if id in battle.thrusts else "stays")
            assert all(len(each) == len(set(each)) for each in roles.values())


def shuffled(random, mapping):
    return dict(random.sample(list(mapping.items()), len(mapping)))


def test_the_order_in_which_orders_and_results_came_in_does_not_matter(turns):
    random = Random(0)
    for turn in turns[:250]:
        with shown(turn):
            given = turn.orders
            orders = Orders(shuffled(random, given.units), shuffled(random, given.buy_assets))
            moved, events = move(turn.rules, turn.before, orders, turn.dice)
            assert (moved, events) == (turn.moved, turn.move_events)

            results = shuffled(random, turn.results)
            for hex, result in results.items():
                if losses := getattr(result, "losses", None):
                    mixed = {side: shuffled(random, lost) for side, lost in losses.items()}
                    results[hex] = replace(result, losses=shuffled(random, mixed))
            after = finish(turn.rules, moved, results, turn.dice)
            assert after == (turn.after, turn.finish_events)


def swapped(document):
    text = json.dumps(document).replace('"red"', '"was red"').replace('"blue"', '"red"')
    return json.loads(text.replace('"was red"', '"blue"'))


def in_other_colors(position):
    return (
        {hex: side.enemy for hex, side in position.control.items()},
        {id: each._replace(side=each.side.enemy) for id, each in position.formations.items()},
        {id: each._replace(side=each.side.enemy) for id, each in position.units.items()},
        position.works,
    )


def test_swapping_the_sides_swaps_the_outcome_even_of_auto_resolved_battles():
    simulated = 0
    for seed in range(250):
        with shown(played_turn(seed)) as turn:
            mirror = play(swapped(random_turn_file(seed)))
            for own, other in (
                (turn.moved.position, mirror.moved.position),
                (turn.after, mirror.after),
            ):
                assert in_other_colors(other) == (own.control, own.formations, own.units, own.works)
            assert turn.moved.battles == tuple(
                replace(battle, forces={side.enemy: force for side, force in battle.forces.items()})
                for battle in mirror.moved.battles
            )
            simulated += sum(event.what is What.BATTLE_SIMULATED for event in turn.events)
    assert simulated > 100


def test_a_turn_leaves_its_inputs_as_they_were():
    for seed in range(60):
        random, dice = Random(seed), Dice("any")
        position = random_position(random)
        inputs = (deepcopy(STANDARD), position, random_orders(random, position), dice)
        kept = deepcopy(inputs)
        moved, _ = move(*inputs)
        later = (inputs[0], moved, random_results(random, moved), dice)
        kept_later = deepcopy(later)
        finish(*later)
        assert (inputs, later) == (kept, kept_later)
