"""Arrows from hex to hex."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from wargame.cartography.curves import rounded
from wargame.cartography.geometry import Point, heading, polyline, shifted
from wargame.cartography.overlays.counters import RAISED
from wargame.cartography.shapes import shapes_of
from wargame.cartography.svg import BRIGHT, INK, WHITE, YELLOW, Overlay, group, stroke
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Place
from wargame.rulebook.sides import Side

LANE = 21


class Stroke(StrEnum):
    ATTACK = auto()
    SUPPORT = auto()
    MOVE = auto()
    ROAD = auto()
    ROUTE = auto()
    TRAIL = auto()
    RETREAT = auto()


class Arrow(NamedTuple):
    stroke: Stroke
    side: Side
    hexes: tuple[Place, ...]


def arrows(board: Board, wanted: Iterable[Arrow], occupied: Iterable[Place]) -> Overlay:
    """Like arrows are drawn once, and unlike ones between the same hexes side by side."""
    routes: dict[frozenset[Place], list[Arrow]] = defaultdict(list)
    for each in dict.fromkeys(wanted):
        routes[frozenset(each.hexes)].append(each)
    shapes, taken, drawn = shapes_of(board), set(occupied), list[Overlay]()
    for abreast in routes.values():
        for lane, each in enumerate(abreast):
            points: list[Point] = [(x, y - RAISED) for x, y in shapes.course(each.hexes)]
            leaving, arriving = heading(*points[:2]), heading(*points[-2:])
            right = LANE * (lane - (len(abreast) - 1) / 2)
            if each.hexes[0] > each.hexes[-1]:
                right = -right
            start = 26 if each.hexes[0] in taken else 0
            short = 27 if each.hexes[-1] in taken else 16
            points[0] = shifted(points[0], leaving, start, right)
            points[-1] = shifted(points[-1], arriving, -short, right)
            drawn += (arrow(each.stroke, each.side, line) for line in shapes.repeated(points))
    return Overlay("".join(each.under for each in drawn), "".join(each.over for each in drawn))


def arrow(kind: Stroke, side: Side, points: Sequence[Point]) -> Overlay:
    """The shaft of a move passes under any counters in its way."""
    color = BRIGHT[side]
    match kind:
        case Stroke.ATTACK:
            body = Overlay(over=_broad(points, color, WHITE, 7))
        case Stroke.SUPPORT:
            body = Overlay(over=_broad(points, YELLOW, INK, 4))
        case Stroke.MOVE | Stroke.ROAD:
            body = _thin(points, color, 5, heads=2 if kind is Stroke.ROAD else 1)
        case Stroke.ROUTE:
            body = _thin(points, color, 3, dashes="14 7 .1 7")
        case Stroke.TRAIL:
            body = _thin(points, color, 4.5, dashes=".1 8")
        case Stroke.RETREAT:
            body = _thin(points, color, 3.5, dashes="9 8", heads=2)
    return Overlay(body.under, group(f"arrow {kind} {side}", body.over))


def _broad(points: Sequence[Point], fill: str, rim: str, half: int) -> str:
    tip, way = points[-1], heading(*points[-2:])
    neck, barb = shifted(tip, way, -22), half + 10
    shaft = [*points[:-1], neck]
    ways = [heading(*points[:2]), *[way] * (len(shaft) - 1)]
    left, right = (
        [shifted(at, along, 0, reach) for at, along in zip(shaft, ways, strict=True)]
        for reach in (-half, half)
    )
    head = [shifted(neck, way, -2, -barb), tip, shifted(neck, way, -2, barb)]
    shape = polyline([*left, *head, *reversed(right)])
    return f'<path d="{shape}z" fill="{fill}" stroke="{rim}" stroke-width="2"/>'


def _thin(
    points: Sequence[Point], color: str, width: float, dashes: str = "", heads: int = 1
) -> Overlay:
    way = heading(*points[-2:])
    tips = [shifted(points[-1], way, -11 * number) for number in range(heads)]
    shaft = rounded(points)
    head = "".join(
        polyline([shifted(tip, way, -11, -10), tip, shifted(tip, way, -11, 10)]) for tip in tips
    )
    pattern = f'stroke-dasharray="{dashes}"' if dashes else ""
    neck = polyline([shifted(tips[0], way, -8), tips[0]])
    return Overlay(
        stroke(shaft, WHITE, width + 3.5, 'class="rim"') + stroke(shaft, color, width, pattern),
        stroke(head, WHITE, width + 3) + stroke(head + neck, color, width),
    )
