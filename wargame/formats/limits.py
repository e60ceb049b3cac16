"""How large a scenario may be. Anything past these is refused before any work is done on it."""

from collections.abc import Iterator
from itertools import accumulate, chain
from typing import Any

from wargame.formats.faults import Fault
from wargame.formats.place_ranges import hexes_named

LARGEST_FILE = 32 * 2**20
MOST_VALUES = 1_000_000
DEEPEST = 20
LONGEST_SIDE = 500
MOST_AREAS, MOST_LINKS, MOST_CORNERS = 3_000, 200, 300_000
MOST_UNITS = 10_000
MOST_FORMATIONS = 2_000
MOST_EQUIPMENT_TYPES = 1_000
MOST_RANGES = 100_000
LONGEST_AREA = len("ZZZ9999:ZZZ9999")
MOST_AREA_HEXES = 1_000_000
"""In all the lists of water, control and terrain together, counting a hex each time it is named."""

TOO_DEEP = Fault(
    "",
    f"is nested more deeply than the limit of {DEEPEST} levels",
    "Remove what is nested so deeply.",
)
TOO_MANY_VALUES = Fault(
    "",
    f"holds more than the limit of {MOST_VALUES:,} values",
    "Write runs of hexes as ranges, such as A1:Z1.",
)

HOLDERS = (list, dict)
COUNTED = (
    ("map.areas", MOST_AREAS, "areas"),
    ("units", MOST_UNITS, "units"),
    ("formations", MOST_FORMATIONS, "formations"),
    ("rules.equipment", MOST_EQUIPMENT_TYPES, "types of equipment"),
)


def oversteps(document: object, values: int | None = None) -> Iterator[Fault]:
    """The limits that a scenario passes, whatever else is wrong with it.

    If its `values` have been counted already, it is not gone through again, even for its depth.
    """
    for key in ("columns", "rows"):
        if (
            isinstance(side := value_at(document, f"map.{key}"), int | float)
            and side > LONGEST_SIDE
        ):
            cause = f"is more than the limit of {LONGEST_SIDE} {key}"
            yield Fault(f"map.{key}", cause, "Use fewer hexes, each of which covers more ground.")
    for place, most, things in COUNTED:
        if isinstance(found := value_at(document, place), list | dict) and len(found) > most:
            cause = f"{len(found):,} {things} are more than the limit of {most:,}"
            yield Fault(place, cause, "Merge some, or leave some out.")
    bulk = bulk_faults(document) if values is None else [TOO_MANY_VALUES] * (values > MOST_VALUES)
    yield from bulk or chain(_range_faults(document), _outline_faults(document))


def bulk_faults(document: object) -> list[Fault]:
    for depth, values in enumerate(accumulate(values_in(document))):
        if values > MOST_VALUES:
            return [TOO_MANY_VALUES]
        if depth == DEEPEST:
            return [TOO_DEEP]
    return []


def values_in(document: object) -> Iterator[int]:
    """How many there are at each level. Going down by levels, no depth can overflow the stack."""
    level = [document]
    while holders := [each for each in level if isinstance(each, HOLDERS)]:
        yield sum(map(len, holders))
        level = []
        for each in holders:
            level += each.values() if isinstance(each, dict) else each


def _outline_faults(document: object) -> Iterator[Fault]:
    areas = value_at(document, "map.areas")
    outlines = (value_at(area, "outline") for area in areas) if isinstance(areas, list) else ()
    rings = (ring for each in outlines if isinstance(each, list) for ring in each)
    if sum(ring.count(",") for ring in rings if isinstance(ring, str)) > MOST_CORNERS:
        cause = f"the outlines have more corners than the limit of {MOST_CORNERS:,}"
        yield Fault("map.areas", cause, "Simplify them.")


def _range_faults(document: object) -> Iterator[Fault]:
    lists = {"map.water": value_at(document, "map.water")}
    for place in ("control", "geography.terrain"):
        if isinstance(found := value_at(document, place), dict):
            lists |= {f"{place}.{key}": areas for key, areas in found.items()}
    ranges = covered = 0
    for place, areas in lists.items():
        if not isinstance(areas, list):
            continue
        names = [area for area in areas if isinstance(area, str) and 0 < len(area) <= LONGEST_AREA]
        if (ranges := ranges + "".join(names).count(":")) > MOST_RANGES:
            cause = f"there are more ranges of hexes than the limit of {MOST_RANGES:,}"
            yield Fault(place, cause, "Use fewer, larger ranges.")
            return
        covered += len(areas) - len(names) + hexes_named(names)
        if covered > MOST_AREA_HEXES:
            cause = f"the ranges of hexes cover more than the limit of {MOST_AREA_HEXES:,}"
            yield Fault(place, cause, "Keep each range on the map, and name each hex once.")
            return


def value_at(value: Any, place: str) -> Any:
    for key in place.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value
