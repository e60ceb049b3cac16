"""Lines of supply (L)."""

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property, partial
from typing import NamedTuple

from wargame.rulebook.forces.orders import Refusal
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import RuleOption
from wargame.rulebook.sides import Side
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.shipping import SeaLanes, lanes_on
from wargame.rulebook.state.table import Table


class _Region(NamedTuple):
    hexes: set[Place]
    has_source: bool


class Traced(NamedTuple):
    """What is known of supply for as long as the board, its control and the sea lanes stand."""

    basis: tuple[Board, frozenset[str], Mapping[Place, Side], SeaLanes]
    regions: dict[Place, _Region]
    values: dict[Hashable, dict[Place, int]]
    """For a kind of supply that has values, by whatever else they depend on."""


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

    @cached_property
    def traced(self) -> Traced:
        basis = self._board, self._board.opened, dict(self._control), self.lanes
        if not self._earlier or self._earlier[0].basis != basis:
            self._earlier[:] = [Traced(basis, {}, {})]
        return self._earlier[0]

    def region(self, start: Place) -> set[Place]:
        """Every hex that has a line to this one, which some side controls."""
        return (self.traced.regions.get(start) or self._trace(start)).hexes

    def reach_source(self, hex: Place) -> bool:
        """Whether a hex has a line to a supply source of the side that controls it."""
        return (self.traced.regions.get(hex) or self._trace(hex)).has_source

    @cached_property
    def lanes(self) -> SeaLanes:
        return self._find_lanes()

    def ports_in_sea_supply(self) -> list[Place]:
        """Those on a sea lane that have a line to a source."""
        ports = {port for network in self.lanes.networks for port in network}
        return sorted(filter(self.reach_source, ports))

    def _trace(self, start: Place) -> _Region:
        board, control, networks = self._board, self._control, self.lanes.networks
        if not (side := control.get(start)):  # A wing holds no ground, not even its base.
            return _Region({start}, has_source=False)
        hexes, frontier = {start}, [start]
        while frontier:
            near = board.around(frontier).union(*(n for n in networks if n.intersection(frontier)))
            frontier = [hex for hex in near - hexes if control.get(hex) is side]
            hexes.update(frontier)
        has_source = not hexes.isdisjoint(self.lanes.harbors.union(board.sources.get(side, ())))
        region = _Region(hexes, has_source)
        self.traced.regions.update(dict.fromkeys(hexes, region))
        return region

    # What part L, the map and the computer ask. Another kind of supply gives other answers.

    def supplies(self, hex: Place) -> bool:
        """Whether any supply reaches a controlled hex."""
        return self.reach_source(hex)

    def is_ample(self, hex: Place) -> bool:
        """Whether a unit in a controlled hex would move as well as ever."""
        return True

    def hq_fault(self, hq: Place) -> str | None:
        """Why an HQ is not supplied, if it is not."""
        return None if self.reach_source(hq) else Refusal.HQ_UNSUPPLIED

    def unit_fault(self, hex: Place, hq: Place | None) -> str | None:
        """Why replacements cannot reach a unit, if they cannot."""
        return self.hq_fault(hq) if hq and hq in self.region(hex) else Refusal.NO_LINE_TO_HQ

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
