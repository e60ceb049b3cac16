"""The sea zones of a map, which of them touch, and the ports and coasts on each (NV1)."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from wargame.rulebook.map.area_map import AreaMap
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.geography import Link
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.rule_option import setting

Course = tuple[Place, ...]
"""The zones that a ship enters, and last of all any port."""


@dataclass(frozen=True)
class Zone:
    name: str = field(metadata={"meaning": "What the zone is called."})
    station: Place = field(metadata={"meaning": "The water where its ships' counters stand."})
    places: tuple[Place, ...] = setting(
        (), "Its water. Water that no zone lists is in the zone nearest by sea."
    )
    canals: tuple[Place, ...] = setting(
        (), "The stations of zones that it does not touch, but that a canal or strait leads to."
    )


@dataclass(frozen=True)
class Strait:
    name: str = field(metadata={"meaning": "What the strait or the canal is called."})
    between: tuple[Place, ...] = setting((), "Water in each of the two zones that it joins.")
    held: tuple[Place, ...] = setting((), "The land that a side must hold, all of it, to pass.")
    open_to: tuple[str, ...] = setting((), "The types of ship that pass whoever holds it.")


class Waters:
    """A zone is known by its station. Water with no way to any station is in no zone."""

    def __init__(
        self,
        board: Board,
        zones: Sequence[Zone],
        ports: Sequence[Place] | None,
        convoy_ports: Sequence[Place] = (),
        straits: Sequence[Strait] = (),
    ) -> None:
        """With no `ports` it has the usual ones, and with None only the convoys'."""
        self.board = board
        zones = [zone for zone in zones if zone.station in board.water] or _usual_zones(board)
        self.names = {zone.station: zone.name for zone in zones}
        self.zone_of = _shared_out(board, zones)
        """For each water place."""
        touching: dict[Place, set[Place]] = {station: set() for station in self.names}
        coasts: dict[Place, set[Place]] = {station: set() for station in self.names}
        self.borders: list[Link] = []
        for place, station in self.zone_of.items():
            for near in board.graph.adjacent(place):
                if near not in board.water and board.has(near):
                    coasts[station].add(near)
                elif (other := self.zone_of.get(near, station)) != station:
                    touching[station].add(other)
                    self.borders += [(place, near)] * (place < near)
        for zone in zones:
            for other in touching.keys() & set(zone.canals) - {zone.station}:
                touching[zone.station].add(other)
                touching[other].add(zone.station)
        self.straits: list[tuple[Strait, tuple[Link, Link]]] = []
        """Each with its step between two stations, both ways."""
        for strait in straits:
            ends = {self.zone_of[place] for place in strait.between if place in self.zone_of}
            if len(ends) == len(strait.between) == 2:
                one, other = sorted(ends)
                touching[one].add(other)
                touching[other].add(one)
                self.straits.append((strait, ((one, other), (other, one))))
        self.adjacent = {station: tuple(sorted(each)) for station, each in touching.items()}
        self.coasts = {station: tuple(sorted(each)) for station, each in coasts.items()}
        self._off: dict[Place, list[Place]] = defaultdict(list)
        for station, coast in self.coasts.items():
            for place in coast:
                self._off[place].append(station)
        listed = () if ports is None else ports or _usual_ports(board)
        self.ports = frozenset(filter(self.zones_off, (*listed, *convoy_ports)))

    def zones_off(self, place: Place) -> Sequence[Place]:
        """The zones on whose coast some land lies."""
        return self._off.get(place, ())

    def zones_at(self, place: Place) -> Sequence[Place]:
        """The zone that a ship is in, or those that its port is on."""
        return (self.zone_of[place],) if place in self.zone_of else self.zones_off(place)

    def offshore(self, beach: Place, zone: Place) -> Place:
        """The water from which a landing comes: of several, the nearest to the station."""
        graph = self.board.graph
        near = (place for place in graph.adjacent(beach) if self.zone_of.get(place) == zone)
        return min(near, key=lambda place: graph.distance(place, zone))

    def ways_from(
        self,
        starts: Iterable[Place],
        is_open: Callable[[Place], bool] = bool,
        shut: Container[Link] = (),
    ) -> dict[Place, tuple[Place, ...]]:
        """The shortest way to each zone through open ones, with both its ends. Nearest first."""
        ways: dict[Place, tuple[Place, ...]] = {zone: (zone,) for zone in starts if is_open(zone)}
        reached = list(ways)
        for zone in reached:
            for near in self.adjacent[zone]:
                if near not in ways and (zone, near) not in shut and is_open(near):
                    ways[near] = (*ways[zone], near)
                    reached.append(near)
        return ways

    def within(
        self, start: Place, steps: int, shut: frozenset[Link], ends: frozenset[Place] = frozenset()
    ) -> Mapping[Place, Course]:
        """From a zone or a port, the course to each zone in reach, nearest first.

        None leads through one of the `ends`.
        """
        if (key := (start, steps, shut)) in self._reaches and not ends:
            return self._reaches[key]
        courses: dict[Place, Course] = {
            zone: (zone,) * (zone != start) for zone in self.zones_at(start)
        }
        reached = list(courses)
        for zone in reached:
            if len(courses[zone]) < steps and (zone == start or zone not in ends):
                for near in self.adjacent[zone]:
                    if near not in courses and (zone, near) not in shut:
                        courses[near] = (*courses[zone], near)
                        reached.append(near)
        return courses if ends else self._reaches.setdefault(key, courses)

    @cached_property
    def _reaches(self) -> dict[tuple[Place, int, frozenset[Link]], Mapping[Place, Course]]:
        return {}

    @cached_property
    def berths(self) -> Mapping[Place, Place]:
        """By port, the water beside it."""
        return {port: self.offshore(port, self.zones_off(port)[0]) for port in sorted(self.ports)}

    @cached_property
    def roadsteads(self) -> Mapping[Place, Place]:
        """For each place on a coast, the station of its zone that leads to the most others."""
        return {
            place: max(zones, key=lambda zone: len(self.adjacent[zone]))
            for place, zones in sorted(self._off.items())
        }


