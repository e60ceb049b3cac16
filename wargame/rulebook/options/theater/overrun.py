"""Overrun (OV): a unit that wins an attack by itself drives on with the points that it has left."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar

from wargame.rulebook.forces.orders import Action, Order, Orders, Refusal
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.narration.sentences import counted
from wargame.rulebook.planning.routes import LONGEST, Movement, Route, can_go_on_from, step_cost
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact, Visible, setting
from wargame.rulebook.state.battle import Battle, Moved
from wargame.rulebook.state.events import Event, What
from wargame.rulebook.state.hooks import OptionHooks, Steps, Subject
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps import battles, checking, results

NO_ENEMY, NO_POINTS, HELPED = "overrun.no_enemy", "overrun.no_points", "overrun.helped"
NOT_THROUGH, BLOCKED, NOT_ALONE = "overrun.not_through", "overrun.blocked", "overrun.not_alone"


@dataclass(frozen=True)
class DriveOn:
    """`unit` is an enemy in the place to be attacked, and `target` where to go afterward."""

    verb: ClassVar[str] = "Overrun"
    hostile: ClassVar[bool] = True

    unit: str
    target: Place


@dataclass(frozen=True)
class Overrunning:
    points: Mapping[str, int] = setting(
        {}, "The action points that each overrunning unit has left.", Visible.BY_UNIT, most=LONGEST
    )


@dataclass(frozen=True)
class Overrun(OptionHooks):
    name = "overrun"
    title = "Overrun"
    summary = "A unit that wins an attack by itself can drive on with its remaining action points."
    letter = "OV"
    needs = ("action_points",)
    State = Overrunning
    state_from_play = True
    Tasks: ClassVar[Mapping[str, type]] = {"overrun": DriveOn}
    words: ClassVar[Mapping[str, str]] = {
        NO_ENEMY: "no such enemy combat unit next to it",
        NO_POINTS: "not enough action points to attack, advance and go on",
        HELPED: "it did not fight alone",
        NOT_THROUGH: "it had not broken through",
        BLOCKED: "no way on was open",
        NOT_ALONE: "{unit} will not drive on after a win, since another unit joins its attack",
    }

    def tasks_for(self, table: Table, unit: Unit) -> Iterator[DriveOn]:
        """Only to places that lie beyond the enemy, though an order may name any."""
        here, distance = table.hex_of(unit.id), table.board.distance
        for gap in table.board.neighbors(here) if unit.fights else ():
            for enemy in table.combat_units_in(gap, unit.side.enemy)[:1]:
                for end in sorted(ways_on(table, unit, gap, points_left(table, unit, gap))):
                    if distance(here, end) > distance(gap, end):
                        yield DriveOn(enemy, end)

    def rework_move(self, steps: Steps[Moving]) -> None:
        steps.before(checking.refuse_paths_that_the_map_lacks, _order_the_attacks)
        steps.before(checking.pay_for_attacks, _keep_the_tasks)
        steps.before(battles.declare_meetings, _count_the_points)

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        steps.after(results.mark_the_repulsed, _drive_on)

    def cautions(self, position: Position, orders: Orders, moved: Moved) -> Iterator[Event]:
        for battle in moved.battles:
            for id in filter(battle.thrusts.__contains__, _tasks(moved.pending.units)):
                if not _is_alone(battle, unit := position.units[id]):
                    yield Event(
                        What.OPTIONAL, "OV2", unit.side, unit.formation, id, cause=NOT_ALONE
                    )

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        if isinstance(about, Battle):
            for id, points in position.state(Overrunning).points.items():
                if id in about.thrusts and _is_alone(about, position.units[id]):
                    text = f"after a win, the attacker drives on with {counted(points, 'point')}"
                    yield Fact("Overrun", text, "OV2")


def points_left(table: Table, unit: Unit, gap: Place) -> int:
    """After attacking an adjacent place and entering it."""
    assert unit.hex, "only a unit on the map attacks"
    movement, advance = _movement(table), step_cost(table, unit, unit.hex, gap)
    return movement.allowance(table, unit) - movement.attack - advance


def ways_on(table: Table, unit: Unit, gap: Place, points: int) -> dict[Place, Route]:
    """From the place that was overrun, to each that has room and no enemy."""
    return {
        end: route
        for end, route in _movement(table).routes_from(table, unit.at(gap), gap, points).items()
        if route.hexes and can_go_on_from(table, unit, end)
    }


def attack_for(now: Position | Table, unit: Unit, task: DriveOn) -> Order | None:
    """The attack with which an overrun begins. None if no such enemy is next to the unit."""
    enemy = now.units.get(task.unit)
    gap = enemy.hex if enemy and enemy.fights and enemy.side is not unit.side else None
    if not (unit.hex and gap and gap in now.board.neighbors(unit.hex)):
        return None
    return Order(Action.MOVE, now.board.legs(unit.hex, (gap,)))


def _order_the_attacks(turn: Moving) -> None:
    """Part O checks and charges for each as for any attack."""
    table = turn.table
    for id, task in _tasks(turn.orders).items():
        unit = table.units[id]
        if not unit.fights:
            cause = Refusal.HQ_CANNOT_ATTACK if unit.is_hq else Refusal.NOT_A_LAND_UNIT
            checking.refuse(turn, unit, "OV1", cause)
        elif not (attack := attack_for(table, unit, task)):
            checking.refuse(turn, unit, "OV1", NO_ENEMY)
        elif points_left(table, unit, table.hex_of(task.unit)) < 1:
            checking.refuse(turn, unit, "OV1", NO_POINTS)
        else:
            turn.orders[id] = attack


def _keep_the_tasks(turn: Moving) -> None:
    """With no path, an order waits for the end of the turn."""
    for id in _tasks(turn.given.units).keys() & turn.attacks:
        turn.orders[id] = turn.given.units[id]


def _count_the_points(turn: Moving) -> None:
    """Of the units that are to fight, or have walked in (M4)."""
    table, start, points = turn.table, turn.table.start, {}
    for id, task in _tasks(turn.orders).items():
        gap = start.units[task.unit].hex
        if gap and (id in turn.attacks or table.units[id].hex == gap):
            points[id] = max(points_left(table, start.units[id], gap), 0)
    if points:
        table.keep(Overrunning(points))


def _drive_on(turn: Finishing) -> None:
    table, tasks = turn.table, _tasks(turn.moved.pending.units)
    points = table.states.pop(Overrunning, Overrunning()).points
    for id in table.in_roster_order(tasks):
        unit, goal, distance = table.units[id], tasks[id].target, table.board.distance
        fights = [b for b in turn.moved.battles if id in b.forces[unit.side].units]
        gaps = {b.thrusts[id].target if id in b.thrusts else None for b in fights}
        if not unit.hex or id not in points or gaps - {unit.hex}:
            table.note(What.MARCH_HALTED, "OV2", unit, hex=_last(table, unit), cause=NOT_THROUGH)
        elif not all(_is_alone(battle, unit) for battle in fights):
            table.note(What.MARCH_HALTED, "OV2", unit, cause=HELPED)
        elif unit.hex != goal:
            ways = {unit.hex: Route()} | ways_on(table, unit, unit.hex, points[id])
            way = ways[min(ways, key=lambda end: (distance(end, goal), ways[end].cost, end))]
            for place in way.hexes:
                table.note(What.MOVED, "OV2", table.units[id], to=place)
                table.march(id, (place,))
            if not way.hexes:
                table.note(What.MARCH_HALTED, "OV2", unit, cause=BLOCKED)


def _last(table: Table, unit: Unit) -> Place | None:
    return unit.hex or table.start.units[unit.id].hex


def _is_alone(battle: Battle, unit: Unit) -> bool:
    return battle.forces[unit.side].units == (unit.id,)


def _tasks(orders: Mapping[str, Order]) -> dict[str, DriveOn]:
    return {id: order.task for id, order in orders.items() if isinstance(order.task, DriveOn)}


def _movement(table: Table) -> Movement:
    movement = table.rules.option(Movement)
    assert movement, "overruns need action points"
    return movement
