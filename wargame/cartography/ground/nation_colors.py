"""The colors that tell one nation's ground and counters from its allies'."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import cycle

from wargame.rulebook.map.area_map import AreaMap
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.nations.option import Nations
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.position import Position

USUAL = {
    Side.RED: ("#d03a2e", "#f5a012", "#8f5a2a", "#e0609a"),
    Side.BLUE: ("#6a5fd6", "#2f9a4f", "#9aad14", "#12b5ae", "#c76bd0"),
}
"""Warm for Red and cool for Blue."""


@lru_cache(maxsize=16)
def nation_colors(scenario: Scenario) -> Mapping[str, str]:
    """By id. On an area map with more than two major nations, each of those has one."""
    if not (nations := scenario.rules.option(Nations)):
        return {}
    colors = {}
    if isinstance(scenario.opening.board.graph, AreaMap) and len(nations.governments) > len(Side):
        usual = {side: cycle(each) for side, each in USUAL.items()}
        colors = {n.id: next(usual[n.side]) for n in nations.nations if n.side and n.government}
    return colors | {nation.id: nation.color for nation in nations.nations if nation.color}


def formation_color(scenario: Scenario, formation: str) -> str | None:
    nations = scenario.rules.option(Nations)
    nation = nations.by_formation.get(formation) if nations else None
    return nation_colors(scenario).get(nation.id) if nation else None


def ground_by_color(scenario: Scenario, position: Position) -> dict[str, set[Place]]:
    """Held land, in the color of the nation that it pays."""
    nations, ground = scenario.rules.option(Nations), defaultdict(set)
    if nations and nation_colors(scenario):
        for place in filter(position.board.is_land, position.control):
            if color := formation_color(scenario, nations.payee(position, place) or ""):
                ground[color].add(place)
    return dict(sorted(ground.items()))
