"""`Navies`: both sides' ships on a table, where each is and how it behaves (NV3, NV4)."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from wargame.rulebook.forces.units import Domain, Formation, Unit
from wargame.rulebook.map.geography import Link
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.nations.option import Nations, nations_in
from wargame.rulebook.options.theater.nations.records import Nation
from wargame.rulebook.options.theater.nations.relations import partners_of
from wargame.rulebook.options.theater.sea.numbers import AtSea, SeaNumbers
from wargame.rulebook.options.theater.sea.ships import Squadron
from wargame.rulebook.rules.rule_option import T
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import What
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.state.table import Table


class Navies:
    """It reads the table afresh for each answer."""

    def __init__(self, sea: SeaNumbers, table: Table) -> None:
        self.sea, self.table, self.waters = sea, table, sea.waters(table.board)

    @property
    def state(self) -> AtSea:
        return self.table.state(AtSea)

    def keep(self, **changes: Any) -> None:
        self.table.keep(replace(self.state, **changes))

    def ships(self) -> list[Unit]:
        """The sea units in a zone or its ports, in roster order. A neutral's take no part."""
        table = self.table
        return [
            unit
            for unit in table.afield(Domain.SEA)
            if unit.hex in self.waters.zone_of and unit.equipment and is_at_war(table, unit)
        ]

    def squadron(self, unit: Unit) -> Squadron:
        """NV5: the cheapest ships sink first."""
        cheapest = reversed(self.table.rules.dearest_first(unit.equipment))
        types = tuple((item, self.sea.ship(item), unit.equipment[item]) for item in cheapest)
        most = types[0][1].hull - 1 if types else 0
        return Squadron(unit, types, min(self.state.damage.get(unit.id, 0), most))

    def is_port(self, place: Place, side: Side) -> bool:
        """Whether a side can use a port or an artificial harbor there."""
        has_quays = place in self.waters.ports or place in self.state.harbors
        return has_quays and self.table.control.get(place) is side and self.is_open(place)

    def is_open(self, place: Place) -> bool:
        return place not in self.table.board.closed

    def ports_on(self, zone: Place, side: Side) -> list[Place]:
        quays = filter(
            self.waters.ports.union(self.state.harbors).__contains__, self.waters.coasts[zone]
        )
        return [place for place in quays if self.is_port(place, side)]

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

    def zones_of(self, unit: Unit) -> Sequence[Place]:
        """Its own zone, or those that its port is on."""
        return self.waters.zones_at(self.port_of(unit) or self.table.hex_of(unit.id))

    def shut_to(self, side: Side, ships: Collection[str] = ()) -> set[Link]:
        """NV14: the steps between zones that a side cannot take, with these types of ship."""
        control = self.table.control
        shut, passable = set[Link](), set[Link]()
        for strait, steps in self.waters.straits:
            is_held = all(control.get(place) is side for place in strait.held)
            slips_by = bool(ships) and all(item in strait.open_to for item in ships)
            (passable if is_held or slips_by else shut).update(steps)
        return shut - passable

    def next_to(self, zone: Place, unit: Unit) -> list[Place]:
        """The zones that a unit could enter from this one."""
        shut = self.shut_to(unit.side, unit.equipment)
        return [near for near in self.waters.adjacent[zone] if (zone, near) not in shut]

    def ways_from(
        self, unit: Unit, starts: Iterable[Place], is_open: Callable[[Place], bool] = bool
    ) -> dict[Place, tuple[Place, ...]]:
        """As `Waters.ways_from`, through the straits that a unit can pass."""
        return self.waters.ways_from(starts, is_open, self.shut_to(unit.side, unit.equipment))

    def destinations(self, unit: Unit) -> list[Place]:
        """NV3."""
        if self.port_of(unit):
            return list(self.zones_of(unit))
        zone = self.zone_of(unit)
        return [*self.waters.adjacent[zone], *self.ports_on(zone, unit.side)]

    def at_sea(self) -> dict[Place, dict[Side, list[Unit]]]:
        """By zone, each side's units that are not in port."""
        zones: dict[Place, dict[Side, list[Unit]]] = {}
        for unit in self.ships():
            if not self.port_of(unit):
                there = zones.setdefault(self.zone_of(unit), {side: [] for side in Side})
                there[unit.side].append(unit)
        return dict(sorted(zones.items()))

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
        nations = self.table.rules.option(Nations)
        if not (nations and all(there.values())):
            return there
        flags = {
            side: [nations.nation_of(self.table, unit) for unit in there[side]] for side in Side
        }
        return {
            side: [u for u in units if not all(self.have_a_pact(u, f) for f in flags[side.enemy])]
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

    def room_aboard(self, ship: Unit) -> int:
        return self.squadron(ship).lift - len(self.table.cargo_of(ship.id))

    def put(self, unit: Unit, place: Place) -> None:
        """On a zone's station, or in a port."""
        in_port = {id: port for id, port in self.state.in_port.items() if id != unit.id}
        if place not in self.waters.names:
            zones, own = self.waters.zones_off(place), self.zone_of(unit)
            in_port[unit.id] = place
            place = self.waters.offshore(place, own if own in zones else zones[0])
        self.table.change(unit.id, hex=place)
        self.keep(in_port=in_port)

    def tell(self, rule: str, about: Unit | Formation, news: str, **details: Any) -> None:
        self.table.note(What.OPTIONAL, rule, about, cause=f"sea.{news}", **details)

    def call_off(self, turn: Moving, unit: Unit, rule: str, why: str) -> None:
        del turn.orders[unit.id]
        self.table.note(What.TASK_CUT, rule, unit, cause=why)


def tasks_of(turn: Moving, kind: type[T]) -> list[tuple[Unit, T]]:
    """The orders of a kind that still stand, in roster order."""
    orders = turn.orders.items()
    return [(turn.table.units[id], o.task) for id, o in orders if isinstance(o.task, kind)]


def is_at_war(table: Table, unit: Unit) -> bool:
    nations = table.rules.option(Nations)
    nation = nations.nation_of(table, unit) if nations else None
    return not (nations and nation) or nations.is_at_war(table, nation)
