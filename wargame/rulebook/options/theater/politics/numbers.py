"""The numbers of politics, and how things stand by them."""

from collections.abc import Mapping
from dataclasses import dataclass

from wargame.rulebook.options.theater.nations.relations import SetsRelations
from wargame.rulebook.options.theater.politics.records import (
    SIGNS,
    Attitude,
    Diplomacy,
    Membership,
    Pair,
)
from wargame.rulebook.rules.nationhood import NationId
from wargame.rulebook.rules.rule_option import setting
from wargame.rulebook.sides import Side
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table


@dataclass(frozen=True)
class PoliticalNumbers(SetsRelations):
    attitudes: tuple[Attitude, ...] = setting(
        (), "How each nation stands. One that is left out has the usual numbers."
    )
    conflicts: tuple[Pair, ...] = setting((), "The minor conflicts, each between two nations.")
    pacts: tuple[Pair, ...] = setting((), "Enemy nations that may not attack each other at first.")
    points: Mapping[Side, int] = setting(
        dict.fromkeys(Side, 10), "Each side's political points at the start.", most=1000
    )
    points_per_turn: int = setting(1, "The political points that a side gains a turn.", most=100)
    pressure_cost: int = setting(5, "The political points for one try at pressure.", most=100)
    pressure_gain: int = setting(25, "How far successful pressure moves a level.", most=200)
    backlash: int = setting(5, "How far failed pressure moves it the other way.", most=100)
    conflict_shift: int = setting(10, "How far taking sides moves each nation.", most=100)
    outrage: int = setting(5, "How far war on a neutral moves all the others away.", most=100)
    pact_value: int = setting(30, "What the neutrals' pact adds to a break value.", most=100)
    pact_rise: int = setting(2, "How much it rises when a member is pressed.", most=100)
    pact_fall: int = setting(
        20, "The most that it falls when a member takes a side. The least is half.", most=100
    )

    def attitude(self, nation: NationId) -> Attitude:
        return next((each for each in self.attitudes if each.nation == nation), Attitude(nation))

    def level(self, now: Position | Table, nation: NationId, side: Side) -> int:
        """Below 0 if it favors the other side."""
        first = self.attitude(nation)
        usual = first.level * SIGNS[first.leans]
        return now.state(Diplomacy).levels.get(nation, usual) * SIGNS[side]

    def points_of(self, now: Position | Table, side: Side) -> int:
        return now.state(Diplomacy).points.get(side, self.points.get(side, 0))

    def is_member(self, now: Position | Table, nation: NationId) -> bool:
        state = now.state(Diplomacy)
        joined = self.attitude(nation).pact is Membership.MEMBER or nation in state.pact_joined
        return joined and nation not in state.pact_left

    def value_of_pact(self, now: Position | Table) -> int:
        value = now.state(Diplomacy).pact_value
        return self.pact_value if value is None else value

    def chance(self, now: Position | Table, nation: NationId) -> int:
        """PO2: in 100, that pressure succeeds."""
        help = self.value_of_pact(now) * self.is_member(now, nation)
        return max(0, 100 - self.attitude(nation).break_value - help)

    def partners(self, now: Position | Table, nation: NationId) -> tuple[NationId, ...]:
        """PO6: those with which it has a pact."""
        first = tuple(other for pair in self.pacts if (other := pair.other_than(nation)))
        return now.state(Diplomacy).pacts.get(nation, first)
