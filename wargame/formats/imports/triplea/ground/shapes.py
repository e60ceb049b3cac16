"""The outline and center of every territory, from as much as the map's files give."""

import math
from collections.abc import Sequence
from itertools import count
from statistics import median
from typing import NamedTuple

import numpy as np

from wargame.formats.areas import rasters
from wargame.formats.areas.projection import SNUG_WIDTH, USUAL_WIDTH, WIDEST_SHEET, Figure
from wargame.formats.areas.properties import some
from wargame.formats.areas.sheet import SMALLEST_WIDTH
from wargame.formats.areas.tracing import NONE, Labels, trace
from wargame.formats.imports.triplea.files.drawings import Drawing
from wargame.formats.imports.triplea.files.game import Game
from wargame.formats.imports.triplea.ground.cells import cells, even_cells
from wargame.formats.imports.triplea.ground.layout import filled_in, laid_out
from wargame.formats.json_text import Json

FINEST_PIXEL, FINEST_CELL_PIXEL = 4, 8
MOST_PIXELS, MOST_CELL_PIXELS = 2_000_000, 800_000
ROOMIER = 1.2
"""How much larger than other area maps, since a territory also shows its income and industry."""
ISLAND = 75
"""In the sheet's units: the radius of an island that has no polygon."""


class Shapes(NamedTuple):
    """`width` is that of a map that wraps around."""

    areas: dict[str, Json]
    width: int | None


def shapes_of(game: Game, drawing: Drawing) -> Shapes:
    names = list(game.territories)
    is_drawn = 2 * len(drawing.polygons) > len(names)
    centers, is_true = _centers(game, drawing)
    outlines = [p for rings in drawing.polygons.values() for ring in rings for p in ring]
    points = np.array([*centers.values(), *(outlines if is_drawn else ())])
    scale = _scale(game, centers)
    margin = 0 if is_drawn else complex(USUAL_WIDTH, USUAL_WIDTH) / 2 / scale
    low = complex(points.real.min(), points.imag.min()) - margin
    extent = complex(points.real.max(), points.imag.max()) + margin - low + 1e-3 + 1e-3j
    # TripleA's maps wrap unless they say otherwise.
    width = drawing.settings.number("map.width", most=10**6)
    wraps = (
        is_true
        and drawing.settings.flag("map.scrollWrapX", True)
        and _crossed(game, centers, width)
    )
    if wraps:
        low, extent = complex(0, low.imag), complex(width, extent.imag)
    scale = min(scale, WIDEST_SHEET / max(extent.real, extent.imag))
    finest, most = (
        (FINEST_PIXEL, MOST_PIXELS) if is_drawn else (FINEST_CELL_PIXEL, MOST_CELL_PIXELS)
    )
    pixel = max(finest, math.ceil(scale * math.sqrt(extent.real * extent.imag / most)))
    least = math.isqrt(40 * len(names)) + 1
    size = tuple(max(round(side * scale / pixel), least) for side in (extent.real, extent.imag))
    columns, rows = size
    shrink = (columns - 0.01) / extent.real if wraps else scale / pixel
    middles = _apart([(centers[name] - low) * shrink for name in names], columns, rows)
    if is_drawn:
        figures = [
            [[(np.array(ring) - low) * shrink] for ring in drawing.polygons.get(name, ())]
            for name in names
        ]
        labels = _drawn(figures, columns, rows)
    elif not is_true:
        labels = even_cells(middles, (columns, rows), USUAL_WIDTH / pixel)
    else:
        number = {name: at for at, name in enumerate(names)}
        links = [[number[near] for near in game.links[name]] for name in names]
        water = {number[name] for name in game.water}
        labels = cells(middles, links, water, (columns, rows), ISLAND / pixel, wraps)
    enlarged = _enlarge(labels, middles, max(SMALLEST_WIDTH / 2 / pixel, 2))
    if is_drawn and enlarged:
        small = some([names[area] for area in enlarged])
        game.notes.append(f"Drawn as disks, since they are too small or have no polygon: {small}.")
    elif is_true and not is_drawn:
        game.notes.append("The map has no polygons, so each area is a cell around its center.")
    areas = {area["name"]: area for area in trace(labels, names, pixel)}
    return Shapes(areas, columns * pixel if wraps else None)


