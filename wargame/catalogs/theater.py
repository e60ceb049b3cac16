"""Where on a map the war is: each side's ground, and the front between them."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from statistics import median

from wargame.formats.fields import validated
from wargame.formats.json_text import Json
from wargame.formats.turn.turn_file import BoardFile
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.geography import TownSize
from wargame.rulebook.map.places import Place
from wargame.rulebook.sides import Side

MINOR = 0.15
"""A region with less than this share of the smaller side's largest has no part in the war."""
LONGEST_FRONT = 40
"""Places. Of a longer front, the part nearest the middle of the map is manned."""
BEACHHEAD_SHARE, LARGEST_BEACHHEAD = 0.2, 40
CORRIDOR = 3
"""How many steps longer than the shortest a way across neutral ground may be."""

Region = frozenset[Place]


class CannotPropose(Exception):
    """Its text is for the user."""


@dataclass(frozen=True)
class Theater:
    board: Board
    control: Mapping[Place, Side]
    title: str

    @cached_property
    def land(self) -> list[Place]:
        return [place for place in self.board.graph if place not in self.board.water]

    @cached_property
    def middle(self) -> complex:
        """Of the whole map, which is where its author's interest lies."""
        return self.middle_of(list(self.board.graph))

    @cached_property
    def landmasses(self) -> list[Region]:
        return _regions(self.board, self.land)

    @cached_property
    def homelands(self) -> dict[Side, list[Region]]:
        """Each side's connected regions, the largest first, without small islands and enclaves."""
        found = {
            side: _regions(self.board, [p for p in self.land if self.control.get(p) is side])
            for side in Side
        }
        least = MINOR * min(len(own[0]) if own else 0 for own in found.values())
        return {side: [each for each in own if len(each) >= least] for side, own in found.items()}

    @cached_property
    def front(self) -> dict[Side, list[Place]]:
        """Each side's places that touch the enemy's, on the landmass that has the most."""
        red, blue = (frozenset[Place]().union(*self.homelands[s]) for s in (Side.RED, Side.BLUE))
        touching = self.board.around(red) & blue
        line = max((touching & mass for mass in self.landmasses), key=len, default=set())
        manned = sorted(line, key=lambda p: (abs(self.at(p) - self.middle), p))[:LONGEST_FRONT]
        return {Side.BLUE: sorted(manned), Side.RED: sorted(self.board.around(manned) & red)}

    @cached_property
    def regions(self) -> dict[Side, list[Region]]:
        """The homelands that reach the front."""
        return {
            side: [each for each in own if not each.isdisjoint(self.front[side])]
            for side, own in self.homelands.items()
        }

    @cached_property
    def depth(self) -> dict[Side, dict[Place, int]]:
        """For each place of those regions, the steps to its own side's front."""
        return {
            side: steps_from(self.board, self.front[side], frozenset[Place]().union(*own))
            for side, own in self.regions.items()
        }

    @cached_property
    def stride(self) -> float:
        """The usual length of a step, in hexes' widths. Areas are larger than hexes."""
        ends = ((a, b) for a in self.front[Side.BLUE] for b in self.board.neighbors(a))
        return median(abs(self.at(a) - self.at(b)) for a, b in ends) or 1

    @cached_property
    def roads_through(self) -> Counter[Place]:
        return Counter(place for road in self.board.roads.values() for place in set(road))

    def at(self, place: Place) -> complex:
        return self.board.graph.center(place)

    def middle_of(self, places: Collection[Place]) -> complex:
        return sum(map(self.at, sorted(places)), 0j) / max(len(places), 1)

    def apart(self, place: Place, others: Iterable[Place]) -> float:
        """About how many steps it is to the nearest of the others."""
        gaps = (abs(self.at(place) - self.at(other)) for other in others)
        return min(gaps, default=math.inf) / self.stride

    def importance(self, place: Place) -> float:
        """From 0 for empty country to 4 for a city at a crossroads."""
        town = self.board.geography.town_in.get(place)
        size = 2 + list(TownSize).index(town.size) / 2 if town else 0
        return size + min(self.roads_through[place], 2) / 2


