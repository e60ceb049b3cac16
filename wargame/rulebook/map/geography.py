"""Terrain, towns and rivers. The standard rules ignore them; maps and place names use them."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import TypeVar

from wargame.rulebook.map.places import Place
from wargame.rulebook.map.terrain import CITY, OPEN, STANDARD_TERRAIN, Terrain, TerrainType

Link = tuple[Place, Place]
"""Two adjacent places, or the hexside or border between them."""
T = TypeVar("T")


class TownSize(StrEnum):
    VILLAGE = "village"
    TOWN = "town"
    CITY = "city"


@dataclass(frozen=True, slots=True)
class Town:
    name: str
    hex: Place
    size: TownSize
    position: tuple[float, float] | None = field(default=None, compare=False)
    """Its real latitude and longitude."""


@dataclass(frozen=True, slots=True)
class Region:
    name: str
    hex: Place


@dataclass(frozen=True, slots=True)
class Course:
    """A river or a border. On hexes, each of its hexsides shares a corner with the next."""

    name: str
    links: tuple[Link, ...]
    major: bool = False


@dataclass(frozen=True)
class Geography:
    """Land that `terrain` does not list is open."""

    km_per_hex: float | None = None
    terrain: Mapping[Place, Terrain] = field(default_factory=dict)
    towns: tuple[Town, ...] = ()
    rivers: tuple[Course, ...] = ()
    borders: tuple[Course, ...] = ()
    regions: tuple[Region, ...] = ()
    highways: frozenset[str] = frozenset()
    """The names of the roads that are drawn as main roads."""
    terrain_types: Mapping[Terrain, TerrainType] = field(default_factory=lambda: STANDARD_TERRAIN)

    @cached_property
    def town_in(self) -> Mapping[Place, Town]:
        return {town.hex: town for town in self.towns}

    @cached_property
    def cities(self) -> tuple[Place, ...]:
        """The places with a town of that size, or with that terrain."""
        large = (town.hex for town in self.towns if town.size is TownSize.CITY)
        return tuple(sorted({*large, *(each for each in self.terrain if self.like(each) == CITY)}))

    @cached_property
    def crossings(self) -> Mapping[Link, Course]:
        """The river between two places, whichever comes first."""
        along = ((link, river) for river in reversed(self.rivers) for link in river.links)
        return {way: river for link, river in along for way in (link, link[::-1])}

    def terrain_of(self, place: Place) -> Terrain:
        return self.terrain.get(place, OPEN)

    def like(self, place: Place) -> Terrain:
        """The standard terrain that a place's is, or is like."""
        return self.terrain_types[self.terrain_of(place)].like

    def number_for(self, terrain: Terrain, numbers: Mapping[Terrain, T], otherwise: T) -> T:
        """From a rule's table, which may leave out a scenario's own terrain."""
        if terrain in numbers:
            return numbers[terrain]
        return numbers.get(self.terrain_types[terrain].like, otherwise)

    def is_among(self, place: Place, terrains: Container[Terrain]) -> bool:
        return self.terrain_of(place) in terrains or self.like(place) in terrains
