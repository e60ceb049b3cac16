import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from tests.wargame.rulebook.options.stacks.loose import PART, loose, splitting
from wargame.computer.simulation.random_orders import random_orders
from wargame.formats.faults import BadFile
from wargame.formats.sections.orders import write_orders
from wargame.formats.sections.position import write_position
from wargame.formats.turn.turn_file import adjudicate, write_turn_file
from wargame.rulebook.forces.orders import Action, Disposition, Order, Orders, combined
from wargame.rulebook.forces.stacks import Merge, Regrouping, Split, part_id
from wargame.rulebook.forces.units import pooled
from wargame.rulebook.narration.sentences import tell
from wargame.rulebook.options.condition import EfficiencyAndMorale
from wargame.rulebook.planning.forecast import Forecast
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import REMOVALS
from wargame.rulebook.state.position import breaches
from wargame.rulebook.state.regrouping import regrouped
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.secrets import known_to

SCENARIO, FOGGED = loose(), loose(fog={"marker_turns": 1})
TWO = {"Inf-Trained": 2}


def played(orders, position=None, scenario=SCENARIO):
    moved, moves = move(scenario.rules, position or scenario.opening, orders, Dice("s"))
    after, endings = finish(scenario.rules, moved, {}, Dice("s"))
    return after, moves + endings


def told(events, scenario=SCENARIO):
    return [tell(scenario, event) for event in events if event.rule.startswith("SK")]


def empty_neighbors(position, id="coast-1"):
    around = position.board.neighbors(position.units[id].hex)
    return [h for h in around if position.board.is_land(h) and h not in position.stacks()]


def go(hex):
    return Order(Action.MOVE, (hex,))


def test_the_two_parts_of_a_stack_go_two_ways_in_the_turn_that_it_splits():
    one, other, *_ = empty_neighbors(SCENARIO.opening)
    after, events = played(splitting(TWO, units={"coast-1": go(one), PART: go(other)}))
    rest, part = after.units["coast-1"], after.units[PART]
    assert (part.hex, part.equipment, part.authorized) == (other, TWO, TWO)
    assert (rest.hex, rest.equipment["Inf-Trained"], rest.lacks("Inf-Trained")) == (one, 1, 0)
    assert told(events)[0].startswith("Detachment 1KQ was split off from 1st Infantry Division")


def test_a_part_that_stays_merges_back_is_no_loss_and_then_leaves_the_roster():
    after, events = played(splitting(TWO))
    assert after.units["coast-1"] == SCENARIO.opening.units["coast-1"]
    assert after.units[PART].merged
    assert not [e for e in events if e.unit == PART and (e.what in REMOVALS or e.equipment)]
    assert PART not in played(Orders(), after)[0].units


def test_a_stack_that_is_to_stay_separate_does_until_it_is_told_otherwise():
    def set_to(choice):
        return {PART: {Disposition.WITH_OTHERS: choice}}

    after = played(Orders(), played(splitting(TWO, dispositions=set_to("separate")))[0])[0]
    assert after.units[PART].equipment == TWO
    assert played(Orders(dispositions=set_to("merge")), after)[0].units[PART].merged


def test_a_stack_that_is_passing_stays_apart_for_that_turn_alone():
    asked = replace(splitting(TWO).regroupings["coast"], passing=(PART,))
    after = played(Orders(regroupings={"coast": asked}))[0]
    assert after.units[PART].hex
    assert played(Orders(), after)[0].units[PART].merged


def test_stacks_merged_on_the_sheet_move_as_one_and_only_if_they_are_together():
    by_hand = loose(stacks={"merge_at_end": False})
    start = played(splitting(TWO), scenario=by_hand)[0]
    to = empty_neighbors(start)[0]
    asked = Regrouping((Merge(PART, "coast-1"), Merge("coast-2", "coast-1")))
    orders = Orders({"coast-1": go(to)}, regroupings={"coast": asked})
    after, events = played(orders, start, by_hand)
    assert after.units["coast-1"] == by_hand.opening.units["coast-1"].at(to)
    assert "did not merge into 1st Infantry Division" in told(events)[1]


@pytest.mark.parametrize(
    "pieces", [{"Inf-Trained": 4}, {"Bunker": 1}, {}, SCENARIO.opening.units["coast-1"].equipment]
)
def test_a_split_that_cannot_be_made_is_warned_of_and_the_parts_order_is_dropped(pieces):
    orders = splitting(pieces, units={PART: go(empty_neighbors(SCENARIO.opening)[0])})
    assert PART not in played(orders)[0].units
    (caution,) = Forecast(SCENARIO, SCENARIO.opening, orders).of("coast").cautions
    assert "will not be split: it has too few pieces" in caution.text


def test_a_formation_cannot_split_the_stack_of_another():
    other = next(u for u in SCENARIO.opening.units.values() if u.formation != "coast" and u.fights)
    orders = splitting({next(iter(other.equipment)): 1}, parent=other.id)
    assert regrouped(SCENARIO.rules, SCENARIO.opening, orders) == SCENARIO.opening


