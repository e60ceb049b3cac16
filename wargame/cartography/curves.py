"""Turns hexes and hexsides into the soft lines of a drawn map."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from zlib import crc32

from wargame.cartography.geometry import Point, between, corner, shores, xy
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.geography import Course
from wargame.rulebook.map.hexes import Hex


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


def patches(board: Board, hexes: Collection[Hex], roughness: int) -> str:
    """A path that fills some hexes, with an uneven, rounded edge."""
    path = ""
    for loop in shores(board, hexes):
        points = [nudged(point, roughness) for point in loop]
        path += f"M{xy(between(points[-1], points[0]))}"
        for at, to in pairwise([*points, points[0]]):
            path += f"Q{xy(at)} {xy(between(at, to))}"
        path += "z"
    return path


def corners_along(board: Board, course: Course) -> list[list[Point]]:
    """The corners that a river or a border passes, as one list for each unbroken stretch."""
    stretches: list[list[Point]] = []
    for hex, other in course.hexsides:
        side = board.directions.index(board.bearing(hex, other))
        ends = [corner(board, hex, side), corner(board, hex, side + 1)]
        last = stretches[-1] if stretches else []
        if len(last) == 2 and last[0] in ends:
            last.reverse()
        if last and last[-1] in ends:
            last.append(ends[1] if last[-1] == ends[0] else ends[0])
        else:
            stretches.append([*ends])
    return stretches
