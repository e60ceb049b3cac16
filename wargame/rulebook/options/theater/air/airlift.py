"""Transport aircraft fly land pieces from their base (AR9)."""

from collections.abc import Iterable, Mapping

from wargame.rulebook.forces.orders import Order
from wargame.rulebook.forces.units import Domain, Unit, pooled
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.air.missions import Strike
from wargame.rulebook.options.theater.air.numbers import AirNumbers
from wargame.rulebook.options.theater.holds import Holds, fits
from wargame.rulebook.state.table import Table


class Airlift:
    """The transport wings that are free to fly, and what they have flown so far."""

    def __init__(self, air: AirNumbers, table: Table, orders: Mapping[str, Order]) -> None:
        self.air, self.table, self.orders = air, table, orders
        self._flown: dict[Place | None, list[tuple[Unit, Place]]] = {}

    def wings_with(self, unit: Unit) -> list[Unit]:
        """The transports where a land unit stands, if all its pieces can be flown."""
        air = self.air
        if not (unit.fights and unit.equipment and air.cargo.keys() >= unit.equipment.keys()):
            return []
        there = (w for w in self.table.afield(Domain.AIR) if w.hex == unit.hex)
        return [wing for wing in there if wing.side is unit.side and self._holds([wing])]

    def can_fly(self, unit: Unit, target: Place) -> bool:
        """Wings that have no order share all of a base's loads, and so must reach the farthest."""
        loads, here = [*self._flown.get(unit.hex, ()), (unit, target)], self.table.hex_of(unit.id)
        wings = [
            wing
            for wing in self.wings_with(unit)
            if all(self._can_go(wing, here, each) for _, each in loads)
        ]
        pieces = pooled(each.equipment for each, _ in loads)
        return bool(wings) and fits(self._holds(wings), self.air.cargo, pieces)

    def fly(self, unit: Unit, target: Place) -> None:
        self._flown.setdefault(unit.hex, []).append((unit, target))

    def _can_go(self, wing: Unit, base: Place, target: Place) -> bool:
        is_free = wing.id not in self.orders or self.orders[wing.id].task == Strike(target)
        return is_free and self.table.board.distance(base, target) <= self.air.radius_of(wing)

    def _holds(self, wings: Iterable[Unit]) -> list[Holds]:
        types, aircraft = self.air.aircraft, pooled(wing.equipment for wing in wings)
        holds = (Holds(n, types[item].capacity) for item, n in aircraft.items() if item in types)
        return [each for each in holds if each.capacity]
