"""How far it is to a hex, around the water. The ground never changes, so answers are kept."""

from collections.abc import Mapping
from functools import lru_cache
from heapq import heappop, heappush

from wargame.rulebook.hexes import Hex
from wargame.rulebook.scenario import Scenario

UNREACHABLE = 999.0
BY_ROAD = 0.55
"""A little over half a turn a hex, since a column cannot always use its second step."""


@lru_cache(maxsize=512)
def turns_to(scenario: Scenario, goal: Hex, *, by_road: bool) -> Mapping[Hex, float]:
    """About how many turns it takes to reach the goal from each hex, with no one in the way."""
    board = scenario.opening.board
    turns: dict[Hex, float] = {}
    frontier = [(0.0, goal)]
    while frontier:
        so_far, hex = heappop(frontier)
        if hex not in turns:
            turns[hex] = so_far
            for near in board.neighbors(hex):
                if near not in turns:
                    step = BY_ROAD if by_road and board.joined_by_road(hex, near) else 1.0
                    heappush(frontier, (so_far + step, near))
    return dict.fromkeys(board.hexes(), UNREACHABLE) | turns
