"""What the ground costs to cross, in action points (Clash of Steel)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.geography import Geography
from wargame.rulebook.map.places import Place
from wargame.rulebook.map.terrain import MARSH, MOUNTAINS, STANDARD_TERRAIN, Terrain
from wargame.rulebook.planning.routes import LONGEST
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact, setting
from wargame.rulebook.state.hooks import OptionHooks, Subject
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table

COSTS = dict.fromkeys(STANDARD_TERRAIN, 1) | {MOUNTAINS: 2, MARSH: 2}


@dataclass(frozen=True)
class TerrainCosts(OptionHooks):
    name = "terrain_costs"
    title = "Terrain costs"
    summary = "Mountains and marsh take more action points to enter, unless by road."
    letter = "TC"
    needs = ("action_points",)

    terrain: Mapping[Terrain, int] = setting(
        COSTS, "The action points to enter a hex of each terrain.", least=1, most=LONGEST
    )
    river: int = setting(
        0, "The further action points to cross a river off the road.", most=LONGEST
    )
    road: int = setting(
        1, "The most that terrain and rivers cost along a road.", least=1, most=2 * LONGEST
    )

    def cost_of(self, land: Geography, terrain: Terrain) -> int:
        """A terrain that the scenario leaves out has the usual cost."""
        return land.number_for(terrain, self.terrain, COSTS[land.terrain_types[terrain].like])

    def table(self, land: Geography) -> dict[Terrain, int]:
        return {terrain: self.cost_of(land, terrain) for terrain in land.terrain_types}

    def step_cost(self, board: Board, start: Place, end: Place) -> int:
        cost = self.cost_of(board.geography, board.geography.terrain_of(end))
        if self.river and board.river_between(start, end):
            cost += self.river
        return self.road if cost > self.road and board.joined_by_road(start, end) else cost

    def move_cost(self, value: int, table: Table, unit: Unit, start: Place, end: Place) -> int:
        return value - 1 + self.step_cost(table.board, start, end)

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        board = position.board
        if isinstance(about, Place) and board.is_land(about):
            cost, around = (
                self.cost_of(board.geography, board.geography.terrain_of(about)),
                board.neighbors(about),
            )
            costs = [str(cost)]
            if self.river and any(board.river_between(near, about) for near in around):
                costs.append(f"{cost + self.river} across the river")
            if cost > self.road and any(board.joined_by_road(near, about) for near in around):
                costs.append(f"{self.road} by road")
            yield Fact("Action points to enter", ", or ".join(costs), "TC1")
