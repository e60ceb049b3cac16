"""The names on the map, and how far out each can be shown without running into another."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import filterfalse, pairwise
from math import atan, degrees
from typing import NamedTuple

from wargame.cartography.geometry import Box, Point, between, heading, shifted, xy
from wargame.cartography.shapes import center, shapes_of, sheet
from wargame.cartography.svg import FAINT, INK, PAPER, escape, group, width_of
from wargame.rulebook.map.geography import Town, TownSize
from wargame.rulebook.map.hex_grid import HexGrid
from wargame.rulebook.map.places import Hex
from wargame.rulebook.scenario.definition import Scenario

TYPE_SIZES = {
    "near": {TownSize.CITY: 18, TownSize.TOWN: 16, TownSize.VILLAGE: 14},
    "middle": {TownSize.CITY: 23, TownSize.TOWN: 20, TownSize.VILLAGE: 18},
    "wide": {TownSize.CITY: 29, TownSize.TOWN: 26},
    "far": {TownSize.CITY: 44},
}
"""The towns named at each zoom, and in what size. `chart.css` repeats the sizes beyond `near`."""

LEGIBLE, MOST_NAMES = 11, 400
"""Pixels of type in a small picture, and as many names as it can bear."""
RIVER_SIZE, SEA_SIZE = 15, 18
NAME_TOP = 26
"""Town names hang in the lane between two rows of counters."""
HALO = f'stroke="{PAPER}" stroke-width="3.5" stroke-opacity=".85" paint-order="stroke"'


class Label(NamedTuple):
    at: Point
    svg: str
    slant: float = 0
    """How much farther than a level name it may reach up and down."""


class Lettering(NamedTuple):
    """Towns are apart from the rest, because they are drawn over arrows and lines."""

    features: str
    towns: str


def lettering(
    scenario: Scenario, window: Box | None = None, *, hex_names: bool = True
) -> Lettering:
    """Every name, or only those in a window."""
    return _lettering(scenario, window, hex_names) if window else _every_name(scenario, hex_names)


def town_names(scenario: Scenario, zoom: float) -> str:
    """For a picture too small for every name: those that fit at a legible size, cities first."""
    board, size = scenario.opening.board, round(LEGIBLE / zoom)
    width, objectives = sheet(board).width, set(scenario.victory.objectives)
    order = [TownSize.CITY, TownSize.TOWN, TownSize.VILLAGE]
    towns = sorted(
        _named_places(scenario), key=lambda t: (t.hex not in objectives, order.index(t.size))
    )
    taken: set[tuple[int, int]] = set()
    names: list[str] = []
    for town in towns:
        (x, y), half = center(board, town.hex), round(width_of(town.name, size) / 2)
        x, y = min(max(x, half), width - half), y + max(NAME_TOP, size // 2)
        columns = range((x - half) // size, (x + half) // size + 1)
        cells = {(column, row) for column in columns for row in (y // size, y // size + 1)}
        if (
            len(names) < MOST_NAMES
            and town.size is not TownSize.VILLAGE
            and taken.isdisjoint(cells)
        ):
            taken |= cells
            names.append(f'<text x="{x}" y="{y}" dy=".76em">{escape(town.name)}</text>')
    halo = f'stroke="{PAPER}" stroke-width="{size // 5}" paint-order="stroke"'
    return group(
        "towns", "".join(names), f'font-size="{size}" font-weight="600" fill="{INK}" {halo}'
    )


@lru_cache(maxsize=16)
def _every_name(scenario: Scenario, hex_names: bool) -> Lettering:
    return _lettering(scenario, None, hex_names)


def _lettering(scenario: Scenario, window: Box | None, hex_names: bool) -> Lettering:
    def shown(kind: Callable[[Scenario], Iterator[Label]]) -> str:
        labels = _laid_out(scenario, kind)
        return "".join(
            svg for at, svg, slant in labels if not window or window.holds(at, 40 + slant)
        )

    italic = 'font-style="italic"'
    hexes = _hex_names(scenario, window) if hex_names else ""
    features = (
        f'<g class="hex-names" font-size="11" fill="{FAINT}">{hexes}</g>'
        + group("regions", shown(_regions), f'{italic} font-size="21" fill="#75683f"')
        + group("seas", shown(_seas), f'{italic} font-size="{SEA_SIZE}" fill="#2b6486"')
        + group("rivers", shown(_rivers), f'{italic} font-size="{RIVER_SIZE}" fill="#2f6f99"')
        + group("road-names", shown(_roads), f'font-size="11" fill="#7c5523" {HALO}')
    )
    return Lettering(features, group("towns", shown(_towns), f'fill="{INK}" {HALO}'))


@lru_cache(maxsize=80)
def _laid_out(scenario: Scenario, kind: Callable[[Scenario], Iterator[Label]]) -> tuple[Label, ...]:
    return tuple(kind(scenario))


def _hex_names(scenario: Scenario, window: Box | None) -> str:
    """On a large map `detail.js` writes these instead, in the same way."""
    board = scenario.opening.board
    grid = board.graph
    # A road that runs north through flat-topped hexes would strike out a name in the middle.
    aside = 'dx="-15" dy="-39"' if isinstance(grid, HexGrid) and grid.flat_topped else 'dy="-41"'
    shapes, lettered = shapes_of(board), {town.name for town in _named_places(scenario)}
    places = shapes.in_window(window, 40) if window else grid
    return "".join(
        f'<text x="{x}" y="{y}" {aside}>{place}</text>'
        for place in places
        if isinstance(place, Hex) or (str(place) not in lettered and board.is_land(place))
        for x, y in [shapes.center(place)]
    )


def _named_places(scenario: Scenario) -> Sequence[Town]:
    """Every land area is lettered like a town at least, by its own name if it has no town."""
    board, towns = scenario.opening.board, scenario.geography.towns
    if isinstance(board.graph, HexGrid):
        return towns
    bare = filterfalse(scenario.geography.town_in.__contains__, filter(board.is_land, board.graph))
    return [
        *(replace(t, size=TownSize.TOWN) if t.size is TownSize.VILLAGE else t for t in towns),
        *(Town(str(area), area, TownSize.TOWN) for area in bare),
    ]


def _towns(scenario: Scenario) -> Iterator[Label]:
    zooms = {zoom: _legible(scenario, zoom) for zoom in TYPE_SIZES if zoom != "near"}
    width = sheet(scenario.opening.board).width
    for town in _named_places(scenario):
        (x, y), rank = center(scenario.opening.board, town.hex), _rank(scenario, town)
        classes = " ".join([rank, *(zoom for zoom, towns in zooms.items() if town in towns)])
        weight = "" if rank is TownSize.VILLAGE else ' font-weight="600"'
        half = round(width_of(town.name, TYPE_SIZES["middle"][rank]) / 2)
        yield Label(
            (x, y),
            f'<text class="{classes}" data-town="{town.hex}" x="{min(max(x, half), width - half)}"'
            f' y="{y + NAME_TOP}" dy=".76em" font-size="{TYPE_SIZES["near"][rank]}"{weight}>'
            f"{escape(town.name)}</text>",
        )


def _rank(scenario: Scenario, town: Town) -> TownSize:
    """An objective is lettered like a city, however small it is."""
    return TownSize.CITY if town.hex in scenario.victory.objectives else town.size


def _legible(scenario: Scenario, zoom: str) -> set[Town]:
    """The towns whose names fit at a zoom, the most important first."""
    sizes, objectives = TYPE_SIZES[zoom], scenario.victory.objectives
    towns = [town for town in _named_places(scenario) if _rank(scenario, town) in sizes]
    towns.sort(key=lambda town: (town.hex not in objectives, -sizes[_rank(scenario, town)]))
    lanes: dict[int, list[tuple[int, int, float]]] = defaultdict(list)
    shown = set()
    for town in towns:
        x, y = center(scenario.opening.board, town.hex)
        size = sizes[_rank(scenario, town)]
        half, near = width_of(town.name, size) / 2 + 4, (lanes[y // 50 + n] for n in (-1, 0, 1))
        level = (each for lane in near for each in lane if abs(each[1] - y) < size)
        if all(abs(other_x - x) > half + other_half for other_x, _, other_half in level):
            lanes[y // 50].append((x, y, half))
            shown.add(town)
    return shown


def _regions(scenario: Scenario) -> Iterator[Label]:
    width = sheet(scenario.opening.board).width
    for region in scenario.geography.regions:
        x, y = at = center(scenario.opening.board, region.hex)
        half, name = round(width_of(region.name, 38) / 2), escape(region.name)
        x = min(max(x, half), width - half)
        yield Label(at, f'<text x="{x}" y="{y}" letter-spacing="3">{name}</text>')


def _seas(scenario: Scenario) -> Iterator[Label]:
    """Each area of water, by its own name."""
    board = scenario.opening.board
    for sea in () if isinstance(board.graph, HexGrid) else sorted(board.water):
        x, y = at = center(board, sea)
        yield Label(at, f'<text x="{x}" y="{y + NAME_TOP}" dy=".76em">{sea}</text>')


def _rivers(scenario: Scenario) -> Iterator[Label]:
    """A river is named now and then, beside a hexside that no town's name is near."""
    board, geography = scenario.opening.board, scenario.geography
    towns = (center(board, hex) for hex in geography.town_in)
    names = defaultdict(list)
    for left, top in towns:
        names[left // 200].append((left, top + NAME_TOP + 8))
    for course in geography.rivers:
        for line in shapes_of(board).along(course.links):
            wait = min(3, len(line) // 3)
            for start, end in pairwise(line):
                wait -= 1
                if wait >= 0 or start[0] == end[0]:
                    continue
                way = heading(*sorted([start, end]))
                x, y = at = shifted(between(start, end), way, 0, 19)
                near = (name for n in (-85, 85) for name in names[int(x + n) // 200])
                if any(abs(x - left) < 85 and abs(y - top) < 45 for left, top in near):
                    continue
                wait, turn = 14, round(degrees(atan(way[1] / way[0])))
                place = f'transform="translate({xy(at)})rotate({turn})"'
                slant = abs(way[1]) * width_of(course.name, RIVER_SIZE) / 2
                yield Label(at, f"<text {place}>{escape(course.name)}</text>", slant)


def _roads(scenario: Scenario) -> Iterator[Label]:
    """A road is numbered now and then, where it runs alone through open country.

    One that is only known by its ends, as in "Fulda \N{EN DASH} Kassel", is not.
    """
    roads = scenario.opening.board.roads
    visits = Counter(hex for hexes in roads.values() for hex in hexes)
    for name, hexes in roads.items():
        free = [h for h in hexes[1:-1] if visits[h] == 1 and h not in scenario.geography.town_in]
        for hex in free[len(free) % 6 // 2 :: 6] if " \N{EN DASH} " not in name else ():
            x, y = center(scenario.opening.board, hex)
            number = escape(name.partition(" (")[0])
            yield Label((x, y), f'<text x="{x}" y="{y + 4}" font-weight="600">{number}</text>')
