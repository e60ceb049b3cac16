"""Each turn in brief, for a page that tells many of them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaign.cache import memoized
from campaign.history.chronicle import Chapter
from campaign.history.news.front_page import BattleNews, Highlight, news_of
from campaign.history.news.score import Score
from campaign.history.outcome import outcome_at
from campaign.history.replay.steps import Part
from campaign.history.stories import edits_in_brief
from campaign.history.timeline import Turn
from campaign.permissions import Seat
from wargame.rulebook.map.places import Place
from wargame.rulebook.narration.sentences import listed
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.state.events import EDITS

FEW_BATTLES = 3


class BattleInBrief(NamedTuple):
    """`result` and `losses` are sentences, and empty while it is undecided."""

    hex: Place
    name: str
    url: str
    result: str
    losses: str


@dataclass(frozen=True, eq=False)
class Digest:
    """`battles` are all that people played, and the largest of the rest if those are few."""

    headline: str
    score: Score | None
    highlights: list[Highlight]
    battles: list[BattleInBrief]
    other_battles: int
    edits: list[str]


@dataclass(frozen=True)
class Entry:
    turn: Turn
    digest: Digest

    @property
    def ended(self) -> bool:
        return bool(self.turn.after)

    @property
    def step(self) -> str:
        """The name of the replay's step that shows it."""
        return f"{self.turn.number}-{Part.RESULTS if self.turn.after else Part.MOVES}"


def entry_of(seat: Seat, so_far: Sequence[Chapter]) -> Entry:
    """Of the last chapter, whose orders have been carried out."""
    so_far, turn = so_far[-2:], so_far[-1].turn
    assert turn.battles
    content = (
        tuple(chapter.content for chapter in so_far),
        turn.after and outcome_at(seat, turn.after),
        (seat.campaign.slug, turn.battles.pk),  # which are in its battles' addresses
    )
    return Entry(turn, _digest(content, seat, so_far))


@memoized(lambda digest: 5000 + 1000 * len(digest.battles), lambda content, *_: content)
def _digest(content: Hashable, seat: Seat, so_far: Sequence[Chapter]) -> Digest:
    news, scenario = news_of(seat, so_far), seat.campaign.scenario
    played = sum(each.story.decided and not each.story.simulated for each in news.battles)
    told = [_in_brief(scenario, each) for each in news.battles[: max(played, FEW_BATTLES)]]
    edits = [event for event in so_far[-1].events if event.what in EDITS]
    lines = [text for _, text in edits_in_brief(scenario, edits)]
    others = len(news.battles) - len(told)
    return Digest(news.lead, news.score, news.highlights, told, others, lines)


def _in_brief(scenario: Scenario, news: BattleNews) -> BattleInBrief:
    story, names = news.story, scenario.side_names
    if not story.decided:
        return BattleInBrief(story.battle.hex, news.name, story.url, "", "")
    lost = [f"{names[side]} lost {listed(scenario, each)}." for side, each in story.losses.items()]
    losses = " ".join(lost + ["Auto-resolved."] * story.simulated)
    return BattleInBrief(story.battle.hex, news.name, story.url, news.result, losses)