def zone_faults(board: Board, zones: Sequence[Zone], ports: Sequence[Place]) -> Iterator[str]:
    owners: dict[Place, Zone] = {}
    stations = {zone.station for zone in zones}
    for name, count in Counter(zone.name for zone in zones).items():
        if count > 1:
            yield f"{count} sea zones are called {name}"
    for zone in zones:
        for place in (zone.station, *zone.places):
            if place not in board.water:
                yield f"the sea zone {zone.name} has {place}, which is not water"
            elif (other := owners.setdefault(place, zone)) is not zone:
                yield f"{place} is in two sea zones, {other.name} and {zone.name}"
        for end in sorted(set(zone.canals) - stations):
            yield f"a canal from {zone.name} leads to {end}, which is no sea zone's station"
    waters = Waters(board, zones, ports)
    for port in ports:
        if port not in waters.ports:
            yield f"the port {port} is not land on the coast of a sea zone"


def strait_faults(waters: Waters, straits: Sequence[Strait]) -> Iterator[str]:
    charted = {strait for strait, _ in waters.straits}
    for strait in straits:
        if strait not in charted:
            yield f"the strait {strait.name} should be between water in two different sea zones"
        for place in strait.held:
            if not waters.board.is_land(place):
                yield f"the strait {strait.name} is held from {place}, which is not land"


def _usual_zones(board: Board) -> list[Zone]:
    """Each water area; or on hexes each body of water, with its station nearest its middle."""
    if isinstance(board.graph, AreaMap):
        return [Zone(str(area), area) for area in sorted(board.water)]
    zones, charted, center = [], set[Place](), board.graph.center
    for first in sorted(board.water):
        if first not in charted:
            body = sorted(_shared_out(board, [Zone("", first)]))
            charted.update(body)
            middle = sum(map(center, body)) / len(body)
            station = min((round(abs(center(place) - middle), 6), place) for place in body)[1]
            zones.append(Zone(f"Sea {station}", station))
    return zones


def _usual_ports(board: Board) -> Iterator[Place]:
    yield from board.geography.town_in
    yield from (source for sources in board.sources.values() for source in sources)


def _shared_out(board: Board, zones: Sequence[Zone]) -> dict[Place, Place]:
    """Ties go to the zone that is listed first."""
    water = board.water
    zone_of = {p: z.station for z in zones for p in (z.station, *z.places) if p in water}
    reached = list(zone_of)
    for place in reached:
        for near in board.graph.adjacent(place):
            if near in water and near not in zone_of:
                zone_of[near] = zone_of[place]
                reached.append(near)
    return zone_of
