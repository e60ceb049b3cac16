"""A few irregular areas, laid out as hexes are, so that one diagram serves both kinds of map."""

from wargame.cartography.curves import nudged
from wargame.cartography.shapes import hex_paths
from wargame.rulebook.map.area_map import AreaMap, Shape
from wargame.rulebook.map.hex_grid import HexGrid
from wargame.rulebook.map.places import Area, Hex

NAMES = (
    ("Alder", "Aspen", "Azalea", "Acacia"),
    ("Beech", "Birch", "Briar", "Bramble"),
    ("Cedar", "Cherry", "Clover", "Cypress"),
    ("Daisy", "Dogwood", "Dock", "Dill"),
    ("Elder", "Elm", "Endive", "Erica"),
)
"""By column, and then by row."""
SCALE, ROUGHNESS = 1.3, 17
"""An area is larger than a hex, to hold its name."""


def area_for(hex: Hex) -> Area:
    return Area(NAMES[hex.column - 1][hex.row - 1])


def areas_like(grid: HexGrid) -> AreaMap:
    def grown(point: tuple[int, int]) -> tuple[int, int]:
        return round(point[0] * SCALE) + ROUGHNESS, round(point[1] * SCALE) + ROUGHNESS

    def corner(hex: Hex, number: int) -> tuple[int, int]:
        x, y = nudged(grown(hex_paths.corner(grid, hex, number)), ROUGHNESS)
        return round(x), round(y)

    return AreaMap(
        {
            area_for(hex): Shape(
                grown(hex_paths.center(grid, hex)),
                (tuple(corner(hex, number) for number in range(6)),),
                frozenset(map(area_for, grid.adjacent(hex))),
            )
            for hex in grid
        }
    )
