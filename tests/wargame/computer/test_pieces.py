"""The computer in a war of loose pieces, on the map of The World 1941."""

from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from wargame.computer.commander import joint_orders
from wargame.computer.pieces.attacks import ODDS
from wargame.computer.pieces.strengths import Stance, Strengths
from wargame.computer.simulation.games import turns
from wargame.formats.library import shipped_scenario
from wargame.rulebook.forces.orders import HOLD, Action, Order, Orders, combined
from wargame.rulebook.forces.stacks import Regrouping, Split
from wargame.rulebook.map.places import Area
from wargame.rulebook.options.battles.dice_battle.option import DiceBattle
from wargame.rulebook.options.theater.nations.option import Nations
from wargame.rulebook.options.theater.sea.tasks import Embark, Land
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import What
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.secrets import Known

WORLD = shipped_scenario("world-1941")
RULES, OPENING = WORLD.rules, WORLD.opening
KINDS = {"army": "4th-army", "air": "luftflotte-2", "fleet": "baltic-fleet"}


def stack(id, formation, place, pieces, kind="army"):
    side, model = OPENING.formations[formation].side, OPENING.units[KINDS[kind]]
    unit = model._replace(id=id, formation=formation, side=side, hex=Area(place))
    return unit._replace(equipment=pieces, authorized=pieces)


def planned(formation, *units, friends=None, control=OPENING.control):
    """One formation's orders with only these units on the map, and the moves that they make."""
    position = replace(OPENING, units={unit.id: unit for unit in units}, control=control)
    friends = friends or Orders()
    orders = joint_orders(WORLD, Known(Moved(position), ()), [formation], friends, "s")
    moved, events = move(RULES, position, combined([orders, friends]), Dice("s"))
    assert not [event for event in events if event.what is What.ORDER_REFUSED]
    return orders, moved


def pieces_in(position, place, side=Side.RED):
    there = (u for u in position.units.values() if u.hex == Area(place) and u.side is side)
    return sum(sum(unit.equipment.values()) for unit in there)


@pytest.fixture(scope="module")
def war():
    return list(islice(turns(WORLD, dict.fromkeys(Side, joint_orders), "war"), 6))


def test_in_six_turns_both_sides_land_buy_and_fight_on_land_and_at_sea(war):
    done = Counter((event.cause, event.side) for turn in war for event in turn.events)
    for side in Side:
        assert done["sea.lowered_boats", side] >= 2
        assert done["industry.bought", side] >= 20
    assert sum(done["sea.won_sinking", side] for side in Side) >= 2
    assert sum(len(turn.battles) for turn in war) >= 15


def test_the_western_allies_reach_europe_and_japan_the_indies(war):
    landings = {(e.side, e.to) for t in war for e in t.events if e.cause == "sea.lowered_boats"}
    europe = {p for p, side in OPENING.control.items() if side is Side.RED}
    europe &= set(OPENING.board.graph.within(Area("Ruhr"), 3))
    assert landings & {(Side.BLUE, place) for place in europe}
    assert landings & {(Side.RED, Area(place)) for place in ("Balikpapan", "Medan", "Java")}


def test_it_orders_nothing_that_the_rules_refuse_but_for_a_partners_secret_move(war):
    events = [event for turn in war for event in turn.events]
    assert {e.cause for e in events if e.what is What.ORDER_REFUSED} <= {"nations.pact"}


def test_an_attack_at_its_usual_margin_is_likely_to_win_by_the_true_odds():
    random, dice, place = Random(1), RULES.option(DiceBattle), Area("Orel")
    strengths, chances = Strengths(dice, OPENING.board), []
    types = ["Inf-Trained", "Inf-Trained", "Artillery", "Armor-Lgt", "Armor-Med", "Anti-Tank"]
    for size in (2, 3, 4, 5, 6, 8):
        held = stack("d", "northern-fronts", place, Counter(random.choices(types, k=size)))
        force = stack("a", "eastern-front", "Smolensk", Counter())
        while strengths.of(force, Stance.ATTACK, place) < ODDS * strengths.defense([held], place):
            force.equipment[random.choice(types)] += 1
        position = replace(OPENING, units={"a": force, "d": held})
        moved, _ = move(RULES, position, Orders({"a": Order(Action.MOVE, (place,))}), Dice("s"))
        chances.append(dice.chances(RULES, moved.position, moved.battles[0], Side.RED).win)
    assert min(chances) > 0.7


@pytest.mark.parametrize(("attackers", "battles"), [(7, 0), (16, 1)])
def test_it_attacks_only_once_it_has_the_mass(attackers, battles):
    _, moved = planned(
        "eastern-front",
        stack("a", "eastern-front", "Pskov", {"Inf-Trained": attackers}),
        stack("d", "northern-fronts", "Leningrad", {"Inf-Trained": 6}),
    )
    assert len(moved.battles) == battles


