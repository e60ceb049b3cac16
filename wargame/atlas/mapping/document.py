"""Runs the steps, and writes what they make as a scenario file."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from wargame.atlas import world
from wargame.atlas.gazetteer import gazetteer
from wargame.atlas.mapping.areas import lay_areas
from wargame.atlas.mapping.cells import Cells
from wargame.atlas.mapping.hexes import lay_hexes
from wargame.atlas.mapping.islands import enlarge_island
from wargame.atlas.mapping.labels import place_labels
from wargame.atlas.mapping.rivers import Course, lay_rivers
from wargame.atlas.mapping.roads import lay_roads
from wargame.atlas.mapping.sheet import Sheet
from wargame.atlas.mapping.sides import Division
from wargame.atlas.mapping.terrain import OWN_TYPES, classify
from wargame.atlas.request import MapRequest, Shape
from wargame.atlas.search import folded
from wargame.formats.fields import ranges_of
from wargame.formats.json_text import Json
from wargame.rulebook.map.globe import wrapped
from wargame.rulebook.map.places import Hex
from wargame.rulebook.sides import Side

LONGEST_ID = 50


def lay_cells(request: MapRequest) -> Cells:
    enlarge_island(sheet := Sheet(request))
    return (lay_areas if request.shape is Shape.AREAS else lay_hexes)(sheet)


def write_document(cells: Cells, division: Division) -> Json:
    sheet, names, title = cells.sheet, cells.names, _title(cells)
    terrain, rivers = classify(cells), lay_rivers(cells)
    roads = lay_roads(cells, terrain, {edge for river in rivers for edge in river.edges})
    latitude, longitude = sheet.degrees(cells.centers[cells.anchor])
    own_types = {kind: dict(look) for kind, look in OWN_TYPES.items() if kind in terrain.values()}
    labels = place_labels(cells, seas=sheet.request.shape is not Shape.AREAS)
    return {
        "format": 1,
        "id": folded(title.replace("°", "")).replace(" ", "-")[:LONGEST_ID] or "generated",
        "title": title,
        "summary": f"{division.names[Side.RED]} against {division.names[Side.BLUE]}, on"
        f" {sheet.width * sheet.km:,.0f} by {sheet.height * sheet.km:,.0f} km around {title}."
        " The war is hypothetical."
        + " The island is drawn larger than it is, to make room for it."
        * sheet.is_enlarged,
        "credits": list(world.index()["credits"]),
        "sides": {side.value: {"name": division.names[side]} for side in Side},
        "globe": {
            "hex": names[cells.anchor],
            "latitude": round(float(latitude), 3),
            "longitude": round(wrapped(float(longitude)), 3),
        },
        "map": cells.graph
        | {
            "water": _listed(cells, (cell for cell, dry in enumerate(cells.land) if not dry)),
            "roads": {road.name: [names[cell] for cell in road.cells] for road in roads},
            "sources": {},
        },
        "geography": {
            "km_per_hex": int(sheet.km) if sheet.km == int(sheet.km) else sheet.km,
            **({"terrain_types": own_types} if own_types else {}),
            "terrain": _terrain(cells, terrain),
            "towns": [
                {"name": town.name, "hex": names[cell], "size": town.size.value}
                | dict(
                    zip(("latitude", "longitude"), gazetteer().position(town.number), strict=True)
                )
                for cell, town in cells.towns.items()
            ],
            "rivers": [_course(cells, river) for river in rivers],
            "borders": [_course(cells, border) for border in _borders(cells)],
            "regions": [{"name": name, "hex": names[cell]} for cell, name in labels.items()],
            "highways": [road.name for road in roads if road.is_highway],
        },
        "control": {side.value: _listed(cells, division.ground[side]) for side in Side},
        "formations": [],
        "units": [],
    }


def _title(cells: Cells) -> str:
    """The town that was asked for, or else a large one near the middle."""
    center, origin = cells.sheet.request.center, cells.sheet.origin
    if center.name:
        return center.name
    if cells.towns:
        return max(
            cells.towns.values(), key=lambda t: t.population / (1 + abs(t.point - origin)) ** 3
        ).name
    north, east = center.latitude, center.longitude
    return f"{abs(north):.1f}°{'NS'[north < 0]} {abs(east):.1f}°{'EW'[east < 0]}"


def _listed(cells: Cells, numbers: Iterable[int]) -> list[str]:
    request = cells.sheet.request
    if request.shape is Shape.AREAS:
        return [cells.names[number] for number in numbers]
    return ranges_of(Hex(n % request.columns + 1, n // request.columns + 1) for n in numbers)


def _terrain(cells: Cells, terrain: Mapping[int, str]) -> Json:
    return {
        kind: _listed(cells, (cell for cell in terrain if terrain[cell] == kind))
        for kind in sorted(set(terrain.values()))
    }


def _borders(cells: Cells) -> list[Course]:
    between, known = defaultdict(list), world.index()["countries"]
    for edge in cells.land_links:
        if len(pair := sorted({known[cells.countries[cell]][1] for cell in edge})) > 1:
            between["–".join(pair) + " border"].append(edge)
    return [
        Course(name, course)
        for name, edges in sorted(between.items())
        for course, _ in cells.mesh.courses(edges)
    ]


def _course(cells: Cells, course: Course) -> Json:
    edges = [f"{cells.names[a]}/{cells.names[b]}" for a, b in course.edges]
    return {"name": course.name, **({"major": True} if course.major else {}), "course": edges}