def test_a_part_has_the_morale_of_its_stack_and_stacks_that_differ_do_not_merge():
    scenario = loose(condition={})
    state = EfficiencyAndMorale.State(morale={"coast-1": 40})
    start = replace(scenario.opening, states={type(state): state})
    parted = regrouped(scenario.rules, start, splitting(TWO))
    assert parted.state(type(state)).morale == {"coast-1": 40, PART: 40}
    unlike = replace(parted, states={type(state): replace(state, morale={"coast-1": 40, PART: 5})})
    assert not played(Orders(), unlike, scenario)[0].units[PART].merged


@pytest.mark.parametrize(
    ("split", "fault"),
    [
        ({"id": "coast--2kq"}, "should be 'coast--1' and two small letters"),
        ({"parent": "nobody"}, "splits\\[0\\].parent"),
        ({"pieces": {"Zeppelin": 1}}, "Zeppelin"),
    ],
)
def test_a_turn_file_names_what_is_wrong_with_a_split(split, fault):
    given = write_turn_file(SCENARIO.rules, SCENARIO.opening) | write_orders(splitting(TWO))
    given["regroupings"]["coast"]["splits"][0] |= split
    with pytest.raises(BadFile, match=fault):
        adjudicate(json.loads(json.dumps(given)))


def test_what_a_side_does_with_its_stacks_out_of_sight_changes_nothing_that_the_enemy_knows():
    scenario = loose(fog={"marker_turns": 1, "opening_seen": True}, stacks={"merge_at_end": False})
    opening, enemy = scenario.opening, scenario.opening.units["coast-1"].side.enemy
    seen = known_to(scenario.rules, enemy, Moved(opening), (), turn_is_over=True).position
    one = next(u for u in seen.units.values() if u.last_seen and u.fights)
    twin = opening.units[one.id]._replace(id="twin", insignia=scenario.insignia[one.id])
    start = replace(opening, units={**opening.units, "twin": twin})
    split = Split.of(f"{one.formation}--1aa", "twin", {next(iter(twin.equipment)): 1})

    def views(orders):
        position = start
        for _ in range(4):
            position, events = played(orders, position, scenario)
            yield known_to(scenario.rules, enemy, Moved(position), events, turn_is_over=True)
            orders = Orders()

    asked = Regrouping((Merge(one.id, "twin"),), (split,))
    assert list(views(Orders(regroupings={one.formation: asked}))) == list(views(Orders()))


def random_sheet(scenario, position, formation, random):
    side = position.formations[formation].side
    known = known_to(scenario.rules, side, Moved(position), (), turn_is_over=True)
    own, splits = [u for u in position.units_of(formation) if u.hex and u.fights], {}
    merges = [Merge(b.id, a.id) for a in own for b in own if a.hex == b.hex and a.id < b.id]
    for unit in random.choices(own, k=3) if own else ():
        id = part_id(formation, position.turn, splits, random.randrange(999))
        pieces = {item: random.randint(0, count) for item, count in unit.equipment.items()}
        splits[id] = Split.of(id, unit.id, pieces)
    asked = Orders(regroupings={formation: Regrouping(tuple(merges[:2]), (*splits.values(),))})
    known = replace(known, moved=Moved(regrouped(scenario.rules, known.position, asked)))
    seed = str(random.random())
    return combined([asked, random_orders(scenario, known, [formation], Orders(), seed)])


@pytest.mark.parametrize(("scenario", "turns"), [(SCENARIO, 50), (FOGGED, 15)])
def test_every_piece_is_accounted_for_in_any_order_of_sheets_and_the_roster_stays_short(
    scenario, turns
):
    random, position, rules, causes = Random(turns), scenario.opening, scenario.rules, Counter()
    pieces = sum(pooled(unit.equipment for unit in position.units.values()).values())
    for _ in range(turns):
        sheets = [random_sheet(scenario, position, id, random) for id in position.formations]
        after, events = played(combined(sheets), position, scenario)

        held = Counter(pooled(unit.equipment for unit in position.units.values()))
        held.update(pooled(event.equipment for event in events))
        assert +held == pooled(unit.equipment for unit in after.units.values())
        assert not list(breaches(rules, after))

        given = write_turn_file(rules, position) | write_orders(combined(reversed(sheets)))
        answer = adjudicate(json.loads(json.dumps(given | {"seed": "s"})))["next"]
        assert answer == answer | write_position(after)

        for side in (*Side, None):
            known = known_to(rules, side, Moved(after), events, turn_is_over=True)
            assert all(tell(scenario, event) for event in known.events)
        causes.update(event.cause for event in events)
        assert len(after.units) < len(scenario.opening.units) + pieces
        position = after
    assert min(causes["stacks.split"], causes["stacks.merged"]) > turns
