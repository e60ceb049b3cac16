"""The atlas's towns, which are known by their numbers."""

import math
import re
from functools import cache, cached_property

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from wargame.atlas import world
from wargame.atlas.request import Location
from wargame.atlas.search import folded
from wargame.rulebook.map.globe import KM_PER_DEGREE, wrapped

MOST_SUGGESTIONS = 5
SUGGESTED_FROM = 5000
"""People. A slip is more likely to be for a town than for one of many villages."""


class Gazetteer:
    """Names stay in one text, with a line such as `|Köln|koln|cologne|` for each town."""

    def __init__(self) -> None:
        self.latitude, self.longitude = world.positions("towns")
        self.population = world.numbers("towns/population")
        self.country = world.numbers("towns/country").astype(np.uint8)
        self.province = world.numbers("towns/province").astype(np.uint16)
        self.is_suburb = world.numbers("towns/is_suburb").astype(bool)
        self._text = world.read("towns/names")
        ends = np.flatnonzero(np.frombuffer(self._text, np.uint8) == ord("\n"))
        self._starts = np.concatenate([[0], ends + 1])

    def name(self, town: int) -> str:
        return self._names(town)[0]

    def named(self, name: str) -> list[int]:
        """The towns that have a folded name, as their own or as another, the largest first."""
        hits = re.finditer(re.escape(f"|{name}|".encode()), self._lowered)
        lines = np.searchsorted(self._starts, [hit.start() for hit in hits], side="right") - 1
        return sorted(set(lines.tolist()), key=lambda town: (-self.population[town], town))

    def spelled_like(self, name: str) -> list[int]:
        """The nearest spellings, and of those the largest towns."""
        towns = np.flatnonzero(self.population >= SUGGESTED_FROM).tolist()
        spellings = [(each.lower(), town) for town in towns for each in self._names(town)]
        near = process.extract(
            name,
            [spelling for spelling, _ in spellings],
            scorer=OSA.distance,
            score_cutoff=min(len(name) // 4, 3),
            limit=None,
        )
        slips = {spellings[at][1]: count for _, count, at in reversed(near)}
        ranked = sorted(slips, key=lambda town: (slips[town], -self.population[town]))
        return ranked[:MOST_SUGGESTIONS]

    def whereabouts(self, town: int) -> list[str]:
        """Every name and code of its country and its province."""
        index = world.index()
        return [*index["countries"][self.country[town]], *index["provinces"][self.province[town]]]

    def km_from(self, town: int, point: Location) -> float:
        east = wrapped(float(self.longitude[town]) - point.longitude)
        north = float(self.latitude[town]) - point.latitude
        return math.hypot(east * math.cos(math.radians(point.latitude)), north) * KM_PER_DEGREE

    def position(self, town: int) -> tuple[float, float]:
        return round(float(self.latitude[town]), 3), round(float(self.longitude[town]), 3)

    def location(self, town: int) -> Location:
        index, name, (latitude, longitude) = world.index(), self.name(town), self.position(town)
        province = index["provinces"][self.province[town]][0]
        code = index["countries"][self.country[town]][0]
        rivals = [
            set(map(folded, self.whereabouts(other)))
            for other in self.named(folded(name))
            if other != town
            and (
                folded(self.name(other)) == folded(name)
                or self.population[other] > self.population[town]
            )
        ]
        if folded(province) == folded(name) and not any(folded(code) in each for each in rivals):
            province = ""
        label = ", ".join(filter(None, [name, province, code]))
        if any({folded(province), folded(code)} - {""} <= each for each in rivals):
            label += f" ({latitude},{longitude})"
        return Location(latitude, longitude, name, label, int(self.population[town]))

    @cached_property
    def _lowered(self) -> bytes:
        return self._text.lower()

    def _names(self, town: int) -> list[str]:
        return self._text[self._starts[town] + 1 : self._starts[town + 1] - 2].decode().split("|")


@cache
def gazetteer() -> Gazetteer:
    return Gazetteer()
