"""The atlas's towns, with their other names and their provinces."""

import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np
import shapely
from sources import Record, Sources

from wargame.atlas.search import folded
from wargame.atlas.world import Array
from wargame.rulebook.map.globe import KM_PER_DEGREE

OTHER_NAMES_FROM, OTHER_SCRIPTS_FROM = 15_000, 500_000
"""People. Other scripts are those without capitals."""
CITY_FROM = 100_000
CITY_KM = 0.0045
"""Times the square root of its people, about how far a city's own districts lie from it."""
AGREEMENT = 0.8
ABBREVIATED = ("US", "CA", "AU")
SCHOLARLY_MARKS = re.compile("(?<=[hdz])[\u0323\u0327\u0331]|(?<=[st])[\u0323\u0331]", re.I)
"""Under consonants, in transliterations such as Ḩalwān. The map's fonts lack them."""
DISTRICT = re.compile(r"\d|\b(District|Qu|Kreis|Arrondissement|Sector)\b")


@dataclass(frozen=True)
class Towns:
    names: list[str]
    """A line for each."""
    points: Array
    """Longitude and latitude."""
    columns: dict[str, Array]
    provinces: list[list[str]]
    """The names of each, the usual one first."""


def read(sources: Sources, codes: dict[str, int]) -> Towns:
    towns = list(sources.json("cities500.json").values())
    # Neighbors follow each other, so that the steps between them are small.
    towns.sort(
        key=lambda t: (t["countrycode"], t["latitude"] // 0.25, t["longitude"], t["geonameid"])
    )
    points = np.array([(town["longitude"], town["latitude"]) for town in towns])
    provinces, province_of = _provinces(sources, towns, points)
    columns = {
        "population": np.array([int(float(f"{town['population']:.2g}")) for town in towns]),
        "country": np.array([codes[town["countrycode"]] for town in towns]),
        "province": province_of,
        "is_suburb": _suburbs(towns, points),
    }
    return Towns([_line(town) for town in towns], points, columns, provinces)


def _line(town: Record) -> str:
    """Its name, and then those folded names that are not simply that name in lower case."""
    name = "".join(filter(str.isprintable, town["name"].replace("|", " "))).strip()
    name = normalize("NFC", SCHOLARLY_MARKS.sub("", normalize("NFD", name)))
    others = {folded(name)}
    if town["population"] >= OTHER_NAMES_FROM:
        large = town["population"] >= OTHER_SCRIPTS_FROM
        others |= {
            folded(other)
            for other in town["alternatenames"]
            # Names in lower case are machine transliterations, and those in capitals are airports.
            if not (other.islower() or other.isupper()) and (large or other[:1].isupper())
        }
    others -= {"", name.encode().lower().decode()}
    return f"|{'|'.join([name, *sorted(others)])}|\n"


def _provinces(
    sources: Sources, towns: list[Record], points: Array
) -> tuple[list[list[str]], Array]:
    records, outlines = zip(*sources.features("admin_1_states_provinces_lakes"), strict=True)
    names = [[""]]
    for record in records:
        short = record["postal"] if record["iso_a2"] in ABBREVIATED else ""
        known = dict.fromkeys(
            [record["name"] if short else record["name_en"], record["name"], short]
        )
        names.append([_plain(name) for name in known if name] or [""])
    found = np.zeros(len(towns), int)
    provinces, inside = shapely.STRtree(shapely.points(points)).query(outlines, "contains")
    for province, town in zip(provinces, inside, strict=True):
        if records[province]["iso_a2"] == towns[town]["countrycode"]:
            found[town] = province + 1
    # Outlines are rough, so where GeoNames has the same province, its word is taken.
    groups = defaultdict(list)
    for number, town in enumerate(towns):
        groups[town["countrycode"], town["admin1code"]].append(number)
    for group in groups.values():
        for province, votes in Counter(found[group][found[group] > 0]).most_common(1):
            if votes >= AGREEMENT * np.count_nonzero(found[group]):
                found[group] = province
    return names, found


def _plain(province: str) -> str:
    return re.sub(
        r",| (Governorate|Province|Region|District|Department|Voivodeship)$", "", province
    )


def _suburbs(towns: list[Record], points: Array) -> Array:
    """GeoNames lists a city's districts as towns. They can be searched for, but are not mapped."""
    people = np.array([town["population"] for town in towns])
    countries = np.array([town["countrycode"] for town in towns])
    suburbs = np.array([bool(DISTRICT.search(town["name"])) for town in towns])
    tree = shapely.STRtree(shapely.points(points))
    for city in sorted(np.flatnonzero(people >= CITY_FROM), key=lambda city: -people[city]):
        if suburbs[city]:
            continue
        reach = CITY_KM * math.sqrt(people[city]) / KM_PER_DEGREE
        narrowing = math.cos(math.radians(points[city, 1]))
        near = tree.query(shapely.Point(points[city]).buffer(3 * reach / narrowing))
        near = near[(people[near] < people[city]) & (countries[near] == countries[city])]
        apart = np.hypot(*((points[near] - points[city]) * (narrowing, 1)).T)
        prefixes = tuple(towns[city]["name"] + mark for mark in " -")
        named_for = np.array([towns[town]["name"].startswith(prefixes) for town in near], bool)
        suburbs[near[(apart < reach) | named_for]] = True
    return suburbs
