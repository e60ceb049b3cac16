"""Battles to make sheets of: one set up by hand, or many from a shipped scenario."""

from dataclasses import replace

from tests.war import SCENARIO
from wargame.computer.commander import joint_orders
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.combat.tactical import tactical_forces
from wargame.rulebook.combat.waves import waves
from wargame.rulebook.forces.orders import Action, Order, Orders, combined
from wargame.rulebook.map.places import Direction
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.secrets import known_to
from wargame.tactical.sheet.building import Fixture, build_sheet

ON_THE_GLOBE = {
    "geography": SCENARIO["geography"] | {"km_per_hex": 10},
    "globe": {"hex": "D4", "latitude": 50.5, "longitude": 9.7},
    "calendar": {"first_day": "1988-08-15", "utc_offset": 2},
}
DUG_IN = {"works": {"D4": 2, "E4": 1}}


def fixture(scenario, position, battle, players=None):
    forces = tactical_forces(scenario.rules, position, battle, players)
    timed = waves(scenario.rules, battle, forces, players, 90)
    return Fixture(scenario, position, battle, "Battle", forces, timed, 90)


def sheet_with(keys=None, *, turn=1, players=None, **paths):
    """In the small war of `tests.war`. By default, g1 attacks Altdorf from the east."""
    scenario = read_scenario(SCENARIO | (keys or {}))
    orders = {
        id: Order(Action.MOVE, tuple(map(Direction, path.split())))
        for id, path in (paths or {"g1": "W"}).items()
    }
    moved, _ = move(scenario.rules, replace(scenario.opening, turn=turn), Orders(orders), Dice("s"))
    return build_sheet(fixture(scenario, moved.position, moved.battles[0], players))


def battles_of(scenario, turns):
    """Those of a campaign that the computer plays on both sides."""
    rules, position, dice = scenario.rules, scenario.opening, Dice("sheets")
    for _ in range(turns):
        sheets = []
        for side in Side:
            known = known_to(rules, side, Moved(position), (), turn_is_over=True)
            own = [id for id, each in position.formations.items() if each.side is side]
            sheets.append(joint_orders(scenario, known, own, Orders(), "seed"))
        moved, _ = move(rules, position, combined(sheets), dice)
        yield from ((moved.position, battle) for battle in moved.battles)
        position, _ = finish(rules, moved, {}, dice)
