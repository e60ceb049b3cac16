"""What an annotation may be, and where on the map it lies."""

import re
from collections.abc import Iterable, Iterator, Sequence

from wargame.cartography.overlays.annotations import Figure, Kind
from wargame.cartography.shapes import center, shapes_of, sheet
from wargame.formats.faults import Fault
from wargame.formats.plain_text import printable
from wargame.rulebook.map.board import Board
from wargame.rulebook.scenario.definition import Scenario

MOST_ANNOTATIONS = 200
"""On one side's map at a time."""
MOST_POINTS = 30
LONGEST_TEXT = {Kind.ARROW: 30, Kind.LINE: 30, Kind.NOTE: 120}
KEY = "[-a-zA-Z0-9_]{1,32}"
PAIR = re.compile("([0-9]{1,6}),([0-9]{1,6})")
Spot = tuple[int, int]


def faults_of(board: Board, figure: Figure) -> Iterator[Fault]:
    kind, points, text, _ = figure
    box, longest = sheet(board), LONGEST_TEXT[kind]
    box = box._replace(width=box.width + shapes_of(board).lap)
    if kind is Kind.NOTE and len(points) != 1:
        yield Fault("points", "A note goes in one place.")
    elif len(points) > MOST_POINTS:
        yield Fault("points", f"An arrow or a line may pass through {MOST_POINTS} places at most.")
    elif kind is not Kind.NOTE and len(set(points)) < 2:
        yield Fault("points", "An arrow or a line needs at least two different places.")
    elif not all(map(box.holds, points)):
        yield Fault("points", f"Keep to the map, which runs from 0,0 to {box.width},{box.height}.")
    if kind is Kind.NOTE and not text:
        yield Fault("text", "A note needs some words.")
    elif len(text) > longest:
        what = "note" if kind is Kind.NOTE else "name"
        yield Fault("text", f"A {what} may have {longest} characters, and this has {len(text)}.")


def tidied(text: str) -> str:
    return " ".join(printable(text, " ").split())


def points_named(board: Board, places: Iterable[str | Sequence[int]]) -> tuple[Spot, ...]:
    """On a map that wraps, a place is reached the short way, and a figure runs on past the seam.

    Raises `ValueError`, with words.
    """
    points, lap = list[Spot](), shapes_of(board).lap
    for each in places:
        x, y = _point_named(board, each) if isinstance(each, str) else each
        if lap and points and isinstance(each, str) and not PAIR.fullmatch(each):
            x += lap * round((points[-1][0] - x) / lap)
        points.append((x, y))
    shift = lap if any(x < 0 for x, _ in points) else 0
    return tuple((x + shift, y) for x, y in points)


def _point_named(board: Board, name: str) -> Spot:
    """The middle of a hex, or a pair such as "350,420". Raises `ValueError`, with words."""
    if pair := PAIR.fullmatch(name):
        return int(pair[1]), int(pair[2])
    if not (hex := board.graph.find(name)):
        example = f"{board.graph.terms.a.capitalize()} has a name such as {board.graph.example}"
        raise ValueError(f"“{name[:50]}” is not on the map. {example}.")
    return center(board, hex)


def whereabouts(scenario: Scenario, figure: Figure) -> str:
    """Such as "E4 to D4 (Fulda)"."""
    shapes, both = shapes_of(scenario.opening.board), (figure.points[0], figure.points[-1])
    ends = (shapes.nearest((x % shapes.lap if shapes.lap else x, y)) for x, y in both)
    return " to ".join(dict.fromkeys(map(scenario.place, ends)))
