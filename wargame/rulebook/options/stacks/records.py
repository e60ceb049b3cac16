"""What the option `stacks` keeps from turn to turn, and the causes of its events."""

from collections.abc import Mapping
from dataclasses import dataclass

from wargame.rulebook.rules.rule_option import Visible, setting

SPLIT, NOT_MERGED, PASSED = "stacks.split", "stacks.not_merged", "stacks.passed"
NOT_LOOSE, TOO_FEW, NO_ROOM = "stacks.not_loose", "stacks.too_few", "stacks.no_room"
LADEN, TOO_MANY = "stacks.laden", "stacks.too_many"

WHY_NOT = {
    NOT_LOOSE: "it is not a stack that can be split now",
    TOO_FEW: "it has too few pieces, since at least one must go and one must stay",
    NO_ROOM: "one more stack there would break the stacking limit",
    LADEN: "the pieces that stay could not carry its cargo",
    TOO_MANY: "its formation has as many stacks as it may",
}


@dataclass(frozen=True)
class Stacked:
    separate: tuple[str, ...] = setting(
        (), "The stacks that do not merge by themselves.", Visible.BY_UNIT, of_units=True
    )
    gone: Mapping[str, int] = setting(
        {}, "The turn in which each merged stack or lost part left the map."
    )
