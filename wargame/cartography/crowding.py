"""A crowded map has too many counters and names for one page, and is drawn a window at a time."""

from collections.abc import Container
from dataclasses import replace
from itertools import groupby

from wargame.cartography.geometry import Box, Point, xy
from wargame.cartography.overlays.counters import RAISED
from wargame.cartography.shapes import center, shapes_of
from wargame.cartography.svg import SIDE, group, stroke
from wargame.rulebook.map.hex_grid import HexGrid
from wargame.rulebook.map.places import Place
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.supply_routes import SupplyRoute, SupplyState

COUNTER, TOWN, ROOM = 750, 250, 1_600_000
"""In bytes: a counter, a town's share of all the names, and what a page has for them."""
FIRST_WINDOW = 3000, 2400
WIDEST_WINDOW = 9000
MARGIN = 400
"""What lies so far outside a window is drawn too, since its arrows may reach in."""


class _Everywhere:
    def __contains__(self, place: object) -> bool:
        return True


EVERYWHERE = _Everywhere()


def is_crowded(scenario: Scenario, position: Position) -> bool:
    """Only a map of hexes can be, since one of areas may wrap around a window."""
    weight = COUNTER * len(position.units) + TOWN * len(scenario.geography.towns)
    return weight > ROOM and isinstance(position.board.graph, HexGrid)


def window_around(middle: Point) -> Box:
    width, height = FIRST_WINDOW
    return Box(round(middle[0] - width / 2), round(middle[1] - height / 2), width, height)


def places_shown(scenario: Scenario, position: Position, window: Box | None) -> Container[Place]:
    if window and is_crowded(scenario, position):
        return frozenset(shapes_of(position.board).in_window(window, MARGIN))
    return EVERYWHERE


def cropped(moved: Moved, shown: Container[Place]) -> Moved:
    """Only for drawing. No rule may be asked about what is left."""
    if shown is EVERYWHERE:
        return moved
    battles = tuple(battle for battle in moved.battles if battle.hex in shown)
    attackers = {id for battle in battles for id in battle.thrusts}
    units = {
        id: unit
        for id, unit in moved.position.units.items()
        if (unit.last_seen.hex if unit.last_seen else unit.hex) in shown or id in attackers
    }
    works = {hex: level for hex, level in moved.position.works.items() if hex in shown}
    return Moved(replace(moved.position, units=units, works=works), battles)


def cropped_supply(state: SupplyState, shown: Container[Place]) -> SupplyState:
    if shown is EVERYWHERE:
        return state
    routes = (
        SupplyRoute(route.side, tuple(run), tuple(hex for hex in route.breaks if hex in shown))
        for route in state.routes
        for is_shown, run in groupby(route.hexes, shown.__contains__)
        if is_shown
    )
    return replace(state, routes=tuple(routes))


def stacks_beyond(position: Position, window: Box) -> str:
    """A square for each stack that has no counters, in a twentieth of their bytes."""
    spots: dict[Side, list[str]] = {side: [] for side in Side}
    for hex, stack in position.stacks().items():
        if not window.holds(at := center(position.board, hex), 40):
            spots[stack[0].side].append(f"M{xy((at[0], at[1] - RAISED))}h1")
    squares = (stroke("".join(each), SIDE[side], 64) for side, each in spots.items() if each)
    return group("beyond", "".join(squares), 'stroke-linecap="square" aria-hidden="true"')
