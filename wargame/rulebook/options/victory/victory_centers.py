"""The objectives are victory centers, and a side that holds enough of them wins at once."""

from dataclasses import dataclass, replace

from wargame.rulebook.rules.rule_option import setting
from wargame.rulebook.scenario.victory import Victory, WayToWin
from wargame.rulebook.sides import Side
from wargame.rulebook.state.position import Position


@dataclass(frozen=True)
class VictoryCenters(WayToWin):
    name = "victory_centers"
    title = "Victory centers"
    summary = "Either side wins at the end of any turn on which it holds enough of the objectives."
    letter = "VC"

    needed: int | None = setting(
        None, "How many objectives win at once. Without it, the share below does.", least=1
    )
    share: int = setting(21, "This many objectives win, in every out_of.", least=1, most=1000)
    out_of: int = setting(29, "The whole that share is a part of.", least=1, most=1000)

    def victory(self, so_far: Victory, opening: Position) -> Victory:
        """VC1. No side wins by what it was given, nor by half or fewer, which both could hold."""
        centers = len(so_far.objectives)
        asked = self.needed or -(-centers * self.share // self.out_of)
        needed = min(max(asked, centers // 2 + 1), centers)
        needs = {side: max(needed, len(so_far.held_by(side, opening)) + 1) for side in Side}
        return replace(so_far, outright={side: n for side, n in needs.items() if n <= centers})
