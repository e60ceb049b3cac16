"""A hidden last turn (HE), so that no one can stake everything on it."""

from dataclasses import dataclass, replace

from wargame.rulebook.rules.rule_option import setting
from wargame.rulebook.scenario.victory import Victory, WayToWin
from wargame.rulebook.state.position import Position


@dataclass(frozen=True)
class HiddenEnd(WayToWin):
    name = "hidden_end"
    title = "A hidden last turn"
    summary = "The campaign may end a few turns early, on a turn that the sealed dice decide."
    letter = "HE"

    turns_early: int = setting(2, "By how many turns it may end early.", least=1, most=99)

    def victory(self, so_far: Victory, opening: Position) -> Victory:
        earliest = max(so_far.last_turn - self.turns_early, 1)
        return replace(so_far, earliest_end=earliest if earliest < so_far.last_turn else None)
