"""A scenario's nations, and the answers to who owns what."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.nations.records import Levy, Nation, Standings
from wargame.rulebook.rules.nationhood import HasNations
from wargame.rulebook.rules.rule_option import T, setting
from wargame.rulebook.sides import Side
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table


@dataclass(frozen=True)
class NationNumbers(OptionHooks, HasNations):
    """Its questions take a position or a table alike."""

    nations: tuple[Nation, ...] = setting((), "The nations, the leading ones of each side first.")
    armies: tuple[Levy, ...] = setting((), "The units that neutrals raise on entering the war.")
    takers_keep: bool = setting(
        False, "Conquered ground belongs to the nation that took it, not to its side's leader."
    )

    @cached_property
    def by_id(self) -> Mapping[str, Nation]:
        return {nation.id: nation for nation in self.nations}

    @cached_property
    def by_formation(self) -> Mapping[str, Nation]:
        """Each formation's nation, governments included."""
        return {id: n for n in self.nations for id in (n.government, *n.formations) if id}

    @cached_property
    def by_place(self) -> Mapping[Place, Nation]:
        """Whose home ground each place is, whoever holds it."""
        return {place: nation for nation in self.nations for place in nation.ground}

    @cached_property
    def governments(self) -> frozenset[str]:
        return frozenset(nation.government for nation in self.nations if nation.government)

    def name_of(self, nation: str) -> str:
        return self.by_id[nation].name if nation in self.by_id else nation

    def bordered(self, board: Board) -> Board:
        neutrals = {p: n.id for n in self.nations if not n.side for p in n.ground}
        return board if neutrals == board.neutrals else replace(board, neutrals=neutrals)

    def side_of(self, now: Position | Table, nation: Nation) -> Side | None:
        """None for a neutral. A conquered nation keeps the side on which it fought."""
        return now.state(Standings).joined.get(nation.id, nation.side)

    def is_conquered(self, now: Position | Table, nation: Nation) -> bool:
        return nation.id in now.state(Standings).conquered

    def is_at_war(self, now: Position | Table, nation: Nation) -> bool:
        return bool(self.side_of(now, nation)) and not self.is_conquered(now, nation)

    def is_closed(self, now: Position | Table, place: Place) -> bool:
        return place in self.by_place and not self.side_of(now, self.by_place[place])

    def nation_of(self, now: Position | Table, unit: Unit) -> Nation | None:
        own = now.state(Standings).units.get(unit.id)
        return self.by_id.get(own) if own else self.by_formation.get(unit.formation)

    def is_belligerent(self, now: Position | Table, unit: Unit) -> bool:
        """Whether a unit's nation is at war. A unit of no nation always is."""
        nation = self.nation_of(now, unit)
        return nation is None or self.is_at_war(now, nation)

    def governing(self, now: Position | Table) -> dict[str, Nation]:
        """By government, in the scenario's order: the major nations that are not conquered."""
        majors = (n for n in self.nations if not self.is_conquered(now, n))
        return {nation.government: nation for nation in majors if nation.government}

    def leader(self, now: Position | Table, side: Side) -> str | None:
        """The government of the side's first major nation that is still at war."""
        majors = self.governing(now).items()
        return next((id for id, nation in majors if self.side_of(now, nation) is side), None)

    def payee(self, now: Position | Table, place: Place) -> str | None:
        """NA3: the government that gets what a place earns. A neutral major keeps its own."""
        home, holder = self.by_place.get(place), now.control.get(place)
        if home and not self.side_of(now, home):
            return home.government
        if home and holder and self.side_of(now, home) is holder:
            patron = home if home.government else self.by_formation.get(home.joins(holder) or "")
            if patron and patron.government and self.is_at_war(now, patron):
                return patron.government
        if not holder:
            return None
        taker = self.by_id.get(now.state(Standings).conquests.get(holder, {}).get(place, ""))
        if taker and taker.government and self.is_at_war(now, taker):
            return taker.government
        return self.leader(now, holder)

    def owner(self, now: Position | Table, place: Place) -> Nation | None:
        """The major nation that a place pays."""
        return self.by_formation.get(self.payee(now, place) or "")

    def directives(self, now: Position | Table, orders: Orders, kind: type[T]) -> dict[str, T]:
        """By government, in the scenario's order. In `finish`, pass `turn.moved.pending`."""
        start = now.start if isinstance(now, Table) else now
        able = (id for id in self.governing(now) if not start.is_surprised(now.formations[id].side))
        given = ((id, orders.directive(id, kind)) for id in able)
        return {id: directive for id, directive in given if directive is not None}
