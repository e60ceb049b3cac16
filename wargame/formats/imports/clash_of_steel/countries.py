"""Each country's side, ground and capital, which the files give only hex by hex."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wargame.formats.faults import Fault, reject
from wargame.formats.imports.clash_of_steel import archive
from wargame.formats.imports.clash_of_steel.records import (
    ALLIED,
    AXIS,
    COUNTRIES,
    MAJOR_CITY,
    NEUTRAL,
    Cell,
    UnitRecord,
)
from wargame.formats.imports.clash_of_steel.survey import Survey
from wargame.formats.spreadsheets.naming import slug
from wargame.rulebook.map.places import Hex
from wargame.rulebook.sides import Side

SIDES = {AXIS: Side.RED, ALLIED: Side.BLUE}
SIDE_NAMES = {Side.RED: "Axis", Side.BLUE: "Grand Alliance"}
MAJORS = {
    "Germany": Side.RED,
    "Italy": Side.RED,
    "England": Side.BLUE,
    "Russia": Side.BLUE,
    "USA": Side.BLUE,
}
"""Those with an economy of their own in the game, and the side that each is bound to join."""


@dataclass(frozen=True)
class Country:
    name: str
    side: Side | None
    """None for a neutral."""
    ground: list[Hex]
    cities: list[Hex]
    """Those that no enemy holds, the capital first."""
    units: list[UnitRecord]

    @property
    def id(self) -> str:
        return slug(self.name)

    @property
    def is_major(self) -> bool:
        return self.name in MAJORS

    @property
    def camp(self) -> Side | None:
        """The side of its formations. A neutral minor has none."""
        return self.side or MAJORS.get(self.name)

    @property
    def capital(self) -> Hex | None:
        return self.cities[0] if self.cities else None


def countries_of(survey: Survey) -> list[Country]:
    """Those with ground or units, the major ones first. Raises `BadFile` for a unit astray."""
    ground, units = defaultdict(list), defaultdict(list)
    for hex, cell in survey.land.items():
        ground[COUNTRIES[cell.country]].append(hex)
    for unit in survey.records.units:
        if unit.in_play:
            units[COUNTRIES[unit.country]].append(unit)
    named = (name for name in dict.fromkeys([*MAJORS, *COUNTRIES]) if ground[name] or units[name])
    countries = [_country(survey, name, ground[name], units[name]) for name in named]
    reject(fault for country in countries for fault in _strays(survey, country))
    return countries


def _country(survey: Survey, name: str, ground: list[Hex], units: list[UnitRecord]) -> Country:
    land = survey.land
    stands = [land[survey.hex_of(unit)] for unit in units if unit.has_a_counter]
    if 2 * sum(land[hex].control == NEUTRAL for hex in ground) > len(ground):
        side = None
        ground = [hex for hex in ground if land[hex].control not in SIDES]
    else:
        holder = _commonest(land[hex].control for hex in ground)
        # A country with no army left is conquered, and so goes with whoever holds it.
        usual = MAJORS.get(name) if units else None
        side = _commonest(cell.occupant for cell in stands) or usual or holder
    own = {hex for hex in ground if not side or _holder(land[hex]) is side}
    cities = sorted(
        filter(own.__contains__, survey.cities), key=lambda hex: land[hex].terrain != MAJOR_CITY
    )
    return Country(name, side, ground, cities, units)


def _holder(cell: Cell) -> Side | None:
    return SIDES.get(cell.occupant) or SIDES.get(cell.control)


def _commonest(codes: Iterable[int]) -> Side | None:
    tally = Counter(SIDES[code] for code in codes if code in SIDES)
    return tally.most_common(1)[0][0] if tally else None


def _strays(survey: Survey, country: Country) -> Iterator[Fault]:
    for unit in country.units:
        if unit.has_a_counter and country.side:
            marked = SIDES.get(survey.land[survey.hex_of(unit)].occupant, country.side)
            if marked is not country.side:
                yield unit.fault(
                    "country",
                    f"{archive.MAP} gives {unit.name} to the {SIDE_NAMES[marked]}, but other units "
                    f"of {country.name} to the {SIDE_NAMES[country.side]}",
                )
