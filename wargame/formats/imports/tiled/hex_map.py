"""A hexagonal map from Tiled, laid on our grid so that neighbors stay neighbors."""

from cmath import rect
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import compress, product
from math import dist, radians
from typing import NamedTuple

from wargame.formats.faults import BadFile, Fault
from wargame.formats.fields import validated
from wargame.formats.imports import bounds
from wargame.formats.imports.tiled.tile_data import tiles_of
from wargame.formats.imports.tiled.tiled_file import Chunk, Layer, MapFile, Object
from wargame.formats.imports.tiled.tilesets import (
    WATER,
    Description,
    Finder,
    descriptions,
    suggested,
)
from wargame.formats.json_text import Json
from wargame.formats.limits import LONGEST_SIDE
from wargame.formats.spreadsheets.known import entries
from wargame.formats.spreadsheets.sheets import quoted, tidy
from wargame.rulebook.map.geography import Town, TownSize
from wargame.rulebook.map.hex_grid import HexGrid, Layout
from wargame.rulebook.map.places import Hex
from wargame.rulebook.map.terrain import OPEN, STANDARD_TERRAIN
from wargame.rulebook.narration.sentences import counted

NO_TILE = 0
SEE_THROUGH = "ignore"
GROUNDS = (*STANDARD_TERRAIN, WATER, SEE_THROUGH)
MOST_NAMED = 5
ALIGNMENTS = {
    row + column or "center": (across, down)
    for row, down in (("top", 0), ("", 0.5), ("bottom", 1))
    for column, across in (("left", 0), ("", 0.5), ("right", 1))
}
"""The point of a tile object that its x and y give, as shares of its width and height."""


class Tile(NamedTuple):
    """`number` is Tiled's global id. `ground` is one of `GROUNDS`, for want of a choice."""

    number: int
    name: str
    hexes: int
    first: Hex
    ground: str


