"""Events: every change to the position, with its cause and its rule."""

from enum import StrEnum, auto
from typing import NamedTuple

from wargame.rulebook.forces.units import Holdings
from wargame.rulebook.map.places import Place
from wargame.rulebook.sides import Side


class What(StrEnum):
    """Stored in every campaign's history: add values, but never rename one."""

    ORDER_REFUSED = auto()
    ROAD_MOVE_CUT = auto()
    MARCH_CUT = auto()
    TASK_CUT = auto()
    TASK_NOT_DONE = auto()
    MARCH_HALTED = auto()
    ASSETS_REFUSED = auto()
    SUPPORT_CUT = auto()
    ATTACKED = auto()
    SUPPORTED = auto()
    MET = auto()
    STOPPED_SHORT = auto()
    TURNED_BACK = auto()
    MOVED = auto()
    WALKED_IN = auto()
    STAYED_OUT = auto()
    DISPLACED = auto()
    ELIMINATED = auto()
    HEX_TAKEN = auto()
    BATTLE_DECLARED = auto()
    BATTLE_SIMULATED = auto()
    NO_SHOW_ADVANTAGE = auto()
    LUCK_FELL = auto()
    HITS_SCORED = auto()
    ROUND_LOSSES = auto()
    ROUND_ENDED = auto()
    OVERRUN = auto()
    BATTLE_LOSSES = auto()
    BATTLE_DECIDED = auto()
    LOST_EQUIPMENT = auto()
    DESTROYED = auto()
    RETREATED = auto()
    STOOD = auto()
    ADVANCED = auto()
    REPULSED = auto()
    RECOVERED = auto()
    WORKS_LOST = auto()
    WORKS_DUG = auto()
    NOT_DUG = auto()
    REPLACEMENTS_REFUSED = auto()
    REPLACED = auto()
    REPLACEMENTS_CUT = auto()
    NOT_REPLACED = auto()
    ASSETS_BOUGHT = auto()
    ASSETS_CUT = auto()
    INCOME = auto()
    NO_INCOME = auto()
    CUT_OFF = auto()
    RETURNED = auto()
    RETURN_DELAYED = auto()
    ARRIVED = auto()
    ARRIVAL_DELAYED = auto()
    PLACED = auto()
    REINFORCED = auto()
    WITHDRAWN = auto()
    HOLDINGS_RAISED = auto()
    HOLDINGS_CUT = auto()
    AUTHORIZED_SET = auto()
    ASSETS_SET = auto()
    POINTS_SET = auto()
    CONTROL_SET = auto()
    WORKS_SET = auto()
    OPTIONAL = auto()
    """An optional rule's own, which its cause names."""


ACCOUNT = frozenset(
    {What.NO_SHOW_ADVANTAGE, What.LUCK_FELL, What.HITS_SCORED, What.ROUND_LOSSES, What.ROUND_ENDED}
    | {What.OVERRUN}
)
"""How an auto-resolved battle went. These change nothing, and belong to no unit or formation."""

REMOVALS = frozenset({What.DESTROYED, What.ELIMINATED, What.WITHDRAWN})
"""The ways in which a unit leaves the map."""

SINCE_VERSION_2 = frozenset(
    {What.TASK_NOT_DONE, What.MARCH_HALTED, What.ASSETS_REFUSED, What.NOT_DUG, What.NOT_REPLACED}
    | {What.CUT_OFF}
)
"""They tell of orders that had no effect and of units cut off. Rules version 1 was silent."""

EDITS = frozenset(
    {What.PLACED, What.REINFORCED, What.WITHDRAWN, What.HOLDINGS_RAISED, What.HOLDINGS_CUT}
    | {What.AUTHORIZED_SET, What.ASSETS_SET, What.POINTS_SET, What.CONTROL_SET, What.WORKS_SET}
)
"""A webmaster's doing. What these take from a unit was not lost to the enemy."""


class Why(StrEnum):
    """Stored like `What`. A refusal gives its `Refusal` code as the cause instead."""

    OFF_ROAD = auto()
    NOT_CONTROLLED = auto()
    MIDDLE_FULL = auto()
    OUT_AND_BACK = auto()
    BY_ROAD = auto()
    NO_ROOM = auto()
    SUPPORTING = auto()
    ENEMY_THERE = auto()
    ROAD_CUT = auto()
    DRIVEN_BACK = auto()
    SAFE_REAR = auto()
    TO_FRIENDS = auto()
    REAR = auto()
    ONLY_WAY = auto()
    WIPED_OUT = auto()
    SURROUNDED = auto()
    CAPTURED = auto()
    UNMANNED = auto()
    NO_POINTS = auto()
    NO_HQ = auto()
    ENTRY_TAKEN = auto()
    ENTRY_FULL = auto()
    FIRST_STRIKE = auto()
    OPENING_FIRE = auto()
    WORKS_FINISHED = auto()
    ANOTHER_DIGGER = auto()
    NOTHING_ASKED = auto()
    NOT_LACKING = auto()
    LEFT_THE_MAP = auto()
    DELAYED = auto()
    FULL_SIZE = auto()
    OBJECTIVE = auto()


class Event(NamedTuple):
    """`equipment`, `assets` and `points` are changes, so a ledger is the sum of its events.

    `hex` is where it happened, and `to` is where the unit went or aimed. `number` is a level of
    works, a turn, a round, a percentage or a count, as `what` requires. `tally` is equipment that
    is only mentioned.
    """

    what: What
    rule: str
    side: Side | None = None
    formation: str | None = None
    unit: str | None = None
    hex: Place | None = None
    to: Place | None = None
    cause: str | None = None
    number: int = 0
    tally: Holdings = {}
    equipment: Holdings = {}
    assets: int = 0
    points: int = 0
    nation: str | None = None
    """The id of the nation that it concerns, for an option's `{nation}`."""
    item: str | None = None
    """What else it is about, in words, for an option's `{item}`: a design, say."""
    other: str | None = None
    """A second unit, for an option's `{other}`."""


Events = tuple[Event, ...]