def _centers(game: Game, drawing: Drawing) -> tuple[dict[str, complex], bool]:
    """Also whether they are the map's own."""
    given = {
        name: complex(rasters.middle_of([[np.array(ring)] for ring in rings], 16))
        for name, rings in drawing.polygons.items()
        if name not in drawing.centers
    } | drawing.centers
    squares = {name: complex(*at) for grid in game.grids[:1] for name, at in grid.squares.items()}
    for centers in (given, squares):
        if 2 * len(set(centers.values())) > len(game.territories):
            if missing := [name for name in game.territories if name not in centers]:
                game.notes.append(f"Put beside their neighbors, having no center: {some(missing)}.")
            step = USUAL_WIDTH / _scale(game, centers)
            return filled_in(centers, game.links, step), centers is given
    game.notes.append(
        "The XML does not say where its territories lie, so they are laid out from their "
        "connections. For the true map, import its zip, with centers.txt and polygons.txt."
    )
    return laid_out(game.links), False


def _scale(game: Game, centers: dict[str, complex]) -> float:
    """The sheet's units to one of the map's. Many small areas enlarge the map, up to twofold."""
    land = [name for name in centers if name not in game.water]
    ways = ([abs(centers[n] - centers[a]) for n in game.links[a] if n in centers] for a in land)
    widths = sorted(filter(None, (median(sorted(each)[:3]) for each in ways if each)))
    if not widths:
        spread = max(abs(each - next(iter(centers.values()))) for each in centers.values())
        widths = [spread / math.sqrt(len(centers)) or 1]
    usual = USUAL_WIDTH / median(widths)
    return ROOMIER * min(max(usual, SNUG_WIDTH / widths[len(widths) // 5]), 2 * usual)


def _crossed(game: Game, centers: dict[str, complex], width: int) -> bool:
    """Whether any connection runs over the east and west edges."""
    ways = (centers[a].real - centers[b].real for a in game.links for b in game.links[a])
    fits = all(-width / 10 <= center.real <= width * 1.1 for center in centers.values())
    return fits and any(way > width / 2 > 0 for way in ways)


def _apart(middles: Sequence[complex], columns: int, rows: int) -> list[complex]:
    """Each on the sheet, and in a block of three by three pixels of its own."""
    across, blocks = columns // 3, (columns // 3) * (rows // 3)
    taken, moved = set(), []
    for middle in middles:
        x = min(max(int(middle.real) // 3, 0), across - 1)
        home = min(max(int(middle.imag) // 3, 0), rows // 3 - 1) * across + x
        taken.add(block := next(b for n in count(home) if (b := n % blocks) not in taken))
        moved.append(complex(block % across * 3 + 1.5, block // across * 3 + 1.5))
    return moved


def _drawn(figures: list[Figure], columns: int, rows: int) -> Labels:
    inside = [
        [[ring.real.clip(0, columns - 1) + 1j * ring.imag.clip(0, rows - 1)] for (ring,) in figure]
        for figure in figures
    ]
    # Polygon by polygon, since a sea zone is drawn whole, under the islands in it.
    owners = np.array([*(area for area, each in enumerate(inside) for _ in each), NONE], np.int16)
    labels = owners[rasters.drawn([[rings] for each in inside for rings in each], (columns, rows))]
    rasters.close_slivers(labels)
    rasters.borders_in(labels)  # refuses borders that are too long to trace
    return labels


def _enlarge(labels: Labels, middles: Sequence[complex], radius: float) -> list[int]:
    """A disk can cover a neighbor, which then needs one too."""
    small: dict[int, complex] = {}
    while True:
        sizes = np.bincount(labels[labels != NONE], minlength=len(middles))
        found = [a for a in np.flatnonzero(sizes < 2 * radius**2).tolist() if a not in small]
        if not found:
            return list(small)
        small |= {area: middles[area] for area in found}
        rasters.enlarge(labels, small, radius)
