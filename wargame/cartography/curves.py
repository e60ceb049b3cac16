"""The soft lines of a drawn map."""

from collections.abc import Sequence
from itertools import pairwise
from zlib import crc32

from wargame.cartography.geometry import Point, between, xy


def scatter(*subject: object) -> int:
    """A number that looks random, and is always the same for the same subject."""
    return crc32(repr(subject).encode()) * 2654435761 >> 12


def nudged(point: Point, reach: int) -> Point:
    luck, span = scatter(point, reach), 2 * reach + 1
    return point[0] + luck % span - reach, point[1] + luck // span % span - reach


def rounded(points: Sequence[Point]) -> str:
    """A line from the first point to the last that cuts the corners between."""
    bends = "".join(f"Q{xy(at)} {xy(between(at, to))}" for at, to in pairwise(points[1:]))
    return f"M{xy(points[0])}L{xy(between(points[0], points[1]))}{bends}L{xy(points[-1])}"


def through(points: Sequence[Point]) -> str:
    """A Catmull-Rom curve, which passes through every point."""
    padded = [points[0], *points, points[-1]]
    path = f"M{xy(points[0])}"
    for before, start, end, after in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        leave = start[0] + (end[0] - before[0]) / 6, start[1] + (end[1] - before[1]) / 6
        reach = end[0] - (after[0] - start[0]) / 6, end[1] - (after[1] - start[1]) / 6
        path += f"C{xy(leave)} {xy(reach)} {xy(end)}"
    return path
