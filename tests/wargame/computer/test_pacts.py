"""The computer's land units under a pact."""

from copy import deepcopy

import pytest

from tests.war import SCENARIO
from wargame.computer.commander import joint_orders
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.turn import move
from wargame.rulebook.visibility.secrets import known_to


def two_fronts(pacts):
    """Red's one division is near the objective in Northland, and far from the one in the south."""
    document = deepcopy(SCENARIO)
    document["victory"] = {"last_turn": 12, "objectives": ["C1", "C7"], "red_needs": 1}
    document["units"] = [u for u in document["units"] if u["kind"] == "hq" or u["id"] == "g2"]
    document["formations"] += [{"id": f"gov-{s}", "name": s, "side": s} for s in ("red", "blue")]
    north = [f"{column}{row}" for column in "ABCD" for row in "123"]
    nations = [
        {"id": "east", "side": "red", "government": "gov-red", "formations": ["guards"]},
        {"id": "north", "side": "blue", "government": "gov-blue", "ground": north},
    ]
    nations = {"nations": [each | {"name": each["id"]} for each in nations]}
    document["rules"] = {"options": {"nations": nations, "politics": {"pacts": pacts}}}
    return read_scenario(document)


@pytest.mark.parametrize(
    ("pacts", "goal"), [([], "C1"), ([{"first": "east", "second": "north"}], "C7")]
)
def test_it_marches_on_the_objective_that_no_pact_bars(pacts, goal):
    scenario = two_fronts(pacts)
    rules, start = scenario.rules, scenario.opening
    known = known_to(rules, Side.RED, Moved(start), (), turn_is_over=True)
    moved, _ = move(rules, start, joint_orders(scenario, known, ["guards"], Orders(), ""), NO_DICE)
    before, after = (
        start.board.distance(each.units["g2"].hex, hex_named(goal))
        for each in (start, moved.position)
    )
    assert after < before
