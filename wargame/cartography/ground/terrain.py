"""Woods, hills, marsh, cities and water: a wash for each, and small signs on top."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from typing import NamedTuple

from wargame.cartography.geometry import Point, xy
from wargame.cartography.shapes import shapes_of
from wargame.cartography.svg import WATER, group, stroke
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Place
from wargame.rulebook.map.terrain import STANDARD_TERRAIN, Sign, Terrain, TerrainType


class Style(NamedTuple):
    """How a sign is strewn over one hex, and how the wash beneath it is laid on."""

    path: str
    spots: tuple[Point, ...]
    opacity: float
    roughness: int
    pen: str


TWO, THREE = ((-20, -12), (18, 20)), ((-25, -16), (26, -8), (-2, 24))
WOOD = ((14, -20), (29, -9), (-22, 17))
STYLES = {
    Sign.NONE: Style("", (), 0.25, 8, ""),
    Sign.HILLS: Style("m-13 3q8-13 16-3m-3-3q6-6 13 6", TWO, 0.18, 9, "#8d6e38"),
    Sign.DUNES: Style("m-14 2q7-8 14 0q7-8 14 0", TWO, 0.25, 9, "#a5843c"),
    Sign.DOTS: Style("m-7-3h1m11-2h1m-5 10h1m-11 3h1m16-2h1", THREE, 0.25, 9, "#7d7358"),
    Sign.PEAKS: Style(
        "m-16 8l11-19 8 13m-3-5l5-7 11 18m-21-19l-1 9", THREE[1:], 0.22, 7, "#6f5430"
    ),
    Sign.ICE: Style("m-6 0h12m-9-5l6 10m0-10l-6 10", TWO, 0.3, 7, "#5f8aa3"),
    Sign.TREES: Style("m0 6v-4a4 4 0 1 1 .1 0", WOOD, 0.21, 11, "#47773c"),
    Sign.PALMS: Style("m0 7v-11q-4-4-8 1m8-1q4-4 8 1m-8-1l-4-5m4 5l4-5", WOOD, 0.25, 11, "#2f6b3a"),
    Sign.REEDS: Style("m-9 3h18m-9 0v-8m-3 8l-3-6m9 6l3-6", THREE, 0.2, 8, "#3b8580"),
    Sign.BLOCKS: Style(
        "m-7-5h6v4h-6zm9 0h5v9h-5zm-9 7h6v5h-6z", ((-24, -8), (23, -12)), 0.2, 4, "#6e6866"
    ),
}
"""From the bottom up."""


@dataclass(frozen=True)
class Cover:
    """One printing of the terrain. Its colors are translucent, to suit light and dark paper."""

    name: Terrain
    terrains: tuple[Terrain, ...]
    wash: str
    style: Style

    def fill(self, path: str) -> str:
        paint = f'fill="{self.wash}" fill-opacity="{self.style.opacity}"'
        return f'<path class="wash" d="{path}" {paint}/>'

    def signs(self, spots: list[Point]) -> str:
        path = "".join(f"M{xy(spot)}{self.style.path}" for spot in spots if self.style.path)
        return stroke(path, self.style.pen, 1.3, 'stroke-opacity=".42"')

    @property
    def css_class(self) -> str:
        """A scenario's own word could be that of anything else on the page."""
        return self.name if self.name in STANDARD_TERRAIN else f"terrain-{self.name}"


def covers(types: Mapping[Terrain, TerrainType]) -> list[Cover]:
    """One for each terrain that has a color, in the order in which they are printed."""

    def layers(name: Terrain) -> set[Terrain]:
        return {name}.union(*map(layers, types[name].under))

    in_order = sorted(types.items(), key=lambda each: list(STYLES).index(each[1].sign))
    return [
        Cover(name, tuple(t for t in types if name in layers(t)), each.color, STYLES[each.sign])
        for name, each in in_order
        if each.color
    ]


def terrain(
    board: Board, within: Set[Place] | None = None, *, signs: bool = True, faint: bool = False
) -> str:
    """Faint washes leave the color to the nations."""
    shapes, layers = shapes_of(board), []
    for cover in covers(board.geography.terrain_types):
        if places := places_under(cover, board, within):
            wash, pattern = (
                cover.fill(shapes.patches(places, cover.style.roughness)),
                cover.style.spots,
            )
            wash = f'<g opacity=".25">{wash}</g>' if faint else wash
            strewn = map(cover.signs, shapes.spots(places, pattern) if signs and pattern else ())
            layers.append(group(cover.css_class, wash + "".join(strewn)))
    lakes = board.water if within is None else within & board.water
    return "".join(layers) + water(shapes.patches(lakes, 3))


def places_under(cover: Cover, board: Board, within: Set[Place] | None = None) -> list[Place]:
    kinds, covered = board.geography.terrain, set(cover.terrains)
    found = kinds.items() if within is None else ((hex, kinds.get(hex)) for hex in within)
    return [hex for hex, kind in found if kind in covered and board.is_land(hex)]


def water(path: str) -> str:
    if not path:
        return ""
    return f'<path d="{path}" fill="{WATER}" fill-opacity=".42" stroke="{WATER}" stroke-width="2"/>'
