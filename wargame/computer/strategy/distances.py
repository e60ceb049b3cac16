"""How far it is to each objective. Only a border that opens changes it, so answers are kept."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache
from heapq import heappop, heappush, nsmallest

from wargame.rulebook.forces.units import BRIGADE, Unit
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Place
from wargame.rulebook.planning.long_routes import BY_ROAD
from wargame.rulebook.planning.routes import Movement, step_cost
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.table import Table

FURTHEST = 24
"""In turns. Beyond this, the way to an objective is taken to be straight."""
MOST_GOALS = 7
"""How many objectives a unit chooses among, which keeps the work in step with the map's size."""


class Way(dict[Place, float]):
    """About how many turns it takes to reach a goal from each hex, with no one in the way."""

    def __init__(
        self, scenario: Scenario, board: Board, goal: Place, step: Callable[[Place, Place], float]
    ) -> None:
        self._board, self._goal = board, goal
        self._limit = min(scenario.victory.last_turn, FURTHEST)
        best, frontier = {goal: 0.0}, [(0.0, goal)]
        while frontier:
            so_far, hex = heappop(frontier)
            if hex not in self:
                self[hex] = so_far
                for near in self._board.neighbors(hex) if so_far < self._limit else ():
                    if near not in self and (turns := so_far + step(near, hex)) < best.get(
                        near, 1e9
                    ):
                        best[near] = turns
                        heappush(frontier, (turns, near))

    def __missing__(self, hex: Place) -> float:
        return max(self._limit + 1.0, self._board.distance(hex, self._goal))


class Distances:
    """For one side. Roads count on the ground that it began with, which is no secret."""

    def __init__(self, scenario: Scenario, side: Side, opened: frozenset[str]) -> None:
        board = scenario.opening.board.opening(opened)
        step = _paid_steps(scenario) or _single_steps(scenario, side)
        self.ways = [Way(scenario, board, goal, step) for goal in scenario.victory.objectives]
        self._goals: dict[Place, dict[int, float]] = {}

    def goals_from(self, hex: Place) -> dict[int, float]:
        """The turns to the nearest objectives, by their places in the scenario's list."""
        if hex not in self._goals:
            near = [(way[hex], n) for n, way in enumerate(self.ways) if hex in way]
            near = near or [(way[hex], n) for n, way in enumerate(self.ways)]
            self._goals[hex] = {n: turns for turns, n in nsmallest(MOST_GOALS, near)}
        return self._goals[hex]


@lru_cache(maxsize=12)
def distances(scenario: Scenario, side: Side, opened: frozenset[str] = frozenset()) -> Distances:
    return Distances(scenario, side, opened)


def _single_steps(scenario: Scenario, side: Side) -> Callable[[Place, Place], float]:
    board, control = scenario.opening.board, scenario.opening.control

    def step(start: Place, end: Place) -> float:
        return BY_ROAD if board.joined_by_road(start, end) and control.get(end) is side else 1.0

    return step


def _paid_steps(scenario: Scenario) -> Callable[[Place, Place], float] | None:
    """Under action points, the share of its turn that a step takes a plain brigade."""
    if not (movement := scenario.rules.option(Movement)):
        return None
    brigade = Unit("", "", Side.RED, BRIGADE, None)
    pace = max(movement.full_allowance(scenario.rules, brigade), 1)
    empty = Table(scenario.rules, replace(scenario.opening, units={}, states={}))
    return cache(lambda start, end: step_cost(empty, brigade, start, end) / pace)
