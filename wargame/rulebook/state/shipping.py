"""What the war at sea gives the other rules, and what it takes from them."""

from collections.abc import Mapping
from typing import NamedTuple

from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.rule_option import RuleOption
from wargame.rulebook.sides import Side
from wargame.rulebook.state.table import Table


class SeaLanes(NamedTuple):
    networks: tuple[frozenset[Place], ...] = ()
    """Each is two or more ports of one side, between which its ships carry supply."""
    harbors: frozenset[Place] = frozenset()
    """The artificial harbors, each a source for the side that holds it."""
    port_value: int = 0
    """Where supply has a value (SV1): that of a port in sea supply, outside its side's home."""
    harbor_value: int = 0


NO_LANES = SeaLanes()


class Shipping(RuleOption):
    """An option with ships."""

    def lanes(self, table: Table) -> SeaLanes:
        raise NotImplementedError

    def zone_name(self, board: Board, place: Place) -> str | None:
        raise NotImplementedError

    def berths(self, board: Board) -> Mapping[Place, Place]:
        """By port, the water in which a ship that is built there stands."""
        raise NotImplementedError

    def dock(self, table: Table, ship: Unit, port: Place) -> None:
        """Count a ship that is at a port's berth as in that port."""
        raise NotImplementedError

    def convoy_points(self, table: Table) -> Mapping[str, int]:
        """By formation, those that got through at this turn's orders deadline."""
        raise NotImplementedError


class CountsConvoys(RuleOption):
    """An option that pays for `convoy_points` itself, so that they are not also income."""


class HuntsSubmarines(RuleOption):
    """An option that helps a side to find submarines."""

    def submarine_stealth(self, value: int, table: Table, hunter: Side) -> int:
        """What the chance of spotting a raider is divided by, if it is a submarine."""
        raise NotImplementedError


def lanes_on(table: Table) -> SeaLanes:
    option = table.rules.option(Shipping)
    return option.lanes(table) if option else NO_LANES
