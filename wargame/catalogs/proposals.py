"""Makes a map playable: proposes its supply sources, objectives and forces."""

import json
from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy
from enum import StrEnum

from wargame.catalogs.catalog import Catalog, catalog
from wargame.catalogs.deployment import Forces, forces
from wargame.catalogs.objectives import sources, victory
from wargame.catalogs.theater import theater_of, with_a_front
from wargame.catalogs.units import provide_for
from wargame.formats.json_text import Json
from wargame.formats.place_ranges import as_ranges
from wargame.formats.sections.rules import read_rules, write_rules
from wargame.rulebook.map.place_sets import PlaceSet
from wargame.rulebook.sides import Side


class Part(StrEnum):
    SOURCES = "sources"
    OBJECTIVES = "objectives"
    FORCES = "forces"


def propose(
    document: Json,
    era: str,
    armies: Mapping[Side, Sequence[str]],
    parts: Collection[Part] = tuple(Part),
) -> Json:
    """A copy of a scenario file, with those parts replaced. Raises `CannotPropose`.

    `armies` has each side's country codes, or the ids of armies in the era's catalog. Control
    changes only if the sides' ground does not touch. A file with no units yet gets the era's date.
    """
    source, given = catalog(era), theater_of(document)
    theater, proposed = with_a_front(given), deepcopy(document)
    if theater is not given:
        held = theater.control.items()
        proposed["control"] = {
            side.value: as_ranges(PlaceSet.of(given.board.graph, (p for p, s in held if s is side)))
            for side in Side
        }
    if Part.SOURCES in parts:
        found = sources(theater).items()
        proposed["map"]["sources"] = {side.value: list(map(str, own)) for side, own in found}
    if Part.OBJECTIVES in parts:
        proposed["victory"] = victory(theater)
    if Part.FORCES in parts:
        _replace_forces(proposed, source, forces(theater, source, armies))
    return proposed


def _replace_forces(document: Json, source: Catalog, raised: Forces) -> None:
    if not document.get("units"):
        for key, value in source.setting.items():
            document.setdefault(key, deepcopy(value))
    rules = document.setdefault("rules", {})
    # An optional rule may name a type that no unit has any longer.
    options, before = json.dumps(rules.get("options", {})), write_rules(read_rules(rules))
    kept = {item: row for item, row in before["equipment"].items() if json.dumps(item) in options}
    rules.update(standard_equipment=False, equipment=kept, asset_price=raised.asset_price)
    document.update(formations=raised.formations, units=raised.units)
    document.pop("works", None)
    provide_for(document, source, raised.units)
