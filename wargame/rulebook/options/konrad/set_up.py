"""Set-up (SU): forward and rear of a no man's land, and a battle of so many game turns."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar

from wargame.rulebook.combat.modifiers import by_side
from wargame.rulebook.forces.orders import Disposition, Orders
from wargame.rulebook.forces.units import Unit, apportion, pooled
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact, Visible, setting
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Force, Moved, Thrust
from wargame.rulebook.state.events import Event, What
from wargame.rulebook.state.hooks import Steps, Subject
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps import losses, movement
from wargame.rulebook.steps.dispositions import Disposing

NO_ONE_FORWARD = "set_up.no_one_forward"


@dataclass(frozen=True)
class Placed:
    rear: tuple[str, ...] = setting(
        (), "The units that are to set up in the rear.", Visible.BY_UNIT, of_units=True
    )


@dataclass(frozen=True)
class SetUp(Disposing):
    name = "set_up"
    title = "Set-up and game turns"
    summary = (
        "Forces set up forward and rear of a no man's land. The defender sends a set-up file, a "
        "webmaster finishes the mission, and it lasts a fixed number of game turns."
    )
    letter = "SU"
    in_the_mission = True
    State = Placed
    disposition, disposition_rule = Disposition.PLACE, "SU6"
    words: ClassVar[Mapping[str, str]] = {
        "set_up.forward": "{unit} was ordered to set up forward",
        "set_up.rear": "{unit} was ordered to set up in the rear",
        NO_ONE_FORWARD: "No one will be forward to shield {unit}, so the rear will not spare it",
    }

    game_turns: int = setting(14, "How many game turns a battle lasts.", least=1, most=999)
    no_mans_land: int = setting(10, "Its width, in percent of the mission's map.", least=1, most=20)
    forward: int = setting(
        15, "The depth of a forward zone, in percent of the map.", least=5, most=25
    )
    rear_equipment: tuple[str, ...] = setting((), "The types that always set up in the rear.")
    file_percent: int = setting(
        67, "How much of the time for making the mission is the defender's.", least=10, most=90
    )

    chosen_places: bool = setting(False, "Commanders put each unit forward or in the rear.")
    rear_strength: int = setting(
        75, "The percent of its strength that a unit put in the rear has.", least=1, most=100
    )
    rear_losses: int = setting(
        40, "Its losses and lost morale, in percent of a forward unit's.", least=1, most=100
    )

    @property
    def asks(self) -> bool:
        return self.chosen_places

    def changed(self, position: Position | Table) -> Collection[str]:
        return position.state(Placed).rear

    def keep_changed(self, table: Table, ids: tuple[str, ...]) -> None:
        table.keep(Placed(ids))

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        for item in self.rear_equipment:
            if item not in rules.equipment:
                yield f"the rear equipment {item!r} is not in the price list"

    def rework_move(self, steps: Steps[Moving]) -> None:
        steps.before(movement.find_meetings, self.take_dispositions)

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        steps.after(losses.share_losses, self.spare_the_rear)

    def in_the_rear(self, position: Position, battle: Battle, side: Side) -> dict[str, str]:
        """SU2 and SU6: why each such unit is."""
        force, rear = battle.forces[side], {}
        for id in force.units:
            thrust = battle.thrusts.get(id)
            if id in force.in_column:
                rear[id] = "in column"
            elif self.chosen_places:
                rear |= {id: "as ordered"} if self.has_changed(position, id) else {}
            elif thrust and thrust.supporting:
                rear[id] = "only supporting"
            elif position.units[id].repulsed:
                rear[id] = "repulsed last turn"
        return rear if self.chosen_places or len(rear) < len(force.units) else {}

    def exposure(self, position: Position | Table, force: Force, id: str) -> int:
        """SU7, in percent. The rear is safer only behind someone."""
        rear = [each for each in force.units if self.has_changed(position, each)]
        return self.rear_losses if id in rear and len(rear) < len(force.units) else 100

    def spare_the_rear(self, turn: Finishing) -> None:
        """SU7. What the forward units cannot bear falls on the rear after all."""
        table = turn.table
        for battle in turn.moved.battles if self.chosen_places else ():
            for force in battle.forces.values():
                exposure = {id: self.exposure(table, force, id) for id in force.units}
                if min(exposure.values()) == 100:
                    continue
                shares: dict[str, dict[str, int]] = {id: {} for id in force.units}
                for item, loss in pooled(turn.shares[battle.hex, id] for id in shares).items():
                    held = {id: table.units[id].equipment.get(item, 0) for id in shares}
                    due = apportion(loss, {id: held[id] * exposure[id] for id in held})
                    borne = {id: min(due.get(id, 0), held[id]) for id in held}
                    left = {id: held[id] - borne[id] for id in held}
                    over = apportion(loss - sum(borne.values()), left)
                    for id in held:
                        shares[id][item] = borne[id] + over.get(id, 0)
                turn.shares.update({(battle.hex, id): share for id, share in shares.items()})

    def strength(self, value: float, table: Table, unit: Unit, thrust: Thrust | None) -> float:
        """SU7. Guns lose nothing by standing back."""
        if self.has_changed(table, unit.id) and table.rules.kinds[unit.kind].assaults:
            return value * self.rear_strength / 100
        return value

    def cautions(self, position: Position, orders: Orders, moved: Moved) -> Iterator[Event]:
        """Of each attack with everyone in the rear, and each such stack next to the enemy."""
        after = moved.position
        if not (self.chosen_places and self.changed(after)):
            return
        groups = [[after.units[id] for id in battle.thrusts] for battle in moved.battles]
        for hex, stack in after.stacks().items():
            if hex in after.surroundings[stack[0].side.enemy]:
                groups.append([unit for unit in stack if unit.fights])
        bare = (g for g in groups if all(self.has_changed(after, unit.id) for unit in g))
        for unit in {unit.id: unit for group in bare for unit in group}.values():
            who = unit.side, unit.formation, unit.id
            yield Event(What.OPTIONAL, "SU7", *who, unit.hex, cause=NO_ONE_FORWARD)

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        if isinstance(about, Unit) and about.hex:
            if self.has_changed(position, about.id):
                yield Fact("Set-up", "in the rear, as ordered", "SU6")
            elif about.repulsed and not self.chosen_places:
                yield Fact("Set-up", "in the rear, if a fresh unit fights beside it", "SU2")
        elif isinstance(about, Battle) and (text := by_side(self, Table(rules, position), about)):
            yield Fact("Units in the rear", text, "SU7")
