"""What one nation can buy and where, and where the pieces go (IN2, IN3)."""

from collections import Counter, defaultdict
from collections.abc import Collection
from functools import cached_property

from wargame.rulebook.forces.units import Domain, Holdings, Unit, pooled
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.economy.industry import wording
from wargame.rulebook.options.economy.industry.numbers import Factory, IndustryNumbers
from wargame.rulebook.options.economy.industry.records import Piece, PlantType
from wargame.rulebook.options.economy.territory_income.seas import zone_of
from wargame.rulebook.options.theater.nations.option import nations_in
from wargame.rulebook.options.theater.nations.records import Nation
from wargame.rulebook.options.theater.purchases import buyer_of, government_of, new_unit
from wargame.rulebook.rules.stacking import broken
from wargame.rulebook.state.events import What
from wargame.rulebook.state.table import Table


class Arsenal:
    """The sheet, the turn and the computer all ask it. `taken` changed hands this turn."""

    def __init__(
        self, numbers: IndustryNumbers, table: Table, nation: Nation, taken: Collection[Place] = ()
    ) -> None:
        self.numbers, self.table, self.nation, self.taken = numbers, table, nation, taken
        self.nations, self.side = nations_in(table.rules), government_of(table, nation).side
        self.values = numbers.values(table.rules, table.board)
        every = numbers.factories(table.rules, table)
        self.plants = {place: plant for place, plant in every.items() if self.holds(place)}
        self.pieces = {piece.name: piece for piece in numbers.on_offer(table, nation)}
        self.hosts = numbers.hosts(table, nation)
        self.owned = Counter[str]()
        """By type, how many the nation has."""
        self._stacks: dict[Place, list[str]] = defaultdict(list)
        for unit in table.units.values():
            if unit.hex:
                self._stacks[unit.hex].append(unit.id)
            if unit.equipment and buyer_of(table, table.rules, unit) is nation:
                self.owned.update(unit.equipment)

    @property
    def treasury(self) -> int:
        return government_of(self.table, self.nation).logistics

    def holds(self, place: Place) -> bool:
        if place in self.taken or not self.table.board.is_land(place):
            return False
        return self.nations.payee(self.table, place) == self.nation.government

    @cached_property
    def ground(self) -> list[Place]:
        return sorted(filter(self.holds, {*self.table.control, *self.nation.ground}))

    def domain_of(self, piece: Piece) -> Domain:
        return self.table.rules.kinds[piece.kind].domain

    def left_of(self, piece: Piece) -> int | None:
        """How many more the nation may have, if there is a limit."""
        return None if piece.at_once is None else max(piece.at_once - self.owned[piece.name], 0)

    def hindrance(self, place: Place, piece: Piece) -> tuple[str, int] | None:
        """Why a piece is not to be had in a place at all, as an event's cause and number."""
        plant = self.plants.get(place)
        if piece.on_site and self.values.get(place, 0) < piece.least_value:
            return wording.TOO_POOR, piece.least_value
        if not piece.on_site and not (plant and plant.builds(piece)):
            return wording.CANNOT_MAKE, 0
        if self.domain_of(piece) is Domain.SEA and not self.zones(place):
            return wording.NO_WATER, 0
        return None

    def pieces_at(self, place: Place) -> list[Piece]:
        return [piece for piece in self.pieces.values() if not self.hindrance(place, piece)]

    def plants_for(self, place: Place) -> dict[PlantType, int]:
        """IN4: those that can be built there, with the price of each."""
        old: Factory | None = self.plants.get(place)
        paid, value = (old.type.price or 0) if old else 0, self.values.get(place, 0)
        return {
            each: each.price - paid
            for each in self.numbers.types
            if each.price and each.price > paid and value >= each.least_value
        }

    def zones(self, place: Place) -> list[Place]:
        """Where a plant can launch ships: those with no enemy ships first."""
        table, enemy = self.table, self.side.enemy
        water = (near for near in table.board.graph.adjacent(place) if near in table.board.water)
        zones = sorted({zone_of(table.rules, table, near) for near in water})
        hostile = [z for z in zones if any(unit.side is enemy for unit in self.units_at(z))]
        return [z for z in zones if z not in hostile] + hostile * self.numbers.hostile_seas

    def units_at(self, place: Place) -> list[Unit]:
        return [self.table.units[id] for id in self._stacks.get(place, ())]

    def nearest_host(self, place: Place, domain: Domain) -> str | None:
        """IN3: the nation's own formations come first, and then those with such units."""
        own = [id for id in self.hosts if id in self.nation.formations] or self.hosts
        afield = [(u, u.hex) for u in self.table.units.values() if u.hex and u.formation in own]
        alike = [each for each in afield if each[0].domain is domain] or afield
        distance = self.table.board.distance
        nearest = min(alike, key=lambda each: distance(place, each[1]), default=None)
        return nearest[0].formation if nearest else next(iter(own), None)

    def fits(self, spot: Place, host: str, piece: Piece, count: int) -> bool:
        stack = self._stack_for(spot, host, piece) or self._new_stack(spot, host, piece)
        grown = stack._replace(equipment=pooled([stack.equipment, {piece.name: count}]))
        if not stack.on_land:
            return self.table.has_room(spot, grown)
        others = [unit for unit in self.table.units_in(spot) if unit.id != stack.id]
        return not broken(self.table.limits, [*others, grown])

    def add(self, spot: Place, host: str, piece: Piece, count: int) -> tuple[str, bool]:
        """Returns the stack's id, and whether it is new."""
        table, found = self.table, self._stack_for(spot, host, piece)
        if not (stack := found):
            table.create(stack := self._new_stack(spot, host, piece))
            self.nations.enlist(table, stack.id, self.nation)
            self._stacks[spot].append(stack.id)
        held = pooled([stack.equipment, {piece.name: count}])
        full = max(stack.authorized.get(piece.name, 0), held[piece.name])
        table.change(stack.id, equipment=held, authorized={**stack.authorized, piece.name: full})
        self.owned[piece.name] += count
        return stack.id, not found

    def tell_of(self, stack: str, added: Holdings, *, is_new: bool) -> None:
        cause, rule = wording.FORMED if is_new else wording.JOINED, self.numbers.placement_rule
        self.table.note(What.OPTIONAL, rule, self.table.units[stack], cause=cause, equipment=added)

    def _stack_for(self, spot: Place, host: str, piece: Piece) -> Unit | None:
        for unit in self.units_at(spot):
            is_alike = (unit.formation, unit.kind) == (host, piece.kind) and not unit.aboard
            if is_alike and self.nations.nation_of(self.table, unit) is self.nation:
                return unit
        return None

    def _new_stack(self, spot: Place, host: str, piece: Piece) -> Unit:
        name = piece.kind.replace("_", " ").title()
        return new_unit(self.table, self.nation, piece, name, {}, host, spot).at(spot)
