"""Scoring by turn (SC): objectives count at the end of every turn, and not only of the last."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

from wargame.rulebook.map.places import Place
from wargame.rulebook.options.fog.intelligence import Intelligence
from wargame.rulebook.scenario.victory import Score, Victory, WayToWin
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import Event, What
from wargame.rulebook.state.hooks import Steps
from wargame.rulebook.state.phases import Finishing
from wargame.rulebook.state.position import Position
from wargame.rulebook.steps.reinforcements import bring_on_reinforcements

SCORED = "scoring.scored"


@dataclass(frozen=True)
class Scoring(WayToWin):
    name = "scoring"
    title = "Scoring by turn"
    summary = (
        "Objectives score victory points at the end of every turn, so that early gains and a "
        "long delay both count."
    )
    letter = "SC"
    State = Score
    state_from_play = True
    words: ClassVar[Mapping[str, str]] = {SCORED: "The victory points of {side} rose to {number:,}"}

    def victory(self, so_far: Victory, opening: Position) -> Victory:
        """SC2."""
        to_gain = max(so_far.red_needs - len(so_far.held_by(Side.RED, opening)), 0)
        turns, given = so_far.last_turn, so_far.allowance
        allowance = to_gain * turns // 2 if given is None else given
        return replace(so_far, points_needed=max(so_far.red_needs * turns - allowance, 1))

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        steps.after(bring_on_reinforcements, score)


def score(turn: Finishing) -> None:
    """SC1 and SC3. It comes after the fog's last look."""
    table, before = turn.table, turn.table.state(Score)

    def earned(control: Mapping[Place, Side]) -> int:
        return sum(control.get(hex) is Side.RED for hex in table.board.objectives)

    charts = table.state(Intelligence)
    by_side = {
        side: before.by_side.get(side, 0) + earned(chart.control)
        for side in Side
        if (chart := charts.chart_of(side))
    }
    public = before.by_spectators + earned(charts.spectators.control) if charts.spectators else 0
    table.keep(Score(points := before.known + earned(table.control), by_side, public))
    if points > before.known:
        table.events.append(Event(What.OPTIONAL, "SC1", Side.RED, cause=SCORED, number=points))
