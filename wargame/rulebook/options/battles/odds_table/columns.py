"""The odds, result and morale tables, gathered by column."""

from dataclasses import dataclass
from enum import StrEnum

from wargame.rulebook.rules.rule_option import setting


class Outcome(StrEnum):
    A2 = "a2"
    A1 = "a1"
    EXCHANGE = "a1/d1"
    NOTHING = "-"
    D1 = "d1"
    DR = "dr"


POINTS_LOST = {
    Outcome.A2: (2, 0),
    Outcome.A1: (1, 0),
    Outcome.EXCHANGE: (1, 1),
    Outcome.NOTHING: (0, 0),
    Outcome.D1: (0, 1),
    Outcome.DR: (0, 1),
}
"""By the attacker, then the defender."""

MEANINGS = {
    Outcome.A2: "the attacker loses two strength points",
    Outcome.A1: "the attacker loses a strength point",
    Outcome.EXCHANGE: "each side loses a strength point",
    Outcome.NOTHING: "neither side loses strength",
    Outcome.D1: "the defender loses a strength point",
    Outcome.DR: "the defender loses a strength point, and retreats",
}


@dataclass(frozen=True)
class Column:
    """Each list has an entry for each face of the die, from 1 up."""

    above: float = setting(0.0, "The ratio of attack to defense must exceed this.", most=1000)
    results: tuple[Outcome, ...] = setting((), "The result for each roll.")
    attacker_morale: tuple[int, ...] = setting((), "The percentage kept.", least=1, most=100)
    defender_morale: tuple[int, ...] = setting((), "The percentage kept.", least=1, most=100)


HEADINGS = ("<1-2", "1-2", "1-1", "2-1", "3-1", "4-1", "5-1", "10-1")
ABOVE = (0.0, 0.5, 1.0, 2.0, 3.0, 4.0, 5.0, 10.0)

RESULTS = """
    a2  a2  a1     a1     a1  a1  -   dr
    a2  a1  a1     -      -   -   d1  dr
    a2  a1  a1     -      -   -   dr  dr
    a1  a1  -      -      -   d1  dr  dr
    a1  a1  -      -      -   dr  dr  dr
    a1  a1  a1/d1  a1/d1  dr  dr  dr  dr
    a1  -   d1     d1     dr  dr  dr  dr
    a1  -   d1     dr     dr  dr  dr  dr
    -   d1  d1     dr     dr  dr  dr  dr
    -   d1  d1     dr     dr  dr  dr  dr
"""

ATTACKER_MORALE = """
    10  10  20  30  40  50  50  90
    10  22  38  48  52  62  62  90
    12  30  48  62  62  72  72  90
    12  30  42  68  68  80  80  90
    20  34  44  62  70  80  80  90
    20  40  50  50  70  80  80  90
    32  46  62  62  82  86  80  90
    44  52  72  72  90  90  82  90
    56  58  78  78  90  90  88  90
    60  66  80  80  90  90  90  90
"""

DEFENDER_MORALE = """
    95  90  90  90  80  70  70  50
    95  84  84  81  68  64  58  50
    94  80  78  74  60  58  56  50
    91  80  72  71  60  52  50  50
    90  76  70  66  60  50  50  50
    90  70  70  60  60  50  50  50
    78  67  64  60  54  50  50  50
    66  62  58  53  50  50  50  50
    54  53  52  50  50  50  50  50
    50  50  50  50  50  50  50  50
"""


def _down(table: str, place: int) -> list[str]:
    return table.split()[place :: len(HEADINGS)]


COLUMNS = tuple(
    Column(
        above,
        tuple(map(Outcome, _down(RESULTS, place))),
        tuple(map(int, _down(ATTACKER_MORALE, place))),
        tuple(map(int, _down(DEFENDER_MORALE, place))),
    )
    for place, above in enumerate(ABOVE)
)