def test_wings_make_up_an_attack_that_would_be_too_weak_alone():
    ground = (
        stack("a", "eastern-front", "Pskov", {"Inf-Trained": 10}),
        stack("d", "northern-fronts", "Leningrad", {"Inf-Trained": 6}),
    )
    wing = stack("w", "eastern-front", "Baltic States", {"Bomber-Tac": 6}, "air")
    assert not planned("eastern-front", *ground)[1].battles
    (battle,) = planned("eastern-front", *ground, wing)[1].battles
    assert battle.forces[Side.RED].joined


def test_it_joins_a_friends_attack_that_it_would_not_make_alone():
    units = (
        stack("a", "eastern-front", "Pskov", {"Inf-Trained": 5}),
        stack("f", "western-command", "Pskov", {"Inf-Trained": 4}),
        stack("d", "northern-fronts", "Leningrad", {"Inf-Trained": 6}),
    )
    friends = Orders({"f": Order(Action.MOVE, (Area("Leningrad"),))})
    (battle,) = planned("eastern-front", *units, friends=friends)[1].battles
    assert len(battle.thrusts) > 1


def test_a_capital_keeps_a_garrison_against_troops_afloat():
    home = stack("h", "western-command", "Berlin", {"Inf-Trained": 6})
    ships = stack("s", "home-forces", "Baltic Sea", {"Convoy": 2}, "fleet")
    cargo = stack("c", "home-forces", "London", {"Inf-Trained": 4})._replace(hex=None, aboard="s")
    quiet = pieces_in(planned("western-command", home)[1].position, "Berlin")
    menaced = pieces_in(planned("western-command", home, ships, cargo)[1].position, "Berlin")
    assert 0 < quiet < menaced


def test_troops_load_sail_and_storm_a_beach_in_one_turn_under_the_fleets_guns():
    _, moved = planned(
        "combined-fleet",
        stack("a", "combined-fleet", "Formosa", {"Inf-Trained": 6}),
        stack("s", "combined-fleet", "South China Sea", {"Convoy": 3, "Battleship": 1}, "fleet"),
        stack("d", "pacific-command", "Manila", {"Inf-Trained": 1}),
        control=dict.fromkeys(OPENING.control, Side.RED) | {Area("Manila"): Side.BLUE},
    )
    (battle,) = moved.battles
    assert battle.hex == Area("Manila")
    assert battle.forces[Side.RED].joined


def test_it_lands_a_friends_troops_that_board_its_transport():
    orders, _ = planned(
        "combined-fleet",
        stack("f", "imperial-army", "Indochina", {"Inf-Trained": 2}),
        stack("s", "combined-fleet", "South China Sea", {"Convoy": 1}, "fleet"),
        friends=Orders({"f": Order(Action.TASK, task=Embark("s"))}),
    )
    assert isinstance(orders.units["s"].task, Land)


def test_a_fleet_attacks_a_weaker_one_and_keeps_away_from_a_stronger():
    def end_of_the_fleet(enemies):
        own = stack("s", "combined-fleet", "Philippine Sea", {"Cruiser": 3}, "fleet")
        enemy = stack("e", "pacific-command", "Celebes Sea", enemies, "fleet")
        return planned("combined-fleet", own, enemy)[0].units["s"].task.target

    assert end_of_the_fleet({"Cruiser": 1}) == Area("Celebes Sea")
    away = end_of_the_fleet({"Battleship": 4})
    assert OPENING.board.distance(away, Area("Celebes Sea")) > 2


def test_troops_march_for_the_war_and_not_for_a_partners_border():
    _, moved = planned("imperial-army", stack("a", "imperial-army", "Manchuria", {"Armor-Lgt": 9}))
    after, _ = finish(RULES, moved, {}, Dice("s"))
    taken = {place for place, side in OPENING.control.items() if after.control[place] is not side}
    assert taken
    assert not taken & set(RULES.option(Nations).by_id["ussr"].ground)


def test_a_commanders_own_splits_are_left_as_they_are():
    part = "eastern-front--1aa"
    mine = Regrouping(splits=(Split.of(part, "a", {"Inf-Trained": 2}),))
    orders, _ = planned(
        "eastern-front",
        stack("a", "eastern-front", "Berlin", {"Inf-Trained": 9}),
        friends=Orders({part: HOLD}, regroupings={"eastern-front": mine}),
    )
    assert not orders.regroupings
    assert set(orders.units) <= {"a"}
