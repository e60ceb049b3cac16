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
    allowance: int | None = None


class Economy(Part):
    """Both shares are of the opening strength."""

    income_share: float
    income_step: int = 50
    """Incomes are rounded to a multiple of this."""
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
    id: str = ""
    """By default, made from its name."""
    name: str
    label: str
    establishment: str
    at: str
    arrives: int | None = None
    equipment: dict[str, int] = {}
    """In place of its establishment's."""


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
    surprised: Side | None = None
    victory: Victory
    calendar: dict[str, object] = {}
    neutrals: list[Neutral] = []
    copied: dict[str, Any] = {}
    """Further keys of the scenario file, with places as `Ground.located` reads them."""
    groups: dict[str, list[str]] = {}
    """Lists that `copied` uses more than once. There, "$armor" in a list stands for them all."""
    economy: Economy
    establishments: dict[str, Establishment]
    formations: list[Formation]

    @classmethod
    def read(cls, path: Path) -> Self:
        """The files under `includes` come first, and the recipe adds to their tables and lists."""
        own = tomllib.loads(path.read_text(encoding="utf-8"))
        for name in reversed(own.pop("includes", [])):
            own = _merged(tomllib.loads((path.parent / name).read_text(encoding="utf-8")), own)
        return cls.model_validate(own)

    def expanded(self, value: Any) -> Any:
        """A copy of the value, with each "$group" replaced by that group's members."""
        if isinstance(value, dict):
            return {key: self.expanded(each) for key, each in value.items()}
        if not isinstance(value, list):
            return value
        return [member for each in value for member in self._members(each)]

    def _members(self, entry: Any) -> list[Any]:
        if not (isinstance(entry, str) and entry.startswith("$")):
            return [self.expanded(entry)]
        if entry[1:] not in self.groups:
            raise RecipeError(f"there is no group called {entry[1:]}")
        return list(self.expanded(self.groups[entry[1:]]))


def _merged(first: Any, second: Any) -> Any:
    if isinstance(first, dict) and isinstance(second, dict):
        return first | {key: _merged(first.get(key), each) for key, each in second.items()}
    return first + second if isinstance(first, list) else second
