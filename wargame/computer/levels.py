"""The computer's levels, which differ only in how much work they do."""

from enum import StrEnum
from typing import NamedTuple


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


LEVELS = [(level.value, level.title()) for level in Level]


class Effort(NamedTuple):
    """Counts of work, never times, so that the same seed gives the same orders on any machine."""

    replies: int
    """How often it asks where the enemy would send its units, were they to know its plan."""
    enemy_drafts: int
    """How many sets of enemy orders each candidate is played against."""
    enemy_plans: int
    """How many more it gets by planning for the enemy, as the normal level would."""
    playouts: float
    """For each combat unit that it commands. With none, its first draft stands."""
    ways_out: int
    """How many other moves it tries for a stack near the enemy."""


EFFORTS = {
    Level.EASY: Effort(replies=0, enemy_drafts=1, enemy_plans=0, playouts=0, ways_out=0),
    Level.NORMAL: Effort(replies=1, enemy_drafts=2, enemy_plans=0, playouts=1.0, ways_out=1),
    Level.HARD: Effort(replies=4, enemy_drafts=4, enemy_plans=4, playouts=30, ways_out=6),
}
