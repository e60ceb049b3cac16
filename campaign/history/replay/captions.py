"""What a step of the replay says, as far as the reader may know it."""

from dataclasses import dataclass, field, replace

from campaign.history.chronicle import chapters_of
from campaign.history.news.front_page import BattleNews, Highlight, last_headline, news_of
from campaign.history.news.score import Score, score_of
from campaign.history.outcome import Outcome, outcome_at
from campaign.history.replay.steps import Part, Step
from campaign.history.stories import MOST_EDITS, edits_in_brief
from campaign.history.summaries import Annal, Source, annals_of
from campaign.models import Situation
from campaign.permissions import Seat
from campaign.storage.situations import edits_in, is_over, unedited
from wargame.cartography.replay.scenes import Losses, Marks
from wargame.rulebook.map.places import Place
from wargame.rulebook.sides import Side


@dataclass(frozen=True)
class Caption:
    """`heart` is the hex in the middle of its lead story."""

    headline: str
    score: Score | None
    lines: list[Highlight] = field(default_factory=list)
    battles: list[BattleNews] = field(default_factory=list)
    marks: Marks = field(default_factory=Marks)
    heart: Place | None = None


def caption_of(seat: Seat, step: Step) -> Caption:
    if step.part in (Part.MOVES, Part.RESULTS):
        return _of_play(seat, step)
    if step.is_edit:
        return _of_edits(seat, step)
    scenario, outcome = seat.campaign.scenario, outcome_at(seat, step.stage)
    headline = " against ".join(scenario.side_names[side] for side in Side)
    if outcome:
        headline = last_headline(scenario, step.turn.number, outcome)
    return Caption(headline, _score(seat, _annals(seat, step, [step.situation]), outcome))


def _of_play(seat: Seat, step: Step) -> Caption:
    """The turn's report, as it read at the time."""
    turn = replace(step.turn, cut_short=False)
    if step.part is Part.MOVES:
        turn = replace(turn, after=None)
    news = news_of(seat, chapters_of(seat, [step.previous, turn] if step.previous else [turn]))
    losses = tuple(
        Losses(story.battle.hex, *(sum(story.losses[s].values()) for s in (Side.RED, Side.BLUE)))
        for story in (each.story for each in news.battles)
        if story.decided
    )
    heart = _middle(sorted(news.scene))
    return Caption(news.headline, news.score, news.highlights, news.battles, Marks(losses), heart)


def _of_edits(seat: Seat, step: Step) -> Caption:
    edits = edits_in(step.stage)
    annals = _annals(seat, step, [unedited(step.stage), *edits])
    events = [event for annal in annals[1:] for event in annal.events]
    lines = [Highlight(*each) for each in edits_in_brief(seat.campaign.scenario, events)]
    if not events:
        lines.append(Highlight(None, "It changed nothing that you could see."))
    reasons = [*dict.fromkeys(edit.reason for edit in edits)][:MOST_EDITS]
    lines += (Highlight(None, f"Reason: {reason}") for reason in reasons)
    hexes = sorted({hex for event in events for hex in (event.hex, event.to) if hex})
    headline = f"{'Edits' if edits[1:] else 'An edit'} by a webmaster"
    marks = Marks(edited=tuple(hexes))
    return Caption(headline, _score(seat, annals), lines, marks=marks, heart=_middle(hexes))


def _annals(seat: Seat, step: Step, versions: list[Situation]) -> list[Annal]:
    """Only fog of war keeps any of an edit secret."""
    over = is_over(seat.campaign, step.stage)
    sources = [Source(each.pk, over or bool(each.amends_id)) for each in versions]
    found = annals_of(seat, set(sources))
    return [found[each] for each in sources]


def _score(seat: Seat, annals: list[Annal], outcome: Outcome | None = None) -> Score | None:
    before, after, campaign = annals[0].muster.holders, annals[-1].muster.progress, seat.campaign
    return score_of(campaign.scenario, before, after, fog=campaign.under_fog, outcome=outcome)


def _middle(hexes: list[Place]) -> Place | None:
    return hexes[len(hexes) // 2] if hexes else None
