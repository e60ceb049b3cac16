"""The computer's operational moves, reserve moves and overruns, in a game against itself."""

import pytest

from wargame.computer.commander import joint_orders
from wargame.formats.library import shipped_file
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.forces.orders import Orders, combined
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import What
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.secrets import Known


def turns_of(scenario, count, seed="1"):
    position, dice = scenario.opening, Dice(seed)
    for _ in range(count):
        known = Known(Moved(position), ())
        sides = ([id for id, f in position.formations.items() if f.side is s] for s in Side)
        orders = combined(joint_orders(scenario, known, own, Orders(), seed) for own in sides)
        moved, moves = move(scenario.rules, position, orders, dice)
        position, endings = finish(scenario.rules, moved, {}, dice)
        yield orders, moves + endings


@pytest.fixture(scope="module")
def turns():
    """Of several games, since not every one has a chance for an overrun."""
    options = {"action_points": {}, "redeployment": {}, "overrun": {}}
    scenario = read_scenario(shipped_file("fulda-gap") | {"rules": {"options": options}})
    return [turn for seed in "12345" for turn in turns_of(scenario, 8, seed)]


def test_it_redeploys_and_overruns(turns):
    rules = {event.rule for _, events in turns for event in events if event.what is What.MOVED}
    assert {"RD1", "OV2"} <= rules


def test_none_of_these_orders_is_refused(turns):
    for orders, events in turns:
        tasked = {id for id, order in orders.units.items() if order.task}
        assert not [e for e in events if e.unit in tasked and e.what is What.ORDER_REFUSED]
