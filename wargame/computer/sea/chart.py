"""What the computer makes of the sea: the enemy's ships, the odds, and where its own are bound."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain

from wargame.computer.picture import Piece
from wargame.computer.plan import Plan
from wargame.computer.sea.lands import masses_of
from wargame.rulebook.forces.orders import HOLD
from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.sea.combat.battles import chance_at_sea
from wargame.rulebook.options.theater.sea.navies import Navies, is_at_war
from wargame.rulebook.options.theater.sea.option import Sea
from wargame.rulebook.options.theater.sea.sailing import Pilot
from wargame.rulebook.options.theater.sea.ships import Squadron
from wargame.rulebook.options.theater.sea.tasks import Inshore, Sail
from wargame.rulebook.options.theater.sea.trade import route_of, side_of
from wargame.rulebook.sides import Side
from wargame.rulebook.state.supply import SupplyLines

GOOD_ODDS, BAD_ODDS = 65, 35
"""Chances of winning, in percent."""
TRIALS = 20
REMEMBERED = 3
"""For how many turns a fleet out of sight is taken to be where it was seen."""


class Chart:
    def __init__(self, plan: Plan, sea: Sea) -> None:
        self.plan, self.picture, self.side = plan, plan.picture, plan.picture.side
        self.navies = Navies(sea, plan.picture.table)
        self.sea, self.waters = sea, self.navies.waters
        self.place_of = self.navies.place_of
        self.own = [unit for unit in self.navies.ships() if unit.side is self.side]
        self.free = {
            unit.id: self.navies.squadron(unit)
            for unit in self.own
            if plan.is_free(unit) and unit.id not in plan.tasks
        }
        """Those with nothing to do yet."""
        self.commanded = list(self.free.values())
        self.bound: dict[str, Place] = {}
        """The station or the port where each of the others is to end the turn."""
        self.escorts_wanted: list[Place] = []
        self._ways: dict[object, Mapping[Place, tuple[Place, ...]]] = {}
        self.landings: dict[Place, Place] = {}
        """By beach, the zone from which this turn's landings come."""
        self.enemy: dict[Place, list[Squadron]] = defaultdict(list)
        """By zone, its ships that a fleet could find."""
        for unit in plan.picture.position.units.values():
            if unit.domain is Domain.SEA and unit.side is not self.side and unit.equipment:
                self._plot(unit)

    def _plot(self, unit: Unit) -> None:
        here, squadron = unit.hex, self.navies.squadron(unit)
        if unit.last_seen and self.picture.position.turn - unit.last_seen.turn <= REMEMBERED:
            here = unit.last_seen.hex
        abroad = not self.navies.port_of(unit) and is_at_war(self.navies.table, unit)
        if here and here in self.waters.zone_of and abroad and not squadron.is_submerged:
            self.enemy[self.waters.zone_of[here]].append(squadron)

    def odds(self, own: Sequence[Squadron], *zones: Place) -> int:
        """Against the enemy's warships in some zones."""
        enemy = [each for zone in zones for each in self.enemy.get(zone, ()) if each.is_armed]
        if not (enemy and own):
            return 0 if enemy else 100
        forces = {self.side: own, self.side.enemy: enemy}
        return chance_at_sea(self.navies, forces, self.side, TRIALS)

    def is_clear(self, zone: Place) -> bool:
        return zone not in self._guarded

    @cached_property
    def _guarded(self) -> set[Place]:
        return {zone for zone, there in self.enemy.items() if any(s.is_armed for s in there)}

    def ways(self, unit: Unit, *, safely: bool = True) -> Mapping[Place, tuple[Place, ...]]:
        """To each zone, the zones where it would end each turn. It is empty for its own."""
        navies, squadron = self.navies, self.navies.squadron(unit)
        here, shut = self.place_of(unit), navies.shut_to(unit.side, unit.equipment)
        if (key := (here, shut, squadron.speed, squadron.is_submerged, safely)) not in self._ways:
            ways = navies.ways_from(
                unit, navies.zones_of(unit), lambda z: not safely or z == here or self.is_clear(z)
            )
            self._ways[key] = {
                zone: self._stages(way[way[0] == here :], squadron) for zone, way in ways.items()
            }
        return self._ways[key]

    def _stages(self, way: tuple[Place, ...], squadron: Squadron) -> tuple[Place, ...]:
        """A turn's sailing ends at its speed, or for a surface ship at the enemy."""
        if (speed := squadron.speed) == 1:
            return way
        ends, sailed, stops = [], 0, set() if squadron.is_submerged else self._guarded
        for zone in way:
            if (sailed := sailed + 1) == speed or zone in stops or zone == way[-1]:
                ends.append(zone)
                sailed = 0
        return tuple(ends)

    def send(self, unit: Unit, place: Place) -> None:
        self.free.pop(unit.id, None)
        self.bound[unit.id] = place

    def send_along(self, unit: Unit, way: Sequence[Place]) -> None:
        self.send(unit, way[0] if way else self.place_of(unit))

    def end_of(self, unit: Unit) -> Place:
        given = self.plan.given.units.get(unit.id, HOLD).task
        ordered = given.target if isinstance(given, Sail) else None
        if isinstance(given, Inshore) and self.sea.sail_and_land:
            ordered = self.zone_for(unit, given)
        return self.bound.get(unit.id) or ordered or self.place_of(unit)

    def zone_for(self, unit: Unit, task: Inshore) -> Place | None:
        """Where a unit would do something on a coast this turn, if it can."""
        course = self._pilot.course(unit, task)
        return None if course is None else course[-1] if course else self.navies.zone_of(unit)

    @cached_property
    def _pilot(self) -> Pilot:
        return Pilot(self.navies)

    def fleet_in(self, zone: Place) -> list[Squadron]:
        """The side's warships that are to end the turn there."""
        there = (self.navies.squadron(unit) for unit in self.own if self.end_of(unit) == zone)
        return [each for each in there if each.can_seek_battle]

    def give_orders(self) -> None:
        for unit in (each.unit for each in self.commanded):
            end = self.end_of(unit)
            if unit.id not in self.plan.tasks and end != self.place_of(unit):
                self.plan.assign(unit, Sail(end))

    @cached_property
    def mass_of(self) -> dict[Place, Place]:
        return masses_of(self.picture)

    @cached_property
    def overland(self) -> SupplyLines:
        """The lines that there would be with no ship at sea."""
        return SupplyLines(self.picture.board, self.picture.position.control)

    @cached_property
    def overseas(self) -> list[Piece]:
        """The side's combat units with no line by land to a source."""
        pieces = self.picture.pieces[self.side]
        return [each for each in pieces if not self.overland.reach_source(each.hex)]

    def lanes_needed(self) -> list[Place]:
        """The zones on the shortest ways from home ports to those of the troops overseas."""
        if not self.waters.ports:
            return []
        ground = self.picture.board.nowhere
        for piece in self.overseas:
            ground |= self.overland.region(piece.hex)
        ports = [p for zone in self.waters.names for p in self.navies.ports_on(zone, self.side)]
        home = (self.waters.zones_off(p) for p in ports if self.overland.reach_source(p))
        needed: list[Place] = []
        shut = self.navies.shut_to(self.side)
        for zone, way in self.waters.ways_from(chain.from_iterable(home), shut=shut).items():
            for port in self.navies.ports_on(zone, self.side):
                if port in ground:
                    ground = ground - self.overland.region(port)
                    needed += way
        return needed

    def convoy_zones(self, side: Side) -> list[Place]:
        """Those that a side's convoys cross, the busiest first."""
        loads, table = Counter[Place](), self.navies.table
        for convoy in self.sea.convoys:
            if side_of(table, convoy) is side and self.navies.is_port(convoy.port, side):
                loads.update(dict.fromkeys(route_of(self.waters, convoy), convoy.points))
        return [zone for zone, _ in loads.most_common()]
