"""Chooses the towns that a map shows."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from wargame.atlas.gazetteer import gazetteer
from wargame.atlas.mapping.sheet import Sheet
from wargame.rulebook.map.geography import TownSize

HEXES_TO_A_TOWN = (40, 8, 3)
"""With the slider at 0, 50 and 100."""
FEWEST = 6
ELBOW_ROOM = 4
"""In hexes. A town counts for more the farther it is from a larger one, up to this."""
CITIES, TOWNS = 0.15, 0.55
"""The largest shares of a map's towns that are cities, and that are more than villages."""
CITY_PEOPLE_PER_KM, TOWN_PEOPLE, METROPOLIS = 5000, 4000, 1_500_000


@dataclass(frozen=True)
class Town:
    number: int
    point: complex
    population: int
    country: int
    is_center: bool
    size: TownSize = TownSize.VILLAGE

    @property
    def name(self) -> str:
        return gazetteer().name(self.number)


class Spots:
    """Points, for finding those within some reach without going over them all."""

    def __init__(self, reach: float) -> None:
        self._reach = reach
        self._squares: dict[tuple[int, int], list[complex]] = defaultdict(list)

    def add(self, point: complex) -> None:
        self._squares[self._square(point)].append(point)

    def gap(self, point: complex) -> float:
        """To the nearest, or the reach if that is less."""
        column, row = self._square(point)
        gap = self._reach
        for square in product(range(column - 1, column + 2), range(row - 1, row + 2)):
            if others := self._squares.get(square):
                gap = min(gap, *map(abs, map(point.__sub__, others)))
        return gap

    def _square(self, point: complex) -> tuple[int, int]:
        return int(point.real // self._reach), int(point.imag // self._reach)


def candidates(sheet: Sheet) -> list[Town]:
    """The largest in each half hex, largest first. The town that was asked for leads them."""
    towns, center = gazetteer(), sheet.request.center
    numbers = np.flatnonzero(sheet.within_latitudes(towns.latitude))
    points = sheet.project(towns.latitude[numbers], towns.longitude[numbers])
    asked = np.zeros(len(numbers), bool)
    for at in np.flatnonzero(abs(points - sheet.origin) * sheet.km < 0.3):
        asked[at] = towns.name(numbers[at]) == center.name
    kept = np.flatnonzero(sheet.holds(points) & (asked | ~towns.is_suburb[numbers]))
    kept = kept[np.lexsort((-towns.population[numbers[kept]], ~asked[kept]))]
    squares = np.floor(points[kept].real * 2) + 1j * np.floor(points[kept].imag * 2)
    kept = kept[np.sort(np.unique(squares, return_index=True)[1])]
    numbers = numbers[kept]
    columns = (
        numbers,
        points[kept],
        towns.population[numbers],
        towns.country[numbers],
        asked[kept],
    )
    return [Town(*row) for row in zip(*(column.tolist() for column in columns), strict=True)]


def chosen(sheet: Sheet, largest: Mapping[int, Town]) -> dict[int, Town]:
    """Of each cell's largest town. By people alone, a delta would be full and a desert empty."""
    request, larger, merit = sheet.request, Spots(ELBOW_ROOM), {}
    for cell, town in sorted(largest.items(), key=lambda each: -each[1].population):
        room = larger.gap(town.point)
        merit[cell] = math.inf if town.is_center else (town.population + 200) * room**3
        larger.add(town.point)
    hexes = request.columns * request.rows * sheet.land.mean()
    spacing = math.exp(np.interp(request.towns, (0, 50, 100), np.log(HEXES_TO_A_TOWN)))
    best = sorted(merit, key=merit.__getitem__, reverse=True)[: max(FEWEST, round(hexes / spacing))]
    best.sort(key=lambda cell: -largest[cell].population)
    return {
        cell: replace(
            largest[cell], size=_size(largest[cell].population, rank / len(best), sheet.km)
        )
        for rank, cell in enumerate(best)
    }


def _size(people: int, share_larger: float, km: float) -> TownSize:
    if people >= CITY_PEOPLE_PER_KM * km and (share_larger < CITIES or people >= METROPOLIS):
        return TownSize.CITY
    if people >= TOWN_PEOPLE and (share_larger < TOWNS or people >= CITY_PEOPLE_PER_KM * km):
        return TownSize.TOWN
    return TownSize.VILLAGE
