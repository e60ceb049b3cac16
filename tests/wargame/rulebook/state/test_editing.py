from random import Random

import pytest

from tests.wargame.boards import go, play, turn_file, unit
from tests.wargame.random_turns import played_turn
from wargame.formats.sections.edits import read_edit, write_edit
from wargame.formats.turn.record import read_record, write_record
from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.forces.units import ACR, HQ, pooled
from wargame.rulebook.map.places import Direction
from wargame.rulebook.map.places import hex_named as at
from wargame.rulebook.rules.standard import STANDARD
from wargame.rulebook.sides import Side
from wargame.rulebook.state import edits
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.editing import BadEdit, apply, formations_affected
from wargame.rulebook.state.events import EDITS, What
from wargame.rulebook.state.position import breaches
from wargame.rulebook.turn import finish

TANKS = {"M1A1": 10}


@pytest.fixture(scope="module")
def turn():
    """r1 attacks b1 in D4 from E4. The rest are out of it."""
    units = {
        "bhq": unit("hq", "A4"),
        "b1": unit("brigade", "D4"),
        "b2": unit("brigade", "B2"),
        "b3": unit("brigade", None),
        "r1": unit("division", "E4"),
        "r2": unit("division", "G2"),
        "r3": unit("division", "G2"),
        "r4": unit("division", "G6"),
        "r5": unit("division", "H6", arrives=5),
    }
    given = {"orders": {"r1": go("W")}, "works": {"F1": 2}}
    return play(turn_file(units=units, map={"water": ["C7"]}, **given))


@pytest.mark.parametrize(
    ("edit", "why"),
    [
        (edits.Move("b2", at("C7")), r"C7 is water \(G1\)"),
        (edits.Move("b2", at("Z9")), r"Z9 is off the map \(G1\)"),
        (edits.Move("b2", at("G6")), r"enemy unit.*\(G3\)"),
        (edits.Move("r4", at("A4")), r"enemy unit.*\(G3\)"),
        (edits.Move("r4", at("G2")), r"more than 6 stacking points \(G3\)"),
        (edits.Move("b2", at("B2")), "already stand"),
        (edits.Move("b3", at("B3")), "not on the map"),
        (edits.Move("b9", at("B3")), "no unit with the id"),
        (edits.BringBack("b2", at("B3"), TANKS), "already on the map"),
        (edits.BringBack("b3", at("B3"), {"M1A1": 0}), "needs some equipment"),
        (edits.Reinforce("b2", "blue", ACR, at("B3"), TANKS), "already a unit"),
        (edits.Reinforce("new", "green", ACR, at("B3"), TANKS), "no formation"),
        (edits.Reinforce("new", "blue", HQ, at("B3"), {}), r"only one \(G2\)"),
        (edits.Reinforce("new", "red", HQ, at("H3"), TANKS), "HQ has no equipment"),
        (edits.SetHoldings("b2", {"Zeppelin": 1}, TANKS), "not on the price list"),
        (edits.SetHoldings("b2", TANKS, {"M1A1": -1}), "fewer than no"),
        (edits.SetHoldings("bhq", {}, TANKS), "HQ has no equipment"),
        (edits.SetStores("blue", -1, 0), "fewer than no"),
        (edits.SetControl((at("B1"), at("B2")), Side.RED), r"B2 belongs to the unit.*\(G5\)"),
        (edits.SetControl((at("C7"),), Side.RED), "water"),
        (edits.SetWorks(at("B2"), 3), r"0 to 2 \(G6\)"),
        (edits.SetWorks(at("B2"), 0), "already stand"),
    ],
)
def test_an_edit_that_breaks_a_rule_is_refused_with_the_rule(turn, edit, why):
    with pytest.raises(BadEdit, match=why):
        apply(turn.rules, Moved(turn.before), edit)


