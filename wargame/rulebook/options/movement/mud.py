"""Mud: on the turns that the calendar names, no one gets far (Clash of Steel)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.supply_value import SupplyValue
from wargame.rulebook.planning.routes import LONGEST
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.phrases import Phrase
from wargame.rulebook.rules.rule_option import Fact, Slot, setting
from wargame.rulebook.state.events import Event, What
from wargame.rulebook.state.hooks import OptionHooks, Steps, Subject
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps import checking, reinforcements

FELL, DRIED, BOGGED = "mud.fell", "mud.dried", "mud.bogged"


class Ground(StrEnum):
    CLEAR = "clear"
    MUD = "mud"
    SNOW = "snow"


@dataclass(frozen=True)
class KindOfWeather(OptionHooks):
    """What mud does to a unit that starts the turn in it. A subclass says where and when."""

    slot = Slot.WEATHER

    def ground(self, position: Position, place: Place) -> Ground:
        raise NotImplementedError

    def most_points(self) -> tuple[int, int]:
        """In mud: a combat unit's action points, and an HQ's."""
        raise NotImplementedError

    def change_the_weather(self, turn: Finishing) -> None:
        raise NotImplementedError

    def rework_move(self, steps: Steps[Moving]) -> None:
        steps.after(checking.check_road_moves, self.bog_the_columns)

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        steps.after(reinforcements.bring_on_reinforcements, self.change_the_weather)

    def is_bogged(self, table: Table, unit: Unit) -> bool:
        return bool(unit.hex and self.ground(table.start, unit.hex) is Ground.MUD)

    def action_points(self, value: int, table: Table, unit: Unit) -> int:
        if not self.is_bogged(table, unit):
            return value
        points, hq_points = self.most_points()
        supply = table.rules.option(SupplyValue)
        is_army_group = not unit.fights or (supply and unit.kind in supply.army_groups)
        return min(value, hq_points if is_army_group else points)

    def bog_the_columns(self, turn: Moving) -> None:
        table = turn.table
        for id in table.in_roster_order(turn.in_column):
            if self.is_bogged(table, table.units[id]):
                turn.orders[id] = turn.orders[id].cut_to(1)
                table.note(What.ROAD_MOVE_CUT, f"{self.letter}2", table.units[id], cause=BOGGED)
                turn.in_column.remove(id)


def ground_in(rules: Rules, position: Position, place: Place) -> Ground:
    weather = rules.option(KindOfWeather)
    return weather.ground(position, place) if weather else Ground.CLEAR


@dataclass(frozen=True)
class Mud(KindOfWeather):
    name = "mud"
    title = "Mud"
    summary = "On turns that everyone knows beforehand, mud shortens every move."
    letter = "MU"
    words: ClassVar[Mapping[str, str]] = {
        FELL: "The ground turned to mud for turn {number}",
        DRIED: "The ground dried out for turn {number}",
        BOGGED: "the roads deep in mud",
    }
    visible_events = (FELL, DRIED)

    first_turn: int = setting(4, "The first turn of mud.", least=1, most=10_000)
    lasts: int = setting(2, "How many turns a spell of mud lasts.", least=1, most=10_000)
    every: int = setting(
        8,
        "The turns from the start of one spell to the next. With 0 there is only one.",
        most=10_000,
    )
    points: int = setting(2, "The most action points that a unit has in mud.", most=LONGEST)
    hq_points: int = setting(1, "The most action points that an HQ has in mud.", most=LONGEST)

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        if 0 < self.every <= self.lasts:
            words = "the ground would never dry: every must be more than lasts, or 0"
            yield Phrase(words, "mud_never_dries")

    def spell(self, turn: int) -> range:
        """The spell of mud that a turn is in, or else the next. It is empty if none is to come."""
        start = self.first_turn
        if turn >= start + self.lasts:
            if not self.every:
                return range(0)
            start += ((turn - start - self.lasts) // self.every + 1) * self.every
        return range(start, start + self.lasts)

    def lies_on(self, turn: int) -> bool:
        return turn in self.spell(turn)

    def ground(self, position: Position, place: Place) -> Ground:
        return Ground.MUD if self.lies_on(position.turn) else Ground.CLEAR

    def most_points(self) -> tuple[int, int]:
        return self.points, self.hq_points

    def change_the_weather(self, turn: Finishing) -> None:
        now = turn.table.start.turn
        if self.lies_on(now) != self.lies_on(now + 1):
            cause = DRIED if self.lies_on(now) else FELL
            turn.table.events.append(Event(What.OPTIONAL, "MU1", cause=cause, number=now + 1))

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        if about is None:
            yield Fact("Weather", self._forecast(position.turn), "MU1")

    def _forecast(self, turn: int) -> str:
        spell = self.spell(turn)
        if not spell:
            return "clear, with no more mud to come"
        if turn in spell:
            return f"mud, until the end of turn {spell[-1]}"
        turns = f"turns {spell[0]} to {spell[-1]}" if spell[1:] else f"turn {spell[0]}"
        return f"clear; mud comes on {turns}"
