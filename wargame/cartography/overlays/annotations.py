"""A side's own arrows, phase lines and notes, drawn as with a grease pencil.

Only pages show them, so they carry no colors: `annotations.css` has those, and keeps the pencil
and the lettering the same size on the screen at every zoom.
"""

from bisect import bisect
from collections.abc import Sequence
from enum import StrEnum, auto
from itertools import accumulate, groupby, pairwise
from math import atan2, degrees, dist
from textwrap import wrap
from typing import NamedTuple

from wargame.cartography.curves import rounded
from wargame.cartography.geometry import Point, between, heading, shifted, xy
from wargame.cartography.svg import escape

NARROWEST, BROADEST = 11, 110
"""Half the width of an arrow's shaft, which grows with its length."""
MOST_BENDS = 32
NOTE_COLUMNS, NOTE_LEADING = 22, 17


class Kind(StrEnum):
    ARROW = auto()
    LINE = auto()
    NOTE = auto()


class Color(StrEnum):
    BLACK = auto()
    BLUE = auto()
    RED = auto()
    GREEN = auto()


class Figure(NamedTuple):
    """What is drawn. Its points are on the sheet, and an arrow's head is at the last."""

    kind: Kind
    points: tuple[tuple[int, int], ...]
    text: str = ""
    color: Color = Color.BLACK


def draw_figure(figure: Figure, id: str) -> str:
    """`id` must be a slug that nothing else on the page has."""
    if figure.kind is Kind.NOTE:
        return _note(figure.points[0], figure.text)
    course = _Course(figure.points)
    if figure.kind is Kind.ARROW:
        path, labels = _axis(course), _label_along(course, figure.text)
    else:
        path = rounded(course.spaced(course.length, 20, most=2 * MOST_BENDS))
        labels = _labels_at_ends(course, figure.text)
    strokes = (f'<use class="{name}" href="#{id}"/>' for name in ("reach", "halo", "wax", "grain"))
    return f'<defs><path id="{id}" d="{path}"/></defs>{"".join(strokes)}{labels}'


class _Course:
    """A smooth curve through some points, measured along its length."""

    def __init__(self, points: Sequence[Point]) -> None:
        self.points = _smoothed([point for point, _ in groupby(points)])
        self.marks = [0.0, *accumulate(dist(*step) for step in pairwise(self.points))]
        self.length = self.marks[-1]

    def at(self, along: float) -> Point:
        along = min(max(along, 0), self.length)
        after = min(bisect(self.marks, along), len(self.marks) - 1)
        start, end = self.marks[after - 1 : after + 1]
        share = (along - start) / (end - start or 1)
        return between(self.points[after - 1], self.points[after], share)

    def way(self, along: float, reach: float) -> Point:
        return heading(self.at(along - reach), self.at(along + reach))

    def spaced(self, length: float, step: float, *, most: int) -> list[Point]:
        count = min(max(round(length / step), 2), most)
        return [self.at(length * number / count) for number in range(count + 1)]


def _smoothed(points: Sequence[Point], steps: int = 6) -> list[Point]:
    """Each bend's handles suit its own length, so that unevenly spaced points make no loops."""
    padded, curve = [points[0], *points, points[-1]], [points[0]]
    for before, start, end, after in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        reach = dist(start, end) / 3
        leave = shifted(start, heading(before, end), reach)
        arrive = shifted(end, heading(start, after), -reach)
        for share in (step / steps for step in range(1, steps + 1)):
            middle = between(leave, arrive, share)
            first = between(between(start, leave, share), middle, share)
            second = between(middle, between(arrive, end, share), share)
            curve.append(between(first, second, share))
    return curve


def _axis(course: _Course) -> str:
    """An axis of advance: two rails that narrow toward a broad head, and are open at the tail."""
    half = min(max(course.length**0.6 * 0.68, NARROWEST), BROADEST)
    shaft = course.length - min(2.3 * half, course.length * 0.6)
    spine = course.spaced(shaft, 1.3 * half, most=MOST_BENDS)
    neck, tip = spine[-1], course.points[-1]
    ahead = heading(neck, tip)
    ways = [heading(*spine[:2]), *map(heading, spine, spine[2:]), ahead]
    widths = [half * (1.15 - 0.35 * number / (len(spine) - 1)) for number in range(len(spine))]

    def rail(side: int) -> list[Point]:
        kept: list[Point] = []
        for point, way, width in zip(spine, ways, widths, strict=True):
            beside = shifted(point, way, 0, side * width)
            # Inside a tight bend the rail would run backward, and loop.
            if not kept or point is neck or _dot(heading(kept[-1], beside), way) > 0:
                kept.append(beside)
        return kept

    left, right = (shifted(neck, ahead, -0.15 * half, side * 1.75 * half) for side in (-1, 1))
    back = rounded(rail(1)[::-1]).replace("M", "L")
    return f"{rounded(rail(-1))}L{xy(left)} {xy(tip)} {xy(right)}{back}"


def _dot(one: Point, other: Point) -> float:
    return one[0] * other[0] + one[1] * other[1]


def _label_along(course: _Course, text: str) -> str:
    along = course.length * 0.42
    across, down = course.way(along, course.length / 8)
    upright = (degrees(atan2(down, across)) + 90) % 180 - 90
    return _lettered(course.at(along), _name(text, 0, 5, "middle"), upright) if text else ""


def _labels_at_ends(course: _Course, text: str) -> str:
    labels = ""
    for along, outward in ((0, -1), (course.length, 1)) if text else ():
        across, down = (outward * each for each in course.way(along, 30))
        anchor = "middle" if abs(across) < 0.6 else "start" if across > 0 else "end"
        name = _name(text, round(9 * across), round(5 + 15 * down), anchor)
        labels += _lettered(course.at(along), name)
    return labels


def _name(text: str, x: int, y: int, anchor: str) -> str:
    return f'<text class="name" x="{x}" y="{y}" text-anchor="{anchor}">{escape(text)}</text>'


def _note(at: Point, text: str) -> str:
    """A cross on the spot, with the words above it."""
    lines = wrap(text, NOTE_COLUMNS)
    words = "".join(
        f'<tspan x="0" y="{-13 - NOTE_LEADING * (len(lines) - number)}">{escape(line)}</tspan>'
        for number, line in enumerate(lines, 1)
    )
    cross = "".join(
        f'<path class="{name}" d="M-5-5 5 5M5-6-5 5"/>' for name in ("reach", "halo", "wax")
    )
    return _lettered(at, f'{cross}<text text-anchor="middle">{words}</text>')


def _lettered(at: Point, body: str, angle: float = 0) -> str:
    place = f"translate({xy(at)}) rotate({round(angle)})"
    return f'<g transform="{place}"><g class="lettering">{body}</g></g>'
