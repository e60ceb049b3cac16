"""What a scenario already has, against which an order of battle is read."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wargame.formats.faults import BadFile
from wargame.formats.json_text import Json, load
from wargame.formats.spreadsheets.sheets import folded
from wargame.rulebook.forces.units import ACR, BRIGADE, DIVISION, HQ, RECON, Kind
from wargame.rulebook.map.board import Board
from wargame.rulebook.rules.standard import STANDARD
from wargame.rulebook.sides import Side

# The scenario reader is slow to load, and a refusal should not have to wait for it.
SHIPPED = Path(__file__).parents[1] / "shipped"
KINDS = {str(kind): kind for kind in STANDARD.kinds} | {
    "div": DIVISION,
    "bde": BRIGADE,
    "armoredcavalryregiment": ACR,
    "reconnaissance": RECON,
    "recce": RECON,
    "headquarters": HQ,
}


@dataclass(frozen=True)
class Known:
    """`sides` and `kinds` are keyed by folded name."""

    equipment: tuple[str, ...]
    sides: Mapping[str, Side]
    kinds: Mapping[str, Kind]
    board: Board | None = None


def standard() -> Known:
    """With no scenario to go by: the standard equipment, and the shipped scenarios' sides."""
    shipped = map(load, sorted(SHIPPED.glob("*.json")))
    named = dict(pair for document in shipped for pair in _side_names(document))
    return Known(tuple(STANDARD.equipment), named | {side.value: side for side in Side}, KINDS)


def known_in(document: Json) -> Known:
    """The scenario may be half made, so whatever in it cannot be read yet is passed over."""
    from wargame.formats.fields import validated
    from wargame.formats.sections.board import MapSection
    from wargame.formats.sections.rules import read_rules

    rules = part(document, "rules")
    prices: Json = {key: rules[key] for key in ("equipment", "standard_equipment") if key in rules}
    try:
        equipment = tuple(read_rules(prices).equipment)
    except BadFile:
        inherited = STANDARD.equipment if rules.get("standard_equipment", True) else {}
        equipment = tuple({**inherited, **part(rules, "equipment")})
    board = None
    with suppress(BadFile):
        ground = {k: v for k, v in part(document, "map").items() if k not in ("roads", "sources")}
        section = validated(MapSection, ground)
        board = None if any(section.faults()) else section.board()
    own = part(part(document, "names"), "kinds")
    kinds = {folded(str(own[kind])): kind for kind in STANDARD.kinds if kind in own}
    sides = {side.value: side for side in Side} | dict(_side_names(document))
    return Known(equipment, sides, KINDS | kinds, board)


def part(document: Json, key: str) -> Json:
    """An object within a half-made document, or an empty one."""
    found = document.get(key)
    return found if isinstance(found, dict) else {}


def entries(document: Json, key: str) -> list[Json]:
    """The objects listed within a half-made document."""
    found: Any = document.get(key)
    return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []


def _side_names(document: Json) -> Iterator[tuple[str, Side]]:
    for side in Side:
        if name := folded(str(part(part(document, "sides"), side).get("name", ""))):
            yield name, side
