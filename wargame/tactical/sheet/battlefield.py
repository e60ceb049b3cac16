"""The plan of a battlefield: its objective, zones, routes, rivers and minefields.

Distances in the constants are shares of the way from the box's center to its edge.
"""

import cmath
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count, pairwise, product
from zlib import crc32

from wargame.rulebook.combat.postures import defender_in
from wargame.rulebook.map.globe import offset
from wargame.rulebook.map.hex_grid import HexGrid
from wargame.rulebook.map.places import Hex, Place
from wargame.rulebook.options.konrad.set_up import SetUp
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle
from wargame.rulebook.state.position import Position
from wargame.tactical.sheet import no_mans_land
from wargame.tactical.sheet.contents import Objective, Obstacle, Route, Zone
from wargame.tactical.sheet.places import Coordinates, Point, quarter

CENTER = Point()
CODE_NAMES = ("Iron", "Steel", "Copper", "Silver", "Gold", "Bronze", "Zinc", "Nickel", "Cobalt")
"""For an objective that is not a town."""
OBJECTIVE, MINES, RIVER, FRONT, BACK = 0.1, 0.38, 0.52, 0.66, 0.94
ZONE_WIDTH, DEFENSE_WIDTH, DEFENSE_DEPTH, RIVER_LENGTH, MINE_LENGTH = 0.6, 0.56, 0.36, 0.6, 0.4
APART = 60
"""The degrees between enemies' approaches, where there is room."""


@dataclass(frozen=True, slots=True)
class Approach:
    """The way by which units come from one hex. A defender's leads to its rear."""

    bearing: int
    route: Route
    zone: Zone
    rear: Zone
    head: Point
    """Where a column on the route begins."""


