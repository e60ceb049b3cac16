"""Traces a raster of numbered areas into the outlines, links and centers of `map.areas`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wargame.formats.json_text import Json

NONE = -1
SMOOTHING_PASSES = 4
FARTHEST_SHIFT = 0.45
"""In pixels. Borders are a pixel or more apart, so smoothing cannot make two of them cross."""
TOLERANCE = 0.25
"""In pixels: how far a simplified border may stray from the smoothed one."""
PULL_TO_MIDDLE = 0.3
"""The depth inside its area that a center gives up to be one pixel nearer the centroid."""

Labels = NDArray[np.integer[Any]]
Corner = tuple[int, int]
"""Of a pixel: east and south of the raster's north-west corner."""
Border = tuple[int, int, list[Corner]]
"""The areas on the right and on the left of a line, and its corners."""

# For a step from a corner: the pixels on its right and left, in the raster padded by one.
BESIDE = {
    (1, 0): ((1, 1), (1, 0)),
    (0, 1): ((0, 1), (1, 1)),
    (-1, 0): ((0, 0), (0, 1)),
    (0, -1): ((1, 0), (0, 0)),
}


def trace(labels: Labels, names: Sequence[str], units_per_pixel: float) -> list[Json]:
    """An entry for each name that has a pixel, in order. A link is listed at both of its ends.

    `labels[row, column]` is an index into `names`, or -1. Areas that only meet at a corner are
    not linked. Outer rings run clockwise and holes the other way, so either fill rule draws them.
    """
    pieces: dict[int, dict[Corner, list[list[Corner]]]] = defaultdict(lambda: defaultdict(list))
    links: dict[int, set[int]] = defaultdict(set)
    for right, left, corners in _borders(labels):
        line = [
            (round(point.real * units_per_pixel), round(point.imag * units_per_pixel))
            for point in _simplified(_smoothed(corners))
        ]
        for area, other, piece in ((right, left, line), (left, right, line[::-1])):
            if area != NONE:
                pieces[area][piece[0]].append(piece)
                links[area].add(other)
    return [
        {
            "name": names[area],
            "center": [round((x + 0.5) * units_per_pixel), round((y + 0.5) * units_per_pixel)],
            "outline": [" ".join(f"{x},{y}" for x, y in ring) for ring in _rings(pieces[area])],
            "links": [names[other] for other in sorted(links[area] - {NONE})],
        }
        for area, (x, y) in centers(labels).items()
    ]


def centers(labels: Labels) -> dict[int, tuple[int, int]]:
    """The column and row of a pixel well inside each area."""
    rows, columns = np.nonzero(labels != NONE)
    areas = labels[rows, columns]
    sizes = np.maximum(np.bincount(areas), 1)
    east = columns - (np.bincount(areas, columns) / sizes)[areas]
    south = rows - (np.bincount(areas, rows) / sizes)[areas]
    merit = _depths(labels)[rows, columns] - PULL_TO_MIDDLE * np.hypot(east, south)
    best = np.full(len(sizes), -np.inf)
    np.maximum.at(best, areas, merit)
    winners = np.flatnonzero(merit == best[areas])
    return dict(sorted((int(areas[i]), (int(columns[i]), int(rows[i]))) for i in winners))


def _depths(labels: Labels) -> NDArray[np.float64]:
    """About how far each pixel is from the edge of its area, in a pass down and a pass up."""
    padded = np.pad(labels, 1, constant_values=NONE)
    around = (padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:])
    depths = np.where(np.logical_and.reduce([labels == each for each in around]), np.inf, 0.0)
    along = np.arange(labels.shape[1])
    for rows in (depths, depths[::-1, ::-1]):
        for before, row in pairwise(rows):
            np.minimum(row, before + 1, out=row)
            row[1:-1] = np.minimum(row[1:-1], np.minimum(before[:-2], before[2:]) + 1.4)
            row[:] = np.minimum.accumulate(row - along) + along
    return depths


def _borders(labels: Labels) -> Iterator[Border]:
    """Each line between two areas once: from junction to junction, or else all the way round."""
    padded = np.pad(labels.astype(np.int32), 1, constant_values=NONE)
    onward: dict[Corner, list[Corner]] = defaultdict(list)
    for differs, (east, south) in (
        (padded[:-1, 1:-1] != padded[1:, 1:-1], (1, 0)),
        (padded[1:-1, :-1] != padded[1:-1, 1:], (0, 1)),
    ):
        for y, x in np.argwhere(differs).tolist():
            onward[x, y].append((x + east, y + south))
            onward[x + east, y + south].append((x, y))
    height, width = labels.shape
    sheet_corners = {(0, 0), (width, 0), (0, height), (width, height)}
    junctions = {at for at, ends in onward.items() if len(ends) > 2 or at in sheet_corners}
    for start in (*sorted(junctions), *onward):
        while onward[start]:
            line = [start]
            while len(line) == 1 or not (line[-1] == start or line[-1] in junctions):
                line.append(onward[line[-1]].pop())
                onward[line[-1]].remove(line[-2])
            (x, y), (next_x, next_y) = line[:2]
            right, left = (padded[y + s, x + e] for e, s in BESIDE[next_x - x, next_y - y])
            yield int(right), int(left), line


def _smoothed(corners: list[Corner]) -> list[complex]:
    """The ends stay where they are, since other borders meet there."""
    points = [complex(x, y) for x, y in corners]
    stairs = [points[0], *((a + b) / 2 for a, b in pairwise(points)), points[-1]]
    line = stairs
    for _ in range(SMOOTHING_PASSES):
        inner = ((a + 2 * b + c) / 4 for a, b, c in zip(line, line[1:], line[2:], strict=False))
        line = [line[0], *inner, line[-1]]
    return [
        old + (new - old) * FARTHEST_SHIFT / max(abs(new - old), FARTHEST_SHIFT)
        for old, new in zip(stairs, line, strict=True)
    ]


def _simplified(line: list[complex]) -> list[complex]:
    """Douglas and Peucker's method. A bent line stays bent, so that no ring can go flat."""
    last = len(line) - 1
    kept = {0, last // 3, 2 * last // 3, last} if line[0] == line[-1] else {0, last}
    spans = list(pairwise(sorted(kept)))
    while spans:
        first, final = spans.pop()
        start, chord = line[first], line[final] - line[first]
        turn = chord.conjugate() / (abs(chord) or 1)
        gaps = ((abs(((line[i] - start) * turn).imag), i) for i in range(first + 1, final))
        gap, farthest = max(gaps, default=(0, 0))
        if gap > (TOLERANCE if len(kept) > 2 else 1e-6):
            kept.add(farthest)
            spans += [(first, farthest), (farthest, final)]
    return [line[i] for i in sorted(kept)]


def _rings(pieces: dict[Corner, list[list[Corner]]]) -> list[list[Corner]]:
    """Joins an area's borders end to end. The largest ring comes first."""
    rings = []
    for start, starting in pieces.items():
        while starting:
            ring = list(starting.pop())
            while ring[-1] != start:
                ring += pieces[ring[-1]].pop()[1:]
            rings.append([corner for corner, _ in groupby(ring)][:-1])
    return sorted((ring for ring in rings if len(ring) > 2), key=_surface, reverse=True)


def _surface(ring: list[Corner]) -> int:
    return sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in pairwise([*ring, ring[0]]))
