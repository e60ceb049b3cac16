"""Efficiency and morale. A unit fights with the share of its strength that its morale gives."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from wargame.rulebook.combat.modifiers import by_side
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.options.konrad.engineering.fieldworks import Engineered
from wargame.rulebook.options.konrad.set_up import SetUp
from wargame.rulebook.options.supply_value import LimitedBySupply, SupplyValue
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact, Mark, Visible, setting
from wargame.rulebook.state.battle import Battle, Force, Thrust
from wargame.rulebook.state.events import What
from wargame.rulebook.state.hooks import Steps, Subject
from wargame.rulebook.state.phases import Finishing
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps import reinforcements, results

SHAKEN = "condition.shaken"


@dataclass(frozen=True)
class Condition:
    efficiency: Mapping[str, int] = setting(
        {},
        "The training and leadership of each unit that is not average.",
        Visible.BY_UNIT,
        least=1,
        most=100,
    )
    morale: Mapping[str, int] = setting(
        {},
        "Each unit's morale. One that is left out is at its best.",
        Visible.BY_UNIT,
        least=1,
        most=100,
    )


@dataclass(frozen=True)
class EfficiencyAndMorale(LimitedBySupply):
    name = "condition"
    title = "Efficiency and morale"
    summary = "A unit's strength goes by its morale, which falls in battle and returns with rest."
    letter = "CN"
    State = Condition
    words = {
        SHAKEN: "{unit} was shaken in battle, and its morale fell to {number}%",
        "condition.rallied": "{unit} rested, and its morale rose to {number}%",
    }
    visible_events = (SHAKEN,)

    efficiency: int = setting(100, "The efficiency of an average unit.", least=1, most=100)
    kept_after_a_win: int = setting(90, "The percentage of morale kept.", least=1, most=100)
    kept_after_a_draw: int = setting(80, "The percentage of morale kept.", least=1, most=100)
    kept_after_a_loss: int = setting(60, "The percentage of morale kept.", least=1, most=100)
    recovery: int = setting(
        50, "The percentage of its lost morale that a turn with no battle gives back.", most=100
    )
    rest_recovery: int = setting(
        90, "The same for a unit that rests, where engineering has defend orders.", most=100
    )
    shaken: int = setting(50, "Morale below this is marked on the map.", most=100)

    def efficiency_of(self, table: Table, unit: Unit) -> int:
        return table.state(Condition).efficiency.get(unit.id, self.efficiency)

    def best_morale(self, table: Table, unit: Unit) -> int:
        """CN2."""
        supply = table.rules.option(SupplyValue)
        percent = supply.percent(supply.of(table, unit)) if supply else 100
        return max((self.efficiency_of(table, unit) * percent + 50) // 100, 1)

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        steps.after(results.mark_the_repulsed, self.shake_those_that_fought)
        steps.after(reinforcements.bring_on_reinforcements, self.rally_the_rested)

    def shake_those_that_fought(self, turn: Finishing) -> None:
        """CN3. A resolver with a morale table of its own has been here first."""
        table = turn.table
        done = {event.unit for event in table.events if event.cause == SHAKEN}
        for battle in turn.moved.battles:
            winner = turn.winners[battle.hex]
            for side, force in battle.forces.items():
                decided = self.kept_after_a_win if winner is side else self.kept_after_a_loss
                for id in force.units:
                    if id not in done:
                        usual = decided if winner else self.kept_after_a_draw
                        shake(table, id, self.kept(table, force, id, usual), "CN3")

    def kept(self, table: Table, force: Force | None, id: str, usual: int) -> int:
        """The percentage of its morale that a unit keeps, which is more in the rear (SU7)."""
        set_up = table.rules.option(SetUp)
        exposure = set_up.exposure(table, force, id) if set_up and force else 100
        return 100 - _part(100 - usual, exposure)

    def rally_the_rested(self, turn: Finishing) -> None:
        """CN4."""
        table, morale = turn.table, {}
        fought = {id for b in turn.moved.battles for f in b.forces.values() for id in f.units}
        for id, was in table.state(Condition).morale.items():
            unit = table.units[id]
            if not unit.hex:
                if unit.arrival:
                    morale[id] = was
                continue
            best = self.best_morale(table, unit)
            rested = id in table.state(Engineered).rested  # EN7
            recovery = self.rest_recovery if rested else self.recovery
            regained = 0 if id in fought else _part(max(best - was, 0), recovery)
            now = was + regained
            if regained:
                table.note(What.OPTIONAL, "CN4", unit, cause="condition.rallied", number=now)
            if now < best:
                morale[id] = now
        table.keep(replace(table.state(Condition), morale=morale))

    def strength(self, value: float, table: Table, unit: Unit, thrust: Thrust | None) -> float:
        return value * morale_of(table, unit) / 100

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        table = Table(rules, position)
        if isinstance(about, Unit) and about.fights and about.hex:
            morale, best = morale_of(table, about), self.best_morale(table, about)
            yield Fact("Efficiency", f"{self.efficiency_of(table, about)}%", "CN1")
            yield Fact("Morale", f"{morale}%" + f", and {best}% at best" * (morale < best), "CN2")
        elif isinstance(about, Battle) and (text := by_side(self, table, about)):
            yield Fact("Morale", text, "CN2")

    def marks(self, rules: Rules, position: Position) -> Iterator[Mark]:
        table = Table(rules, position)
        for hex, stack in position.stacks().items():
            known = (unit for unit in stack if unit.fights and not unit.rough)
            lowest = min((morale_of(table, unit) for unit in known), default=100)
            if lowest < self.shaken:
                yield Mark(hex, f"M{lowest}", f"Shaken, with a morale of {lowest}%")


def morale_of(table: Table, unit: Unit) -> int:
    """A percentage, never below 1."""
    option = table.rules.option(EfficiencyAndMorale)
    assert option, "whoever asks must need the option"
    best = option.best_morale(table, unit)
    return min(table.state(Condition).morale.get(unit.id, best), best)


def shake(table: Table, id: str, percent_kept: int, rule: str) -> None:
    """Leave a unit that has fought with a part of its morale, rounded up."""
    unit = table.units[id]
    if unit.hex:
        morale = max(_part(morale_of(table, unit), percent_kept), 1)
        state = table.state(Condition)
        table.keep(replace(state, morale={**state.morale, id: morale}))
        table.note(What.OPTIONAL, rule, unit, cause=SHAKEN, number=morale)


def _part(whole: int, percent: int) -> int:
    return -(-whole * percent // 100)