@pytest.mark.parametrize(
    "edit",
    [
        edits.Move("r1", at("F4")),
        edits.Move("b2", at("D4")),
        edits.Move("r4", at("E4")),
        edits.Withdraw("b1"),
        edits.SetHoldings("b1", TANKS, TANKS),
        edits.SetWorks(at("D4"), 1),
        edits.Reinforce("new", "blue", ACR, at("D4"), TANKS),
    ],
)
def test_an_edit_that_touches_a_battle_is_refused_only_once_that_is_declared(turn, edit):
    assert apply(turn.rules, Moved(turn.before), edit)[1]
    with pytest.raises(BadEdit, match="battle in D4"):
        apply(turn.rules, turn.moved, edit)


def test_a_unit_moved_to_enemy_ground_takes_it_and_the_works_are_lost(turn):
    after, events = apply(turn.rules, turn.moved, edits.Move("b2", at("F1")))
    assert (after.position.control[at("F1")], after.position.works) == (Side.BLUE, {})
    assert [event.what for event in events] == [What.PLACED, What.CONTROL_SET, What.WORKS_SET]
    assert (after.battles, after.pending) == (turn.moved.battles, turn.moved.pending)


def test_a_unit_brought_on_early_does_not_arrive_again(turn):
    after, _ = apply(turn.rules, turn.moved, edits.BringBack("r5", at("H1"), {"T80": 9}))
    early = after.position.units["r5"]
    assert (early.hex, early.arrival, early.equipment) == (at("H1"), None, {"T80": 9})


@pytest.mark.parametrize(
    ("edit", "affected"),
    [
        (edits.Move("b2", at("B1")), {"blue"}),
        (edits.Move("r4", at("C2")), {"blue"}),
        (edits.Move("r4", at("H7")), set()),
        (edits.SetStores("blue", 0, 0), {"blue"}),
        (edits.SetStores("red", 0, 0), set()),
        (edits.Move("bhq", at("A5")), {"blue"}),
    ],
)
def test_an_edit_affects_orders_by_their_unit_their_way_or_their_stores(turn, edit, affected):
    orders = Orders({"b2": Order(Action.MOVE, (Direction.E,))}, {"blue": 1})
    _, events = apply(turn.rules, Moved(turn.before), edit)
    assert formations_affected(turn.before, orders, events) == affected


def random_edit(random, position):
    id, hex = random.choice(list(position.units)), random.choice(list(position.board.graph))
    formation, some = random.choice(list(position.formations)), {"T80": random.randrange(40)}
    return random.choice(
        [
            edits.Move(id, hex),
            edits.Withdraw(id),
            edits.BringBack(id, hex, some),
            edits.Reinforce(
                f"n{random.random()}", formation, random.choice(list(STANDARD.kinds)), hex, some
            ),
            edits.SetHoldings(id, some, TANKS),
            edits.SetStores(formation, random.randrange(4), random.randrange(900)),
            edits.SetControl((hex,), random.choice([*Side, None])),
            edits.SetWorks(hex, random.randrange(3)),
        ]
    )


def test_random_edits_add_up_spare_the_battles_and_leave_a_turn_that_can_end():
    seen = set()
    for seed in range(40):
        turn, random = played_turn(seed), Random(seed)
        moved, events, start = turn.moved, (), turn.moved.position
        for _ in range(15):
            edit = random_edit(random, moved.position)
            assert read_edit(write_edit(edit)) == edit
            try:
                moved, more = apply(turn.rules, moved, edit)
            except BadEdit:
                continue
            events += more
        now = moved.position
        seen |= {event.what for event in events}
        assert read_record(now.board, write_record(moved, events))[0].position == now
        for id, each in now.units.items():
            had = start.units[id].equipment if id in start.units else {}
            summed = pooled([had, *(e.equipment for e in events if e.unit == id)])
            assert {item: count for item, count in summed.items() if count} == each.equipment
        for id, each in now.formations.items():
            own, before = [e for e in events if e.formation == id], start.formations[id]
            assert before.assets + sum(e.assets for e in own) == each.assets
            assert before.logistics + sum(e.points for e in own) == each.logistics
        engaged = [id for b in moved.battles for force in b.forces.values() for id in force.units]
        assert [now.units[id] for id in engaged] == [start.units[id] for id in engaged]
        after, _ = finish(turn.rules, moved, turn.results, turn.dice)
        assert [*breaches(turn.rules, now), *breaches(turn.rules, after)] == []
    assert seen == EDITS
