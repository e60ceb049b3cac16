"""Rules of The World 1941 that take several options, each on a few stacks of the small war."""

import pytest

from tests.wargame.war_of_pieces import stacks, war_of_pieces
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.combat.debriefing import result_of
from wargame.rulebook.combat.tactical import tactical_forces
from wargame.rulebook.forces.orders import Action, Disposition, Order, Orders
from wargame.rulebook.map.places import place_named as at
from wargame.rulebook.options.battles.dice_battle.option import DiceBattle
from wargame.rulebook.options.economy.territory_income.option import TerritoryIncome
from wargame.rulebook.options.economy.territory_income.seas import blockaded
from wargame.rulebook.options.theater.air.missions import Strike
from wargame.rulebook.options.theater.sea.tasks import Land
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved, Result
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import What
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.facts import facts_about
from wargame.rulebook.visibility.secrets import known_to

DICE = Dice("manual")
FOOT = {"Inf-Trained": 3}


def war(options=(), **forces):
    return read_scenario(war_of_pieces(**dict(options)) | {"units": stacks(**forces)})


def attack(scenario, target, *ids, strikes=(), **more):
    units, leg = scenario.opening.units, scenario.opening.board.graph.leg
    orders = {id: Order(Action.MOVE, (leg(units[id].hex, at(target)),)) for id in ids}
    orders |= {id: Order(Action.TASK, task=Strike(at(target))) for id in strikes}
    return move(scenario.rules, scenario.opening, Orders(orders, **more), DICE)


def test_no_more_attack_a_place_than_it_could_hold():
    scenario = war(
        a=("germany", "army", "J1", {"Inf-Trained": 15}),
        b=("germany", "army", "J2", {"Inf-Trained": 6}),
        c=("germany", "army", "J2", {"Inf-Trained": 5}),
        d=("britain", "army", "I2", FOOT),
    )
    moved, events = attack(scenario, "I2", "c", "b", "a")
    assert moved.battles[0].forces[Side.RED].units == ("a", "c")
    assert [(e.unit, e.rule) for e in events if e.what is What.TURNED_BACK] == [("b", "CS1")]


@pytest.mark.parametrize(
    ("target", "attackers", "dice"),
    [
        ("I3", FOOT, "3, for 1.0"),
        ("I4", FOOT, "4, for 1.2"),
        ("I4", {"Artillery": 1}, "3, for 1.0"),
    ],
)
def test_a_base_camp_fights_beside_its_garrison_unless_it_is_suppressed(target, attackers, dice):
    start = {"I3": "I2", "I4": "I3"}[target]
    scenario = war(a=("britain", "army", start, attackers), d=("germany", "army", target, FOOT))
    moved, _ = attack(scenario, target, "a")
    facts = scenario.rules.option(DiceBattle).facts(
        scenario.rules, moved.position, moved.battles[0]
    )
    assert dict(fact[:2] for fact in facts)["Dice of the defense"].startswith(dice)


MIXED = {"Fighter": 2, "Bomber-Tac": 3}


def raided():
    return war(
        a=("germany", "army", "D2", {"Inf-Trained": 9}),
        d=("britain", "army", "C2", FOOT),
        wing=("britain", "air", "B2", MIXED),
    )


def test_the_fighters_of_a_mixed_wing_scramble_bear_the_reported_losses_and_rejoin_it():
    scenario = raided()
    moved, _ = attack(scenario, "C2", "a")
    (battle,) = moved.battles
    forces = tactical_forces(scenario.rules, moved.position, battle)
    assert forces[Side.BLUE].fielded == {"Fighter": 2} | FOOT
    reported = Result(Side.BLUE, {Side.BLUE: {"Fighter": 1, "Inf-Trained": 2}})
    results = {battle.hex: result_of(scenario.rules, forces, reported)}
    after, _ = finish(scenario.rules, moved, results, DICE)
    left = {id: u.equipment for id, u in after.units.items() if u.hex and u.side is Side.BLUE}
    assert left == {"d": {"Inf-Trained": 1}, "wing": MIXED | {"Fighter": 1}}


def test_a_mixed_wing_that_is_to_stay_separate_is_not_parted():
    apart = {"wing": {Disposition.WITH_OTHERS: "separate"}}
    moved, _ = attack(raided(), "C2", "a", dispositions=apart)
    assert not moved.battles[0].forces[Side.BLUE].joined


@pytest.mark.parametrize(("lost", "left"), [(1, {"Bomber-LongR": 2}), (3, {})])
def test_under_fog_a_wing_is_seen_over_its_battle_and_its_base_is_not(lost, left):
    scenario = war(
        {"fog": {}},
        a=("germany", "army", "J2", FOOT),
        raid=("germany", "air", "L5", {"Bomber-LongR": 3}),
        guard=("germany", "army", "L5", FOOT),
        d=("britain", "army", "I2", FOOT),
    )
    moved, events = attack(scenario, "I2", "a", strikes=["raid"])
    known = known_to(scenario.rules, Side.BLUE, moved, events, turn_is_over=False)
    assert known.position.units["raid"].last_seen.hex == at("I2")
    results = {at("I2"): Result(Side.BLUE, {Side.RED: {"Bomber-LongR": lost}})}
    after, events = finish(scenario.rules, moved, results, DICE)
    later = known_to(scenario.rules, Side.BLUE, Moved(after), events, turn_is_over=True)
    assert later.position.units["raid"].equipment == left
    for each in (known, later):
        assert "guard" not in each.position.units
        assert at("L5") not in {place for e in each.events for place in (e.hex, e.to)}


def test_ships_do_not_blockade_a_nation_with_which_an_event_has_made_a_pact():
    def lost_to(nation):
        scenario = war(
            subs=(nation, "fleet", "E6", {"Submarine": 1}), d=("ussr", "army", "A6", FOOT)
        )
        income = scenario.rules.option(TerritoryIncome)
        return sum(blockaded(income, scenario.rules, scenario.opening).values())

    assert (lost_to("germany"), lost_to("japan")) == (2, 0)


@pytest.mark.parametrize(
    ("ship", "troops", "water", "beach", "cause"),
    [
        ("britain", "ussr", "H6", "I6", "nations.pact"),
        ("ussr", "britain", "E6", "D6", "nations.unwelcome"),
    ],
)
def test_an_allys_ship_takes_no_troops_where_they_may_not_go(ship, troops, water, beach, cause):
    document = war_of_pieces()
    document["units"] = stacks(
        ship=(ship, "fleet", water, {"Convoy": 2}),
        guests=(troops, "army", None, {"Inf-Trained": 1}),
        own=(ship, "army", None, {"Inf-Trained": 1}),
        enemy=("germany", "army", "L4", FOOT),
    )
    for unit in document["units"][1:3]:
        unit["aboard"] = "ship"
    scenario = read_scenario(document)
    orders = Orders({"ship": Order(Action.TASK, task=Land(at(beach)))})
    moved, events = move(scenario.rules, scenario.opening, orders, DICE)
    assert [moved.position.units[id].hex for id in ("own", "guests")] == [at(beach), None]
    assert [event.cause for event in events if event.unit == "guests"] == [cause]


def test_a_wing_tells_its_range():
    scenario = raided()
    facts = facts_about(scenario.rules, scenario.opening, scenario.opening.units["wing"])
    assert ("Range", "strikes at 2, rebases 4") in [fact[:2] for fact in facts]
