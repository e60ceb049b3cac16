"""Rate a hex for defense and for supply, under the optional rules."""

from dataclasses import replace
from functools import cached_property

from wargame.rulebook.combat.modifiers import modified_strength
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.hexes import Hex
from wargame.rulebook.sides import Side
from wargame.rulebook.state.supply import KindOfSupply, SupplyLines, lines_in
from wargame.rulebook.state.table import Table

SHORT_OF_SUPPLY = 0.5
"""In turns of marching: the price of ending a move where a unit would be slowed."""


class Ground:
    """Under the standard rules, one hex is as good as another."""

    def __init__(self, table: Table, side: Side) -> None:
        self._table, self._side = table, side
        self.supply_falls = table.rules.option(KindOfSupply) is not None

    def might(self, unit: Unit, hex: Hex | None = None) -> float:
        """A unit's strength in defense, where it stands or in another hex."""
        worth = self._table.rules.worth(unit.equipment)
        there = unit.at(hex) if hex else unit
        return modified_strength(float(worth), self._table, there, None) if worth else 0.0

    def cover(self, unit: Unit, hex: Hex) -> float:
        """The share by which a unit would be stronger in a hex than it is now. It may be less."""
        now = self.might(unit) if self._table.rules.options else 0.0
        return self.might(unit, hex) / now - 1 if now else 0.0

    def starves(self, start: Hex, end: Hex) -> bool:
        """Whether a move would take a unit that has supply out of its reach."""
        if not self.supply_falls:
            return False
        return self._outlook.supplies(start) and not self._outlook.supplies(end)

    def hardship(self, hex: Hex) -> float:
        return SHORT_OF_SUPPLY if self.supply_falls and not self._outlook.is_ample(hex) else 0.0

    @cached_property
    def _outlook(self) -> SupplyLines:
        """Supply as it would be if the side took each hex that no enemy stands in."""
        position = self._table.start
        enemy = {
            u.hex: u.side for u in position.units.values() if u.hex and u.side is not self._side
        }
        control = dict.fromkeys(position.board.hexes(), self._side)
        return lines_in(self._table.rules, replace(position, control=control | enemy))
