"""`Navies`: both sides' ships on a table, where each is and how it behaves (NV3, NV4)."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from wargame.rulebook.forces.units import Domain, Formation, Holdings, Unit
from wargame.rulebook.map.geography import Link
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.battles.dice_battle.numbers import DiceNumbers
from wargame.rulebook.options.theater.nations.option import Nations, nations_in
from wargame.rulebook.options.theater.nations.records import Nation
from wargame.rulebook.options.theater.nations.relations import partners_of, spares
from wargame.rulebook.options.theater.sea.numbers import AtSea, SeaNumbers
from wargame.rulebook.options.theater.sea.ships import Ship, Squadron
from wargame.rulebook.options.theater.sea.waters import Course
from wargame.rulebook.rules.rule_option import T
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import What
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.state.table import Table


class Navies:
    """It reads the table afresh for each answer."""

    def __init__(self, sea: SeaNumbers, table: Table) -> None:
        self.sea, self.table, self.waters = sea, table, sea.waters(table.board)
        self._types: dict[Hashable, tuple[tuple[str, Ship, int], ...]] = {}

    @property
    def state(self) -> AtSea:
        return self.table.state(AtSea)

    def keep(self, **changes: Any) -> None:
        self.table.keep(replace(self.state, **changes))

    def ships(self) -> list[Unit]:
        """The sea units in a zone or its ports, in roster order. A neutral's take no part."""
        return list(filter(self.is_afloat, self.table.afield(Domain.SEA)))

    def is_afloat(self, unit: Unit) -> bool:
        """Whether it is one of the `ships`."""
        in_a_zone = unit.domain is Domain.SEA and unit.hex in self.waters.zone_of
        return in_a_zone and bool(unit.equipment) and is_at_war(self.table, unit)

    def squadron(self, unit: Unit) -> Squadron:
        """NV5: the cheapest ships sink first."""
        if not (types := self._types.get(ships := tuple(unit.equipment.items()))):
            cheapest = reversed(self.table.rules.dearest_first(unit.equipment))
            types = tuple((item, self._ship(item), unit.equipment[item]) for item in cheapest)
            self._types[ships] = types
        most = types[0][1].hull - 1 if types else 0
        return Squadron(unit, types, min(self.state.damage.get(unit.id, 0), most))

    def _ship(self, item: str) -> Ship:
        """Where the dice battle rolls for it, its bombard value is that table's (DB12)."""
        ship, dice = self.sea.ship(item), self.table.rules.option(DiceNumbers)
        bombard = dice.values_of(item).bombard if dice else ship.bombard
        return ship if bombard == ship.bombard else replace(ship, bombard=bombard)

    def is_port(self, place: Place, side: Side) -> bool:
        """Whether a side can use a port or an artificial harbor there."""
        has_quays = place in self.waters.ports or place in self.state.harbors
        return has_quays and self.table.control.get(place) is side and self.is_open(place)

    def is_open(self, place: Place) -> bool:
        return place not in self.table.board.closed

    def ports_on(self, zone: Place, side: Side) -> list[Place]:
        ports, harbors = self.waters.ports, self.state.harbors
        quays = (p for p in self.waters.coasts[zone] if p in ports or p in harbors)
        return [place for place in quays if self.is_port(place, side)]

    def is_shore(self, place: Place, side: Side) -> bool:
        """Whether it is a coast that a side holds."""
        is_held = self.table.control.get(place) is side and self.is_open(place)
        return is_held and bool(self.waters.zones_off(place))

    def is_quay(self, place: Place, side: Side) -> bool:
        """NV9: whether a side's troops can embark there."""
        return (self.is_port if self.sea.needs_ports else self.is_shore)(place, side)

    def port_of(self, unit: Unit) -> Place | None:
        """A ship that was put beside a friendly port, and not on a station, is in that port."""
        if port := self.state.in_port.get(unit.id):
            return port
        if not unit.hex or unit.hex in self.waters.names:
            return None
        beside = self.table.board.graph.adjacent(unit.hex)
        return next((place for place in beside if self.is_port(place, unit.side)), None)

    def zone_of(self, unit: Unit) -> Place:
        """Where its counter stands, in port or not."""
        return self.waters.zone_of[self.table.hex_of(unit.id)]

    def place_of(self, unit: Unit) -> Place:
        """Its port, or else its zone."""
        return self.port_of(unit) or self.zone_of(unit)

    def zones_of(self, unit: Unit) -> Sequence[Place]:
        """Its own zone, or those that its port is on."""
        return self.waters.zones_at(self.port_of(unit) or self.table.hex_of(unit.id))

    def shut_to(self, side: Side, ships: Collection[str] = ()) -> frozenset[Link]:
        """NV14: the steps between zones that a side cannot take, with these types of ship."""
        control = self.table.control
        shut, passable = set[Link](), set[Link]()
        for strait, steps in self.waters.straits:
            is_held = all(control.get(place) is side for place in strait.held)
            slips_by = bool(ships) and all(item in strait.open_to for item in ships)
            (passable if is_held or slips_by else shut).update(steps)
        return frozenset(shut - passable)

    def next_to(self, zone: Place, unit: Unit) -> list[Place]:
        """The zones that a unit could enter from this one."""
        shut = self.shut_to(unit.side, unit.equipment)
        return [near for near in self.waters.adjacent[zone] if (zone, near) not in shut]

    def ways_from(
        self, unit: Unit, starts: Iterable[Place], is_open: Callable[[Place], bool] = bool
    ) -> dict[Place, tuple[Place, ...]]:
        """As `Waters.ways_from`, through the straits that a unit can pass."""
        return self.waters.ways_from(starts, is_open, self.shut_to(unit.side, unit.equipment))

    def reach(self, unit: Unit, ends: frozenset[Place] = frozenset()) -> Mapping[Place, Course]:
        """NV3: its course to each zone where it can end the turn, through none of the `ends`."""
        speed, shut = self.squadron(unit).speed, self.shut_to(unit.side, unit.equipment)
        return self.waters.within(self.place_of(unit), speed, shut, ends)

    def destinations(self, unit: Unit, ends: frozenset[Place] = frozenset()) -> dict[Place, Course]:
        """NV3: the other zones in its reach, and then the ports."""
        zones, speed = self.reach(unit, ends), self.squadron(unit).speed
        courses = {zone: course for zone, course in zones.items() if course}
        for zone, course in zones.items():
            if len(course) < speed and not (course and zone in ends):
                for port in self.ports_on(zone, unit.side):
                    courses.setdefault(port, (*course, port))
        courses.pop(self.place_of(unit), None)
        return courses

    def inshore(self, unit: Unit, ends: frozenset[Place] = frozenset()) -> Mapping[Place, Course]:
        """NV10: its course to each zone on whose coast it can do something this turn."""
        reach = self.reach(unit, ends)
        return reach if self.sea.sail_and_land else {z: reach[z] for z in self.zones_of(unit)}

    def at_sea(self) -> dict[Place, dict[Side, list[Unit]]]:
        """By zone, each side's units that are not in port."""
        zones: dict[Place, dict[Side, list[Unit]]] = {}
        for unit in self.ships():
            if not self.port_of(unit):
                there = zones.setdefault(self.zone_of(unit), {side: [] for side in Side})
                there[unit.side].append(unit)
        return dict(sorted(zones.items()))

    def company_of(self, unit: Unit) -> list[Unit]:
        """Its side's units at sea in its zone, as `at_sea` lists them."""
        zone, zone_of = self.zone_of(unit), self.waters.zone_of
        there = (u for u in self.table.units.values() if u.hex and zone_of.get(u.hex) == zone)
        return [
            u for u in there if u.side is unit.side and self.is_afloat(u) and not self.port_of(u)
        ]

    def seeks(self, unit: Unit) -> bool:
        return unit.id not in self.state.avoiding and self.squadron(unit).can_seek_battle

    def raiders(self, units: Iterable[Unit]) -> list[Unit]:
        """Of one side's units in a zone."""
        able = (unit for unit in units if self.squadron(unit).raid and not self.seeks(unit))
        return list(islice(able, self.sea.raiders))

    def in_the_open(self, units: Sequence[Unit]) -> list[Unit]:
        """Of one side's units in a zone, those that a fleet finds without a search."""
        raiders = self.raiders(units)
        return [u for u in units if u not in raiders and not self.squadron(u).is_submerged]

    def have_a_pact(self, unit: Unit, nation: Nation | None) -> bool:
        if not nation:
            return False
        own = nations_in(self.table.rules).nation_of(self.table, unit)
        return own is not None and nation.id in partners_of(self.table, own.id)

    def foes(self, there: Mapping[Side, list[Unit]]) -> Mapping[Side, list[Unit]]:
        """A zone's units, but for those that have a pact with every enemy there."""
        if not all(there.values()):
            return there
        ids = {side: [unit.id for unit in units] for side, units in there.items()}
        return {
            side: [unit for unit in units if not spares(self.table, unit, ids[side.enemy])]
            for side, units in there.items()
        }

    def commander_of(self, there: Mapping[Side, Sequence[Unit]]) -> Side | None:
        """The side that alone has a fleet in a zone."""
        fleets = [side for side in Side if any(map(self.seeks, there[side]))]
        return fleets[0] if len(fleets) == 1 else None

    def cargoes(self) -> Mapping[str, list[Unit]]:
        """What each sea unit has aboard, for whoever asks about many."""
        cargoes = defaultdict(list)
        for unit in self.table.units.values():
            if unit.aboard:
                cargoes[unit.aboard].append(unit)
        return cargoes

    def put(self, unit: Unit, place: Place) -> None:
        """On a zone's station, or in a port."""
        in_port = {id: port for id, port in self.state.in_port.items() if id != unit.id}
        if place not in self.waters.names:
            in_port[unit.id] = place
        self.table.change(unit.id, hex=self.water_at(unit, place))
        self.keep(in_port=in_port)

    def water_at(self, unit: Unit, place: Place) -> Place:
        """Where its counter would stand in a zone or a port."""
        if place in self.waters.names:
            return place
        zones, own = self.waters.zones_off(place), self.zone_of(unit)
        return self.waters.offshore(place, own if own in zones else zones[0])

    def tell(self, rule: str, about: Unit | Formation, news: str, **details: Any) -> None:
        self.table.note(What.OPTIONAL, rule, about, cause=f"sea.{news}", **details)

    def tell_of_battle(
        self, rule: str, zone: Place, own: Sequence[Unit], winner: Side | None, sunk: Holdings
    ) -> None:
        """Report a sea battle to each of one side's formations that had units in it."""
        for id, side in {unit.formation: unit.side for unit in own}.items():
            news = "drew" if not winner else "won" if winner is side else "lost"
            told = f"{news}_sinking" if sunk else news
            self.tell(rule, self.table.formations[id], told, hex=zone, tally=sunk)

    def call_off(self, turn: Moving, unit: Unit, rule: str, why: str) -> None:
        del turn.orders[unit.id]
        self.table.note(What.TASK_CUT, rule, unit, cause=why)


def tasks_of(turn: Moving, kind: type[T]) -> list[tuple[Unit, T]]:
    """The orders of a kind that still stand, in roster order."""
    orders = turn.orders.items()
    return [(turn.table.units[id], o.task) for id, o in orders if isinstance(o.task, kind)]


def is_at_war(table: Table, unit: Unit) -> bool:
    nations = table.rules.option(Nations)
    return not nations or nations.is_belligerent(table, unit)
