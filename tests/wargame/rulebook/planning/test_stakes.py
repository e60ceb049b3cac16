"""What a battle decides, and what another could cancel."""

from tests.war import SCENARIO
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.map.places import Direction
from wargame.rulebook.planning.stakes import stakes_in
from wargame.rulebook.sides import Side
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.turn import move


def stakes(document=SCENARIO, **directions):
    scenario = read_scenario(
        document | {"formations": [f | {"assets": 2} for f in document["formations"]]}
    )
    orders = {id: Order(Action.MOVE, (Direction[way],)) for id, way in directions.items()}
    moved, _ = move(scenario.rules, scenario.opening, Orders(orders), NO_DICE)
    return {str(hex): each for hex, each in stakes_in(scenario, moved).items()}


def test_it_says_what_each_sides_win_does_on_the_map():
    (battle,) = stakes(g1="W").values()
    assert battle.if_won == {
        Side.RED: "takes the objective D4 (Altdorf) and drives back Unit A1",
        Side.BLUE: "holds the objective D4 (Altdorf)",
    }
    assert battle.warnings == ()


def test_both_battles_warn_when_losing_one_would_cancel_the_gain_of_the_other():
    found = stakes(g1="W", a1="SE")
    risk = "If West is driven from D4 (Altdorf), even a win in E5 (near Altdorf) will not take E5"
    assert found["E5"].warnings == (f"Unit A1 also fights in D4 (Altdorf). {risk}",)
    assert found["D4"].warnings == (f"Unit A1 also fights in E5 (near Altdorf). {risk}",)


def test_there_is_no_warning_if_another_unit_would_still_take_the_ground():
    assert not any(each.warnings for each in stakes(g1="W", a1="SE", p1="NE").values())


def test_it_warns_when_only_two_defeats_together_would_cancel_the_gain():
    units = [u | {"hex": "E6"} if u["id"] == "g2" else u for u in SCENARIO["units"]]
    found = stakes(SCENARIO | {"units": units}, g1="W", a1="SE", p1="NE", g2="W")
    (warning,) = found["E5"].warnings
    assert warning.startswith("Unit A1 and Unit P1 also fight in D4 (Altdorf) and D6")
