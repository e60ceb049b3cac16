"""Terrain, towns and rivers. The standard rules ignore them; maps and place names use them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from wargame.rulebook.map.board import Board
from wargame.rulebook.map.hexes import Hex

Hexside = tuple[Hex, Hex]


class Terrain(StrEnum):
    OPEN = "open"
    FOREST = "forest"
    HILLS = "hills"
    FORESTED_HILLS = "forested_hills"
    MOUNTAINS = "mountains"
    MARSH = "marsh"
    CITY = "city"


class TownSize(StrEnum):
    VILLAGE = "village"
    TOWN = "town"
    CITY = "city"


@dataclass(frozen=True, slots=True)
class Town:
    name: str
    hex: Hex
    size: TownSize
    position: tuple[float, float] | None = field(default=None, compare=False)
    """Its real latitude and longitude."""


@dataclass(frozen=True, slots=True)
class Region:
    name: str
    hex: Hex


@dataclass(frozen=True, slots=True)
class Course:
    """A river or a border. It follows hexsides, each of which shares a corner with the next."""

    name: str
    hexsides: tuple[Hexside, ...]
    major: bool = False


@dataclass(frozen=True)
class Geography:
    """A land hex that `terrain` does not list is open."""

    km_per_hex: float | None = None
    terrain: Mapping[Hex, Terrain] = field(default_factory=dict)
    towns: tuple[Town, ...] = ()
    rivers: tuple[Course, ...] = ()
    borders: tuple[Course, ...] = ()
    regions: tuple[Region, ...] = ()
    highways: frozenset[str] = frozenset()
    """The names of the roads that are drawn as main roads."""

    @cached_property
    def town_in(self) -> Mapping[Hex, Town]:
        return {town.hex: town for town in self.towns}

    def terrain_of(self, hex: Hex) -> Terrain:
        return self.terrain.get(hex, Terrain.OPEN)

    def landmark(self, board: Board, hex: Hex) -> str:
        """A name to go with a hex: "Fulda", "near Fulda", or nothing in empty country."""
        if hex in self.town_in:
            return self.town_in[hex].name
        nearby = [self.town_in[near] for near in board.neighbors(hex) if near in self.town_in]
        if not nearby:
            return ""
        return f"near {max(nearby, key=lambda town: list(TownSize).index(town.size)).name}"
