"""Woods, hills, marsh, cities and water: a wash for each, and small signs on top."""

from collections.abc import Set
from dataclasses import dataclass

from wargame.cartography.curves import nudged, patches, scatter
from wargame.cartography.geometry import Point, blocks, center, xy
from wargame.cartography.svg import WATER, group, stroke
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.geography import Geography, Terrain
from wargame.rulebook.map.hexes import Hex


@dataclass(frozen=True)
class Cover:
    """One printing of the terrain. Its colors are translucent, to suit light and dark paper."""

    name: str
    terrains: tuple[Terrain, ...]
    wash: str
    opacity: float
    pen: str
    sign: str
    spots: tuple[Point, ...]
    roughness: int

    def fill(self, path: str) -> str:
        return f'<path class="wash" d="{path}" fill="{self.wash}" fill-opacity="{self.opacity}"/>'

    def signs(self, spots: list[Point]) -> str:
        path = "".join(f"M{xy(spot)}{self.sign}" for spot in spots)
        return stroke(path, self.pen, 1.3, 'stroke-opacity=".42"')


HILL = "m-13 3q8-13 16-3m-3-3q6-6 13 6"
PEAK = "m-16 8l11-19 8 13m-3-5l5-7 11 18m-21-19l-1 9"
TREE = "m0 6v-4a4 4 0 1 1 .1 0"
REEDS = "m-9 3h18m-9 0v-8m-3 8l-3-6m9 6l3-6"
BLOCKS = "m-7-5h6v4h-6zm9 0h5v9h-5zm-9 7h6v5h-6z"
HIGH = (Terrain.HILLS, Terrain.FORESTED_HILLS, Terrain.MOUNTAINS)
WOODED = (Terrain.FOREST, Terrain.FORESTED_HILLS)
THREE = ((-25, -16), (26, -8), (-2, 24))

COVERS = (
    Cover("hills", HIGH, "#d2ae6a", 0.18, "#8d6e38", HILL, ((-20, -12), (18, 20)), 9),
    Cover("mountains", (Terrain.MOUNTAINS,), "#a07f52", 0.22, "#6f5430", PEAK, THREE[1:], 7),
    Cover("forest", WOODED, "#6fab5c", 0.21, "#47773c", TREE, ((14, -20), (29, -9), (-22, 17)), 11),
    Cover("marsh", (Terrain.MARSH,), "#62aaa0", 0.2, "#3b8580", REEDS, THREE, 8),
    Cover("city", (Terrain.CITY,), "#8f8a88", 0.2, "#6e6866", BLOCKS, ((-24, -8), (23, -12)), 4),
)


def terrain(
    board: Board, geography: Geography, within: Set[Hex] | None = None, *, signs: bool = True
) -> str:
    layers = []
    for cover in COVERS:
        if hexes := hexes_under(cover, board, geography, within):
            wash = cover.fill(patches(board, hexes, cover.roughness))
            signed = blocks(hexes) if signs else []
            drawn = "".join(cover.signs(_spots(board, cover, block)) for block in signed)
            layers.append(group(cover.name, wash + drawn))
    lakes = board.water if within is None else within & board.water
    return "".join(layers) + water(patches(board, lakes, 3))


def hexes_under(
    cover: Cover, board: Board, geography: Geography, within: Set[Hex] | None = None
) -> list[Hex]:
    kinds, covered = geography.terrain, set(cover.terrains)
    found = kinds.items() if within is None else ((hex, kinds.get(hex)) for hex in within)
    return [hex for hex, kind in found if kind in covered and board.is_land(hex)]


def water(path: str) -> str:
    if not path:
        return ""
    return f'<path d="{path}" fill="{WATER}" fill-opacity=".42" stroke="{WATER}" stroke-width="2"/>'


def _spots(board: Board, cover: Cover, hexes: list[Hex]) -> list[Point]:
    spots = []
    for hex in hexes:
        (x, y), flip = center(board, hex), 1 if scatter(hex) % 2 else -1
        spots += [nudged((x + across * flip, y + down), 4) for across, down in cover.spots]
    return spots
