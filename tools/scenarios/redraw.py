"""Prints the atlas's map of a place with another year's nations and towns, for `build.py --map`."""

import argparse
import json
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
from recipe import Part, RecipeError, Side

from wargame.atlas import world
from wargame.atlas.mapping.cells import Cells
from wargame.atlas.mapping.document import lay_cells, write_document
from wargame.atlas.mapping.sides import Division
from wargame.atlas.request import AtlasError, Location, MapRequest
from wargame.atlas.search import find_place
from wargame.formats.json_text import Json
from wargame.formats.place_ranges import as_ranges, places_listed
from wargame.formats.sections.board import MapSection
from wargame.rulebook.map.place_sets import PlaceSet
from wargame.rulebook.sides import Side as Sides


class Nation(Part):
    """It has the countries of `today` and the land of `also`, and `side` holds it all."""

    name: str
    today: str = ""
    also: list[str] = []
    side: Side | None = None


class Survey(Part):
    latitude: float
    longitude: float
    km: int
    columns: int
    rows: int
    cities: list[str]
    towns: list[str]
    moved: dict[str, str] = {}
    land: list[str] = []
    water: list[str] = []
    terrain: dict[str, list[str]] = {}
    railways: list[str] = []
    labels: dict[str, str] = {}
    sources: dict[Side, list[str]] = {}
    held: dict[Side, list[str]] = {}
    """What a side holds of its enemy's ground."""
    nations: dict[str, Nation]


class WideRequest(MapRequest):
    """A continent is a little wider than the atlas lets its users ask for."""

    def __post_init__(self) -> None:
        pass


def redraw(survey: Survey) -> Json:
    center = Location(survey.latitude, survey.longitude)
    cells = lay_cells(WideRequest(center, survey.km, survey.columns, survey.rows, towns=0))
    land = cells.land.copy()
    land[_numbers(cells, survey.land)], land[_numbers(cells, survey.water)] = True, False
    cells = replace(cells, land=land)
    towns = dict(_town(cells, survey, entry) for entry in survey.cities + survey.towns)
    sites = {town["name"]: cell for cell, town in towns.items()}
    owners = _owners(cells, survey)
    holders = {cell: survey.nations[id].side for cell, id in owners.items()}
    holders |= {c: side for side, ranges in survey.held.items() for c in _numbers(cells, ranges)}
    held = {side: [cell for cell in holders if holders[cell] == side] for side in Sides}
    document = write_document(cells, Division(held, {}, dict.fromkeys(Sides, "")))
    geography = document["geography"]
    cities = [cells.names[cell] for cell, town in towns.items() if town["size"] == "city"]
    roads = dict(_railways(cells, survey, sites))
    document["map"] |= {
        "roads": roads,
        "sources": {
            side: [cells.names[sites[name]] for name in names]
            for side, names in survey.sources.items()
        },
    }
    geography |= {
        "terrain": _terrain(cells, geography["terrain"], survey.terrain | {"city": cities}),
        "towns": list(towns.values()),
        "borders": list(_borders(cells, survey, owners)),
        "regions": [{"name": name, "hex": hex_} for name, hex_ in survey.labels.items()],
        "highways": [],
    }
    nations = [
        {
            "id": id,
            "name": nation.name,
            "ground": [cells.names[c] for c in owners if owners[c] == id],
        }
        for id, nation in survey.nations.items()
    ]
    return document | {"rules": {"options": {"nations": {"nations": nations}}}}


def _numbers(cells: Cells, ranges: list[str]) -> list[int]:
    return [cells.names.index(str(place)) for place in _places(cells, ranges)]


def _places(cells: Cells, ranges: Iterable[str]) -> PlaceSet:
    grid = MapSection.model_validate(cells.graph | {"sources": {}}).board().graph
    return places_listed(grid, ranges)


def _town(cells: Cells, survey: Survey, entry: str) -> tuple[int, Json]:
    name, found = re.split("[=,]", entry)[0], find_place(entry.split("=")[-1])
    point = cells.sheet.project(np.array([found.latitude]), np.array([found.longitude]))
    hex_ = survey.moved.get(name) or cells.names[cells.at(point)[0]]
    if not cells.land[cell := cells.names.index(hex_)]:
        raise RecipeError(f"{name} is in the water, in {hex_}: list it under moved")
    return cell, {
        "name": name,
        "hex": hex_,
        "size": "city" if entry in survey.cities else "town",
        "latitude": found.latitude,
        "longitude": found.longitude,
    }


def _owners(cells: Cells, survey: Survey) -> dict[int, str]:
    """The id of the nation that has each cell of land."""
    nations, countries = survey.nations.items(), world.index()["countries"]
    heirs = {code: id for id, nation in nations for code in nation.today.split()}
    taken = {cell: id for id, nation in nations for cell in _numbers(cells, nation.also)}
    owners = {}
    for cell in cells.ashore:
        if not (owner := taken.get(cell) or heirs.get(countries[cells.countries[cell]][0])):
            raise RecipeError(f"no nation has {cells.names[cell]}")
        owners[cell] = owner
    return owners


def _terrain(cells: Cells, found: Json, own: dict[str, list[str]]) -> Json:
    """The atlas's cities are today's, so only the survey's are kept."""
    listed = [*((kind, ranges) for kind, ranges in found.items() if kind != "city"), *own.items()]
    kinds = {cell: kind for kind, ranges in listed for cell in _numbers(cells, ranges)}
    return {
        kind: as_ranges(
            _places(cells, [cells.names[cell] for cell in kinds if kinds[cell] == kind])
        )
        for kind in sorted(set(kinds.values()))
    }


def _borders(cells: Cells, survey: Survey, owners: dict[int, str]) -> Iterator[Json]:
    between = defaultdict(list)
    for edge in cells.land_links:
        if len(pair := sorted({survey.nations[owners[cell]].name for cell in edge})) > 1:
            between["–".join(pair) + " border"].append(edge)
    for name, edges in sorted(between.items()):
        for course, _ in cells.mesh.courses(edges):
            yield {
                "name": name,
                "course": [f"{cells.names[a]}/{cells.names[b]}" for a, b in course],
            }


def _railways(
    cells: Cells, survey: Survey, sites: dict[str, int]
) -> Iterator[tuple[str, list[str]]]:
    for line in survey.railways:
        for start, end in pairwise(line.split(", ")):
            way = _shortest(cells, sites[start], sites[end])
            yield f"{start} – {end}", [cells.names[cell] for cell in way]


def _shortest(cells: Cells, start: int, end: int) -> list[int]:
    """Of the shortest ways by land, the one that keeps nearest to the straight line."""
    steps, waiting = {end: 0}, [end]
    for cell in waiting:
        onward = [n for n in cells.mesh.neighbors[cell] if cells.land[n] and n not in steps]
        steps |= dict.fromkeys(onward, steps[cell] + 1)
        waiting += onward
    way, at = [start], cells.centers
    while (here := way[-1]) != end:
        nearer = (n for n in cells.mesh.neighbors[here] if steps.get(n) == steps[here] - 1)
        way.append(
            min(nearer, key=lambda n: round(abs(at[n] - at[start]) + abs(at[n] - at[end]), 6))
        )
    return way


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("survey", type=Path)
    path = parser.parse_args().survey
    try:
        survey = Survey.model_validate(tomllib.loads(path.read_text(encoding="utf-8")))
        print(json.dumps(redraw(survey)))
    except (OSError, ValueError, RecipeError, AtlasError) as error:
        parser.exit(2, f"{path}: {error}\n")


if __name__ == "__main__":
    main()