class Patch(NamedTuple):
    chunk: Chunk
    tiles: list[int]

    def painted(self) -> Iterator[tuple[int, int, int]]:
        """The x, y and number of each tile."""
        for place in compress(range(len(self.tiles)), self.tiles):
            down, across = divmod(place, self.chunk.width)
            yield self.chunk.x + across, self.chunk.y + down, self.tiles[place]

    def corners(self) -> list[tuple[int, int]]:
        """Those of the smallest rectangle around its tiles, if it has any."""
        places, width = list(compress(range(len(self.tiles)), self.tiles)), self.chunk.width
        across = {place % width for place in places}
        ends = [(min(across), places[0]), (max(across), places[-1])] if places else []
        return [(self.chunk.x + x, self.chunk.y + place // width) for x, place in ends]


@dataclass(frozen=True)
class TiledMap:
    """`stacks` has each hex's tiles from the bottom layer up. `origin` is Tiled's x, y of A1."""

    grid: HexGrid
    origin: tuple[int, int]
    stacks: Mapping[Hex, list[int]]
    tiles: list[Tile]
    towns: list[Town]
    notes: list[str]

    def ground(self, chosen: Mapping[int, str]) -> dict[Hex, str]:
        """Water or a terrain for every hex: that of its highest tile which is not ignored."""
        meant = {tile.number: chosen.get(tile.number, tile.ground) for tile in self.tiles}
        ground: dict[Hex, str] = dict.fromkeys(self.grid, WATER)
        for hex, stack in self.stacks.items():
            showing = [meant[number] for number in stack if meant[number] != SEE_THROUGH]
            ground[hex] = showing[-1] if showing else OPEN
        return ground


def read_tiled(document: Json, find: Finder) -> TiledMap:
    if (orientation := str(document.get("orientation"))) != "hexagonal":
        cause = f"is {quoted(orientation)}; only a map that Tiled calls Hexagonal can be read"
        raise BadFile(Fault("orientation", cause))
    _check_bulk(document)
    file = validated(MapFile, document)
    notes: list[str] = []
    layers = list(_showing(file.layers, notes))
    patches = _patches([layer for layer in layers if layer.type == "tilelayer"], file)
    left, top, right, bottom = _extent(file, patches)
    x0, y0 = _origin(file, left, top, notes)
    layout = Layout.FLAT if file.staggeraxis == "x" else Layout.POINTY
    grid = HexGrid(right - x0 + 1, bottom - y0 + 1, layout)
    _check_size(grid.columns, grid.rows)
    used = set[int]().union(*(patch.tiles for patch in patches)) - {NO_TILE}
    used |= {each.tile for layer in layers for each in layer.objects if each.tile}
    bounds.within(len(used), bounds.MOST_TILE_KINDS, "different tiles")
    described = descriptions(file.tilesets, used, find, notes)
    names = {number: each.name for number, each in described.items()}
    painted = defaultdict(list)
    for patch in patches:
        for x, y, number in patch.painted():
            painted[x, y].append(number)
    stacks = {
        Hex(x - x0 + 1, y - y0 + 1): painted.get((x, y), [NO_TILE])
        for y, x in product(range(top, bottom + 1), range(left, right + 1))
    }
    towns = _towns(file, layers, described, (x0, y0), grid, notes)
    return TiledMap(grid, (x0, y0), stacks, _tiles(stacks, names), towns, notes)


def _check_bulk(document: Json) -> None:
    """Counted before anything is built from them."""
    bounds.within(len(entries(document, "tilesets")), bounds.MOST_TILESETS, "tilesets")
    layers = bounds.Allowance(bounds.MOST_LAYERS, "layers")
    chunks = bounds.Allowance(bounds.MOST_CHUNKS, "chunks")
    objects = bounds.Allowance(bounds.MOST_OBJECTS, "objects")
    waiting = [document]
    while waiting:
        holder = waiting.pop()
        for key, allowance in (("layers", layers), ("chunks", chunks), ("objects", objects)):
            allowance.spend(len(found) if isinstance(found := holder.get(key), list) else 0)
        waiting += entries(holder, "layers")


def _check_size(columns: int, rows: int) -> None:
    if max(columns, rows) > LONGEST_SIDE:
        cause = f"needs {columns:,} by {rows:,} hexes, past the limit of {LONGEST_SIDE} each way"
        raise BadFile(Fault("", cause))


def _showing(layers: list[Layer], notes: list[str], x: float = 0, y: float = 0) -> Iterator[Layer]:
    """The visible layers from the bottom up, each with its groups' offsets added to its own."""
    for layer in (each for each in layers if each.type != "imagelayer"):
        offset = {"offsetx": x + layer.offsetx, "offsety": y + layer.offsety}
        if not layer.visible:
            notes.append(f"the layer {quoted(layer.name)} is hidden, and was left out")
        elif layer.type == "group":
            yield from _showing(layer.layers, notes, *offset.values())
        else:
            if layer.type == "tilelayer" and any(offset.values()):
                notes.append(f"the layer {quoted(layer.name)} was read without its offset")
            yield layer.model_copy(update=offset)


def _patches(layers: list[Layer], file: MapFile) -> list[Patch]:
    if not file.infinite:
        _check_size(file.width, file.height)
    pieces = [(layer, chunk) for layer in layers for chunk in _chunks(layer, file)]
    tiles = sum(chunk.width * chunk.height for _, chunk in pieces)
    bounds.within(tiles, bounds.MOST_TILES, "tiles in all its layers", "hide or merge some")
    return [Patch(chunk, tiles_of(layer, chunk)) for layer, chunk in pieces]


def _chunks(layer: Layer, file: MapFile) -> list[Chunk]:
    if layer.chunks is not None:
        return layer.chunks
    unpainted = file.infinite and not str(layer.data or "").strip()
    return [] if unpainted else [layer]


def _extent(file: MapFile, patches: list[Patch]) -> tuple[int, int, int, int]:
    """Left, top, right and bottom. An infinite map reaches as far as its tiles do."""
    if not file.infinite:
        if not (file.width and file.height):
            raise BadFile(Fault("", "has no width or no height"))
        return 0, 0, file.width - 1, file.height - 1
    corners = [corner for patch in patches for corner in patch.corners()]
    if not corners:
        raise BadFile(Fault("", "has no tiles on a visible layer; paint the map, and save it"))
    xs, ys = zip(*corners, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _shifted(file: MapFile, index: int) -> bool:
    """Whether Tiled draws this row half a hex right or, staggering x, this column half down."""
    return index % 2 == (file.staggerindex == "odd")


def _origin(file: MapFile, left: int, top: int, notes: list[str]) -> tuple[int, int]:
    """Our first row or column is never the shifted one, so one may have to go before Tiled's."""
    flat = file.staggeraxis == "x"
    if not _shifted(file, left if flat else top):
        return left, top
    added = "column A" if flat else "row 1"
    notes.append(f"{added} was added, as water, so that every hex keeps its neighbors")
    return (left - 1, top) if flat else (left, top - 1)


def _tiles(stacks: Mapping[Hex, list[int]], names: Mapping[int, str]) -> list[Tile]:
    counts = Counter(number for stack in stacks.values() for number in set(stack))
    first = {number: hex for hex in reversed(list(stacks)) for number in stacks[hex]}
    lowest = {stack[0] for stack in stacks.values()}

    def ground(number: int) -> str:
        if number == NO_TILE:
            return WATER if len(counts) > 1 else OPEN
        # A nameless tile that only ever lies on others is most likely a road or a symbol.
        otherwise = OPEN if number in lowest else SEE_THROUGH
        return suggested(names.get(number, "")) or otherwise

    return [Tile(n, names.get(n, ""), counts[n], first[n], ground(n)) for n in sorted(counts)]


def _towns(
    file: MapFile,
    layers: list[Layer],
    tiles: Mapping[int, Description],
    origin: tuple[int, int],
    grid: HexGrid,
    notes: list[str],
) -> list[Town]:
    """Named points, and named objects whose class, or whose tile's, is village, town or city."""
    towns: dict[Hex, Town] = {}
    others, nameless = [], 0
    for layer in layers:
        for each in layer.objects:
            name, tile = tidy(each.name[:200]), tiles.get(each.tile, Description())
            kind = (each.type or each.class_ or tile.class_).casefold()
            size = next((size for size in TownSize if size == kind), None)
            if not (name and each.visible):
                nameless += bool(size and each.visible)
                continue
            if not (size or each.point) or min(file.tilewidth, file.tileheight) < 2:
                others.append(name)
                continue
            x, y = _under(file, _middle(each, layer, tile.alignment))
            hex = Hex(x - origin[0] + 1, y - origin[1] + 1)
            if hex in grid and hex not in towns:
                towns[hex] = Town(name, hex, size or TownSize.TOWN)
            else:
                why = f"shares {hex} with another" if hex in towns else "is off the map"
                notes.append(f"the town {quoted(name)} {why}, and was left out")
    if nameless:
        notes.append(f"{counted(nameless, 'town')} had no name: name each in Tiled to keep it")
    if others:
        more = f" and {len(others) - MOST_NAMED} more" if others[MOST_NAMED:] else ""
        notes.append(
            f"no town was made of {', '.join(map(quoted, others[:MOST_NAMED]))}{more}: a town is a "
            "point, or has the class village, town or city, itself or in a tileset that you add"
        )
    return list(towns.values())


def _middle(shape: Object, layer: Layer, alignment: str) -> tuple[float, float]:
    """A shape is placed and turned by its top left corner, and a tile object by its alignment."""
    across, down = ALIGNMENTS.get(alignment, ALIGNMENTS["bottomleft"]) if shape.gid else (0, 0)
    offset = complex((0.5 - across) * shape.width, (0.5 - down) * shape.height)
    offset *= rect(1, radians(shape.rotation))
    return layer.offsetx + shape.x + offset.real, layer.offsety + shape.y + offset.imag


def _under(file: MapFile, point: tuple[float, float]) -> tuple[int, int]:
    """The tile whose center is nearest to a point in pixels."""
    turn = -1 if file.staggeraxis == "x" else 1
    along, across = point[::turn]
    # As Tiled has drawn since 1.10.1: only the slopes on each side are cut to whole pixels.
    length, breadth = (file.tilewidth, file.tileheight)[::turn]
    side = max(file.hexsidelength, 0)
    slope = int((breadth - side) / 2)
    length, pitch, breadth = length & ~1, slope + side, 2 * slope + side

    def away(cell: tuple[int, ...]) -> float:
        center = (cell[0] + (1 if _shifted(file, cell[1]) else 0.5)) * length
        return dist((along, across), (center, cell[1] * pitch + breadth / 2))

    near = (int(along // length), int(across // pitch))
    nearest = min(product(*(range(each - 1, each + 2) for each in near)), key=away)
    return (nearest[0], nearest[1]) if turn == 1 else (nearest[1], nearest[0])
