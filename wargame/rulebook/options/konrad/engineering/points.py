"""Saving, losing and spending engineer points."""

from dataclasses import replace

from wargame.rulebook.forces.units import Unit
from wargame.rulebook.options.konrad.engineering.fieldworks import Engineered, Work
from wargame.rulebook.options.konrad.engineering.wording import cause_of
from wargame.rulebook.state.events import What
from wargame.rulebook.state.table import Table


def save(table: Table, unit: Unit, points: int) -> None:
    state = table.state(Engineered)
    saved = {id: n for id, n in {**state.points, unit.id: points}.items() if n}
    table.keep(replace(state, points=saved))


def forfeit(table: Table, unit: Unit, cause: str) -> None:
    if points := table.state(Engineered).points.get(unit.id):
        save(table, unit, 0)
        rule = "EN2" if cause == "engineering.left" else "EN4"
        table.note(What.OPTIONAL, rule, unit, number=points, cause=cause)


def pay(table: Table, unit: Unit, work: Work, change: int, price: int, deed: str) -> int:
    """Add works or take them away, as far as the points go. Returns how many."""
    state, hex = table.state(Engineered), table.hex_of(unit.id)
    points = state.points.get(unit.id, 0)
    if count := min(abs(change), points // price):
        built = {**state.built, hex: state.at(hex).plus(work, count if change > 0 else -count)}
        table.keep(replace(state, built={place: each for place, each in built.items() if each}))
        save(table, unit, points - count * price)
        rule = "EN4" if deed == "hurried" else "EN3"
        table.note(What.OPTIONAL, rule, unit, number=count, cause=cause_of(deed, work, count))
    return count
