"""Each side's ground, the front line, and the hexes that matter: objectives, sources and works."""

from wargame.cartography.ground.nation_colors import ground_by_color
from wargame.cartography.overlays import badges
from wargame.cartography.shapes import placed, shapes_of
from wargame.cartography.svg import GOLD, SIDE, TINTS, group, stroke
from wargame.rulebook.map.places import Place
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.position import Position


def tint(side: Side, path: str) -> str:
    return f'<path class="held {side}" d="{path}" fill="{TINTS[side]}" fill-opacity=".09"/>'


def nation_tint(color: str, path: str) -> str:
    return f'<path class="homeland" d="{path}" fill="{color}" fill-opacity=".3"/>'


def held_ground(scenario: Scenario, position: Position) -> str:
    """In its nation's color, or else in its side's."""
    fill, colored = shapes_of(position.board).fill, ground_by_color(scenario, position)
    plain = {side: held.difference(*colored.values()) for side, held in _held(position).items()}
    return "".join(
        [
            *(tint(side, fill(places)) for side, places in plain.items()),
            *(nation_tint(color, fill(places)) for color, places in colored.items()),
        ]
    )


def front_line(position: Position) -> str:
    shapes, held = shapes_of(position.board), _held(position)
    return "".join(
        front(side, *shapes.front(held[side], held[side.enemy], toothed=side is Side.RED))
        for side in (Side.BLUE, Side.RED)
    )


def front(side: Side, line: str, teeth: str = "") -> str:
    """One side's edge of the front. Red's is toothed."""
    toothed = f'<path class="teeth" d="{teeth}" fill="{SIDE[side]}"/>' if teeth else ""
    return group(f"front {side}", stroke(line, SIDE[side], 3.5) + toothed)


def objective_rings(scenario: Scenario) -> str:
    shapes = shapes_of(scenario.opening.board)
    rings = "".join(shapes.outline(place, 6) for place in scenario.victory.objectives)
    return stroke(rings, GOLD, 3.5, 'class="objective"')


def hex_badges(scenario: Scenario, position: Position) -> str:
    board, objectives = position.board, scenario.victory.objectives
    signs = [placed(board, badges.objective(), hex, (-39, -31)) for hex in objectives]
    crowded = position.stacks().keys() | scenario.geography.town_in.keys()
    for side, sources in position.board.sources.items():
        for hex in sources:
            aside = (38 if hex in objectives else -38, -30)
            signs.append(
                placed(board, badges.source(side), hex, aside if hex in crowded else (0, 0))
            )
    for hex, level in sorted(position.works.items()):
        if level:
            signs.append(placed(board, badges.works(level), hex, (-42, 11)))
    return "".join(signs)


def _held(position: Position) -> dict[Side, set[Place]]:
    return {side: {place for place, by in position.control.items() if by is side} for side in Side}
