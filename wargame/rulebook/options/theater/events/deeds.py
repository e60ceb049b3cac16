"""The effects that are done once, as an event begins (EV3)."""

from dataclasses import replace

from wargame.rulebook.forces.units import Formation, Unit
from wargame.rulebook.options.condition import Condition, EfficiencyAndMorale
from wargame.rulebook.options.theater.events.conditions import comes_up, falls_on
from wargame.rulebook.options.theater.events.records import ON_POINTS, Does, Effect
from wargame.rulebook.options.theater.nations.option import nations_in
from wargame.rulebook.state.events import What
from wargame.rulebook.state.table import Table


def carry_out(table: Table, effect: Effect, number: int) -> None:
    """`number` is the effect's place in the scenario's list."""
    if effect.does in ON_POINTS:
        _pay(table, effect, number)
        return
    if effect.does is Does.JOIN:
        nations = nations_in(table.rules)
        assert effect.nation, "a file is checked for this"
        assert effect.side, "and for this"
        nations.join(table, nations.by_id[effect.nation], effect.side)
        return
    for unit in list(table.units.values()):
        if falls_on(table, effect, unit) and comes_up(table, effect.chance, "EV3", number, unit.id):
            (_bring_on if effect.does is Does.BRING_ON else _train)(table, effect, unit)


def report(
    table: Table, rule: str, about: Unit | Formation, effect: Effect, **details: int
) -> None:
    table.note(
        What.OPTIONAL, rule, about, cause=f"events.{effect.does}", item=effect.event, **details
    )


def _pay(table: Table, effect: Effect, number: int) -> None:
    formation = table.formations.get(effect.formation or "")
    if formation and comes_up(table, effect.chance, "EV3", number):
        gains = effect.does is Does.GAIN_POINTS
        if points := effect.amount if gains else -min(effect.amount, formation.logistics):
            table.book(formation.id, points=points)
            report(table, "EV3", formation, effect, points=points)


def _bring_on(table: Table, effect: Effect, unit: Unit) -> None:
    due = table.start.turn + 1 + effect.amount
    if unit.arrival and due < unit.arrival.turn:
        table.change(unit.id, arrival=replace(unit.arrival, turn=due))
        report(table, "EV3", unit, effect, number=due)


def _train(table: Table, effect: Effect, unit: Unit) -> None:
    if not (unit.equipment and (condition := table.rules.option(EfficiencyAndMorale))):
        return
    was, state = condition.efficiency_of(table, unit), table.state(Condition)
    change = effect.amount if effect.does is Does.GAIN_EFFICIENCY else -effect.amount
    if (now := min(max(was + change, 1), 100)) != was:
        table.keep(replace(state, efficiency={**state.efficiency, unit.id: now}))
        report(table, "EV3", unit, effect, number=now)
