"""A recipe: what a scenario's author decides, with places given by name."""

import tomllib
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

Side = Literal["red", "blue"]
TownSize = Literal["city", "town", "village"]


class RecipeError(Exception):
    """The recipe asks for something that the data or the grid cannot give."""


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Frame(Part):
    center: tuple[float, float]
    km_per_hex: int
    columns: int
    rows: int


class Country(Part):
    """As of the scenario's year. A country of no side is neutral.

    `states` are GeoNames codes for a country (`CZ`) or a state (`DE.15`), and the narrower wins.
    An `enclave` is instead the one hex at a latitude and longitude.
    """

    side: Side | None = None
    states: list[str] = []
    enclave: tuple[float, float] | None = None


class Coast(Part):
    """A hex is water if this share of it is. `water` and `land` name hexes that are exceptions."""

    share: float = 0.5
    water: list[str] = []
    land: list[str] = []


class Thresholds(Part):
    """Mean heights in meters, and shares of a hex's area."""

    hills: float
    mountains: float
    forest: float
    city: float


class River(Part):
    """Listed downstream. `left` and `right` name the towns of `via` whose bank matters.

    A river that joins no other runs into water or off the map.
    """

    name: str
    major: bool = False
    via: list[str]
    left: list[str] = []
    right: list[str] = []
    joins: str | None = None


class Victory(Part):
    last_turn: int
    objectives: list[str]
    red_needs: int
    allowance: int


class Economy(Part):
    """Both shares are of the opening strength."""

    income_share: float
    authorized_share: float
    assets: dict[Side, int]


class Establishment(Part):
    """What all units of one pattern have in common."""

    kind: str
    arm: str
    size: str
    equipment: dict[str, int] = {}


class Unit(Part):
    id: str
    name: str
    label: str
    establishment: str
    at: str


class Formation(Part):
    id: str
    name: str
    side: Side
    units: list[Unit]


class Recipe(Part):
    id: str
    title: str
    summary: str
    credits: list[str]
    sides: dict[Side, str]
    medals: dict[str, object] = {}
    surprised: Side
    victory: Victory
    calendar: dict[str, object] = {}
    frame: Frame
    countries: dict[str, Country]
    borders: dict[str, tuple[str, str]]
    coast: Coast = Coast()
    terrain: Thresholds
    towns: dict[TownSize, list[str]]
    spellings: dict[str, str] = {}
    positions: dict[str, tuple[float, float]] = {}
    regions: dict[str, tuple[float, float]] = {}
    rivers: list[River]
    roads: dict[str, list[str]]
    sources: dict[Side, list[str]]
    ports: list[str] = []
    economy: Economy
    establishments: dict[str, Establishment]
    formations: list[Formation]

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls.model_validate(tomllib.loads(path.read_text(encoding="utf-8")))