class Battlefield:
    def __init__(self, scenario: Scenario, position: Position, battle: Battle) -> None:
        self.scenario, self.position, self.battle = scenario, position, battle
        self.half, self.defender = scenario.missions.box // 2, defender_in(battle)
        self._letters, self._numbers = map(_letter, count()), count(1)
        self._set_up = scenario.rules.option(SetUp)
        self._bearings = self._allot_bearings()
        self.objective = self._objective()
        self.zones: dict[Side, list[Zone]] = {side: [] for side in Side}
        self.approaches = {side: self._approaches(side) for side in Side}

    @property
    def center(self) -> Coordinates | None:
        """The objective is on its town, if the scenario says exactly where that is."""
        if not (globe := self.scenario.globe):
            return None
        board, (first, *others) = self.position.board, self.battle.hexes
        town = None if others else self.scenario.geography.town_in.get(first)
        if town and (position := globe.position_of(board, town)):
            at = self.objective.center
            return Coordinates(*position).locate(Point(-at.east, -at.north))
        way = -self._from_middle(first) * globe.km_per_hex * 1000
        return Coordinates(*globe.locate(board, first)).locate(Point(way.real, way.imag))

    def routes(self, side: Side) -> tuple[Route, ...]:
        return tuple(dict.fromkeys(each.route for each in self.approaches[side].values()))

    def facing(self, side: Side) -> int:
        """The middle of the enemy's approaches, or the first of them if they are all around."""
        bearings = list(self._bearings[side.enemy].values())
        mean = sum(cmath.rect(1, math.radians(bearing)) for bearing in bearings)
        return round(math.degrees(cmath.phase(mean))) % 360 if abs(mean) > 0.1 else bearings[0]

    def rivers(self) -> tuple[Obstacle, ...]:
        """Those that a unit crosses with its last step."""
        found: dict[int, Obstacle] = {}
        for id, thrust in self.battle.thrusts.items():
            last, target = thrust.last_step
            bearing = self._bearings[self.position.units[id].side].get(last)
            for river in self.scenario.geography.rivers:
                if bearing is not None and any({*s} == {last, target} for s in river.links):
                    line = self._across(bearing, RIVER * self.half, RIVER_LENGTH * self.half)
                    # In a mutual attack, the river is what lies between the two hexes.
                    if last in self.battle.hexes:
                        bearing %= 180
                        line = self._across(bearing, 0, 1.6 * self.half)
                    found[bearing] = Obstacle(river.name, "river", line)
        return tuple(found.values())

    def beaches(self) -> list[int]:
        """The bearings on which units land from the sea."""
        ways = (each for side in Side for each in self._bearings[side].items())
        return sorted({bearing for hex, bearing in ways if hex in self.position.board.water})

    def minefields(self, side: Side, meters: int) -> tuple[Obstacle, ...]:
        """Shared evenly among the enemy's routes, and laid across each."""
        bearings = list(dict.fromkeys(self._bearings[side.enemy].values()))
        fields = []
        for place, bearing in enumerate(bearings):
            if share := meters // len(bearings) + (place < meters % len(bearings)):
                length = min(share, MINE_LENGTH * self.half)
                line = self._across(bearing, MINES * self.half, length, self.objective.center)
                fields.append(Obstacle(f"Minefield {place + 1}", "minefield", line, share))
        return tuple(fields)

    def _allot_bearings(self) -> dict[Side, dict[Place, int]]:
        """Each place that units come from gets the nearest bearing that the enemy lacks.

        A hex has six, and an area's neighbors may lie in any direction.
        """
        origins = no_mans_land.comes_from(self.position, self.battle)
        grid = self.position.board.graph
        ways = range(0, 360, 5)
        if isinstance(grid, HexGrid):
            ways = range(0 if grid.flat_topped else 30, 360, 60)
        allotted: dict[Side, dict[Place, int]] = {side: {} for side in Side}
        coming = [(n, side, hex) for side in Side for n, hex in enumerate(origins[side])]
        for _, side, hex in sorted(coming, key=lambda each: each[0]):
            if side is not self.defender:
                way = self._from_middle(hex)
                true = CENTER.bearing_to(Point(way.real, way.imag))
                room = dict.fromkeys(ways, APART)
                for taken, each in product(allotted[side.enemy].values(), ways):
                    room[each] = min(room[each], _angle(each, taken))
                allotted[side][hex] = min(ways, key=lambda each: (-room[each], _angle(each, true)))
        if self.defender:
            attacks = allotted[self.defender.enemy].values()
            rear = max(range(0, 360, 30), key=lambda way: min(_angle(way, a) for a in attacks))
            allotted[self.defender] = dict.fromkeys(origins[self.defender], rear)
            return allotted
        return {
            side: {hex: _apart(way, allotted, side) for hex, way in allotted[side].items()}
            for side in Side
        }

    def _from_middle(self, hex: Place) -> complex:
        hexes = self.battle.hexes
        return sum(offset(self.position.board, each, hex) for each in hexes) / len(hexes)

    def _objective(self) -> Objective:
        hex, at = self.battle.hex, CENTER
        town = None if self.battle.hexes[1:] else self.scenario.geography.town_in.get(hex)
        if self._set_up:
            posts = no_mans_land.posts_of(self.position, self.battle)
            at = self._point(no_mans_land.objective_of(posts, self.defender))
        name = town.name if town else CODE_NAMES[_number(hex) % len(CODE_NAMES)]
        return Objective(name, at, round(OBJECTIVE * self.half))

    def _approaches(self, side: Side) -> Mapping[Place, Approach]:
        if self._set_up:
            self.zones[side] = list(self._set_up_zones(self._set_up, side))
        by_bearing: dict[int, Approach] = {}
        for hex, bearing in self._bearings[side].items():
            if bearing not in by_bearing:
                by_bearing[bearing] = self._approach(side, hex, bearing)
        return {hex: by_bearing[bearing] for hex, bearing in self._bearings[side].items()}

    def _approach(self, side: Side, hex: Place, bearing: int) -> Approach:
        angle, objective = math.radians(bearing), self.objective.center
        edge = CENTER.toward(bearing, self.half / max(abs(math.sin(angle)), abs(math.cos(angle))))
        if side is self.defender:
            road, purpose = "", f"To the rear, {quarter(bearing)}"
            head = objective.toward(objective.bearing_to(edge), OBJECTIVE * self.half)
            points: tuple[Point, ...] = (edge, objective)
        else:
            road, purpose = self._road_from(hex), f"From the {quarter(bearing)} ({hex})"
            if hex in self.position.board.water:
                purpose = f"From the sea, to the {quarter(bearing)} ({hex})"
            head = CENTER.toward(bearing, FRONT * self.half)
            points = (edge, head, objective)
        route = Route(f"Route {next(self._numbers)}", points, road, purpose)
        zones = self.zones[side]
        if not self._set_up or not zones:
            zones.append(self._zone(side, bearing))
            return Approach(bearing, route, zones[-1], zones[-1], head)
        forward = min(zones, key=lambda zone: (zone.rear, zone.center.distance_to(head)))
        rear = min(zones, key=lambda zone: (not zone.rear, zone.center.distance_to(head)))
        return Approach(bearing, route, forward, rear, head)

    def _zone(self, side: Side, bearing: int) -> Zone:
        near, far, width = FRONT, BACK, ZONE_WIDTH
        if side is self.defender:
            near, far, width = -DEFENSE_DEPTH / 2, DEFENSE_DEPTH / 2, DEFENSE_WIDTH
            bearing = self.facing(side)
        inner, outer = (
            self._across(bearing, d * self.half, width * self.half) for d in (near, far)
        )
        return Zone(f"Zone {next(self._letters)}", (*inner, *reversed(outer)))

    def _set_up_zones(self, option: SetUp, side: Side) -> Iterator[Zone]:
        posts = no_mans_land.posts_of(self.position, self.battle)
        depths = no_mans_land.depths_of(option, posts)
        for kind, depth in depths.items():
            until = depths["rear"] if kind == "forward" else None
            for polygon in no_mans_land.ground_behind(posts, side, depth, until):
                corners = tuple(dict.fromkeys(map(self._point, reversed(polygon))))
                if len(corners) > 2:
                    name = f"{kind.capitalize()} zone {next(self._letters)}"
                    yield Zone(name, corners, rear=kind == "rear")

    def _road_from(self, hex: Place) -> str:
        steps = [{*t.last_step} for t in self.battle.thrusts.values() if t.last_step[0] == hex]
        roads = self.position.board.roads.items()
        return next((name for name, road in roads for s in pairwise(road) if {*s} in steps), "")

    def _point(self, at: complex) -> Point:
        return Point(round(at.real * self.half), round(-at.imag * self.half))

    @staticmethod
    def _across(
        bearing: int, out: float, length: float, start: Point = CENTER
    ) -> tuple[Point, ...]:
        """A line at right angles to a bearing, from left to right as seen looking along it."""
        middle = start.toward(bearing, out)
        return middle.toward(bearing - 90, length / 2), middle.toward(bearing + 90, length / 2)


def _apart(bearing: int, allotted: Mapping[Side, Mapping[Place, int]], side: Side) -> int:
    """Enemies who would start side by side each turn 30° away, where there is room."""
    taken = {way for each in allotted.values() for way in each.values()}
    for turn in (-30, 30):
        crowded = (bearing - 2 * turn) % 360 in allotted[side.enemy].values()
        if crowded and (bearing + 2 * turn) % 360 not in taken:
            return (bearing + turn) % 360
    return bearing


def _number(place: Place) -> int:
    return place.column + 3 * place.row if isinstance(place, Hex) else crc32(str(place).encode())


def _angle(first: int, second: int) -> int:
    return abs((first - second + 180) % 360 - 180)


def _letter(number: int) -> str:
    return chr(ord("A") + number % 26) * (number // 26 + 1)
