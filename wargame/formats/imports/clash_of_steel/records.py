"""The records of each file, and the codes that they may hold.

The published layout has lost some of its numbers. docs/importing.md says how they are read.
"""

import struct
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from wargame.formats.faults import Fault, reject
from wargame.formats.imports.clash_of_steel import archive
from wargame.rulebook.map.places import Direction

COLUMNS, ROWS = 50, 46
LONGEST_NAME = 10
UNIT_RECORD, CITY_RECORD = struct.Struct("B10s21B"), struct.Struct("B10s3B")
MOST_FAULTS_OF_A_FILE = 20

CITY, PLAIN, SWAMP, WATER, WOOD, MOUNTAIN, HARBOR = range(1, 8)
RESOURCE, MAJOR_CITY = 11, 39
RIVERS = {
    21: (Direction.NW,),
    22: (Direction.NE,),
    23: (Direction.SW,),
    24: (Direction.SE,),
    25: (Direction.E, Direction.NE),
    27: (Direction.NW, Direction.NE),
    28: (Direction.SE, Direction.SW),
    29: (Direction.E,),
    30: (Direction.W,),
}
TERRAINS = (*range(CITY, HARBOR + 1), RESOURCE, *RIVERS, MAJOR_CITY)
NO_DESERTS = (
    f". It may be a desert or a fort, which the layout leaves out: change it to {PLAIN}, a plain"
)
BUILT_UP = (CITY, HARBOR, MAJOR_CITY)
AXIS, ALLIED, NOBODY, NEUTRAL = range(4)
SEAS = (
    *("", "Baltic Sea", "North Sea", "North Atlantic", "South Atlantic"),
    *("West Mediterranean", "East Mediterranean", "Black Sea"),
)
CLIMATES = ("temperate", "temperate", "mediterranean", "arctic_circle", "arctic")
COUNTRIES = (
    *("Germany", "Russia", "Italy", "England", "Spain", "France", "Belgium", "Finland"),
    *("Yugoslavia", "Norway", "Turkey", "Persia", "Poland", "Switzerland", "Rumania", "USA"),
    *("Sweden", "Baltic States", "Vichy France", "Hungary", "Ireland", "Greece", "Albania"),
    "Bulgaria",
)
ON_MAP, IN_RESERVE, IN_PRODUCTION, ELIMINATED = 0, 1, 2, 7
SHIPS = {1: "Battleship", 2: "Carrier", 3: "Transport", 4: "Submarine"}


class Service(IntEnum):
    LAND = 0
    AIR = 1
    SEA = 2


class Cell(NamedTuple):
    """What the five files of the map say of one hex."""

    number: int
    terrain: int
    occupant: int
    sea: int
    climate: int
    control: int
    country: int

    @property
    def column(self) -> int:
        return (self.number - 1) // ROWS + 1

    @property
    def row(self) -> int:
        return (self.number - 1) % ROWS + 1


class CityRecord(NamedTuple):
    number: int
    name: str
    x: int
    y: int
    more: int

    def fault(self, cause: str) -> Fault:
        return _fault(archive.CITIES, self.number, CITY_RECORD.size, _after_name(self, "x"), cause)


class UnitRecord(NamedTuple):
    """After `number`, the fields are in the order of the bytes."""

    number: int
    name: str
    unknown: int
    x: int
    y: int
    land_strength: int
    points: int
    picture: int
    efficiency: int
    morale: int
    supply: int
    most_points: int
    continent: int
    status: int
    most_strength: int
    delay: int
    country: int
    air_strength: int
    sea_strength: int
    ship: int
    raid: int
    cost: int
    service: int

    @property
    def strength(self) -> int:
        return (self.land_strength, self.air_strength, self.sea_strength)[self.service]

    @property
    def in_play(self) -> bool:
        return self.status <= IN_PRODUCTION

    @property
    def for_sale(self) -> bool:
        return IN_PRODUCTION < self.status < ELIMINATED

    @property
    def has_a_counter(self) -> bool:
        """The game shows no ships on its map."""
        return self.status == ON_MAP and self.service != Service.SEA

    def fault(self, field: str, cause: str) -> Fault:
        return _fault(archive.UNITS, self.number, UNIT_RECORD.size, _after_name(self, field), cause)


@dataclass(frozen=True)
class Records:
    cells: list[Cell]
    cities: list[CityRecord]
    units: list[UnitRecord]


def read_records(files: Mapping[str, bytes]) -> Records:
    """Raises `BadFile` with the faults of all the files."""
    reader = _Reader(files)
    terrain, _, occupants = reader.layer(
        archive.MAP, {"terrain": TERRAINS, "unit": range(256), "side": (AXIS, ALLIED, NOBODY)}
    )
    others = (
        *reader.layer(archive.SEAS, {"sea zone": range(len(SEAS))}),
        *reader.layer(archive.CLIMATES, {"weather zone": range(len(CLIMATES))}),
        *reader.layer(archive.CONTROL, {"control": range(NEUTRAL + 1)}),
        *reader.layer(archive.COUNTRIES, {"country": range(len(COUNTRIES))}),
    )
    cities, units = list(reader.cities()), list(reader.units())
    reject(reader.faults())
    hexes = enumerate(zip(terrain, occupants, *others, strict=True), 1)
    return Records([Cell(number, *codes) for number, codes in hexes], cities, units)


