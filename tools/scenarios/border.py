"""Which side owns each hex, and the line between them."""

import math

from gazetteer import Place
from grid import Grid, Hex, Hexside
from recipe import Side

# Wide enough that every sample of a hex has a place within it, and narrow enough to be quick.
PLACES_CONSULTED = 30


def divide(grid: Grid, places: list[Place]) -> dict[Hex, Side]:
    """A hex is the side's whose places are nearest to most of its area."""
    return {hex_: _owner(hex_, places) for hex_ in grid.hexes}


def _owner(hex_: Hex, places: list[Place]) -> Side:
    center = hex_.center
    near = sorted(places, key=lambda place: math.dist(center, place.point))[:PLACES_CONSULTED]
    votes = [
        min(near, key=lambda place: math.dist(sample, place.point)).side
        for sample in hex_.samples()
    ]
    return "red" if votes.count("red") > votes.count("blue") else "blue"


def border_courses(grid: Grid, control: dict[Hex, Side]) -> list[list[Hexside]]:
    """Each unbroken stretch of the border, walked with Red on the left."""
    onward = {
        hexside.start: hexside
        for hexside in grid.hexsides
        if (control[hexside.left], control[hexside.right]) == ("red", "blue")
    }
    courses = []
    while onward:
        # A stretch begins at the map's edge, or anywhere if it rings an enclave.
        corner = min(onward.keys() - {hexside.end for hexside in onward.values()} or onward)
        course = []
        while corner in onward:
            course.append(onward.pop(corner))
            corner = course[-1].end
        courses.append(course)
    return courses
