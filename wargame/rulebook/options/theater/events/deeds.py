"""The effects that are done once, as an event begins (EV3)."""

from dataclasses import replace

from wargame.rulebook.forces.units import Unit
from wargame.rulebook.options.condition import Condition, EfficiencyAndMorale
from wargame.rulebook.options.theater.events.conditions import comes_up, falls_on
from wargame.rulebook.options.theater.events.records import ON_POINTS, Does, Effect
from wargame.rulebook.state.events import What
from wargame.rulebook.state.table import Table


def carry_out(table: Table, effect: Effect, number: int) -> None:
    """`number` is the effect's place in the scenario's list."""
    if effect.does in ON_POINTS:
        _pay(table, effect, number)
        return
    for unit in list(table.units.values()):
        if falls_on(table, effect, unit) and comes_up(table, effect.chance, "EV3", number, unit.id):
            (_bring_on if effect.does is Does.BRING_ON else _train)(table, effect, number, unit)


def cause_of(number: int) -> str:
    return f"events.effect.{number}"


def _pay(table: Table, effect: Effect, number: int) -> None:
    formation = table.formations.get(effect.formation or "")
    if formation and comes_up(table, effect.chance, "EV3", number):
        gains = effect.does is Does.GAIN_POINTS
        if points := effect.amount if gains else -min(effect.amount, formation.logistics):
            table.book(formation.id, points=points)
            table.note(What.OPTIONAL, "EV3", formation, cause=cause_of(number), points=points)


def _bring_on(table: Table, effect: Effect, number: int, unit: Unit) -> None:
    due = table.start.turn + 1 + effect.amount
    if unit.arrival and due < unit.arrival.turn:
        table.change(unit.id, arrival=replace(unit.arrival, turn=due))
        table.note(What.OPTIONAL, "EV3", unit, cause=cause_of(number), number=due)


def _train(table: Table, effect: Effect, number: int, unit: Unit) -> None:
    if not (unit.equipment and (condition := table.rules.option(EfficiencyAndMorale))):
        return
    was, state = condition.efficiency_of(table, unit), table.state(Condition)
    change = effect.amount if effect.does is Does.GAIN_EFFICIENCY else -effect.amount
    if (now := min(max(was + change, 1), 100)) != was:
        table.keep(replace(state, efficiency={**state.efficiency, unit.id: now}))
        table.note(What.OPTIONAL, "EV3", unit, cause=cause_of(number), number=now)
