"""A position: everything on the board between two steps."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from wargame.rulebook.forces.units import Domain, Formation, Unit
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.nationhood import OpensBorders
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.phrases import Phrase
from wargame.rulebook.rules.rule_option import T
from wargame.rulebook.rules.stacking import Stacking
from wargame.rulebook.sides import Side
from wargame.rulebook.state.groundworks import ChangesTheGround, worked


class UnitIndex(NamedTuple):
    """Each unit's place in the roster, each formation's HQ, and each hex's land units."""

    roster: Mapping[str, int]
    hqs: Mapping[str, str]
    stacks: Mapping[Place, tuple[str, ...]]


@dataclass(frozen=True)
class Position:
    """`units` is in roster order (G4), and lists those off the map too."""

    turn: int
    board: Board
    control: Mapping[Place, Side]
    works: Mapping[Place, int]
    formations: Mapping[str, Formation]
    units: Mapping[str, Unit]
    surprised: Side | None = None
    states: Mapping[type, Any] = field(default_factory=dict)
    """What optional rules keep, each under its own type."""

    def __post_init__(self) -> None:
        for state in self.states.values():
            object.__setattr__(self, "board", board_under(self.board, state))

    def state(self, kind: type[T]) -> T:
        return self.states.get(kind) or kind()

    def is_surprised(self, side: Side) -> bool:
        """Surprise lasts for turn 1 (O2)."""
        return self.turn == 1 and side is self.surprised

    def is_fogged(self, side: Side) -> bool:
        """Whether fog of war hides a side from the reader. A government is secret without it."""
        own = [each.secret for each in self.formations.values() if each.side is side]
        return bool(own) and all(own)

    def units_of(self, formation: str) -> list[Unit]:
        return list(self._by_formation.get(formation, ()))

    def stacks(self, domain: Domain | None = None) -> dict[Place, list[Unit]]:
        """The units in each occupied hex, in roster order: all, or one domain's."""
        stacks = defaultdict(list)
        for unit in self.units.values():
            if unit.hex and domain in (None, unit.domain):
                stacks[unit.hex].append(unit)
        return dict(stacks)

    @cached_property
    def index(self) -> UnitIndex:
        """Kept, since a page may set out hundreds of tables from one position."""
        hqs, stacks = {}, defaultdict(list)
        for id, unit in self.units.items():
            if unit.is_hq:
                hqs[unit.formation] = id
            if unit.hex and unit.on_land:
                stacks[unit.hex].append(id)
        roster = dict(zip(self.units, count()))
        return UnitIndex(roster, hqs, dict(zip(stacks, map(tuple, stacks.values()), strict=True)))

    @cached_property
    def _by_formation(self) -> Mapping[str, list[Unit]]:
        units = defaultdict(list)
        for unit in self.units.values():
            units[unit.formation].append(unit)
        return units

    @cached_property
    def surroundings(self) -> Mapping[Side, set[Place]]:
        """For each side, the hexes next to its combat units."""
        around: dict[Side, set[Place]] = {side: set() for side in Side}
        for unit in self.units.values():
            if unit.hex and unit.fights:
                around[unit.side].update(self.board.neighbors(unit.hex))
        return around


def board_under(board: Board, state: object) -> Board:
    """With the borders that an option's state opens, and the ground that it changes."""
    if isinstance(state, OpensBorders):
        board = board.opening(state.opened)
    if isinstance(state, ChangesTheGround):
        board = worked(board, state.groundworks)
    return board


def misplaced(board: Board, unit: Unit, hex: Place) -> str | None:
    """Why a unit cannot be in a place of the map, if it cannot."""
    if unit.domain is Domain.SEA:
        return None if hex in board.water else f"{hex} is land, and ships stay in the water (G1)"
    return f"{hex} is water, which no unit enters (G1)" if hex in board.water else None


def breaches(
    rules: Rules, position: Position, *, estimated: bool = False
) -> Iterator[tuple[Unit, str]]:
    """Each unit that stands where G1 or G3 forbids, with the reason.

    Strengths that are `estimated` under fog may add up to more pieces than a hex can hold.
    """
    by_pieces = rules.option(Stacking)
    limits = () if estimated and by_pieces else rules.limits
    fleets = {(u.side, u.hex) for u in position.units.values() if u.domain is Domain.SEA}
    for unit in position.units.values():
        on_deck = unit.domain is Domain.AIR and (estimated or (unit.side, unit.hex) in fleets)
        if not unit.hex or unit.on_land or on_deck:
            continue
        if fault := misplaced(position.board, unit, unit.hex):
            yield unit, fault
    for hex, stack in position.stacks(Domain.LAND).items():
        room = {limit: limit.most for limit in limits}
        for unit in (each for each in stack if not each.is_landing):
            room = {limit: left - limit.size(unit) for limit, left in room.items()}
            if not position.board.is_land(hex):
                yield unit, f"{hex} is water, which no unit enters (G1)"
            elif unit.side is not stack[0].side:
                words = "{hex} holds units of both sides: {other_unit} and {unit} (G3)"
                yield (
                    unit,
                    Phrase(words, "both_sides", hex=hex, other_unit=stack[0].id, unit=unit.id),
                )
            elif over := [limit for limit in limits if room[limit] < 0 and limit.size(unit)]:
                # "Overstacked" has said what kind of points they are.
                yield unit, f"{hex} is overstacked: more than {over[0]}".replace("stacking ", "")
