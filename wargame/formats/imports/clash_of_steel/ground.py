"""The map's keys of the scenario: water, terrain, towns, rivers and borders."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from wargame.formats.fields import ranges_of
from wargame.formats.imports.clash_of_steel import records
from wargame.formats.imports.clash_of_steel.survey import Survey
from wargame.formats.json_text import Json
from wargame.rulebook.map.hex_grid import HexGrid
from wargame.rulebook.map.places import Hex

KM_PER_HEX = 80
TERRAINS = {
    records.SWAMP: "marsh",
    records.WOOD: "forest",
    records.MOUNTAIN: "mountains",
    records.RESOURCE: "resource",
} | dict.fromkeys(records.BUILT_UP, "city")
RESOURCE_TYPE = {"like": "open", "color": "#d9c9a3", "sign": "dots"}
LEAST_LABELED = 12
"""The hexes that a country needs before its name fits on the map."""

Hexside = tuple[Hex, Hex]


def map_of(survey: Survey) -> Json:
    grid = survey.grid
    water = ranges_of(hex for hex in grid if hex not in survey.land)
    return {"columns": grid.columns, "rows": grid.rows, "water": water}


def geography_of(survey: Survey) -> Json:
    terrain, countries = defaultdict(list), defaultdict(list)
    for hex, cell in survey.land.items():
        countries[records.COUNTRIES[cell.country]].append(hex)
        if cell.terrain in TERRAINS:
            terrain[TERRAINS[cell.terrain]].append(hex)
    sizes = {records.MAJOR_CITY: "city"}
    return {
        "km_per_hex": KM_PER_HEX,
        "terrain_types": {"resource": dict(RESOURCE_TYPE)},
        "terrain": {kind: ranges_of(hexes) for kind, hexes in terrain.items()},
        "towns": [
            {"name": name, "hex": str(hex), "size": sizes.get(survey.land[hex].terrain, "town")}
            for hex, name in survey.names.items()
        ],
        "rivers": [
            {"name": f"River {number}", "course": course}
            for number, course in enumerate(_courses(survey.grid, survey.hexsides_with_rivers()), 1)
        ],
        "borders": [
            {"name": name, "course": course}
            for name, hexsides in _borders(survey).items()
            for course in _courses(survey.grid, hexsides)
        ],
        "regions": [
            {"name": name, "hex": str(middle_of(survey.grid, hexes))}
            for name, hexes in countries.items()
            if len(hexes) >= LEAST_LABELED
        ],
    }


def middle_of(grid: HexGrid, hexes: Sequence[Hex]) -> Hex:
    middle = sum(map(grid.center, hexes)) / len(hexes)
    return min(hexes, key=lambda hex: (round(abs(grid.center(hex) - middle), 6), hex))


def _borders(survey: Survey) -> dict[str, list[Hexside]]:
    borders = defaultdict(list)
    for hex, cell in survey.land.items():
        for near in survey.grid.around(hex):
            if hex < near and (other := survey.land.get(near, cell)).country != cell.country:
                both = sorted(records.COUNTRIES[each.country] for each in (cell, other))
                borders[" and ".join(both)].append((hex, near))
    return borders


def _courses(grid: HexGrid, hexsides: Iterable[Hexside]) -> Iterator[list[str]]:
    """Hexsides joined end to end. A corner is known by the three hexes that meet at it."""
    ends = {
        (a, b): [frozenset((a, b, third)) for third in grid.around(a) if third in grid.around(b)]
        for a, b in sorted(hexsides)
    }
    left = defaultdict(list)
    for hexside, corners in ends.items():
        for corner in corners:
            left[corner].append(hexside)
    # Loose ends come first, so that no course is begun in its middle.
    for start in sorted(left, key=lambda corner: len(left[corner]) % 2 == 0):
        while left[start]:
            course, corner = [], start
            while left[corner]:
                hexside = left[corner].pop()
                corner = next(end for end in ends[hexside] if end != corner)
                left[corner].remove(hexside)
                course.append("{}/{}".format(*hexside))
            yield course
