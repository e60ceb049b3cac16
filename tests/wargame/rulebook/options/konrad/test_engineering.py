"""Engineer points against the source's prices and its example."""

from dataclasses import replace

import pytest

from tests.wargame.boards import go, land_with, play, turn_file, unit
from wargame.computer.commander import joint_orders
from wargame.formats.library import shipped_scenario
from wargame.rulebook.combat.resolver import resolver_of
from wargame.rulebook.combat.tactical import handicaps
from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.options.konrad.engineering.fieldworks import Engineered, Fieldworks, Labor
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.events import What
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.secrets import Known, known_to

D4, E4 = hex_named("D4"), hex_named("E4")
UNITS = {"b1": unit("brigade", "D4", {"M1A1": 100, "Troops": 2}), "r1": unit("division", "E4")}
ATTACK = {"r1": go("W")}


def task(**asked):
    return {"do": "task", "task": {"engineering": asked}}


def turn(orders=None, *, points=0, built=None, units=UNITS, numbers=None, **keys):
    """Blue has two platoons of engineers, and Red has none."""
    state = {"points": {"b1": points} if points else {}, "built": built or {}}
    rules = {"options": {"engineering": {"engineers": ["Troops"]} if numbers is None else numbers}}
    states = {"engineering": state}
    return play(turn_file(units=units, orders=orders or {}, rules=rules, states=states, **keys))


def state(played):
    return played.moved.position.state(Engineered)


def by_a_river(played):
    board = replace(played.before.board, geography=land_with([(D4, E4)]))
    return replace(played.before, board=board)


def shortfalls(played):
    return [event.cause for event in played.events if event.what is What.TASK_CUT]


@pytest.mark.parametrize(
    ("work", "price"),
    {"trench": 1, "bunker": 3, "pillbox": 6, "minefield": 1, "block": 1, "bridge": 6}.items(),
)
def test_each_work_costs_the_sources_price_to_build_and_one_point_to_remove(work, price):
    played = turn({"b1": task(build={work: 2})}, points=18)
    moved, _ = move(played.rules, by_a_river(played), played.orders, played.dice)
    assert moved.position.state(Engineered) == Engineered(
        {"b1": 20 - 2 * price}, {D4: Fieldworks(**{work: 2})}
    )
    removed = turn({"b1": task(remove={work: 2})}, points=18, built={"D4": {work: 2}})
    assert state(removed) == Engineered({"b1": 18})


def test_engineers_attacked_on_their_third_day_have_three_times_the_points():
    played = turn()
    assert state(played).points == {"b1": 2}
    second, _ = move(played.rules, played.after, Orders(), played.dice)
    position, _ = finish(played.rules, second, {}, played.dice)
    plan = Order(Action.TASK, task=Labor(Fieldworks(pillbox=1), if_attacked=True))
    orders = Orders({**turn(ATTACK).orders.units, "b1": plan})
    third, _ = move(played.rules, position, orders, played.dice)
    assert third.position.state(Engineered) == Engineered({}, {D4: Fieldworks(pillbox=1)}, ("b1",))


def test_a_list_for_an_attack_that_does_not_come_spends_nothing():
    assert state(turn({"b1": task(build={"trench": 1}, if_attacked=True)})) == Engineered({"b1": 2})


@pytest.mark.parametrize("order", [go("W"), go("E"), {"do": "support", "path": ["E"]}])
def test_a_unit_that_moves_or_attacks_loses_its_points(order):
    assert state(turn({"b1": order}, points=5)).points == {}


def test_spare_points_are_spent_under_attack_and_those_that_add_nothing_are_lost():
    assert state(turn(ATTACK, points=3)).built == {D4: Fieldworks(trench=3, minefield=2)}
    played = turn(ATTACK, points=48)
    assert state(played) == Engineered({}, {D4: Fieldworks(trench=20, minefield=20)}, ("b1",))
    assert [e.number for e in played.events if e.cause == "engineering.unspent"] == [10]


def test_fieldworks_outlast_their_capture_and_improved_positions_last_one_battle():
    played = turn(ATTACK, built={"D4": {"bunker": 1}}, results=[{"hex": "D4", "winner": "red"}])
    assert played.after.units["r1"].hex == D4
    assert state(played).improved == ("b1",)
    assert played.after.state(Engineered) == Engineered({}, {D4: Fieldworks(1, 1, minefield=1)})


def test_cover_and_obstacles_change_the_strengths_and_the_auto_resolvers_chances():
    bare = play(turn_file(units=UNITS, orders=ATTACK))
    dug = turn(ATTACK, built={"D4": {"pillbox": 1, "block": 4}})
    forces = dug.moved.battles[0].forces
    assert forces[Side.BLUE].strength == pytest.approx(10_010 * (1 + 0.15 + 0.02 + 0.10))
    assert forces[Side.RED].strength == pytest.approx(18_000 * (1 - 0.08 - 0.02))
    before, after = (
        resolver_of(p.rules).chances(p.rules, p.moved.position, p.moved.battles[0], Side.RED)
        for p in (bare, dug)
    )
    assert after.win < before.win
    assert set(handicaps(dug.rules, dug.moved.position, dug.moved.battles[0]).values()) == {1}


def test_a_bridge_helps_only_an_attack_across_its_river():
    played = turn(ATTACK, built={"E4": {"bridge": 2}}, numbers={"engineers": ["Truck"]})
    moved, _ = move(played.rules, by_a_river(played), played.orders, played.dice)
    strengths = [each.battles[0].forces[Side.RED].strength for each in (played.moved, moved)]
    assert strengths == [18_000, 21_600]


def test_a_list_is_done_as_far_as_it_can_be_and_the_enemy_is_not_told_of_the_rest():
    played = turn({"b1": task(build={"pillbox": 1, "bridge": 1, "trench": 1}, remove={"block": 1})})
    assert state(played) == Engineered({"b1": 1}, {D4: Fieldworks(trench=1)})
    assert shortfalls(played) == [
        "engineering.lacks_blocks",
        "engineering.short_for_pillboxes",
        "engineering.no_river",
    ]
    seen = known_to(played.rules, Side.RED, played.moved, played.move_events, turn_is_over=False)
    assert not shortfalls(seen)


def test_a_unit_with_no_engineers_is_refused_the_task():
    (refusal,) = (e for e in turn({"r1": task(build={"trench": 1})}).events if e.unit == "r1")
    assert (refusal.what, refusal.rule) == (What.ORDER_REFUSED, "EN3")


def test_with_no_equipment_named_each_unit_that_digs_has_a_platoon():
    played = turn(units=UNITS | {"r2": unit("recon", "G4")}, numbers={}, turn=1, surprised="blue")
    assert state(played).points == {"b1": 1, "r1": 1}


def test_the_computer_spends_its_points_on_what_it_can_pay_for():
    scenario = shipped_scenario("budapest-relief")
    opening = scenario.opening
    position = replace(opening, works={u.hex: 2 for u in opening.units.values() if u.hex})
    position = replace(position, states={Engineered: Engineered(dict.fromkeys(opening.units, 6))})
    orders = joint_orders(scenario, Known(Moved(position), ()), ["rifles"], Orders(), "seed")
    moved, events = move(scenario.rules, position, orders, turn().dice)
    assert any(works.pillbox for works in moved.position.state(Engineered).built.values())
    assert not shortfalls(Known(moved, events))
