"""An area map, from a GeoJSON file and the answers about it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from wargame.formats.areas import properties
from wargame.formats.areas.geojson import Feature, features_in
from wargame.formats.areas.properties import some
from wargame.formats.faults import BadFile, Fault, reject
from wargame.formats.imports.tiled.tilesets import WATER
from wargame.formats.json_text import Json
from wargame.formats.limits import MOST_LINKS, oversteps
from wargame.formats.spreadsheets.findings import Answers, Inquiry, Question, Subject, Topic
from wargame.formats.spreadsheets.known import Known, part
from wargame.rulebook.map.area_map import UNITS
from wargame.rulebook.map.globe import FARTHEST_LATITUDE, KM_PER_DEGREE
from wargame.rulebook.map.terrain import OPEN

LINKED, APART, TIED, UNTIED = "linked", "apart", "tied", "untied"
ISLANDS = Question(
    Subject(Topic.ISLANDS),
    "Can units cross to nearby islands?",
    {LINKED: "Yes, at the narrowest gap", APART: "No, leave them unlinked"},
    LINKED,
)
GLOBE = Question(
    Subject(Topic.GLOBE),
    "Is this a real place?",
    {TIED: "Yes, in degrees: tie it to the globe", UNTIED: "No, draw it flat"},
    TIED,
)


@dataclass(frozen=True)
class PolygonMap:
    """`parts` has the keys of a scenario file: map, geography, control and perhaps globe."""

    parts: Json
    inquiry: Inquiry
    notes: list[str]


def read_polygon_map(document: Json, known: Known, answers: Answers) -> PolygonMap:
    """Raises `BadFile`."""
    notes: list[str] = []
    features, inquiry = features_in(document, notes), Inquiry(answers)
    names = properties.names_of(features, _name_key(features, inquiry), notes)
    grounds = dict(zip(names, properties.grounds_of(features, known, notes), strict=True))
    sides = dict(zip(names, properties.sides_of(features, known, notes), strict=True))
    water = {name for name, ground in grounds.items() if ground == WATER}
    if len(water) == len(names):
        raise BadFile(Fault("", "has only water; a map needs some land"))

    # Imported late, so that a server starts, and a bad file is refused, without numpy.
    from wargame.formats.areas import projection, sheet

    polygons = [feature.polygons for feature in features]
    system = str(part(part(document, "crs"), "properties").get("name", ""))
    if not (tied := projection.are_degrees(polygons, system)):
        notes.append("its coordinates are not degrees, so the map is not tied to the globe")
    made = sheet.traced(polygons, names, water, tied and inquiry.assume(GLOBE) == TIED)
    areas = {area["name"]: area for area in made.areas}
    if made.enlarged:
        notes.append(f"drew areas larger that were too small to pick: {some(made.enlarged)}")
    if hidden := [name for name in names if name not in areas]:
        notes.append(f"left out areas that lie wholly under others: {some(hidden)}")
    land = {name: area for name, area in areas.items() if name not in water}
    _link_islands(land, made.km_per_hex, inquiry, notes)
    for area in areas.values():
        # A link holds if either end lists it, so a long coast's are left to the land.
        if len(area["links"]) > MOST_LINKS:
            area["links"] = [n for n in area["links"] if len(areas[n]["links"]) > MOST_LINKS]
    parts: Json = {
        "map": {"areas": made.areas, "water": [name for name in areas if name in water]},
        "geography": {"terrain": _grouped({n: grounds[n] for n in land if grounds[n] != OPEN})},
        "control": _grouped({name: side.value for name in land if (side := sides[name])}),
    }
    if made.globe and made.km_per_hex:
        _tie(parts, made.globe, made.km_per_hex, notes)
    reject(oversteps(parts))
    return PolygonMap(parts, inquiry, notes)


def _name_key(features: list[Feature], inquiry: Inquiry) -> str:
    question = properties.name_question(features)
    wanted = inquiry.answers.choices.get(question.subject)
    if wanted and wanted not in question.choices and any(wanted in f.properties for f in features):
        question = question._replace(choices={wanted: wanted, **question.choices})
    return inquiry.assume(question)


def _link_islands(
    land: dict[str, Json], km: float | None, inquiry: Inquiry, notes: list[str]
) -> None:
    from wargame.formats.areas import islands

    if (crossings := islands.crossings(land, km)) and inquiry.assume(ISLANDS) == LINKED:
        for one, other in crossings:
            land[one]["links"].append(other)
            land[other]["links"].append(one)
        notes.append(f"linked across a gap: {some([' to '.join(pair) for pair in crossings])}")
    if apart := [group[0] for group in islands.landmasses(land)[1:]]:
        notes.append(f"no link joins the mainland to {some(apart)}; the editor can add one")


def _tie(parts: Json, tie: Json, km_per_hex: float, notes: list[str]) -> None:
    parts["geography"]["km_per_hex"] = km_per_hex
    south = {area["name"]: area["center"][1] for area in parts["map"]["areas"]}
    degrees = km_per_hex / UNITS / KM_PER_DEGREE
    latitudes = (tie["latitude"] + (south[tie["hex"]] - y) * degrees for y in south.values())
    if max(map(abs, latitudes)) < FARTHEST_LATITUDE:
        parts["globe"] = tie
    else:
        notes.append(
            f"it reaches past latitude {FARTHEST_LATITUDE}, so it is not tied to the globe"
        )


def _grouped(values: Mapping[str, str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for name, value in values.items():
        groups[value].append(name)
    return dict(groups)
