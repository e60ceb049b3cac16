"""Sectors (SE): all ground has a holder, who keeps it until it chooses to leave or breaks."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

from wargame.rulebook.forces.orders import Disposition
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Place
from wargame.rulebook.narration.sentences import counted
from wargame.rulebook.options.condition import EfficiencyAndMorale, morale_of
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact, Mark, Visible, setting
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Force
from wargame.rulebook.state.editing import BadEdit
from wargame.rulebook.state.events import Event, What
from wargame.rulebook.state.hooks import Steps, Subject
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps import battles, movement, results
from wargame.rulebook.steps.dispositions import Disposing

FIRST, FORESTALLED, GOES_ON = "sectors.first", "sectors.forestalled", "sectors.goes_on"
HELD_ON, BROKE, GAVE_WAY = "sectors.held_on", "sectors.broke", "sectors.gave_way"
NO_WAY_BACK = "sectors.no_way_back"


@dataclass(frozen=True)
class Contested:
    days: Mapping[Place, int] = setting(
        {}, "For how many turns in a row each sector has been fought over.", Visible.BY_HEX, least=1
    )
    withdrawing: Mapping[Side, tuple[str, ...]] = setting(
        {},
        "Each side's units that are to withdraw if beaten.",
        Visible.BY_SIDE,
        Visible.TO_ALL,
        of_units=True,
    )


@dataclass(frozen=True)
class Sectors(Disposing):
    name = "sectors"
    title = "Sectors"
    summary = (
        "All ground belongs to a side. A beaten defender keeps it until it chooses to withdraw or "
        "its morale breaks, so a battle can go on from day to day."
    )
    letter = "SE"
    needs = ("condition",)
    State = Contested
    disposition, disposition_rule = Disposition.IF_BEATEN, "SE3"
    words: ClassVar[Mapping[str, str]] = {
        "sectors.hold": "{unit} was ordered to hold its ground if beaten",
        "sectors.withdraw": "{unit} was ordered to withdraw if beaten",
        FIRST: "{unit} was on its own side's ground, and reached {to} first",
        FORESTALLED: "a stronger attack from there to be met first",
        GOES_ON: "It was day {number} of the battle for {hex}",
        HELD_ON: "{unit} was beaten, but held on in {hex} with a morale of {number}%",
        BROKE: "{unit} broke, with a morale of {number}%",
        GAVE_WAY: "{unit} was beaten, and withdrew as ordered",
        NO_WAY_BACK: "{unit} was to withdraw, but had no way back and stayed in {hex}",
    }
    visible_events = (FIRST, FORESTALLED, GOES_ON, HELD_ON, BROKE, GAVE_WAY)

    breaks_below: int = setting(
        45, "A beaten defender must leave if its morale is then below this.", least=1, most=100
    )

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        if unheld := _unheld(position.board, position.control):
            more = f" and {len(unheld) - 5:,} more" if unheld[5:] else ""
            names = ", ".join(map(str, unheld[:5]))
            yield f"every sector must belong to a side, and no one holds {names}{more} (SE1)"

    def after_edit(self, table: Table) -> None:
        if table.start.control.keys() - table.control.keys():
            raise BadEdit("every sector belongs to a side (SE1), so give it to one of them")
        _end_battles_for_the_taken(table)

    def is_open_to(self, rules: Rules, unit: Unit) -> bool:
        return super().is_open_to(rules, unit) and rules.kinds[unit.kind].moves

    def changed(self, position: Position | Table) -> Collection[str]:
        return [id for ids in position.state(Contested).withdrawing.values() for id in ids]

    def keep_changed(self, table: Table, ids: tuple[str, ...]) -> None:
        own = {side: tuple(id for id in ids if table.units[id].side is side) for side in Side}
        withdrawing = {side: each for side, each in own.items() if each}
        table.keep(replace(table.state(Contested), withdrawing=withdrawing))

    def rework_move(self, steps: Steps[Moving]) -> None:
        steps.before(movement.find_meetings, self.take_dispositions)
        steps.before(movement.walk_in, _let_holders_arrive_first)
        steps.after(movement.walk_in, _forestall_the_weaker)
        steps.after(battles.declare_attacks, _count_the_days)

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        steps.replace(results.retreat_or_stand, self.hold_or_leave)
        steps.after(results.advance, lambda turn: _end_battles_for_the_taken(turn.table))

    def hold_or_leave(self, turn: Finishing) -> None:
        """SE3 and SE4. Morale falls first, since it decides who may stay."""
        table = turn.table
        _condition(table.rules).shake_those_that_fought(turn)
        beaten = results.beaten(turn)
        for unit in beaten:
            hex, morale = table.hex_of(unit.id), morale_of(table, unit)
            battle, banned = turn.lost_hexes[hex], _closed(turn, unit)
            if morale < self.breaks_below:
                table.note(What.OPTIONAL, "SE4", unit, cause=BROKE, number=morale)
                if not results.fall_back(table, unit, battle, banned):
                    results.stand_or_fall(turn, unit, battle)
            elif not self.has_changed(table, unit.id):
                table.note(What.OPTIONAL, "SE3", unit, cause=HELD_ON, number=morale)
            elif results.refuge_for(table, unit, battle, banned):
                table.note(What.OPTIONAL, "SE3", unit, cause=GAVE_WAY)
                results.fall_back(table, unit, battle, banned)
            else:
                table.note(What.OPTIONAL, "SE3", unit, cause=NO_WAY_BACK)
        left = {unit.hex for unit in beaten if table.units[unit.id].hex != unit.hex}
        for hex in {table.hex_of(unit.id) for unit in beaten if unit.hex not in left}:
            del turn.lost_hexes[hex]  # So a win elsewhere still takes ground (R5).

    def is_brittle(self, table: Table, unit: Unit, force: Force | None = None) -> bool:
        """Whether a defeat would break it by CN3, beside the rest of its `force` or else alone."""
        condition = _condition(table.rules)
        kept = condition.kept(table, force, unit.id, condition.kept_after_a_loss)
        return morale_of(table, unit) * kept <= 100 * (self.breaks_below - 1)

    def able_to_hold(self, table: Table, force: Force) -> list[str]:
        """Those that a defeat would not break. What they are ordered to do may be a secret."""
        return [id for id in force.units if not self.is_brittle(table, table.units[id], force)]

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        days, table = position.state(Contested).days, Table(rules, position)
        if isinstance(about, Battle) and days.get(about.hex, 1) > 1:
            text = f"day {days[about.hex]} of the battle, over the same works"
            yield Fact("Continued", text, "SE5")
        elif isinstance(about, Place) and about in days:
            yield Fact("Fought over", f"for {counted(days[about], 'day')} so far", "SE5")
        elif isinstance(about, Unit) and about.fights and about.hex:
            if self.is_brittle(table, about):
                yield Fact("If beaten", "its morale may break", "SE4")
            elif self.has_changed(position, about.id):
                yield Fact("If beaten", "it withdraws", "SE3")

    def marks(self, rules: Rules, position: Position) -> Iterator[Mark]:
        for hex, days in position.state(Contested).days.items():
            yield Mark(hex, f"Day {days}", f"Fought over for {counted(days, 'day')}")


def _condition(rules: Rules) -> EfficiencyAndMorale:
    condition = rules.option(EfficiencyAndMorale)
    assert condition, "sectors needs it"
    return condition


def _unheld(board: Board, control: Mapping[Place, Side]) -> list[Place]:
    return [place for place in board.graph if board.is_land(place) and place not in control]


def _closed(turn: Finishing, unit: Unit) -> set[Place]:
    """SE4: a retreat takes no ground, and does not go where friends have just been beaten."""
    table = turn.table
    around = table.board.neighbors(table.hex_of(unit.id))
    if not table.rules.kinds[unit.kind].moves:
        return set(around)
    return {h for h in around if table.control.get(h) is not unit.side or h in turn.lost_hexes}


def _let_holders_arrive_first(turn: Moving) -> None:
    """SE2: a meeting becomes an assault on the side whose sector it is."""
    table = turn.table
    holders = {way.target: table.control.get(way.target) for way in turn.meetings.values()}
    for id, way in list(turn.meetings.items()):
        unit = table.units[id]
        if not (holder := holders[way.target]):
            continue
        del turn.meetings[id]
        if unit.side is not holder:
            turn.attacks[id] = replace(way, supporting=not table.rules.kinds[unit.kind].assaults)
        elif table.has_room(way.target, unit):
            table.note(What.OPTIONAL, "SE2", unit, to=way.target, cause=FIRST)
            table.note(What.MOVED, "SE2", unit, to=way.target)
            table.march(id, way.path)
        else:
            table.note(What.TURNED_BACK, "M3", unit, to=way.target)
    turn.attacks = {id: turn.attacks[id] for id in table.in_roster_order(turn.attacks)}


def _forestall_the_weaker(turn: Moving) -> None:
    """SE2: of two attacks along one line, only the stronger is made. Ties go by the roster."""
    table = turn.table
    lines: dict[tuple[Place, Place], list[str]] = {}
    for id, attack in turn.attacks.items():
        lines.setdefault((attack.start, attack.target), []).append(id)

    def weight(ids: list[str]) -> tuple[float, int]:
        strength = sum(battles.might(turn, id, turn.attacks) for id in ids)
        return round(strength, 6), -table.roster[ids[0]]

    opposed = ((ids, lines.get(line[::-1])) for line, ids in lines.items())
    weaker = [id for ids, enemy in opposed if enemy and weight(ids) < weight(enemy) for id in ids]
    for id in table.in_roster_order(weaker):
        target = turn.attacks.pop(id).target
        table.note(What.STAYED_OUT, "SE2", table.units[id], to=target, cause=FORESTALLED)


def _count_the_days(turn: Moving) -> None:
    """SE5."""
    table, state = turn.table, turn.table.state(Contested)
    days = {hex: state.days.get(hex, 0) + 1 for hex in sorted(b.hex for b in turn.battles)}
    if days != state.days:
        table.keep(replace(state, days=days))
    for hex, day in days.items():
        if day > 1:
            table.events.append(Event(What.OPTIONAL, "SE5", hex=hex, cause=GOES_ON, number=day))


def _end_battles_for_the_taken(table: Table) -> None:
    state, before = table.state(Contested), table.start.control
    days = {hex: n for hex, n in state.days.items() if table.control.get(hex) is before.get(hex)}
    if days != state.days:
        table.keep(replace(state, days=days))
