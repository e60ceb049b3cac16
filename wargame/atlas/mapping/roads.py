"""Joins neighboring towns, and the places where roads leave the map, by the cheapest ways.

Real roads are the cheapest. So a coarse map keeps only those that matter, and a fine one gains
the lanes that the atlas lacks.
"""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np

from wargame.atlas import world
from wargame.atlas.mapping.cells import Cells, Link, link
from wargame.atlas.mapping.rasters import NONE, Groups
from wargame.rulebook.map.geography import TownSize

HIGHWAY, ROAD = 0, 1
REAL_COSTS, BUILT_COST, NEW_COST = {HIGHWAY: 0.45, ROAD: 0.6}, 0.3, 1.2
"""For each hex of the way: by the rank of a real road, on a road already laid, and on none."""
GOING = {"hills": 1.3, "forested_hills": 1.5, "forest": 1.2, "mountains": 3, "marsh": 3, "ice": 9}
BRIDGE, CUSTOMS = 1.5, 2.5
LONGEST_NEW_KM, LONGEST_WILD_KM = 90, 30
WILD = {"mountains", "jungle", "tundra", "ice"}
DETOURS = {True: (4, 1.45, 1.1), False: (20, 2.2, 1.4)}
"""How many times as long the way round must be for a real road to be laid, and for a new one.
The three are for the slider at 0, 50 and 100."""
VILLAGES_FROM = 25
"""The setting below which no road is laid just for a village."""
COMPASS = ("east", "south", "west", "north")

Steps = list[dict[int, float]]
"""For each cell, those that can be reached from it, with the cost."""


@dataclass(frozen=True)
class Road:
    name: str
    cells: list[int]
    is_highway: bool


def lay_roads(cells: Cells, terrain: Mapping[int, str], rivers: set[Link]) -> list[Road]:
    real, exits = _real_roads(cells)
    setting, centers = cells.sheet.request.roads, cells.centers.tolist()
    stops = exits | {
        cell
        for cell, town in cells.towns.items()
        if setting >= VILLAGES_FROM or town.size is not TownSize.VILLAGE
    }
    costs: Steps = [{} for _ in centers]
    for a, b in set(cells.land_links) - (set(cells.straits) - real.keys()):
        length = abs(centers[a] - centers[b])
        if (a, b) in real:
            cost = length * REAL_COSTS[real[a, b][0]]
        else:
            going = sum(GOING.get(terrain.get(cell, ""), 1) for cell in (a, b)) / 2
            cost = length * NEW_COST * going + BRIDGE * ((a, b) in rivers)
            cost += CUSTOMS * bool(cells.countries[a] != cells.countries[b])
        costs[a][b] = costs[b][a] = cost

    built: Steps = [{} for _ in centers]
    detours = {
        is_real: math.exp(np.interp(setting, (0, 50, 100), np.log(row)))
        for is_real, row in DETOURS.items()
    }
    joined, stretches = Groups(len(centers)), []
    for cost, start, end in _neighboring(stops, costs):
        if not (way := _cheapest(start, end, costs, cost + 0.01, centers, BUILT_COST)):
            continue
        lengths = {link(a, b): abs(centers[a] - centers[b]) for a, b in pairwise(way)}
        new = {
            step: length
            for step, length in lengths.items()
            if step not in real and step[1] not in built[step[0]]
        }
        between_exits = start not in cells.towns and end not in cells.towns
        if _is_too_long(new, terrain, cells.sheet.km) or (
            between_exits and (new or cells.mesh.rim.issuperset(way))
        ):
            continue
        if joined.of(start) == joined.of(end):
            detour = detours[not new]
            if _cheapest(start, end, built, detour * sum(lengths.values()), centers, rate=1):
                continue
        for is_built, steps in groupby(pairwise(way), lambda step: step[1] in built[step[0]]):
            if not is_built:
                pairs = list(steps)
                stretches.append(([pairs[0][0], *(b for _, b in pairs)], start, end))
        for (a, b), length in lengths.items():
            built[a][b] = built[b][a] = length
            costs[a][b] = costs[b][a] = length * BUILT_COST
            joined.join(a, b)
    return list(_named(cells, stretches, real))


def _is_too_long(new: Mapping[Link, float], terrain: Mapping[int, str], km: float) -> bool:
    """A road that the atlas lacks is believable for a short way, and for less in the wilds."""
    wild = [length for (cell, _), length in new.items() if terrain.get(cell) in WILD]
    return (len(new) > 2 and sum(new.values()) * km > LONGEST_NEW_KM) or sum(
        wild
    ) * km > LONGEST_WILD_KM


