"""The orders of the war at sea."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from wargame.rulebook.map.places import Place


@dataclass(frozen=True)
class Sail:
    verb: ClassVar[str] = "Sail"
    target: Place = field(metadata={"meaning": "The station of a zone, or a port."})


@dataclass(frozen=True)
class Embark:
    verb: ClassVar[str] = "Embark"
    unit: str = field(metadata={"meaning": "The id of the transport."})


@dataclass(frozen=True)
class Land:
    verb: ClassVar[str] = "Land troops"
    hostile: ClassVar[bool] = True
    target: Place = field(metadata={"meaning": "The coast on which all of its cargo lands."})


@dataclass(frozen=True)
class Bombard:
    verb: ClassVar[str] = "Bombard"
    hostile: ClassVar[bool] = True
    target: Place = field(metadata={"meaning": "The coast whose defenders it fires on."})


@dataclass(frozen=True)
class PlaceHarbor:
    verb: ClassVar[str] = "Place the harbor"
    target: Place = field(metadata={"meaning": "The coast that is to have the harbor."})


Inshore = Land | Bombard | PlaceHarbor
"""What a ship does off a coast of its zone."""
TASKS: Mapping[str, type] = {
    "sail": Sail,
    "embark": Embark,
    "land": Land,
    "bombard": Bombard,
    "harbor": PlaceHarbor,
}
