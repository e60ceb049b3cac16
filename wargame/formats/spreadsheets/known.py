"""What a scenario already has, against which an order of battle is read."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Protocol

from wargame.formats import vocabulary
from wargame.formats.faults import BadFile
from wargame.formats.json_text import Json, load
from wargame.formats.spreadsheets.sheets import folded
from wargame.formats.vocabulary import Vocabulary, words_of
from wargame.rulebook.forces.units import ACR, BRIGADE, DIVISION, HQ, RECON, Domain, Kind
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Place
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


class Listing(Protocol):
    """A type of equipment in a catalog."""

    @property
    def name(self) -> str: ...

    def entry(self) -> Json: ...


Catalog = Callable[[str], Listing | None]


def _unlisted(name: str) -> None:
    return None


@dataclass(frozen=True)
class Known:
    """`sides`, `kinds` and `towns` are keyed by folded name."""

    equipment: tuple[str, ...]
    sides: Mapping[str, Side]
    kinds: Mapping[str, Kind]
    words: Vocabulary
    catalog: Catalog
    board: Board | None = None
    towns: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The names of the places that have a town so called."""
    ships: frozenset[Kind] = frozenset()
    """The kinds that stand in the water."""

    def is_misplaced(self, kind: Kind | None, place: Place) -> bool:
        """Whether a unit could not stand there on the scenario's map."""
        if not self.board:
            return False
        return (
            place not in self.board.water if kind in self.ships else not self.board.is_land(place)
        )

    @cached_property
    def spellings(self) -> Mapping[str, list[str]]:
        """The types of equipment, by folded name."""
        spelled = defaultdict(list)
        for item in self.equipment:
            spelled[folded(item)].append(item)
        return dict(spelled)

    def is_equipment(self, name: str) -> bool:
        return folded(name) in self.spellings or self.catalog(name) is not None


def standard(catalog: Catalog = _unlisted) -> Known:
    """With no scenario to go by: the standard equipment, and the shipped scenarios' sides."""
    sides = _shipped_sides() | {side.value: side for side in Side}
    return Known(tuple(STANDARD.equipment), sides, KINDS, words_of({}), catalog)


@cache
def _shipped_sides() -> dict[str, Side]:
    shipped = map(load, sorted(SHIPPED.glob("*.json")))
    return dict(pair for document in shipped for pair in _side_names(document))


def known_in(document: Json, catalog: Catalog = _unlisted) -> Known:
    """The scenario may be half made, so whatever in it cannot be read yet is passed over."""
    from wargame.formats.fields import validated
    from wargame.formats.sections.board import MapSection
    from wargame.formats.sections.rules import read_rules

    rules, words = part(document, "rules"), words_of(document)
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
    ids, called = words.tables[vocabulary.KINDS], part(part(document, "names"), "kinds")
    kinds = KINDS | {folded(id): Kind(id) for id in ids}
    kinds |= {folded(str(called[id])): Kind(id) for id in ids if id in called}
    sides = {side.value: side for side in Side} | dict(_side_names(document))
    towns = defaultdict(list)
    for town in entries(part(document, "geography"), "towns"):
        towns[folded(str(town.get("name")))].append(str(town.get("hex")))
    rows = part(rules, "kinds")
    ships = frozenset(Kind(id) for id in rows if part(rows, id).get("domain") == Domain.SEA)
    return Known(equipment, sides, kinds, words, catalog, board, dict(towns), ships)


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
