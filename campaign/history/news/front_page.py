"""A turn's summary for one reader. The report, mail and Discord all tell it from this."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaign.history import stories
from campaign.history.chronicle import Chapter
from campaign.history.news import highlights
from campaign.history.news.highlights import Happening
from campaign.history.news.score import Score, score_of
from campaign.history.news.wording import HEADLINES, SENTENCES, Kind, worded
from campaign.history.outcome import Outcome, outcome_at
from campaign.history.stories import BattleStory
from campaign.history.summaries import muster_of
from campaign.models import Stage
from campaign.permissions import Seat
from wargame.rulebook.map.area_map import AreaMap
from wargame.rulebook.map.places import Place
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import Events, What

MOST_HIGHLIGHTS, MOST_NAMES = 6, 8
LONGEST_NAMES = 44
"""Characters of names in a headline, past which it names only the first, and counts the rest."""
REACH_ON_HEXES, REACH_ON_AREAS = 3, 1
"""The map shows what happened within so many steps of the lead story."""
ROUTINE = {Kind.ATTACK_WON, Kind.DEFENSE_WON, Kind.MEETING_WON, Kind.DELAYED, Kind.DRAWN}
"""These can make a headline, but are told with the battles."""
ACTION = {What.MOVED, What.WALKED_IN, What.ADVANCED, What.RETREATED, What.ATTACKED, What.MET}


class Highlight(NamedTuple):
    side: Side | None
    text: str


class BattleNews(NamedTuple):
    story: BattleStory
    name: str
    result: str
    upset: bool


@dataclass(frozen=True)
class News:
    """`stage` is the one whose opening it tells of, and `scene` the hexes for its map to show."""

    stage: Stage
    headline: str
    lead: str
    """The headline for the turn's own weightiest news, even if the campaign ended with it."""
    score: Score | None
    highlights: list[Highlight]
    battles: list[BattleNews]
    scene: set[Place]


def news_of(seat: Seat, so_far: Sequence[Chapter], ending: Outcome | None = None) -> News:
    """Of the last chapter, whose orders have been carried out. The one before is for comparison.

    `ending` is the campaign's outcome, if no later turn was played.
    """
    scenario, chapter = seat.campaign.scenario, so_far[-1]
    turn, previous = chapter.turn, so_far[-2] if so_far[1:] else None
    stage = turn.after or turn.stages[-1]
    before = ((previous and previous.end) or muster_of(scenario, scenario.opening)).holders
    assert chapter.moved
    now = (chapter.end or chapter.moved).progress
    after = now.holders
    battles = sorted(stories.battle_stories(seat, chapter), key=_interest, reverse=True)
    results = [highlights.result_of(scenario, story) for story in battles]
    upsets = [highlights.upset_in(scenario, story) for story in battles]
    happenings = highlights.grouped(
        [
            *highlights.ground_taken(scenario, chapter.events, before, after),
            *highlights.fates(scenario, chapter.events, previous.events if previous else ()),
            *highlights.fortunes_of_nations(scenario, chapter.events),
            *highlights.events_begun(chapter.events),
            *highlights.war_at_sea(scenario, chapter.events),
            *filter(None, upsets),
            *highlights.objectives_held(scenario, battles, before, after),
            *results,
        ]
    )
    outcome = ending if turn.cut_short else outcome_at(seat, stage)
    told = [each for each in happenings if each.kind not in ROUTINE][:MOST_HIGHLIGHTS]
    fog = seat.campaign.under_fog
    lead = _headline(scenario, turn.number, _lead(happenings, chapter.events))
    return News(
        stage,
        last_headline(scenario, turn.number, outcome) if outcome else lead,
        lead,
        score_of(scenario, before, now, fog=fog, outcome=outcome or ending),
        [
            Highlight(each.side, _sentence(scenario, turn.number + n, each))
            for n, each in enumerate(told)
        ],
        [
            BattleNews(
                story,
                highlights.name_of(scenario, story.battle.hex),
                _sentence(scenario, turn.number + n, each),
                bool(upset),
            )
            for n, (story, each, upset) in enumerate(zip(battles, results, upsets, strict=True))
        ],
        _scene(scenario, happenings, chapter.events),
    )


def last_headline(scenario: Scenario, turn: int, outcome: Outcome) -> str:
    kind = Kind.VICTORY if outcome.winner else Kind.ENDED
    return _headline(scenario, turn, Happening(kind, outcome.winner))


def _interest(story: BattleStory) -> tuple[bool, float]:
    """Those that people played, and then the largest."""
    return not story.simulated, sum(force.strength for force in story.battle.forces.values())


def _lead(happenings: list[Happening], events: Events) -> Happening:
    if happenings:
        return happenings[0]
    return Happening(Kind.MARCHED if any(e.what in ACTION for e in events) else Kind.QUIET)


def _headline(scenario: Scenario, turn: int, lead: Happening) -> str:
    fits = len(lead.names) <= 3 and len("".join(lead.names)) <= LONGEST_NAMES
    return worded(HEADLINES[lead.kind], scenario, turn, lead.side, _names(lead, 3 if fits else 1))


def _names(told: Happening, most: int) -> list[str]:
    if not (rest := len(told.names[most:])):
        return list(told.names)
    of_battles = told.kind in ROUTINE or told.kind is Kind.BATTLE_JOINED
    return [*told.names[:most], "elsewhere" if of_battles else f"{rest} more"]


def _sentence(scenario: Scenario, number: int, told: Happening) -> str:
    ways = SENTENCES[told.kind]
    sentence = worded(ways, scenario, number, told.side, _names(told, MOST_NAMES), odds=told.odds)
    return f"{sentence}. {told.detail}".strip()


def _scene(scenario: Scenario, happenings: list[Happening], events: Events) -> set[Place]:
    hexes = [hex for each in happenings for hex in each.hexes]
    hexes += [hex for e in events if e.what in ACTION for hex in (e.hex, e.to) if hex]
    hexes = hexes or list(scenario.victory.objectives)
    leads = (happenings[0].hexes if happenings else ()) or hexes[:1]
    distance = scenario.opening.board.distance
    reach = REACH_ON_AREAS if isinstance(scenario.opening.board.graph, AreaMap) else REACH_ON_HEXES
    scenes = ({hex for hex in hexes if distance(lead, hex) <= reach} for lead in leads)
    return max(scenes, key=len, default=set())
