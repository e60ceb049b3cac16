"""A `grid`, with which an old game makes its territories in rows and columns."""

from itertools import product
from typing import NamedTuple

from wargame.formats.imports.triplea.files.tags import Tag, key_of
from wargame.formats.limits import MOST_AREAS

STEPS = {"horizontal": [(1, 0)], "vertical": [(0, 1)], "diagonal": [(1, 1), (-1, 1)]}


class Grid(NamedTuple):
    squares: dict[str, tuple[int, int]]
    water: set[str]
    links: list[tuple[str, str]]


def grid_of(tag: Tag) -> Grid:
    """Where it is of points and lines, its water is no territory at all."""
    name, columns, rows = tag.take("name"), tag.number("x"), tag.number("y", 1)
    if max(columns, 1) * max(rows, 1) > MOST_AREAS:
        raise tag.refusal(f"has more than the limit of {MOST_AREAS:,} territories")
    names = {(x, y): f"{name}_{x}_{y}" for y, x in product(range(rows), range(columns))}
    wet = {(each.number("x"), each.number("y")) for each in tag.all("water")}
    if key_of(tag.take("type")) != "square":
        names = {square: each for square, each in names.items() if square not in wet}
    implied = (way for way in STEPS if key_of(tag.take(f"{way}-connections")) == "implicit")
    links = [
        (each, names[x + east, y + south])
        for east, south in [step for way in implied for step in STEPS[way]]
        for (x, y), each in names.items()
        if (x + east, y + south) in names
    ]
    water = {names[square] for square in wet if square in names}
    return Grid({each: square for square, each in names.items()}, water, links)
