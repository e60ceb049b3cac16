"""Research in a turn: rocket launchers at the orders deadline, and the trials at its end."""

from collections.abc import Container
from dataclasses import replace
from functools import partial

from wargame.rulebook.forces.units import Formation
from wargame.rulebook.options.theater.nations.option import nations_in
from wargame.rulebook.options.theater.research.numbers import ResearchNumbers, pooled_on
from wargame.rulebook.options.theater.research.records import Discoveries, Program, Weapon
from wargame.rulebook.rules.nationhood import FormationId
from wargame.rulebook.sides import Side
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.state.events import Event, What
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.table import Table

ADVANCED, FAILED, CHANGED = "research.advanced", "research.failed", "research.changed"
CUT, IDLE, WASTED = "research.cut", "research.idle", "research.wasted"
FINISHED, DISRUPTED = "research.finished", "research.disrupted"


def bombard(numbers: ResearchNumbers, turn: Moving) -> None:
    """RS4. A forecast has no dice, and counts on no luck."""
    table, disrupted = turn.table, []
    attacks = {(each.target, table.units[id].side) for id, each in turn.attacks.items()}
    for place, side in sorted(attacks) if table.dice != NO_DICE else ():
        if not numbers.has(table, side, Weapon.ROCKET_LAUNCHERS):
            continue
        if table.dice.roll("RS4", table.start.turn, place) * 100 < numbers.disruption:
            disrupted.append(place)
            table.events.append(Event(What.OPTIONAL, "RS4", hex=place, cause=DISRUPTED))
    if disrupted:
        table.keep(replace(table.state(Discoveries), disrupted=tuple(disrupted)))


def show_in_battle(numbers: ResearchNumbers, turn: Moving) -> None:
    """RS5: so that both sides' briefings give the same reasons for the odds."""
    table = turn.table
    engaged = (id for b in turn.battles for force in b.forces.values() for id in force.units)
    if shown := {id: n for id in engaged if (n := numbers.efficiency(table, table.units[id]))}:
        table.keep(replace(table.state(Discoveries), in_battle=shown))


def research(numbers: ResearchNumbers, turn: Finishing) -> None:
    table, programs = turn.table, dict[FormationId, Program]()
    given = nations_in(table.rules).directives(table, turn.moved.pending, Program)
    for side in Side:
        shares = numbers.shares(table.rules, table, side)
        own = {id: _program(numbers, table, id, n, given.get(id)) for id, n in shares.items()}
        programs |= {FormationId(id): each for id, each in own.items() if each.points}
        for weapon in Weapon:
            backers = [table.formations[id] for id in own if weapon in own[id].points]
            if backers:
                points = pooled_on([each.points for each in own.values()], weapon)
                _work_on(numbers, table, weapon, points, backers, given)
    table.keep(replace(table.state(Discoveries), programs=programs, in_battle={}, disrupted=()))


def _program(
    numbers: ResearchNumbers, table: Table, id: str, share: int, given: Program | None
) -> Program:
    """RS1: as much of what is asked, or still stands, as the share covers."""
    standing = table.state(Discoveries).programs.get(FormationId(id), Program())
    asked, points, left = (given or standing).points, {}, share
    note = partial(table.note, What.OPTIONAL, "RS1", table.formations[id])
    for weapon in Weapon:
        if count := min(asked.get(weapon, 0), left):
            points[weapon], left = count, left - count
        if count != standing.points.get(weapon, 0):
            note(cause=CHANGED, item=weapon.words, number=count)
    if (over := sum(asked.values()) - share) > 0:
        note(cause=CUT, number=over)
    if left and numbers.is_due(table.start.turn):
        note(cause=IDLE, number=left)
    return Program(points)


def _work_on(
    numbers: ResearchNumbers,
    table: Table,
    weapon: Weapon,
    points: int,
    backers: list[Formation],
    given: Container[str],
) -> None:
    """RS2."""
    side, chance = backers[0].side, numbers.chance(points)
    level, state = numbers.level(table, side, weapon), table.state(Discoveries)
    note = partial(table.note, What.OPTIONAL, "RS2", item=weapon.words)
    needed = next(n for n in range(points + 1) if numbers.chance(n) == chance)
    for each in (b for b in backers if b.id in given or numbers.is_due(table.start.turn)):
        if level >= numbers.top(weapon):
            note(each, cause=FINISHED)
        elif needed < points:
            note(each, cause=WASTED, number=points - needed)
    if level >= numbers.top(weapon) or not numbers.is_due(table.start.turn):
        return
    if table.dice.roll("RS2", table.start.turn, side, weapon) * 100 >= chance:
        note(backers[0], cause=FAILED, number=chance)
        return
    note(backers[0], cause=ADVANCED, number=level + 1)
    levels = {w: numbers.level(table, side, w) + (w is weapon) for w in Weapon}
    # It is written only when it tells something new, or its arrival would.
    start = numbers.start_of(side)
    seems = {w: n for w in Weapon if (n := numbers.rounded(levels[w])) > start.get(w, 0)}
    estimates = {**state.estimates, side: seems} if seems else state.estimates
    table.keep(replace(state, levels={**state.levels, side: levels}, estimates=estimates))
