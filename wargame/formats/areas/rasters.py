"""Drawing polygons as a raster of numbered areas, with no slivers and none too small to use."""

import math

import numpy as np
from PIL import Image, ImageDraw

from wargame.formats.areas.geojson import SIMPLIFY
from wargame.formats.areas.projection import Figure, Line, box_of, surface_of
from wargame.formats.areas.tracing import NONE, Labels, centers
from wargame.formats.imports import bounds

SLIVER = 2
"""In pixels: half the width of the widest gap that is closed."""
SPECK = 3
"""In square pixels. An area's smaller islands and holes are not drawn."""
CORNER = 3
"""Areas with a border of so few pixels only meet at a corner."""
MOST_OVERDRAWING = 200_000_000
MOST_BORDER = 400_000
SIDES = ((0, 1), (2, 1), (1, 0), (1, 2))


def drawn(figures: list[Figure], size: tuple[int, int]) -> Labels:
    """`figures` are in pixels. Smaller ones lie on top, so an enclave needs no hole cut for it."""
    labels = np.full(size[::-1], NONE, np.int16)
    effort = bounds.Allowance(MOST_OVERDRAWING, f"pixels to draw; remove overlaps, or {SIMPLIFY}")
    for area in sorted(range(len(figures)), key=lambda area: -surface_of(figures[area])):
        parts = sorted(figures[area], key=lambda rings: -surface_of([rings]))
        for rings in (parts[0], *(each for each in parts[1:] if surface_of([each]) >= SPECK)):
            low, high = box_of([[rings]])
            left, top, right, bottom = map(int, (low.real, low.imag, high.real, high.imag))
            window = labels[top : bottom + 1, left : right + 1]
            effort.spend(window.size + len(window) * sum(map(len, rings)) // 10)
            mask = Image.new("1", window.shape[::-1])
            pen = ImageDraw.Draw(mask)
            pen.polygon(_points(rings[0] - complex(left, top)), fill=1)
            for hole in (hole for hole in rings[1:] if surface_of([[hole]]) >= SPECK):
                pen.polygon(_points(hole - complex(left, top)), fill=0, outline=1)
            window[np.asarray(mask)] = area
    return labels


def _points(ring: Line) -> list[float]:
    return np.floor(np.column_stack([ring.real, ring.imag])).ravel().tolist()


def middle_of(figure: Figure, pixels: int = 64) -> complex:
    """A point well inside its largest polygon."""
    rings = max(figure, key=lambda each: surface_of([each]))
    low, high = box_of([[rings]])
    scale = max((high - low).real, (high - low).imag) / pixels or 1
    labels = drawn([[[(ring - low) / scale for ring in rings]]], (pixels + 1, pixels + 1))
    x, y = centers(labels)[0]
    return low + complex(x + 0.5, y + 0.5) * scale


def close_slivers(labels: Labels) -> None:
    """Grow the areas into every gap, and take back what they gain along open coast."""
    empty = labels == NONE
    for _ in range(SLIVER):
        for beside in _neighbors(labels):
            np.copyto(labels, beside, where=labels == NONE)
    for _ in range(SLIVER):
        labels[empty & np.logical_or.reduce([each == NONE for each in _neighbors(labels)])] = NONE


def _neighbors(labels: Labels) -> list[Labels]:
    padded, (height, width) = np.pad(labels, 1, constant_values=NONE), labels.shape
    return [padded[y : y + height, x : x + width] for y, x in SIDES]


def enlarge(labels: Labels, middles: dict[int, complex], radius: float) -> None:
    """Give each a disk around its middle. Where disks overlap, the nearer middle has the pixel."""
    nearest = np.full(labels.shape, radius, np.float32)
    reach = math.ceil(radius)
    for area, middle in middles.items():
        x, y = int(middle.real), int(middle.imag)
        window = np.s_[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1]
        rows, columns = np.indices(labels[window].shape)
        gaps = abs(
            complex(window[1].start, window[0].start) + columns + 1j * rows + 0.5 + 0.5j - middle
        )
        labels[window][gaps < nearest[window]] = area
        nearest[window] = np.minimum(nearest[window], gaps)


def borders_in(labels: Labels) -> set[tuple[int, int]]:
    """The pairs of areas that share more than a corner, either way round."""
    pairs = np.concatenate(
        [
            np.column_stack([labels[labels != near], near[labels != near]])
            for near in _neighbors(labels)
        ]
    )
    bounds.within(len(pairs) // 2, MOST_BORDER, "pixels of border", SIMPLIFY)
    found, lengths = np.unique(pairs.astype(np.int32) @ [2**16, 1] + 2**16 + 1, return_counts=True)
    return {(code // 2**16 - 1, code % 2**16 - 1) for code in found[lengths > CORNER].tolist()}
