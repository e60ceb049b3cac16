"""Redeployment (RD): each turn, a few units go far through their own side's ground."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar

from wargame.rulebook.forces.orders import Refusal
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.condition import EfficiencyAndMorale, morale_of
from wargame.rulebook.options.movement.count_stacking import CountStacking
from wargame.rulebook.options.supply_value import SupplyValue
from wargame.rulebook.options.theater.nations.option import Nations
from wargame.rulebook.options.theater.redeployment.network import Network, network_on
from wargame.rulebook.planning.routes import Movement
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact, setting
from wargame.rulebook.state.events import What
from wargame.rulebook.state.hooks import OptionHooks, Steps, Subject
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps import checking, logistics

TOO_FAR, NO_CITY = "redeployment.too_far", "redeployment.no_city"
NO_SIDING, NONE_LEFT = "redeployment.no_siding", "redeployment.none_left"
OUT_OF_SEASON, NO_POINTS = "redeployment.out_of_season", "redeployment.no_points"
SUPPLY, MORALE, BANNED = "redeployment.supply", "redeployment.morale", "redeployment.banned"
ATTACKED, CUT = "redeployment.attacked", "redeployment.cut"
SHORT_LIST = 40
"""With more places in reach than this, a sheet lists only those of note."""


@dataclass(frozen=True)
class OperationalMove:
    verb: ClassVar[str] = "Operational move"
    rule: ClassVar[str] = "RD1"

    target: Place


@dataclass(frozen=True)
class ReserveMove:
    verb: ClassVar[str] = "Reserve move"
    rule: ClassVar[str] = "RD2"

    target: Place


Move = OperationalMove | ReserveMove


class BansOperationalMoves(OptionHooks):
    def bans(self, table: Table, unit: Unit) -> bool:
        raise NotImplementedError


@dataclass(frozen=True)
class Redeployment(OptionHooks):
    name = "redeployment"
    title = "Operational and reserve movement"
    summary = "Each turn, a few units can go a long way through their own side's ground."
    letter = "RD"
    Tasks: ClassVar[Mapping[str, type]] = {
        "operational_move": OperationalMove,
        "reserve_move": ReserveMove,
    }
    words: ClassVar[Mapping[str, str]] = {
        TOO_FAR: "no way there through friendly ground that is short enough",
        NO_CITY: "no city or supply source there with a line to it overland",
        NO_SIDING: "no friendly ground there that is clear of the enemy",
        NONE_LEFT: "this turn's moves of that kind all taken by units earlier in the roster",
        OUT_OF_SEASON: "no reserve moves on this turn",
        NO_POINTS: "no action point left",
        SUPPLY: "too little supply for a reserve move",
        MORALE: "too little morale for a reserve move",
        BANNED: "an event that forbids it operational moves",
        ATTACKED: "the enemy attacked it",
        CUT: "the enemy had closed the way",
    }

    operational_moves: int = setting(
        1, "The operational moves of a side, or of a major nation, in a turn.", most=100
    )
    reach: int = setting(10, "The most steps of an operational move.", least=1, most=20)
    transport_points: int = setting(
        2, "The reserve moves of a side, or of a major nation, in a turn that has any.", most=100
    )
    every: int = setting(
        2, "Reserve moves are made on turn 1, and then every so many turns.", least=1, most=100
    )
    least_supply: int = setting(4, "The supply value that a reserve move needs.", most=100)
    least_morale: int = setting(25, "The morale that a reserve move needs.", most=100)

    def quota(self, kind: type[Move], turn: int) -> int:
        if kind is OperationalMove:
            return self.operational_moves
        return 0 if (turn - 1) % self.every else self.transport_points

    def pool_of(self, table: Table, unit: Unit) -> str:
        """Whose quota a unit draws on."""
        nations = table.rules.option(Nations)
        nation = nations.nation_of(table, unit) if nations else None
        return f"{unit.side} {nation.government or '' if nation else ''}"

    def tasks_for(self, table: Table, unit: Unit) -> Iterator[Move]:
        if not unit.on_land:
            return
        here, network = table.hex_of(unit.id), network_on(table)
        if not self._unfit(table, unit, OperationalMove):
            movement = table.rules.option(Movement)
            marched = movement.routes(table, unit) if movement else table.board.neighbors(here)
            places = set(network.within(here, self.reach)).difference(marched)
            for place in sorted(places):
                is_listed = len(places) <= SHORT_LIST or network.is_of_note(place)
                if is_listed and table.has_room(place, unit):
                    yield OperationalMove(place)
        if not self._unfit(table, unit, ReserveMove):
            yield from map(ReserveMove, network.railheads(here))

    def rework_move(self, steps: Steps[Moving]) -> None:
        steps.before(checking.refuse_impossible_steps, self.check_orders)

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        steps.before(logistics.keep_and_dig_works, self.redeploy)

    def check_orders(self, turn: Moving) -> None:
        table, taken = turn.table, Counter[tuple[str, type]]()
        for unit, order in checking.standing(turn):
            if not isinstance(move := order.task, Move):
                continue
            key = self.pool_of(table, unit), type(move)
            fault = self._unfit(table, unit, type(move))
            fault = fault or self._no_way(network_on(table), unit, move)
            if not fault and taken[key] >= self.quota(type(move), table.start.turn):
                fault = NONE_LEFT
            if fault:
                checking.refuse(turn, unit, move.rule, fault)
            else:
                taken[key] += 1

    def redeploy(self, turn: Finishing) -> None:
        """RD3."""
        table, orders = turn.table, turn.moved.pending.units
        moves = {id: order.task for id, order in orders.items() if isinstance(order.task, Move)}
        if not moves:
            return
        network = Network(table.position(), table.traced)
        fought = {id for b in turn.moved.battles for f in b.forces.values() for id in f.units}
        fought.update(e.unit for e in table.events if e.unit and e.what is What.DISPLACED)
        for id in table.in_roster_order(moves):
            unit, move = table.units[id], moves[id]
            if id in fought or not unit.hex:
                table.note(What.TASK_NOT_DONE, "RD3", unit, cause=ATTACKED)
            elif self._no_way(network, unit, move):
                table.note(What.TASK_NOT_DONE, "RD3", unit, cause=CUT)
            elif end := self.end_of(table, network, unit, move):
                table.note(What.MOVED, move.rule, unit, to=end)
                table.change(id, hex=end)
            else:
                table.note(What.TURNED_BACK, "RD3", unit, to=move.target)

    def end_of(self, table: Table, network: Network, unit: Unit, move: Move) -> Place | None:
        """None if there is no room."""
        by_rail = isinstance(move, ReserveMove)
        ends = network.sidings(unit.side, move.target) if by_rail else [move.target]
        return next((end for end in ends if end != unit.hex and table.has_room(end, unit)), None)

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        if about is None and self.transport_points and self.every > 1:
            wait = (1 - position.turn) % self.every
            when = f"next on turn {position.turn + wait}" if wait else "this turn"
            yield Fact("Reserve moves", when, "RD2")

    def _unfit(self, table: Table, unit: Unit, kind: type[Move]) -> str | None:
        """Why a unit can make no such move, wherever to."""
        rules = table.rules
        stacking, movement = rules.option(CountStacking), rules.option(Movement)
        if not unit.on_land:
            return Refusal.NOT_A_LAND_UNIT
        if not rules.kinds[unit.kind].moves or any(
            map(unit.equipment.get, stacking.fixed if stacking else ())
        ):
            return Refusal.IMMOBILE
        if not self.quota(kind, table.start.turn):
            return OUT_OF_SEASON if kind is ReserveMove else NONE_LEFT
        if movement and not movement.allowance(table, unit):
            return NO_POINTS
        if kind is OperationalMove:
            banned = any(each.bans(table, unit) for each in rules.options_of(BansOperationalMoves))
            return BANNED if banned else None
        if (supply := rules.option(SupplyValue)) and supply.of(table, unit) < self.least_supply:
            return SUPPLY
        if rules.option(EfficiencyAndMorale) and morale_of(table, unit) < self.least_morale:
            return MORALE
        return None

    def _no_way(self, network: Network, unit: Unit, move: Move) -> str | None:
        assert unit.hex, "O1 has refused the rest"
        if isinstance(move, OperationalMove):
            return None if move.target in network.within(unit.hex, self.reach) else TOO_FAR
        if not network.is_railhead(unit.hex, move.target):
            return NO_CITY
        return None if network.sidings(unit.side, move.target) else NO_SIDING
