"""Which battles are played when a campaign caps them: the sides pick in turn (W7)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from wargame.rulebook.map.places import Place
from wargame.rulebook.schedule.periods import HOUR, STANDARD_PERIODS, Periods
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle


@dataclass(frozen=True, slots=True)
class Picks:
    """`side` is to pick by `due`, and is None once the picking is over."""

    live: tuple[Place, ...]
    side: Side | None = None
    due: datetime | None = None


def picks_so_far(
    playable: Sequence[Battle],
    cap: int | None,
    turn: int,
    chosen: Mapping[Place, datetime],
    span: tuple[datetime, datetime],
    now: datetime,
    periods: Periods = STANDARD_PERIODS,
) -> Picks:
    """Red picks first on odd turns. A side that lets its time pass gets the largest battle left.

    `chosen` says when each pick was made, and `span` runs from the opening to the results deadline.
    """
    if cap is None or len(playable) <= cap:
        return Picks(tuple(battle.hex for battle in playable))
    since, deadline = span
    for_all = (deadline - since) * (periods.picking_percent / 100)
    allowed = min(periods.pick_hours * HOUR, for_all / max(cap, 1))
    left = [battle.hex for battle in sorted(playable, key=_size, reverse=True)]
    side, live = Side.RED if turn % 2 else Side.BLUE, list[Place]()
    while len(live) < cap:
        due = since + allowed
        in_time = [hex for hex in left if hex in chosen and chosen[hex] < due]
        if not in_time and now < due:
            return Picks(tuple(live), side, due)
        pick = min(in_time, key=chosen.__getitem__, default=left[0])
        left.remove(pick)
        live.append(pick)
        side, since = side.enemy, chosen[pick] if in_time else due
    return Picks(tuple(live))


def _size(battle: Battle) -> float:
    """By the weaker side, since a fair fight is the better game."""
    return min(force.strength for force in battle.forces.values())
