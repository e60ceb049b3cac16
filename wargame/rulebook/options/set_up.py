"""Set-up (SU): forward and rear of a no man's land, and a battle of so many game turns."""

from collections.abc import Iterator
from dataclasses import dataclass

from wargame.rulebook.forces.units import Unit
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact, setting
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle
from wargame.rulebook.state.hooks import OptionHooks, Subject
from wargame.rulebook.state.position import Position


@dataclass(frozen=True)
class SetUp(OptionHooks):
    name = "set_up"
    title = "Set-up and game turns"
    summary = (
        "Forces set up forward and rear of a no man's land. The defender sends a set-up file, a "
        "webmaster finishes the mission, and it lasts a fixed number of game turns."
    )
    letter = "SU"

    game_turns: int = setting(14, "How many game turns a battle lasts.", least=1, most=999)
    no_mans_land: int = setting(10, "Its width, in percent of the mission's map.", least=1, most=20)
    forward: int = setting(
        15, "The depth of a forward zone, in percent of the map.", least=5, most=25
    )
    rear_equipment: tuple[str, ...] = setting((), "The types that always set up in the rear.")
    file_percent: int = setting(
        67, "How much of the time for making the mission is the defender's.", least=10, most=90
    )

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        for item in self.rear_equipment:
            if item not in rules.equipment:
                yield f"the rear equipment {item!r} is not in the price list"

    def in_the_rear(self, position: Position, battle: Battle, side: Side) -> dict[str, str]:
        """SU2: why each such unit is. A side always has something forward."""
        force, rear = battle.forces[side], {}
        for id in force.units:
            thrust = battle.thrusts.get(id)
            if id in force.in_column:
                rear[id] = "in column"
            elif thrust and thrust.supporting:
                rear[id] = "only supporting"
            elif position.units[id].repulsed:
                rear[id] = "repulsed last turn"
        return rear if len(rear) < len(force.units) else {}

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        if isinstance(about, Unit) and about.hex and about.repulsed:
            yield Fact("Set-up", "in the rear, if a fresh unit fights beside it", "SU2")
