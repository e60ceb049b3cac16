"""Events (EV): a scenario's special rules, each with its conditions and its effects."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

from wargame.rulebook.combat.modifiers import by_side
from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.graph import swing
from wargame.rulebook.narration.sentences import joined
from wargame.rulebook.options.supply_value import DrainsSupply
from wargame.rulebook.options.theater.events.conditions import chance_of, comes_up, falls_on
from wargame.rulebook.options.theater.events.deeds import carry_out, report
from wargame.rulebook.options.theater.events.faults import event_faults
from wargame.rulebook.options.theater.events.records import (
    AT_ONCE,
    ON_NATIONS,
    Does,
    Effect,
    Happening,
    History,
    Trigger,
)
from wargame.rulebook.options.theater.events.wording import REPORTS, doing
from wargame.rulebook.options.theater.nations.relations import SetsRelations
from wargame.rulebook.options.theater.overrun import DriveOn, attack_for
from wargame.rulebook.options.theater.purchases import GatesDesigns
from wargame.rulebook.options.theater.redeployment.option import BansOperationalMoves
from wargame.rulebook.planning.routes import Movement
from wargame.rulebook.rules.nationhood import NationId
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact, setting
from wargame.rulebook.state.battle import Battle, Moved, Thrust
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.state.events import Event, What
from wargame.rulebook.state.hooks import Steps, Subject
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps import checking, movement, reinforcements

BEGAN, ENDED, MAY_STAND = "events.began", "events.ended", "events.may_stand"


@dataclass(frozen=True)
class ScenarioEvents(BansOperationalMoves, DrainsSupply, SetsRelations, GatesDesigns):
    name = "events"
    title = "Events"
    summary = "The scenario's own special rules, such as partisans or a hard winter."
    letter = "EV"
    State = History
    state_from_play = True
    words: ClassVar[Mapping[str, str]] = {
        BEGAN: "“{item}” begins on turn {number}",
        ENDED: "“{item}” is over",
        MAY_STAND: "{unit} has a {number}% chance of being told to stand fast, by “{item}”",
        **{f"events.{does}": f"{told}, because of “{{item}}”" for does, told in REPORTS.items()},
    }
    public_events = (BEGAN, ENDED)

    events: tuple[Trigger, ...] = setting((), "Each event, and when it happens.")
    effects: tuple[Effect, ...] = setting((), "What the events do. One may have several.")

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        return event_faults(self.events, self.effects, rules, position)

    def happened(self, now: Position) -> dict[str, Happening]:
        """By name. Turn 1 follows no test, and has the events that need none."""
        if (history := now.state(History)).happened or now.turn > 1:
            return {each.name: each for each in history.happened}
        return {name: Happening(name) for name in self._opening}

    def acting_on(self, table: Table, unit: Unit) -> list[Effect]:
        """The lasting effects that a unit is under this turn."""
        return [self.effects[n] for n in self._under(table, unit)]

    def held_back(self, unit: Unit) -> list[str]:
        """The events that name a reinforcement, to bring it on."""
        calls = (each for each in self.effects if each.does is Does.BRING_ON and unit.arrival)
        return [each.event for each in calls if unit.id in (each.units or ())]

    def rework_move(self, steps: Steps[Moving]) -> None:
        steps.after(checking.refuse_paths_that_the_map_lacks, self._tell_to_stand_fast)
        steps.before(movement.find_meetings, self._open)

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        steps.before(reinforcements.bring_on_reinforcements, self._test)
        steps.after(reinforcements.bring_on_reinforcements, self._choose_units)

    def strength(self, value: float, table: Table, unit: Unit, thrust: Thrust | None) -> float:
        for percent in self._amounts(table, unit, Does.ATTACK if thrust else Does.DEFENSE):
            value *= percent / 100
        return value

    def action_points(self, value: int, table: Table, unit: Unit) -> int:
        value = min([value, *self._amounts(table, unit, Does.MOST_POINTS)])
        return max(value - table.state(History).points_lost.get(unit.id, 0), 0)

    def supply_lost(self, table: Table, unit: Unit) -> int:
        return sum(self._amounts(table, unit, Does.LOSE_SUPPLY))

    def bans(self, table: Table, unit: Unit) -> bool:
        return bool(self._amounts(table, unit, Does.NO_OPERATIONAL_MOVES))

    def partners(self, now: Position | Table, nation: NationId) -> list[NationId]:
        pairs = ((each.nation, each.other) for each in self._in_force(now, Does.PACT))
        return [id for pair in pairs if nation in pair for id in pair if id and id != nation]

    def closed_to_allies(self, now: Position | Table) -> list[NationId]:
        return [each.nation for each in self._in_force(now, Does.CLOSE_BORDER) if each.nation]

    def withheld(self, now: Position | Table, nation: NationId) -> set[str]:
        """EV5."""

        def designs(effects: Iterable[Effect]) -> set[str]:
            return {each.design or "" for each in effects if each.nation in (None, nation)}

        awaited = designs(self._doing[Does.OFFER]) - designs(self._in_force(now, Does.OFFER))
        return awaited | designs(self._in_force(now, Does.WITHDRAW))

    def cautions(self, position: Position, orders: Orders, moved: Moved) -> Iterator[Event]:
        under = moved.position.state(History).under
        for id, given in orders.units.items():
            unit, acting = position.units[id], [self.effects[n] for n in under.get(id, ())]
            order = (
                attack_for(position, unit, given.task) if isinstance(given.task, DriveOn) else given
            )
            if order and (effect := _against(position.board, unit, order, acting)):
                whose = unit.side, unit.formation, id
                odds, name = effect.chance, effect.event
                yield Event(What.OPTIONAL, "EV4", *whose, cause=MAY_STAND, number=odds, item=name)

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        table = Table(rules, position)
        if about is None:
            going_on = (name for name, each in self.happened(position).items() if not each.over)
            if names := [name for name in going_on if name in self._lasting]:
                yield Fact("Events", joined(names), "EV2")
        elif isinstance(about, Unit):
            for effect in self.acting_on(table, about) if about.hex else ():
                doubt = effect.does is Does.STAND_FAST and effect.chance < 100
                odds = f", with a chance of {effect.chance}%" if doubt else ""
                yield Fact(effect.event, doing(effect) + odds, "EV2")
            yield from (Fact("Brought on by", name, "EV3") for name in self.held_back(about))
        elif isinstance(about, Battle) and (text := by_side(self, table, about)):
            yield Fact("Events", text, "EV2")

    @cached_property
    def _lasting(self) -> set[str]:
        return {effect.event for effect in self.effects if effect.does not in AT_ONCE}

    @cached_property
    def _doing(self) -> Mapping[Does, list[Effect]]:
        return {does: [each for each in self.effects if each.does is does] for does in Does}

    def _in_force(self, now: Position | Table, does: Does) -> list[Effect]:
        """As the turn began."""
        if not (effects := self._doing[does]):
            return effects
        happened = self.happened(now.start if isinstance(now, Table) else now)
        return [e for e in effects if e.event in happened and not happened[e.event].over]

    @cached_property
    def _opening(self) -> tuple[str, ...]:
        tested = {each.event for each in self.effects if each.does in AT_ONCE or _is_drawn(each)}
        first = (each for each in self.events if each.from_turn == 1 and each.is_certain)
        return tuple(each.name for each in first if each.name not in tested)

    def _under(self, table: Table, unit: Unit) -> tuple[int, ...]:
        history = table.state(History)
        if history.happened or table.start.turn > 1:
            return history.under.get(unit.id, ())
        unit = table.start.units.get(unit.id, unit)
        opening = (n for n, effect in enumerate(self.effects) if effect.event in self._opening)
        return tuple(n for n in opening if unit.on_land and falls_on(table, self.effects[n], unit))

    def _open(self, turn: Moving) -> None:
        """Put turn 1's events on record before anyone moves."""
        table, history = turn.table, turn.table.state(History)
        if not history.happened and (happened := self.happened(table.start)):
            afield = table.afield(Domain.LAND)
            under = {unit.id: ns for unit in afield if (ns := self._under(table, unit))}
            table.keep(replace(history, happened=tuple(happened.values()), under=under))

    def _amounts(self, table: Table, unit: Unit, does: Does) -> list[int]:
        return [effect.amount for effect in self.acting_on(table, unit) if effect.does is does]

    def _test(self, turn: Finishing) -> None:
        """EV1, for the coming turn."""
        table, coming = turn.table, turn.table.start.turn + 1
        happened, fresh = self.happened(table.start), set[str]()
        for trigger in self.events:
            was = happened.get(trigger.name)
            may_begin = not was or (trigger.repeats and _has_run_out(trigger, was, coming))
            chance = chance_of(table, trigger, happened, coming) if may_begin else 0
            if comes_up(table, chance, "EV1", trigger.name):
                happened[trigger.name] = Happening(trigger.name, coming)
                fresh.add(trigger.name)
        for trigger in self.events:
            news = Event(What.OPTIONAL, "EV1", item=trigger.name)
            if trigger.name in fresh:
                table.events.append(news._replace(cause=BEGAN, number=coming))
            now = happened.get(trigger.name)
            ends = now and (trigger.until in happened or _has_run_out(trigger, now, coming))
            if now and ends and not now.over:
                happened[trigger.name] = replace(now, over=True)
                if trigger.name in self._lasting:
                    table.events.append(news._replace(cause=ENDED))
        for n, effect in enumerate(self.effects):
            if effect.event in fresh and effect.does in AT_ONCE:
                carry_out(table, effect, n)
        if happened:
            table.keep(History(tuple(happened.values())))

    def _choose_units(self, turn: Finishing) -> None:
        """EV2, before supply is traced."""
        table, history = turn.table, turn.table.state(History)
        going_on = {each.name for each in history.happened if not each.over}
        under: dict[str, tuple[int, ...]] = {}
        for n, effect in enumerate(self.effects):
            if effect.event not in going_on or effect.does in AT_ONCE | ON_NATIONS:
                continue
            chance = effect.chance if _is_drawn(effect) else 100
            for unit in table.units.values():
                fits = unit.hex and unit.on_land and falls_on(table, effect, unit)
                if fits and comes_up(table, chance, "EV2", n, unit.id):
                    under[unit.id] = (*under.get(unit.id, ()), n)
        if under:
            table.keep(replace(history, under=under))

    def _tell_to_stand_fast(self, turn: Moving) -> None:
        """EV4. With no dice, as on an order sheet, every order stands."""
        table, paid = turn.table, turn.table.rules.option(Movement)
        for unit, order in checking.standing(turn) if table.dice is not NO_DICE else ():
            effect = _against(table.board, unit, order, self.acting_on(table, unit))
            if not (effect and comes_up(table, effect.chance, "EV4", unit.id)):
                continue
            report(table, "EV4", unit, effect)
            points = paid.allowance(table, unit) if paid else 0
            lost = 1 + int(points * table.dice.roll("EV4", table.start.turn, unit.id, "points"))
            if lost >= points:
                del turn.orders[unit.id]
            else:
                history = table.state(History)
                table.keep(replace(history, points_lost={**history.points_lost, unit.id: lost}))


def _against(board: Board, unit: Unit, order: Order, effects: list[Effect]) -> Effect | None:
    """The first effect that would have a unit stand fast instead of making its move."""
    orders = [effect for effect in effects if effect.does is Does.STAND_FAST]
    if not (orders and order.action is Action.MOVE and unit.hex):
        return None
    way = board.entered(unit.hex, order.path)
    if not way or way[-1] == unit.hex or not board.has(way[-1]):
        return None
    bearing = board.graph.bearing(unit.hex, way[-1])
    return next((each for each in orders if abs(swing(each.amount, bearing)) < 90), None)


def _is_drawn(effect: Effect) -> bool:
    """Whether the dice choose its units before orders are given."""
    return effect.chance < 100 and effect.does is not Does.STAND_FAST


def _has_run_out(trigger: Trigger, happening: Happening, turn: int) -> bool:
    return trigger.lasts is not None and turn >= happening.began + trigger.lasts
