"""The board: all that the rules know of the map (G1)."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from itertools import filterfalse, pairwise
from operator import or_
from typing import TypeVar

from wargame.rulebook.map.geography import Geography, TownSize
from wargame.rulebook.map.graph import Graph
from wargame.rulebook.map.place_sets import PlaceSet
from wargame.rulebook.map.places import Area, Leg, Place
from wargame.rulebook.map.terrain import OPEN, Terrain
from wargame.rulebook.sides import Side

T = TypeVar("T")


@dataclass(frozen=True)
class Board:
    """A graph of places, with what lies on them and along their links."""

    graph: Graph
    water: frozenset[Place] = frozenset()
    roads: Mapping[str, tuple[Place, ...]] = field(default_factory=dict)
    sources: Mapping[Side, tuple[Place, ...]] = field(default_factory=dict)
    geography: Geography = field(default_factory=Geography, compare=False)
    """Only optional rules read it."""
    objectives: frozenset[Place] = field(default=frozenset(), compare=False)
    neutrals: Mapping[Place, str] = field(default_factory=dict, compare=False)
    """The ground of the nations that began as neutrals, with the id of each (NA2)."""
    opened: frozenset[str] = field(default=frozenset(), compare=False)
    """Those of them that have entered the war since."""

    def has(self, place: Place) -> bool:
        return place in self.graph

    def is_land(self, place: Place) -> bool:
        return place in self.graph and place not in self.water

    def neighbors(self, place: Place) -> tuple[Place, ...]:
        """The adjacent land, clockwise, short of any closed border."""
        return self._neighbors[place]

    @cached_property
    def closed(self) -> Mapping[Place, str]:
        """The ground of the nations that are still neutral, with the id of each."""
        return {place: id for place, id in self.neutrals.items() if id not in self.opened}

    def closed_between(self, start: Place, end: Place) -> bool:
        """NA2: no one crosses a neutral's border, in either direction."""
        return self.closed.get(start) != self.closed.get(end)

    def opening(self, nations: frozenset[str]) -> "Board":
        """The same board, with these neutrals' borders open and no others."""
        if nations == self.opened:
            return self
        if nations not in self._openings:
            self._openings[nations] = replace(self, opened=nations)
        return self._openings[nations]

    def around(self, places: Iterable[Place]) -> set[Place]:
        """The land that is adjacent to any of these."""
        return set[Place]().union(*map(self._neighbors.__getitem__, places))

    @cached_property
    def nowhere(self) -> PlaceSet:
        """The empty set, from which to make others."""
        return PlaceSet.of(self.graph)

    def held(self, control: Mapping[Place, Side]) -> dict[Side, PlaceSet]:
        numbering = self.nowhere.numbering
        return {s: PlaceSet(numbering, bits) for s, bits in numbering.marked(control, Side).items()}

    def beside(self, places: PlaceSet) -> PlaceSet:
        """As `around`, for places that may be much of the map."""
        open_ground, *countries = self._realms
        found = (places & open_ground).beside() & open_ground
        for country in countries if places - open_ground else ():
            found |= (places & country).beside() & country
        return found & self._land

    def reached_from(self, start: Place, within: PlaceSet) -> PlaceSet:
        """A place, and all the land that a chain of these places joins to it."""
        first = self.nowhere.plus([start])
        realm = next((each for each in self._realms if each & first), self.nowhere)
        return (within & realm & self._land | first).reached_from(first)

    def by_cost(self, costs: Mapping[Terrain, int]) -> dict[int, PlaceSet]:
        """The map's places, by the number that a table of every terrain has for each."""
        groups: dict[int, PlaceSet] = {}
        for terrain, places in self._by_terrain.items():
            groups[costs[terrain]] = groups.get(costs[terrain], self.nowhere) | places
        return groups

    @cached_property
    def on_roads_or_rivers(self) -> PlaceSet:
        """The places to which a step may cost other than their terrain's price."""
        return self.nowhere.plus(end for _, end in (*self._road_steps, *self.geography.crossings))

    @cached_property
    def distance(self) -> Callable[[Place, Place], int]:
        return self.graph.distance

    def entered(self, start: Place, path: Iterable[Leg]) -> tuple[Place, ...]:
        """The places that an order's path enters, as far as each leg is a step."""
        places, steps = [], self._steps
        for leg in path:
            if not (place := steps.get((start, leg))):
                if not (place := self.graph.follow(start, leg)):
                    break
                steps[start, leg] = place
            places.append(start := place)
        return tuple(places)

    def legs(self, start: Place, places: Sequence[Place]) -> tuple[Leg, ...]:
        """The path of an order that enters these places."""
        return tuple(map(self.graph.leg, (start, *places), places))

    def nearest_side(self, place: Place) -> Side | None:
        """The side with the nearest supply source, unless the other's is as near."""
        if place not in self._nearest_sides:
            ranges = {
                side: min(self.distance(place, source) for source in sources)
                for side, sources in self.sources.items()
                if sources
            }
            sides = [side for side in ranges if ranges[side] == min(ranges.values())]
            self._nearest_sides[place] = sides[0] if len(sides) == 1 else None
        return self._nearest_sides[place]

    def river_between(self, start: Place, end: Place) -> bool:
        return (start, end) in self.geography.crossings

    def joined_by_road(self, start: Place, end: Place) -> bool:
        """Whether two places follow each other on some road."""
        return (start, end) in self._road_steps

    def landmark(self, place: Place) -> str:
        """A name to go with a place: "Fulda", "near Fulda", or nothing in empty country."""
        towns = self.geography.town_in
        if place in towns or isinstance(place, Area):
            return towns[place].name if place in towns else str(place)
        if not (nearby := [towns[near] for near in self.neighbors(place) if near in towns]):
            return ""
        return f"near {max(nearby, key=lambda town: list(TownSize).index(town.size)).name}"

    @cached_property
    def _neighbors(self) -> "_Neighbors":
        return _Neighbors(self)

    @cached_property
    def _land(self) -> PlaceSet:
        return ~self.nowhere.plus(self.water)

    @cached_property
    def _realms(self) -> list[PlaceSet]:
        """The ground that is open, and then that of each neutral."""
        return [~self.nowhere.plus(self.closed), *self._parted(self.closed).values()]

    @cached_property
    def _by_terrain(self) -> dict[Terrain, PlaceSet]:
        parts = self._parted(self.geography.terrain)
        rough = reduce(or_, (each for name, each in parts.items() if name != OPEN), self.nowhere)
        return parts | {OPEN: ~rough}

    def _parted(self, labels: Mapping[Place, T]) -> dict[T, PlaceSet]:
        places = defaultdict(list)
        for place, label in labels.items():
            places[label].append(place)
        return {label: self.nowhere.plus(each) for label, each in places.items()}

    @cached_property
    def _steps(self) -> dict[tuple[Place, Leg], Place]:
        """Those that have been followed, since a turn's checks ask about each several times."""
        return {}

    @cached_property
    def _openings(self) -> dict[frozenset[str], "Board"]:
        return {}

    @cached_property
    def _nearest_sides(self) -> dict[Place, Side | None]:
        return {}

    @cached_property
    def _road_steps(self) -> frozenset[tuple[Place, Place]]:
        forward = [step for road in self.roads.values() for step in pairwise(road)]
        return frozenset(forward) | {(end, start) for start, end in forward}


class _Neighbors(dict[Place, tuple[Place, ...]]):
    """Each place's are worked out when first asked for."""

    def __init__(self, board: Board) -> None:
        self._graph, self._water, self._closed = board.graph, board.water, board.closed

    def __missing__(self, place: Place) -> tuple[Place, ...]:
        land: Iterable[Place] = filterfalse(self._water.__contains__, self._graph.adjacent(place))
        if closed := self._closed:
            land = (near for near in land if closed.get(near) == closed.get(place))
        return self.setdefault(place, tuple(land))
