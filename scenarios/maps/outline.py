"""A rough drawing of a whole large map, made straight from the file's lists."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain, pairwise

from scenarios.editing.map_tools.painting import nations_listed
from wargame.cartography.geometry import WIDTH, between, polyline
from wargame.cartography.ground.nations import GRAY, borders
from wargame.cartography.ground.terrain import covers, water
from wargame.cartography.ground.territory import tint
from wargame.cartography.shapes import center, sheet
from wargame.cartography.shapes.hex_paths import ROW
from wargame.cartography.svg import GOLD, PAPER, SIDE, WATER, stroke
from wargame.formats.json_text import Json
from wargame.formats.place_ranges import ROWS_KEPT, places_listed, rows_of, runs
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.hex_grid import HexGrid, Layout
from wargame.rulebook.map.place_sets import PlaceSet
from wargame.rulebook.map.places import Hex, hex_named
from wargame.rulebook.map.terrain import Terrain, TerrainType
from wargame.rulebook.sides import Side

LINES_KEPT = 32_768
"""With fewer than a map has, each drawing would push out all that the next one needs."""


def outline(document: Json, grid: HexGrid, types: Mapping[Terrain, TerrainType]) -> str:
    board = Board(grid)
    ground, land = document["map"], document.get("geography", {})
    terrain, control = land.get("terrain", {}), document.get("control", {})
    wet = places_listed(grid, ground.get("water", []))
    dry, sides = ~wet, {each["id"]: each["side"] for each in document["formations"]}

    def covering(*lists: list[str]) -> str:
        return _path(grid.layout, places_listed(grid, chain(*lists)) & dry)

    def lines(each: Iterable[list[str]], color: str) -> str:
        return stroke("".join(_line(grid.layout, " ".join(line)) for line in each), color, 16)

    def dots(names: Iterable[str], color: str, width: int) -> str:
        return stroke("".join(_line(grid.layout, name) + "h1" for name in names), color, width)

    def units(side: Side) -> Iterable[str]:
        placed = (unit for unit in document["units"] if unit["hex"])
        return (unit["hex"] for unit in placed if sides.get(unit["formation"]) == side)

    return "".join(
        [
            f'<rect class="paper" {sheet(board).attributes} fill="{PAPER}"/>',
            *(tint(side, covering(control.get(side, []))) for side in Side),
            *(
                c.fill(covering(*(terrain.get(kind, []) for kind in c.terrains)))
                for c in covers(types)
            ),
            water(_path(grid.layout, wet)),
            lines((river["course"] for river in land.get("rivers", ())), WATER),
            lines(filter(None, ground.get("roads", {}).values()), "#b58d5a"),
            _borders(document, grid, wet),
            dots(document["victory"]["objectives"], GOLD, 150),
            *(dots(units(side), color, 75) for side, color in SIDE.items()),
        ]
    )


def _borders(document: Json, grid: HexGrid, wet: PlaceSet) -> str:
    homes = {
        place: nation
        for nation in nations_listed(document)
        for place in places_listed(grid, nation.get("ground", []))
    }
    return stroke(borders(Board(grid, frozenset(wet)), homes), GRAY, 22) if homes else ""


def _path(layout: Layout, hexes: PlaceSet) -> str:
    return "".join(_row(layout, row, bits) for row, bits in enumerate(rows_of(hexes), 1))


@lru_cache(maxsize=ROWS_KEPT)
def _row(layout: Layout, row: int, bits: int) -> str:
    """Each run is a rectangle, since at this distance a hex's corners do not show."""
    board = Board(HexGrid(2, row, layout))
    wide, high = (ROW, WIDTH) if layout is Layout.FLAT else (WIDTH, ROW)
    (x, y), (_, staggered) = center(board, Hex(1, row)), center(board, Hex(2, row))
    left, top = x - wide // 2, (y + staggered - high) // 2
    spans = ((left + wide * (first - 1), left + wide * last) for first, last in runs(bits))
    return "".join(f"M{start} {top}H{end}v{high}H{start}z" for start, end in spans)


@lru_cache(maxsize=LINES_KEPT)
def _line(layout: Layout, names: str) -> str:
    """Through hexes, or through the middles of hexsides."""
    board = Board(HexGrid(1, 1, layout))
    places = ([center(board, hex_named(hex)) for hex in name.split("/")] for name in names.split())
    points = [(round(x), round(y)) for x, y in (between(ends[0], ends[-1]) for ends in places)]
    # Steps repeat where places do not, and so take a fraction of the time to compress.
    steps = (f"l{x - was_x} {y - was_y}" for (was_x, was_y), (x, y) in pairwise(points))
    return polyline(points[:1]) + "".join(steps)