def theater_of(document: Json) -> Theater:
    """Of a scenario file, which needs no forces or objectives. Raises `BadFile`."""
    kept = {
        key: document[key] for key in ("format", "map", "geography", "control") if key in document
    }
    file = validated(BoardFile, kept | {"turn": 1, "formations": [], "units": []})
    board = file.board()
    return Theater(board, file.position(board).control, document.get("title", ""))


def with_a_front(theater: Theater) -> Theater:
    """Where the sides do not touch, gives out ground so that they do."""
    if theater.front[Side.RED]:
        return theater
    if not any(len(mass) > 1 for mass in theater.landmasses):
        many = theater.board.graph.terms.many
        raise CannotPropose(
            f"There is no room for a front. The map needs two {many} of land that touch."
        )
    for remedy in (_across_neutral_ground, _beachhead, _halves):
        changed = replace(theater, control={**theater.control, **remedy(theater)})
        if changed.front[Side.RED]:
            return changed
    # Only a larger island elsewhere can have made those halves too small to count.
    return replace(theater, control=_halves(theater))


def steps_from(board: Board, starts: Iterable[Place], within: Set[Place]) -> dict[Place, int]:
    """The nearest first."""
    steps = dict.fromkeys(waiting := sorted(starts), 0)
    for place in waiting:
        for near in board.neighbors(place):
            if near in within and near not in steps:
                steps[near] = steps[place] + 1
                waiting.append(near)
    return steps


def _regions(board: Board, places: Sequence[Place]) -> list[Region]:
    left, found = set(places), []
    for place in places:
        if place in left:
            found.append(region := frozenset(steps_from(board, [place], left)))
            left -= region
    return sorted(found, key=len, reverse=True)


def _across_neutral_ground(theater: Theater) -> dict[Place, Side]:
    """Each side has overrun its half of the way to the other."""
    land = set(theater.land)
    red, blue = (
        steps_from(theater.board, chain(*theater.homelands[side]), land)
        for side in (Side.RED, Side.BLUE)
    )
    ways = {place: red[place] + blue[place] for place in red if place in blue}
    longest = min(ways.values(), default=0) + CORRIDOR
    return {
        place: Side.RED if red[place] <= blue[place] else Side.BLUE
        for place, length in ways.items()
        if length <= longest
    }


def _beachhead(theater: Theater) -> dict[Place, Side]:
    """Red has landed on the shore of Blue's homeland that is nearest to its own."""
    if not all(theater.homelands.values()):
        return {}
    board, target = theater.board, theater.homelands[Side.BLUE][0]
    home = theater.middle_of(theater.homelands[Side.RED][0])
    shore = [p for p in target if not board.water.isdisjoint(board.graph.adjacent(p))]
    beach = min(shore or target, key=lambda place: (abs(theater.at(place) - home), place))
    size = min(math.ceil(len(target) * BEACHHEAD_SHARE), LARGEST_BEACHHEAD, len(target) - 1)
    return dict.fromkeys(islice(steps_from(board, [beach], target), size), Side.RED)


def _halves(theater: Theater) -> dict[Place, Side]:
    """Red gets the east of the largest landmass, unless it holds only ground in the west."""
    mass = sorted(theater.landmasses[0], key=lambda place: (theater.at(place).real, place))
    west, east = mass[: len(mass) // 2], mass[len(mass) // 2 :]

    def lean(half: list[Place]) -> int:
        held = Counter(map(theater.control.get, half))
        return held[Side.RED] - held[Side.BLUE]

    red, blue = (west, east) if lean(west) > lean(east) else (east, west)
    return dict.fromkeys(red, Side.RED) | dict.fromkeys(blue, Side.BLUE)
