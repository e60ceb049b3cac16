"""What heads may do in politics, and what comes of it (PO1 to PO7)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.options.theater.nations.option import Nations
from wargame.rulebook.options.theater.nations.records import Nation, Standings
from wargame.rulebook.options.theater.politics.numbers import PoliticalNumbers
from wargame.rulebook.options.theater.politics.records import (
    ALLIED,
    SIGNS,
    Diplomacy,
    Membership,
    Pair,
    Policy,
)
from wargame.rulebook.rules.nationhood import NationId
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import Event, What
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table

SWAYED, REBUFFED, TOOK_SIDES = "politics.swayed", "politics.rebuffed", "politics.took_sides"
JOINED_PACT, PACT_FELL = "politics.joined_pact", "politics.pact_fell"
DECLARED, DENOUNCED, SIGNED = "politics.declared", "politics.denounced", "politics.signed"
PRESTIGE, IDLE, UNANSWERED = "politics.prestige", "politics.idle", "politics.unanswered"


@dataclass(frozen=True)
class Openings:
    """What one head may do, by the position as the turn begins."""

    numbers: PoliticalNumbers
    nations: Nations
    now: Position
    government: str

    @property
    def own(self) -> Nation:
        return self.nations.by_formation[self.government]

    @property
    def side(self) -> Side:
        return self.now.formations[self.government].side

    @property
    def neutrals(self) -> list[Nation]:
        """A nation that is not at war itself has no part in politics."""
        if not self.nations.is_at_war(self.now, self.own):
            return []
        return [each for each in self.nations.nations if not self.nations.side_of(self.now, each)]

    @property
    def pressure(self) -> list[Nation]:
        can_pay = self.numbers.points_of(self.now, self.side) >= self.numbers.pressure_cost
        return self.neutrals if can_pay else []

    @property
    def conflicts(self) -> dict[str, Pair]:
        neutral = {each.id for each in self.neutrals}
        done = self.now.state(Diplomacy).backed.get(self.side, ())
        live = (each for each in self.numbers.conflicts if neutral & {each.first, each.second})
        return {each.key: each for each in live if each.key not in done}

    @property
    def enemies(self) -> list[Nation]:
        """The major nations at war with it, whether or not it has a pact with them."""
        now, nations = self.now, self.nations
        majors = nations.governing(now).values() if nations.is_at_war(now, self.own) else ()
        return [each for each in majors if nations.side_of(now, each) is self.side.enemy]

    @property
    def offer_a_pact(self) -> list[Nation]:
        partners = self.numbers.partners(self.now, self.own.id)
        return [each for each in self.enemies if each.id not in partners]

    @property
    def declare_war(self) -> list[Nation]:
        """Not on a major nation that can only ever join its own side."""
        now, nations = self.now, self.nations
        partners = (nations.by_id[id] for id in self.numbers.partners(now, self.own.id))
        bound = [each for each in partners if nations.is_at_war(now, each)]
        friends = {id for id, each in now.formations.items() if each.side is self.side}
        targets = [each for each in self.neutrals if each.government not in friends]
        return targets + bound if nations.is_at_war(now, self.own) else []


class Chancellery:
    """Carries out one half of a turn's politics on its table."""

    def __init__(self, numbers: PoliticalNumbers, table: Table) -> None:
        nations = table.rules.option(Nations)
        assert nations
        self.numbers, self.table, self.nations = numbers, table, nations
        self._shifts = Counter[NationId]()

    @property
    def state(self) -> Diplomacy:
        return self.table.state(Diplomacy)

    def carry_out(self, orders: Orders) -> None:
        """At the orders deadline. The shifts are added up, so that neither side goes first."""
        table = self.table
        for government, policy in self.nations.directives(table, orders, Policy).items():
            open = Openings(self.numbers, self.nations, table.start, government)
            if target := self._chosen(open, policy.declare_war, open.declare_war, "PO5"):
                self._declare_war(open, target)
            if target := self._chosen(open, policy.pressure, open.pressure, "PO2"):
                self._press(open, target)
            for key in sorted(policy.take_sides):
                self._take_sides(open, key, policy.take_sides[key])
        for id, shift in self._shifts.items():
            self._set_level(id, self.numbers.level(table, id, Side.RED) + shift)

    def end_turn(self, orders: Orders) -> None:
        self._change_pacts(orders)
        self._join_sides()
        self._weaken_the_pact()
        self._pay()

    def _chosen(
        self, open: Openings, id: NationId | None, allowed: Sequence[Nation], rule: str
    ) -> Nation | None:
        target = next((each for each in allowed if each.id == id), None)
        if id and not target:
            self._note(open, rule, IDLE, id)
        return target

    def _declare_war(self, open: Openings, target: Nation) -> None:
        state = self.state
        if self.nations.side_of(self.table, target):
            self._keep(denounced=(*state.denounced, Pair(open.own.id, target.id).key))
            self._note(open, "PO6", DENOUNCED, target.id)
            return
        self._note(open, "PO5", DECLARED, target.id)
        if open.side not in (so_far := state.attacked.get(target.id, ())):
            self._keep(attacked={**state.attacked, target.id: (*so_far, open.side)})
            for other in open.neutrals:
                self._shift(other.id, open.side.enemy, self.numbers.outrage * (other is not target))

    def _press(self, open: Openings, target: Nation) -> None:
        numbers, table, id = self.numbers, self.table, target.id
        if numbers.points_of(table, open.side) < numbers.pressure_cost:
            self._note(open, "PO2", IDLE, id)
            return
        self._add_points(open.side, -numbers.pressure_cost)
        roll = table.dice.roll("PO2", table.start.turn, open.government, id)
        if 100 * roll < numbers.chance(table.start, id):
            self._shift(id, open.side, numbers.pressure_gain)
            self._note(open, "PO2", SWAYED, id, numbers.pressure_gain)
        else:
            self._shift(id, open.side.enemy, numbers.backlash)
            self._note(open, "PO2", REBUFFED, id, numbers.backlash)
            if numbers.attitude(id).pact is Membership.CANDIDATE and not numbers.is_member(
                table, id
            ):
                self._keep(pact_joined=(*self.state.pact_joined, id))
                self._proclaim("PO3", JOINED_PACT, id)
        if numbers.is_member(table.start, id):
            self._keep(pact_value=min(100, numbers.value_of_pact(table) + numbers.pact_rise))

    def _take_sides(self, open: Openings, key: str, backed: NationId) -> None:
        conflict, done = open.conflicts.get(key), self.state.backed.get(open.side, ())
        if key in done or not (conflict and (rival := conflict.other_than(backed))):
            self._note(open, "PO4", IDLE, backed)
            return
        self._keep(backed={**self.state.backed, open.side: (*done, key)})
        self._shift(backed, open.side, self.numbers.conflict_shift)
        self._shift(rival, open.side.enemy, self.numbers.conflict_shift)
        self._note(open, "PO4", TOOK_SIDES, backed)

    def _change_pacts(self, orders: Orders) -> None:
        table, nations = self.table, self.nations
        for nation in nations.nations:
            for partner in self.numbers.partners(table, nation.id):
                if Pair(nation.id, partner).key in self.state.denounced:
                    self._bind(nation.id, partner, bound=False)
        self._keep(denounced=())
        policies = nations.directives(table, orders, Policy)
        for government, policy in policies.items():
            open = Openings(self.numbers, nations, table.start, government)
            if other := self._chosen(open, policy.offer_a_pact, open.offer_a_pact, "PO6"):
                if policies.get(other.government or "", Policy()).offer_a_pact == open.own.id:
                    self._bind(open.own.id, other.id, bound=True)
                    self._note(open, "PO6", SIGNED, other.id)
                else:
                    self._note(open, "PO6", UNANSWERED, other.id)

    def _join_sides(self) -> None:
        table, attacked = self.table, self.state.attacked
        for nation in self.nations.nations:
            level = self.numbers.level(table, nation.id, Side.RED)
            side, by = Side.RED if level > 0 else Side.BLUE, attacked.get(nation.id, ())
            if (by or abs(level) >= ALLIED) and not self.nations.side_of(table, nation):
                self.nations.join(table, nation, by[0].enemy if len(by) == 1 else side)
        self._keep(attacked={})

    def _weaken_the_pact(self) -> None:
        numbers, table = self.numbers, self.table
        for nation in self.nations.nations:
            if numbers.is_member(table, nation.id) and self.nations.side_of(table, nation):
                least = numbers.pact_fall // 2
                roll = table.dice.roll("PO3", table.start.turn, nation.id)
                fall = least + int(roll * (numbers.pact_fall - least + 1))
                value = max(0, numbers.value_of_pact(table) - fall)
                self._keep(pact_left=(*self.state.pact_left, nation.id), pact_value=value)
                self._proclaim("PO3", PACT_FELL, nation.id, number=value)

    def _pay(self) -> None:
        """PO7. A nation that had fallen before the campaign began brings nothing."""
        before = self.table.start.state(Standings).conquered
        for id in self.table.state(Standings).conquered:
            loser = self.nations.side_of(self.table, self.nations.by_id[id])
            if loser and id not in (*before, *self.state.rewarded):
                value = self.numbers.attitude(id).political_value
                self._keep(rewarded=(*self.state.rewarded, id))
                self._add_points(loser.enemy, value)
                self._proclaim("PO7", PRESTIGE, id, side=loser.enemy, number=value)
        for side in Side:
            self._add_points(side, self.numbers.points_per_turn)

    def _shift(self, nation: NationId, toward: Side, by: int) -> None:
        if by and not self.nations.side_of(self.table, self.nations.by_id[nation]):
            self._shifts[nation] += by * SIGNS[toward]

    def _set_level(self, id: NationId, level: int) -> None:
        """PO1: a major nation stops one short of the side that its government is not on."""
        government = self.table.formations.get(self.nations.by_id[id].government or "")
        most = {side: ALLIED - bool(government and government.side is not side) for side in Side}
        self._keep(
            levels={**self.state.levels, id: max(-most[Side.BLUE], min(level, most[Side.RED]))}
        )

    def _bind(self, nation: NationId, other: NationId, *, bound: bool) -> None:
        rest = [each for each in self.numbers.partners(self.table, nation) if each != other]
        self._keep(pacts={**self.state.pacts, nation: (*rest, *[other] * bound)})

    def _add_points(self, side: Side, points: int) -> None:
        self._keep(
            points={**self.state.points, side: self.numbers.points_of(self.table, side) + points}
        )

    def _keep(self, **changes: Any) -> None:
        self.table.keep(replace(self.state, **changes))

    def _note(self, open: Openings, rule: str, cause: str, nation: str, number: int = 0) -> None:
        government = self.table.formations[open.government]
        self.table.note(What.OPTIONAL, rule, government, cause=cause, nation=nation, number=number)

    def _proclaim(self, rule: str, cause: str, nation: str, **details: Any) -> None:
        self.table.events.append(Event(What.OPTIONAL, rule, cause=cause, nation=nation, **details))
