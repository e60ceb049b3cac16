"""The catalogs: each era's price list, and its armies' ready-made units."""

import tomllib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from wargame.formats.json_text import Json
from wargame.rulebook.rules.numbers import Equipment
from wargame.rulebook.rules.standard import STANDARD
from wargame.rulebook.sides import Side

ERAS = ("1944", "1988", "today")
FOLDER = Path(__file__).with_name("eras")
ESTIMATES = "The catalogs’ prices and strengths are a model’s estimates."
OTHERS = "light"
"""The army of every country that no other army lists."""


@dataclass(frozen=True, slots=True)
class EquipmentType:
    name: str
    equipment: Equipment
    aliases: tuple[str, ...]

    def entry(self) -> Json:
        """Its row under a scenario's `rules.equipment`."""
        row: Json = {"price": self.equipment.price}
        if self.equipment.stand_in:
            row["stand_in"] = self.equipment.stand_in
        return row if self.equipment.vehicle else row | {"vehicle": False}


@dataclass(frozen=True, slots=True)
class Template:
    """A ready-made unit."""

    name: str
    size: str
    arm: str
    label: str
    equipment: Mapping[str, int]

    @property
    def echelon(self) -> str:
        """Battalion, brigade or division: a regiment does a brigade's work."""
        return "brigade" if self.size == "regiment" else self.size

    @property
    def kind(self) -> str:
        if self.arm == "cavalry":
            return "recon" if self.echelon == "battalion" else "acr"
        return self.echelon


@dataclass(frozen=True, slots=True)
class Army:
    id: str
    name: str
    adjective: str
    """Empty for an army of no one country."""
    countries: frozenset[str]
    side: str | None
    """Where a country has two armies, the side that gets this one."""
    units: Mapping[str, Template]


@dataclass(frozen=True, slots=True)
class Catalog:
    era: str
    title: str
    types: Mapping[str, EquipmentType]
    armies: Mapping[str, Army]
    usual: Mapping[str, str]
    """The army of a side that has no country."""
    setting: Json
    """Keys for a new scenario of this era."""

    def army_of(self, country: str, side: Side) -> Army:
        """By today's two-letter code. An army's own id will also do."""
        if country in self.armies:
            return self.armies[country]
        listing = (army for army in self.armies.values() if country.upper() in army.countries)
        return next((army for army in listing if army.side in (None, side)), self.armies[OTHERS])

    def worth(self, equipment: Mapping[str, int]) -> int:
        return sum(self.types[name].equipment.price * count for name, count in equipment.items())


@cache
def catalog(era: str) -> Catalog:
    if era not in ERAS:
        raise ValueError(f"There is no catalog for {era!r}. Choose one of {', '.join(ERAS)}.")
    file = tomllib.loads((FOLDER / f"{era}.toml").read_text(encoding="utf-8"))
    armies = {
        id: Army(
            id,
            given["name"],
            given.get("adjective", ""),
            frozenset(given["countries"].split()),
            given.get("side"),
            _units(file["armies"], id),
        )
        for id, given in file["armies"].items()
    }
    types = {name: _type(name, given) for name, given in file["equipment"].items()}
    return Catalog(era, file["title"], types, armies, file["usual"], file["setting"])


def known_type(name: str, era: str = "today") -> EquipmentType | None:
    """The type with this name or alias, in any case and punctuation. One merely like it won't do.

    `era` settles a name that means one type in one era and another in the next, such as Abrams.
    """
    found = (_by_spelling(each).get(_spelling(name)) for each in (era, *reversed(ERAS)))
    return next(filter(None, found), None)


@cache
def _by_spelling(era: str) -> dict[str, EquipmentType]:
    types = catalog(era).types.values()
    return {_spelling(name): each for each in types for name in (each.name, *each.aliases)}


def _spelling(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _type(name: str, given: Json) -> EquipmentType:
    if "price" in given:
        equipment = Equipment(given["price"], given.get("stand_in"), given.get("vehicle", True))
    else:
        equipment = STANDARD.equipment[name]
    return EquipmentType(name, equipment, tuple(given.get("aliases", ())))


def _units(armies: Json, id: str) -> dict[str, Template]:
    army = armies[id]
    if "like" in army:
        return {
            name: replace(unit, equipment=_swapped(unit.equipment, army.get("swaps", {})))
            for name, unit in _units(armies, army["like"]).items()
        }
    units: dict[str, Template] = {}
    for name, given in army["units"].items():
        equipment = Counter[str]()
        for part, times in given["has"].items():
            for item, count in (units[part].equipment if part in units else {part: 1}).items():
                equipment[item] += times * count
        units[name] = Template(name, given["size"], given["arm"], given["label"], dict(equipment))
    return units


def _swapped(equipment: Mapping[str, int], swaps: Mapping[str, str]) -> dict[str, int]:
    swapped = Counter[str]()
    for item, count in equipment.items():
        swapped[swaps.get(item, item)] += count
    return dict(swapped)
