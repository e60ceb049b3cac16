"""Laying the records on a grid, and checking the files against each other.

The layout says neither which rows are shifted nor whether x and y count from 0 or 1. The files
repeat enough of each other to tell.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from wargame.formats.faults import Fault, reject
from wargame.formats.imports.clash_of_steel import archive
from wargame.formats.imports.clash_of_steel.records import (
    BUILT_UP,
    COLUMNS,
    NEUTRAL,
    NOBODY,
    ON_MAP,
    RIVERS,
    ROWS,
    WATER,
    Cell,
    CityRecord,
    Records,
    UnitRecord,
    map_fault,
)
from wargame.rulebook.map.hex_grid import HexGrid
from wargame.rulebook.map.places import Hex


@dataclass(frozen=True)
class Survey:
    records: Records
    origin: int
    """The x and y of the northwest corner."""
    added_rows: int
    """1 if the game shifts its first row, which Fulda never does."""

    @cached_property
    def grid(self) -> HexGrid:
        return HexGrid(COLUMNS, ROWS + self.added_rows)

    @cached_property
    def cells(self) -> Mapping[Hex, Cell]:
        return {Hex(cell.column, cell.row + self.added_rows): cell for cell in self.records.cells}

    @cached_property
    def land(self) -> Mapping[Hex, Cell]:
        return {hex: cell for hex, cell in self.cells.items() if cell.terrain != WATER}

    @cached_property
    def counters(self) -> list[UnitRecord]:
        return [unit for unit in self.records.units if unit.has_a_counter]

    @cached_property
    def names(self) -> Mapping[Hex, str]:
        return {self.hex_of(city): city.name for city in self.records.cities}

    @cached_property
    def cities(self) -> list[Hex]:
        """Those with names come first, in their file's order."""
        listed = dict.fromkeys([*self.names, *self.land])
        return [hex for hex in listed if self.land[hex].terrain in BUILT_UP]

    def hex_of(self, record: CityRecord | UnitRecord) -> Hex:
        """It may be off the map."""
        return Hex(record.x + 1 - self.origin, record.y + 1 - self.origin + self.added_rows)

    def hexsides_with_rivers(self) -> Iterator[tuple[Hex, Hex]]:
        """One that both its banks list comes twice."""
        for hex, cell in self.land.items():
            for direction in RIVERS.get(cell.terrain, ()):
                if (across := self.grid.step(hex, direction)) in self.cells:
                    yield min(hex, across), max(hex, across)

    def is_coast(self, hex: Hex) -> bool:
        return any(near in self.cells and near not in self.land for near in self.grid.around(hex))


def surveyed(records: Records) -> Survey:
    """Raises `BadFile` where the files contradict each other. Ties go to the first reading."""
    origin = max((1, 0), key=lambda each: _positions_that_fit(Survey(records, each, 0)))
    survey = max((Survey(records, origin, rows) for rows in (0, 1)), key=_neighbors_that_fit)
    reject([*_city_faults(survey), *_unit_faults(survey)])
    return survey


def _positions_that_fit(survey: Survey) -> int:
    cities, units = (
        [cell for record in records if (cell := survey.land.get(survey.hex_of(record)))]
        for records in (survey.records.cities, survey.counters)
    )
    return sum(c.terrain in BUILT_UP for c in cities) + sum(c.occupant != NOBODY for c in units)


def _neighbors_that_fit(survey: Survey) -> int:
    """Land has a sea zone only on a coast, and the two banks of a river name the same hexside."""
    coasts = sum(bool(cell.sea) == survey.is_coast(hex) for hex, cell in survey.land.items())
    # Files that give no land a sea zone say nothing about the coasts.
    marked = any(cell.sea for cell in survey.land.values())
    hexsides = list(survey.hexsides_with_rivers())
    return coasts * marked + len(hexsides) - len(set(hexsides))


def _city_faults(survey: Survey) -> Iterator[Fault]:
    taken: dict[Hex, CityRecord] = {}
    for city in survey.records.cities:
        if cause := _not_on_land(survey, city):
            yield city.fault(cause)
        elif (other := taken.setdefault(survey.hex_of(city), city)) is not city:
            yield city.fault(f"{_at(city)}, and so is {other.name} of record {other.number}")


def _unit_faults(survey: Survey) -> Iterator[Fault]:
    taken: dict[Hex, UnitRecord] = {}
    for unit in survey.counters:
        hex = survey.hex_of(unit)
        if cause := _not_on_land(survey, unit):
            yield unit.fault("x", cause)
        elif (other := taken.setdefault(hex, unit)) is not unit:
            yield unit.fault("x", f"{_at(unit)}, and so is {other.name} of record {other.number}")
        # The map has no code for a neutral's unit.
        elif survey.land[hex].occupant == NOBODY and survey.land[hex].control != NEUTRAL:
            yield unit.fault("x", f"{_at(unit)}, where {archive.MAP} has no unit; change both")
        elif not unit.strength:
            field = ("land_strength", "air_strength")[unit.service]
            yield unit.fault(field, f"{unit.name} is on the map, but has no strength")
    listed = {survey.hex_of(unit) for unit in survey.records.units if unit.status == ON_MAP}
    for hex, cell in survey.cells.items():
        if cell.occupant != NOBODY and hex not in listed:
            where = f"x {cell.column - 1 + survey.origin}, y {cell.row - 1 + survey.origin}"
            yield map_fault(cell, f"{where} has a unit, but {archive.UNITS} has none there")


def _not_on_land(survey: Survey, record: CityRecord | UnitRecord) -> str | None:
    hex, first = survey.hex_of(record), survey.origin
    if hex not in survey.cells:
        spans = f"x {first} to {first + COLUMNS - 1} and y {first} to {first + ROWS - 1}"
        return f"{_at(record)}, but the map has {spans}"
    return None if hex in survey.land else f"{_at(record)}, which is water in {archive.MAP}"


def _at(record: CityRecord | UnitRecord) -> str:
    return f"{record.name} is at x {record.x}, y {record.y}"
