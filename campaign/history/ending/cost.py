"""What a campaign has cost each side, as far as the reader knows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaign.history.chronicle import Chapter, outcomes_in
from campaign.history.news.highlights import where
from campaign.history.overview import Overview
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import What

MOST_LISTED = 40


class LostUnit(NamedTuple):
    name: str
    turn: int
    where: str


@dataclass(frozen=True)
class Cost:
    """`equipment` has the dearest first. Of very many lost `units` it lists only the first."""

    battles: int
    played: int
    equipment: dict[Side, list[tuple[str, int]]]
    units: dict[Side, list[LostUnit]]


def cost_of(scenario: Scenario, chronicle: Sequence[Chapter], overview: Overview) -> Cost:
    battles, simulated, units = 0, 0, {side: list[LostUnit]() for side in Side}
    for chapter in chronicle:
        for event in outcomes_in(chapter) if chapter.end else ():
            battles += event.what is What.BATTLE_DECIDED
            simulated += event.what is What.BATTLE_SIMULATED
            if event.what is What.DESTROYED and event.side and event.unit:
                place = where(scenario, event.hex) if event.hex else ""
                name = scenario.insignia[event.unit].name
                units[event.side].append(LostUnit(name, chapter.turn.number, place))
    equipment = {
        side: [(item, camp.losses[item]) for item in scenario.rules.dearest_first(camp.losses)]
        for side, camp in overview.camps.items()
    }
    listed = {side: lost[:MOST_LISTED] for side, lost in units.items()}
    return Cost(battles, battles - simulated, equipment, listed)