def map_fault(cell: Cell, cause: str) -> Fault:
    """At the byte that says whose unit is in a hex."""
    return _fault(archive.MAP, cell.number, 3, 2, cause)


class _Reader:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files = files
        self.found: dict[str, list[Fault]] = {name: [] for name in archive.HOLDS}

    def faults(self) -> Iterator[Fault]:
        for name, faults in self.found.items():
            yield from faults[:MOST_FAULTS_OF_A_FILE]
            if more := len(faults[MOST_FAULTS_OF_A_FILE:]):
                yield Fault(name, f"has {more:,} more problems")

    def layer(self, name: str, fields: Mapping[str, Collection[int]]) -> list[bytes]:
        """Each field's byte of every hex, down one column after another."""
        content, size = self.files[name], len(fields)
        if len(content) != (due := COLUMNS * ROWS * size):
            cause = f"has {len(content):,} bytes, but {COLUMNS} by {ROWS} hexes take {due:,}"
            self.found[name].append(Fault(name, cause))
            return [b""] * size
        listed, strays = list(fields.items()), defaultdict(list)
        for offset, code in enumerate(content):
            index, at = divmod(offset, size)
            if code not in listed[at][1]:
                strays[at, code].append(index)
        # One fault for each code, or a desert's hexes would crowd out the rest.
        for (at, code), (index, *others) in strays.items():
            what, codes = listed[at]
            where = f"column {index // ROWS + 1}, row {index % ROWS + 1}"
            cause = f"{where} has {_unknown(what, code, codes)}"
            cause += f". The code is in {len(others) + 1:,} hexes" * bool(others)
            cause += NO_DESERTS * (codes is TERRAINS)
            self.found[name].append(_fault(name, index + 1, size, at, cause))
        return [content[at::size] for at in range(size)]

    def cities(self) -> Iterator[CityRecord]:
        """Whatever follows the last city is not read."""
        file, size, city = archive.CITIES, CITY_RECORD.size, None
        for number, name, rest in self._named(file, CITY_RECORD):
            city = CityRecord(number, name, *rest)
            if not self.files[file][(number - 1) * size]:
                self.found[file].append(_fault(file, number, size, 0, "the city has no name"))
            yield city
            if not city.more:
                return
            if city.more != 1:
                cause = f"{name} has {_unknown('end mark', city.more, (0, 1))}"
                self.found[file].append(_fault(file, number, size, size - 1, cause))
        if city and city.more == 1:
            cause = f"{city.name} is not marked as the last city, so the file may be cut short"
            self.found[file].append(_fault(file, city.number, size, size - 1, cause))

    def units(self) -> Iterator[UnitRecord]:
        """A record with neither a name nor any strength is an empty slot."""
        for number, name, rest in self._named(archive.UNITS, UNIT_RECORD):
            unit = UnitRecord(number, name or f"Unit {number}", *rest)
            if name or unit.land_strength or unit.air_strength or unit.sea_strength:
                self.found[archive.UNITS] += _unit_faults(unit)
                yield unit

    def _named(self, file: str, record: struct.Struct) -> Iterator[tuple[int, str, list[int]]]:
        content, size, faults = self.files[file], record.size, self.found[file]
        whole, left = divmod(len(content), size)
        if left or not content:
            cause = f"the file ends after {left} of this record's {size} bytes"
            faults.append(_fault(file, whole + 1, size, 0, cause))
            return
        for number, (length, letters, *rest) in enumerate(record.iter_unpack(content), 1):
            # Past its length, a name's ten bytes hold whatever was there before.
            name = letters[:length].decode("cp437").rstrip("\0")
            if length > LONGEST_NAME:
                cause = f"the name's length is {length}, and the most is {LONGEST_NAME}"
                faults.append(_fault(file, number, size, 0, cause))
            elif not name.isprintable() or (length and not name.strip()):
                faults.append(_fault(file, number, size, 1, f"the name {name!r} is not text"))
            name = "".join(filter(str.isprintable, name)).strip()
            yield number, name.title() if name.islower() else name, rest


def _unit_faults(unit: UnitRecord) -> Iterator[Fault]:
    coded: list[tuple[str, str, Collection[int]]] = [
        ("status", "status", range(ELIMINATED + 1)),
        ("country", "country", range(len(COUNTRIES))),
        ("service", "type", range(len(Service))),
    ]
    if unit.service == Service.SEA:
        coded.append(("ship", "type of ship", SHIPS))
    for field, what, codes in coded:
        if (code := getattr(unit, field)) not in codes:
            yield unit.fault(field, f"{unit.name} has {_unknown(what, code, codes)}")


def _unknown(what: str, code: int, codes: Collection[int]) -> str:
    known = f"0 to {len(codes) - 1}" if isinstance(codes, range) else ", ".join(map(str, codes))
    return f"the unknown {what} {code}; the layout has {known}"


def _after_name(record: CityRecord | UnitRecord, field: str) -> int:
    return record._fields.index(field) - 1 + LONGEST_NAME


def _fault(file: str, number: int, size: int, at: int, cause: str) -> Fault:
    return Fault(f"{file}, record {number}, offset {(number - 1) * size + at}", cause)
