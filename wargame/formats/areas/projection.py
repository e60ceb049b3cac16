"""Laying polygons on the sheet, at a scale at which counters fit."""

import math
import re
from statistics import median

import numpy as np
from numpy.typing import NDArray

from wargame.formats.areas.geojson import Rings
from wargame.rulebook.map.area_map import UNITS
from wargame.rulebook.map.globe import KM_PER_DEGREE, wrapped

USUAL_WIDTH, SNUG_WIDTH = 190, 110
"""In the sheet's units: of a typical area, and of one that just holds a counter and its name."""
WIDEST_SHEET = 40_000
LONGEST_STRAIGHT = 1.0
"""In degrees. A longer edge is drawn in pieces, since meridians curve on the sheet."""
MOST_PIECES = 300_000
IN_DEGREES = re.compile(r"CRS:?84|\D4[0-9]{3}$")

Line = NDArray[np.complex128]
Figure = list[list[Line]]
"""The polygons of one area."""


def are_degrees(areas: list[list[Rings]], system: str) -> bool:
    """`system` is the name of the file's coordinate system, if it gives one."""
    points = (point for area in areas for rings in area for point in rings[0])
    fit = all(-360 <= point.real <= 360 and abs(point.imag) <= 90.001 for point in points)
    return fit and (not system or bool(IN_DEGREES.search(system)))


def as_figures(areas: list[list[Rings]]) -> list[Figure]:
    return [[[np.array([*ring, ring[0]]) for ring in rings] for rings in area] for area in areas]


def unwrapped(figures: list[Figure]) -> list[Figure]:
    """With longitudes that run on across the date line, from the widest gap in the map."""
    whole = [[list(map(_without_jumps, rings)) for rings in figure] for figure in figures]
    spans = sorted(
        (wrapped(west := rings[0].real.min()), wrapped(west) + np.ptp(rings[0].real))
        for figure in whole
        for rings in figure
    )
    reach, widest, start = max(east for _, east in spans) - 360, 0.0, -180.0
    for west, east in spans:
        if west - reach > widest + 1e-6:
            widest, start = west - reach, west
        reach = max(reach, east)
    length = sum(abs(np.diff(r)).sum() for figure in whole for rings in figure for r in rings)
    step = max(LONGEST_STRAIGHT, length / MOST_PIECES)

    def moved(rings: list[Line]) -> list[Line]:
        west = start + (rings[0].real.min() - start + 1e-6) % 360
        turns = (
            round((west - ring.real.min()) / 360 + 0.49 * bool(n)) for n, ring in enumerate(rings)
        )
        return [_in_pieces(r + 360 * turn, step) for r, turn in zip(rings, turns, strict=True)]

    return [list(map(moved, figure)) for figure in whole]


def _without_jumps(ring: Line) -> Line:
    """An edge from 179 to -179 goes the short way, but one from -180 to 180 circles the world."""
    steps = np.diff(ring.real)
    jumps = np.where((abs(steps) > 180) & (abs(steps) < 359.999), -360 * np.sign(steps), 0)
    # Jumps that do not cancel out are truly long edges, or go round a pole.
    return ring if jumps.sum() or np.ptp(ring.real) < 270 else ring + np.append(0, jumps.cumsum())


def _in_pieces(ring: Line, step: float) -> Line:
    pieces = np.maximum(np.ceil(abs(np.diff(ring)) / step), 1)
    if pieces.max() == 1:
        return ring
    corners = np.append(0, pieces.cumsum())
    return np.asarray(np.interp(np.arange(corners[-1] + 1), corners, ring))


def in_kilometers(degrees: Line, meridian: float) -> Line:
    """The inverse of `Globe.away`, for a globe that is tied on this meridian."""
    east = (degrees.real - meridian) * np.cos(np.radians(degrees.imag))
    return np.asarray((east + 1j * degrees.imag) * KM_PER_DEGREE)


def surface_of(figure: Figure) -> float:
    def inside(ring: Line) -> float:
        ways = ring - ring[0]
        return abs(float((ways[:-1].conj() * ways[1:]).imag.sum())) / 2

    return sum(max(inside(outer) - sum(map(inside, holes)), 0) for outer, *holes in figure)


def box_of(figures: list[Figure]) -> tuple[complex, complex]:
    """The corners with the least and the greatest coordinates."""
    points = np.concatenate([rings[0] for figure in figures for rings in figure])
    low, high = (complex(end(points.real), end(points.imag)) for end in (np.min, np.max))
    return low, high


def length_of_a_step(land: list[Figure], extent: complex) -> float:
    """What 100 units of the sheet stand for. Many small areas enlarge the map, up to twofold."""
    widths = sorted(math.sqrt(surface_of(figure)) for figure in land)
    usual, small = median(widths) / USUAL_WIDTH, widths[len(widths) // 5] / SNUG_WIDTH
    unit = max(min(usual, small), usual / 2, max(extent.real, extent.imag) / WIDEST_SHEET)
    return float(f"{unit * UNITS:.3g}")
