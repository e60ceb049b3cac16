"""Zones of control: slipping along the enemy's front is slow (Clash of Steel)."""

from collections.abc import Iterator
from dataclasses import dataclass

from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.narration.sentences import counted, joined
from wargame.rulebook.planning.routes import LONGEST
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact, setting
from wargame.rulebook.sides import Side
from wargame.rulebook.state.hooks import OptionHooks, Subject
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table


@dataclass(frozen=True)
class ZonesOfControl(OptionHooks):
    name = "zones_of_control"
    title = "Zones of control"
    summary = "A step from one place next to the enemy straight into another costs more."
    letter = "ZC"
    needs = ("action_points",)

    cost: int = setting(
        1, "The further action points for a step from one enemy zone into another.", most=LONGEST
    )

    def move_cost(self, value: int, table: Table, unit: Unit, start: Place, end: Place) -> int:
        zone = table.start.surroundings[unit.side.enemy]
        return value + self.cost if start in zone and end in zone else value

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        zones = position.surroundings
        if isinstance(about, Unit) and about.hex in zones[about.side.enemy]:
            more = counted(self.cost, "more point")
            yield Fact("In an enemy zone of control", f"{more} to step into another", "ZC2")
        elif isinstance(about, Place) and (
            sides := [side for side in Side if about in zones[side]]
        ):
            whose = "both sides" if sides[1:] else f"the units in {_holders(position, about)}"
            yield Fact("Zone of control", f"of {whose}", "ZC1")


def _holders(position: Position, hex: Place) -> str:
    held = {unit.hex for unit in position.units.values() if unit.fights}
    return joined([str(near) for near in position.board.neighbors(hex) if near in held])
