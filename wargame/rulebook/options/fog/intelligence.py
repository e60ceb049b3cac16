"""What each side has seen under fog of war, and what it remembers. `secrets` shows it to them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, starmap

from wargame.rulebook.forces.units import Holdings, Unit
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import setting
from wargame.rulebook.sides import Side
from wargame.rulebook.state.position import Position

MOST_ESTIMATED = 1_000_000_000

Sight = dict[Place, None]
"""A set that keeps neighbors together, which on a large map is quicker to go through and sort."""


@dataclass(frozen=True)
class Sighting:
    """An enemy unit as it was last seen."""

    hex: Place
    turn: int
    equipment: Mapping[str, int] = setting({}, "What it seemed to hold.", most=MOST_ESTIMATED)
    authorized: Mapping[str, int] = setting({}, "Its full strength.", most=MOST_ESTIMATED)
    fought: int = setting(0, "The turn of its last battle, or 0.")
    gone: bool = setting(False, "It was seen to be destroyed or to leave the map.")


@dataclass(frozen=True)
class Chart:
    """One reader's knowledge. The last five fields say what the latest look changed."""

    control: Mapping[Place, Side] = setting({}, "Who held each hex when it was last seen.")
    sightings: Mapping[str, Sighting] = setting({}, "Each unit that has been seen, by id.")
    watched: tuple[Place, ...] = setting((), "Hexes in sight for now, such as those of battles.")
    uncovered: tuple[Place, ...] = setting((), "The hexes that have just come into sight.")
    followed: tuple[str, ...] = setting((), "The units whose latest deeds were seen.")
    engaged: tuple[str, ...] = setting((), "The units in the latest battles.")
    found: tuple[str, ...] = setting((), "The units that have just come into sight.")
    lost: tuple[str, ...] = setting((), "The units that have just gone out of sight.")


@dataclass(frozen=True)
class Intelligence:
    """The truth has the charts. A position that is already fogged has only `in_sight`."""

    red: Chart | None = field(default=None, metadata={"meaning": "What Red knows."})
    blue: Chart | None = field(default=None, metadata={"meaning": "What Blue knows."})
    spectators: Chart | None = field(default=None, metadata={"meaning": "What both sides know."})
    in_sight: tuple[Place, ...] | None = setting(
        None, "Marks a position as one reader's view, and gives the hexes that they see."
    )

    def chart_of(self, reader: Side | None) -> Chart | None:
        return {Side.RED: self.red, Side.BLUE: self.blue, None: self.spectators}[reader]


def hexes_in_sight(
    board: Board, reaches: Mapping[Side, Mapping[Place, int]], reader: Side | None
) -> Sight:
    """`reaches` is how far each side sees from each hex that it stands in.

    Spectators see only through units that see each other. Anything more would let a player sign
    out and learn what the enemy's hidden scouts can see.
    """
    if reader:
        return _seen_from(board, reaches[reader].items())
    blues = reaches[Side.BLUE]
    pairs = [
        ((red, reach), (blue, blues[blue]))
        for red, reach in reaches[Side.RED].items()
        for blue in board.graph.within(red, reach)
        if blue in blues and board.distance(red, blue) <= blues[blue]
    ]
    by_red = _seen_from(board, {red for red, _ in pairs})
    by_blue = _seen_from(board, {blue for _, blue in pairs})
    return dict.fromkeys(filter(by_blue.__contains__, by_red))


def estimate(rules: Rules, unit: Unit, step: int) -> Holdings:
    """Its full strength, scaled to the nearest `step` percent of what it is worth now."""
    if not (full := rules.worth(unit.authorized)):
        return {item: round(n, 1 - len(str(n))) for item, n in unit.equipment.items()}
    steps = max(1, (200 * rules.worth(unit.equipment) + step * full) // (2 * step * full))
    return {
        item: min(MOST_ESTIMATED, max(1, round(count * steps * step / 100)))
        for item, count in unit.authorized.items()
    }


def with_ground_seen(chart: Chart, position: Position, sight: Iterable[Place]) -> Chart:
    """The hexes stay sorted, since the order in which they changed hands may be a secret."""
    known, true = chart.control.get, position.control.get
    if not (changed := [hex for hex in sight if known(hex) is not true(hex)]):
        return chart
    control = dict(chart.control)
    for hex in changed:
        if side := true(hex):
            control[hex] = side
        else:
            del control[hex]
    any_new = any(hex not in chart.control for hex in changed)
    return replace(chart, control=in_order(control) if any_new else control)


def in_order(control: Mapping[Place, Side]) -> dict[Place, Side]:
    return {hex: control[hex] for hex in sorted(control)}


def _seen_from(board: Board, posts: Iterable[tuple[Place, int]]) -> Sight:
    views = starmap(board.graph.within, sorted(posts))
    return dict.fromkeys(chain.from_iterable(views))