def _real_roads(cells: Cells) -> tuple[dict[Link, tuple[int, str]], set[int]]:
    """The rank and number of each link's best road, and the cells where roads leave the map."""
    lines, segments = world.lines("roads"), cells.sheet.segments("roads", ROAD, longest=0.1)
    on_land, real, exits = set(cells.land_links), dict[Link, tuple[int, str]](), set[int]()
    at = cells.at(segments.starts)
    # A coast road that dips into a cell of water comes ashore again in the next.
    kept = ((at != NONE) & cells.land[at]) | ~cells.sheet.holds(segments.starts)
    points = zip(segments.lines[kept].tolist(), at[kept].tolist(), strict=True)
    for (line, a), (same, b) in pairwise(point for point, _ in groupby(points)):
        if line != same:
            continue
        if NONE in (a, b):
            if (cell := max(a, b)) in cells.mesh.rim:
                exits.add(cell)
        elif (step := link(a, b)) in on_land:
            road = int(lines.ranks[line]), lines.names[line]
            real[step] = min(real.get(step, road), road, key=lambda each: (each[0], not each[1]))
    # Where roads leave side by side, one is enough.
    for cell in sorted(exits):
        if not exits.isdisjoint(cells.mesh.neighbors[cell]):
            exits.remove(cell)
    return real, exits


def _neighboring(stops: set[int], steps: Steps) -> list[tuple[float, int, int]]:
    """The pairs of stops whose surroundings touch, with the cost between them, cheapest first."""
    nearest: dict[int, tuple[float, int]] = {}
    pairs: dict[Link, float] = {}
    waiting = [(0.0, stop, stop) for stop in sorted(stops)]
    while waiting:
        cost, cell, stop = heapq.heappop(waiting)
        if cell in nearest:
            continue
        nearest[cell] = cost, stop
        for onward, step in steps[cell].items():
            if onward not in nearest:
                heapq.heappush(waiting, (cost + step, onward, stop))
            elif (other := nearest[onward])[1] != stop:
                pair = link(stop, other[1])
                pairs[pair] = min(pairs.get(pair, math.inf), cost + step + other[0])
    return sorted((cost, *pair) for pair, cost in pairs.items())


def _cheapest(
    start: int, end: int, steps: Steps, most: float, centers: list[complex], rate: float
) -> list[int]:
    """The way, or none if it would cost more than `most`. No hex of it costs under `rate`."""
    came_from: dict[int, int] = {}
    waiting, goal = [(0.0, 0.0, start, NONE)], centers[end]
    while waiting and end not in came_from:
        _, cost, cell, before = heapq.heappop(waiting)
        if cell in came_from:
            continue
        came_from[cell] = before
        for onward, step in steps[cell].items():
            if onward not in came_from:
                least = cost + step + rate * abs(goal - centers[onward])
                if least <= most:
                    heapq.heappush(waiting, (least, cost + step, onward, cell))
    way = [end] if end in came_from else []
    while way and way[-1] != start:
        way.append(came_from[way[-1]])
    return way[::-1]


def _named(
    cells: Cells, stretches: list[tuple[list[int], int, int]], real: Mapping[Link, tuple[int, str]]
) -> Iterator[Road]:
    """By its number, with the stretches of that number joined up; or else by its ends."""
    groups = defaultdict(list)
    for way, start, end in stretches:
        ranks, numbers = zip(
            *(real.get(link(*step), (ROAD, "")) for step in pairwise(way)), strict=True
        )
        number = Counter(numbers).most_common(1)[0][0]
        ends = sorted((start, end), key=lambda stop: stop not in cells.towns)
        name = number or " – ".join(_stop_name(cells, stop) for stop in ends)
        groups[name, 2 * ranks.count(HIGHWAY) >= len(ranks)].append(way)
    uses: Counter[str] = Counter()
    for (name, is_highway), ways in groups.items():
        for way in _joined(ways):
            uses[name] += 1
            yield Road(name if uses[name] == 1 else f"{name} ({uses[name]})", way, is_highway)


def _stop_name(cells: Cells, stop: int) -> str:
    if stop in cells.towns:
        return cells.towns[stop].name[:90]
    sheet, at = cells.sheet, cells.centers[stop]
    return COMPASS[np.argmin([sheet.width - at.real, sheet.height - at.imag, at.real, at.imag])]


def _joined(ways: list[list[int]]) -> Iterator[list[int]]:
    while ways:
        way = ways.pop()
        for _ in range(2):
            while onward := next((w for w in ways if way[-1] in (w[0], w[-1])), None):
                ways.remove(onward)
                way += onward[1:] if onward[0] == way[-1] else onward[-2::-1]
            way.reverse()
        yield way
