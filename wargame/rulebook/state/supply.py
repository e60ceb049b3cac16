"""Lines of supply (L)."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial, reduce
from operator import or_
from typing import Any

from wargame.rulebook.forces.orders import Refusal
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.place_sets import PlaceSet
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import RuleOption
from wargame.rulebook.sides import Side
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.shipping import SeaLanes, lanes_on
from wargame.rulebook.state.table import Table

EARLIER_KEPT = 2
"""How many earlier tracings are kept, since some steps ask about the table as it was set out."""
SMALL = 64
"""A region of up to so many hexes is listed under each, so that few have to be searched."""


@dataclass(frozen=True, eq=False)
class _Region:
    hexes: PlaceSet
    has_source: bool


class Traced:
    """What is known of supply for as long as the board and its control stand."""

    def __init__(self, board: Board, control: Mapping[Place, Side]) -> None:
        self.board, self.control = board, dict(control)
        self.values: dict[Hashable, Any] = {}
        """For a kind of supply that has values, by whatever else they depend on."""
        self._regions: dict[Place, _Region] = {}
        self._large: dict[Side, list[_Region]] = defaultdict(list)

    def is_of(self, board: Board, control: Mapping[Place, Side]) -> bool:
        return (self.board, self.board.opened, self.control) == (board, board.opened, control)

    @cached_property
    def held(self) -> dict[Side, PlaceSet]:
        return self.board.held(self.control)

    def overland(self, start: Place) -> _Region:
        return self._regions.get(start) or self._regions.setdefault(start, self._trace(start))

    def _trace(self, start: Place) -> _Region:
        if not (side := self.control.get(start)):  # A wing holds no ground, not even its base.
            return _Region(self.board.nowhere.plus([start]), has_source=False)
        for region in self._large[side]:
            if start in region.hexes:
                return region
        hexes = self.board.reached_from(start, self.held[side])
        region = _Region(hexes, any(hex in hexes for hex in self.board.sources.get(side, ())))
        if len(hexes) > SMALL:
            self._large[side].append(region)
        else:
            self._regions.update(dict.fromkeys(hexes, region))
        return region


class SupplyLines:
    """Answers which hexes are joined by a chain of hexes that one side controls, or by sea."""

    def __init__(
        self,
        board: Board,
        control: Mapping[Place, Side],
        lanes: Callable[[], SeaLanes] = SeaLanes,
        earlier: list[Traced] | None = None,
    ) -> None:
        """Lines that are given the same list of `earlier` work share it where nothing changed."""
        self._earlier = [] if earlier is None else earlier
        self._find_lanes = lanes
        self._board = board
        self._control = control
        self._with_lanes: dict[_Region, _Region] = {}

    @cached_property
    def traced(self) -> Traced:
        for each in self._earlier:
            if each.is_of(self._board, self._control):
                return each
        self._earlier[:] = *self._earlier[-EARLIER_KEPT:], Traced(self._board, self._control)
        return self._earlier[-1]

    def region(self, start: Place) -> PlaceSet:
        """Every hex that has a line to this one, which some side controls."""
        return self._region(start).hexes

    def reach_source(self, hex: Place) -> bool:
        """Whether a hex has a line to a supply source of the side that controls it.

        It finds the sea lanes only if it must, so ask before any ship moves or sinks.
        """
        return self.traced.overland(hex).has_source or self._region(hex).has_source

    @cached_property
    def lanes(self) -> SeaLanes:
        return self._find_lanes()

    def ports_in_sea_supply(self) -> list[Place]:
        """Those on a sea lane that have a line to a source."""
        ports = {port for network in self.lanes.networks for port in network}
        return sorted(filter(self.reach_source, ports))

    def _region(self, start: Place) -> _Region:
        traced, lanes = self.traced, self.lanes
        first = traced.overland(start)
        if not ((lanes.networks or lanes.harbors) and (side := traced.control.get(start))):
            return first
        if first not in self._with_lanes:
            linked = [
                {traced.overland(port) for port in network if traced.control.get(port) is side}
                for network in lanes.networks
            ]
            parts = [first]
            for part in parts:
                parts += set().union(*(each for each in linked if part in each)).difference(parts)
            hexes = reduce(or_, (part.hexes for part in parts))
            has_source = any(part.has_source for part in parts)
            has_source = has_source or any(harbor in hexes for harbor in lanes.harbors)
            self._with_lanes.update(dict.fromkeys(parts, _Region(hexes, has_source)))
        return self._with_lanes[first]

    # What part L, the map and the computer ask. Another kind of supply gives other answers.

    def supplies(self, hex: Place) -> bool:
        """Whether any supply reaches a controlled hex."""
        return self._region(hex).has_source

    def supplied(self, side: Side) -> PlaceSet:
        """All of a side's ground that it `supplies`."""
        sources = *self._board.sources.get(side, ()), *self.lanes.harbors
        regions = {self._region(hex) for hex in sources if self.traced.control.get(hex) is side}
        return reduce(or_, (region.hexes for region in regions), self._board.nowhere)

    def is_ample(self, hex: Place) -> bool:
        """Whether a unit in a controlled hex would move as well as ever."""
        return True

    def hq_fault(self, hq: Place) -> str | None:
        """Why an HQ is not supplied, if it is not."""
        return None if self._region(hq).has_source else Refusal.HQ_UNSUPPLIED

    def unit_fault(self, hex: Place, hq: Place | None) -> str | None:
        """Why replacements cannot reach a unit, if they cannot."""
        return self.hq_fault(hq) if hq and hex in self.region(hq) else Refusal.NO_LINE_TO_HQ

    def cuts_off(self, hex: Place, hq: Place | None) -> bool:
        return self.unit_fault(hex, hq) is not None


class KindOfSupply(RuleOption):
    """An option for the supply slot."""

    def lines(self, table: Table) -> SupplyLines:
        raise NotImplementedError


def lines_on(table: Table) -> SupplyLines:
    """They are traced when first asked, from the table as it then stands."""
    option = table.rules.option(KindOfSupply)
    if option:
        return option.lines(table)
    return SupplyLines(table.board, table.control, partial(lanes_on, table), table.traced)


def lines_in(rules: Rules, position: Position) -> SupplyLines:
    return lines_on(Table(rules, position))
