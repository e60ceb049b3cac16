"""The words that a file may use for kinds, terrain, arms and sizes: the standard, and its own."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from wargame.formats.limits import value_at
from wargame.rulebook.forces.symbols import ARMS, SIZES
from wargame.rulebook.map.terrain import STANDARD_TERRAIN
from wargame.rulebook.rules.standard import STANDARD

KINDS, TERRAIN = "rules.kinds", "geography.terrain_types"
ARM_SYMBOLS, SIZE_SYMBOLS = "symbols.arms", "symbols.sizes"
STANDARD_WORDS: dict[str, tuple[str, ...]] = {
    KINDS: tuple(STANDARD.kinds),
    TERRAIN: tuple(STANDARD_TERRAIN),
    ARM_SYMBOLS: tuple(ARMS),
    SIZE_SYMBOLS: tuple(SIZES),
}
"""By the place of the table in which a file adds to them."""
WORD = "[a-z][a-z0-9_]{0,19}"
MOST_WORDS = 100
TABLE = "x-table"
"""In the schema, the key that names the table from which a word comes."""


class Vocabulary(NamedTuple):
    on_areas: bool
    tables: Mapping[str, tuple[str, ...]]


def words_of(document: object) -> Vocabulary:
    """Of a scenario or turn file, however spoiled."""

    def words(table: str) -> tuple[str, ...]:
        own = value_at(document, table)
        added = islice(own, MOST_WORDS) if isinstance(own, dict) else ()
        return tuple(dict.fromkeys([*STANDARD_WORDS[table], *map(str, added)]))

    return Vocabulary(bool(value_at(document, "map.areas")), {t: words(t) for t in STANDARD_WORDS})


def own_words(document: object) -> Vocabulary | None:
    """None for a part of a file."""
    return words_of(document) if value_at(document, "map") else None
