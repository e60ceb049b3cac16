"""A recipe: what a scenario's author decides, with places given by name."""

import tomllib
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict

Side = Literal["red", "blue"]


class RecipeError(Exception):
    """The recipe asks for something that the map or the price list cannot give."""


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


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
    efficiency: int | None = None
    """For the option `condition`."""


class Unit(Part):
    id: str
    name: str
    label: str
    establishment: str
    at: str
    arrives: int | None = None


class Formation(Part):
    id: str
    name: str
    side: Side
    units: list[Unit] = []
    treasury: int = 0
    """For a government, which has no units."""


class Neutral(Part):
    """Its ground is the land in these ranges that neither side holds."""

    id: str
    name: str
    within: list[str]


class Recipe(Part):
    id: str
    title: str
    summary: str
    sides: dict[Side, str]
    medals: dict[str, object] = {}
    surprised: Side
    victory: Victory
    calendar: dict[str, object] = {}
    neutrals: list[Neutral] = []
    copied: dict[str, Any] = {}
    """Further keys of the scenario file, with places as `Ground.located` reads them."""
    economy: Economy
    establishments: dict[str, Establishment]
    formations: list[Formation]

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls.model_validate(tomllib.loads(path.read_text(encoding="utf-8")))
