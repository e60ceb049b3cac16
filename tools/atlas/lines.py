"""The atlas's roads and rivers."""

import cmath
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import shapely
from sources import NAMES, Record, Sources

from wargame.atlas.search import folded
from wargame.atlas.world import MINOR_RANK, Array

ROAD_TOLERANCE, RIVER_TOLERANCE = 0.015, 0.006
SAME_RIVER = 0.06
"""Like the tolerances, in degrees: how far apart the two sources may draw one river."""
GAP, BANK = 0.04, 0.09
SHORTEST_RIVER = 0.25
HIGHWAY, ROAD = 0, 1


class Line(NamedTuple):
    rank: int
    name: str
    points: Array
    """Longitude and latitude."""


def roads(sources: Sources) -> list[Line]:
    groups: dict[tuple[int, str], list[Any]] = defaultdict(list)
    for record, line in sources.features("roads"):
        if record["featurecla"] == "Road" and not record["type"].startswith("Ferry"):
            main = record["type"] == "Major Highway" or record["expressway"] == 1
            groups[HIGHWAY if main else ROAD, _number(record)] += list(shapely.get_parts(line))
    return [
        Line(rank, name, shapely.get_coordinates(line.simplify(ROAD_TOLERANCE)))
        for (rank, name), parts in sorted(groups.items())
        for line in _merged(parts)
    ]


def _number(record: Record) -> str:
    if record["sov_a3"] == "USA" and record["name"]:
        prefix = {"Interstate": "I-", "Federal": "US "}.get(record["level"], "")
        return f"{prefix}{record['name']}"
    national = record["local"] if record["local"][:1].isalpha() else ""
    return str(national or record["label"] or record["name"])


def rivers(sources: Sources) -> list[Line]:
    """Natural Earth's, which have names, and then what GSHHG adds to them."""
    groups: dict[tuple[str, int], list[Any]] = defaultdict(list)
    ranks: dict[tuple[str, int], int] = {}
    for record, line in sources.features("rivers_lake_centerlines"):
        key = (record["name_en"] or record["name"], record["rivernum"])
        groups[key] += list(shapely.get_parts(line))
        ranks[key] = min(ranks.get(key, MINOR_RANK), int(record["scalerank"]))
    named = [(ranks[key], key[0], line) for key in groups for line in _strokes(groups[key])]
    others = _strokes(list(_beyond([line for *_, line in named], _gshhg_rivers(sources))))
    others = [line for line in others if line.length > SHORTEST_RIVER]
    names = _names(sources, others)
    found = named + [(MINOR_RANK, names.get(n, ""), line) for n, line in enumerate(others)]
    found += [(0, name, shapely.LineString(points)) for name, points in NAMES["straits"].items()]
    found.sort(key=lambda each: (each[0], -each[2].length))
    return [
        Line(rank, name, shapely.get_coordinates(line.simplify(RIVER_TOLERANCE)))
        for rank, name, line in found
    ]


def _names(sources: Sources, lines: list[Any]) -> dict[int, str]:
    towns = sorted(sources.json("cities500.json").values(), key=lambda town: town["population"])
    points = {
        (town["countrycode"], folded(town["name"])): shapely.Point(
            town["longitude"], town["latitude"]
        )
        for town in towns
    }
    tree, names = shapely.STRtree(lines), dict[int, str]()
    for name, (country, *on_it) in NAMES["rivers"].items():
        first, second = (
            set(tree.query(points.get((country, folded(town))), "dwithin", BANK)) for town in on_it
        )
        if len(both := first & second) != 1 or both & names.keys():
            raise ValueError(
                f"The towns of the {name} in names.toml are not on one nameless river."
            )
        names[both.pop()] = name
    return names


def _gshhg_rivers(sources: Sources) -> list[Any]:
    packed = sources.paths["rivers_i.dat"].read_bytes()
    rows = map(str.split, sources.paths["riversmeta_i.dat"].read_text().splitlines())
    lines = (np.frombuffer(packed, "<f4", 2 * int(row[2]), int(row[5])) for row in rows)
    return _merged([shapely.LineString(line.reshape(-1, 2)) for line in lines if len(line) > 2])


def _beyond(known: list[Any], lines: list[Any]) -> Iterator[Any]:
    """The stretches that are not known. One that was cut short is carried on to the known river."""
    tree = shapely.STRtree(known)
    corridors = shapely.buffer(shapely.simplify(known, RIVER_TOLERANCE), SAME_RIVER, quad_segs=2)
    for line in lines:
        if not len(near := tree.query(line, "dwithin", SAME_RIVER)):
            yield line
            continue
        beside = shapely.multilinestrings([known[each] for each in near])
        box = shapely.buffer(line.envelope, GAP).envelope
        rest = line.difference(shapely.union_all(shapely.intersection(corridors[near], box)))
        for part in shapely.get_parts(rest):
            if part.is_empty:
                continue
            points = list(part.coords)
            ends = [shapely.shortest_line(beside, shapely.Point(points[at])) for at in (0, -1)]
            first, last = ([end.coords[0]] * (end.length < 1.1 * SAME_RIVER) for end in ends)
            # A short stretch that leaves a river and comes back to it is the same river.
            if not (first and last and part.length < 4 * SHORTEST_RIVER):
                yield shapely.LineString([*first, *points, *last])


def _merged(parts: list[Any]) -> list[Any]:
    return list(shapely.get_parts(shapely.line_merge(shapely.multilinestrings(parts))))


def _strokes(parts: list[Any]) -> list[Any]:
    """Joins lines across small gaps, and at a fork the two that run on the straightest."""
    parts = [part for part in _merged(parts) if part.length]
    ends = [shapely.get_point(part, at) for part in parts for at in (0, -1)]

    def heading(end: int) -> complex:
        part = parts[end // 2]
        inner = part.interpolate(min(0.2, part.length / 2) * (-1 if end % 2 else 1))
        return complex(ends[end].x - inner.x, ends[end].y - inner.y) or 1

    close = shapely.STRtree(ends).query(ends, "dwithin", GAP).T.tolist() if ends else []
    bends = sorted(
        (abs(cmath.phase(-heading(a) / heading(b))), a, b) for a, b in close if a // 2 < b // 2
    )
    partner: dict[int, int] = {}
    for bend, a, b in bends:
        if bend < 2 and a not in partner and b not in partner:
            partner[a], partner[b] = b, a
    strokes, used = [], set()
    for start in sorted(range(len(ends)), key=partner.__contains__):
        points: list[Any] = []
        end: int | None = start
        while end is not None and end // 2 not in used:
            used.add(end // 2)
            points += parts[end // 2].coords[:: -1 if end % 2 else 1]
            end = partner.get(end ^ 1)
        if points:
            strokes.append(shapely.LineString(points))
    return strokes
