"""Shapes for a map that has only centers: each pixel goes to the nearest."""

from collections.abc import Collection, Sequence
from itertools import product
from statistics import median

import numpy as np
from numpy.typing import NDArray

from wargame.formats.areas.projection import Line
from wargame.formats.areas.tracing import NONE, Labels

TILE, CHANNEL = 24, 2
"""In pixels."""
MOST_RIVALS = 200
"""The centers that compete for one tile's pixels. This bounds the work where they are crowded."""
REACH = 0.8
"""How far a coast lies from its center, as a share of the usual way to its neighbors on land."""
ALONG = 0.3
"""How far along a link on land a territory is also anchored, so that linked ones tend to touch."""


def cells(
    centers: Sequence[complex],
    links: Sequence[Collection[int]],
    water: Collection[int],
    size: tuple[int, int],
    island: float,
    wraps: bool,
) -> Labels:
    """All in pixels. A sea takes what lies beyond the reach of a coast."""
    width = size[0] if wraps else 0
    land = [area for area in range(len(centers)) if area not in water]
    sites, reaches = [], np.full(len(centers), island)
    for area in land:
        ways = [_way(centers[area], centers[n], width) for n in links[area] if n not in water]
        usual = median(map(abs, ways)) if ways else 0
        reaches[area] = max(island, min(usual * REACH, 4 * island))
        near = sorted((way for way in ways if abs(way) < 2 * usual), key=abs)[:8]
        sites += [(area, centers[area] + way * ALONG) for way in (0, *near)]
    ashore, inland = _nearest(sites, size, width)
    if not water:
        return ashore
    afloat, offshore = _nearest([(area, centers[area]) for area in sorted(water)], size, width)
    linked = np.eye(len(centers), dtype=bool)
    for area in land:
        linked[area, list(links[area])] = True
    coastal = np.asarray(linked[:, sorted(water)].any(1))[ashore]
    beyond = inland > reaches[ashore] * (1 - ALONG)
    at_sea = (coastal | beyond) & (offshore < inland)
    at_sea |= coastal & beyond & (offshore < np.where(linked[ashore, afloat], 6, 3) * inland)
    # Coasts that are not linked get a channel between them.
    for axis, shift in product((0, 1), (-CHANNEL, CHANNEL)):
        across = np.roll(ashore, shift, axis)
        at_sea |= ~linked[ashore, across] & linked[ashore, afloat] & linked[across, afloat]
    return np.where(at_sea, afloat, ashore)


def even_cells(centers: Sequence[complex], size: tuple[int, int], reach: float) -> Labels:
    """For centers that are only laid out, and so say nothing of coasts."""
    labels, gaps = _nearest(list(enumerate(centers)), size, 0)
    labels[gaps > reach] = NONE
    return labels


def _way(start: complex, end: complex, width: int) -> complex:
    way = end - start
    return way - width * round(way.real / width) if width else way


def _nearest(
    sites: Sequence[tuple[int, complex]], size: tuple[int, int], width: int
) -> tuple[Labels, NDArray[np.float32]]:
    """The area of the nearest site to each pixel, and how far that is."""
    shifts = (-width, 0, width) if width else (0,)
    areas = np.array([area for area, _ in sites] * len(shifts), np.int16)
    points: Line = np.array([point + shift for shift in shifts for _, point in sites])
    labels, gaps = np.empty(size[::-1], np.int16), np.empty(size[::-1], np.float32)
    for top in range(0, size[1], TILE):
        for left in range(0, size[0], TILE):
            window = np.s_[top : top + TILE, left : left + TILE]
            away = abs(points - complex(left + TILE / 2, top + TILE / 2))
            near = np.flatnonzero(away <= away.min() + 1.5 * TILE)
            near = near[np.argsort(away[near], kind="stable")[:MOST_RIVALS]]
            rows, columns = np.indices(labels[window].shape)
            pixels: Line = np.asarray(complex(left + 0.5, top + 0.5) + columns + 1j * rows)
            each = abs(pixels[..., None] - points[near])
            labels[window], gaps[window] = areas[near][each.argmin(-1)], each.min(-1)
    return labels, gaps
