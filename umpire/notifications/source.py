"""What the outbox asks of a campaign as it delivers: who may still be told, and a turn's report."""

from collections.abc import Iterator
from datetime import timedelta

from campaign import clock
from campaign.history import stories
from campaign.history.chronicle import chapters_of
from campaign.history.news.front_page import news_of
from campaign.history.timeline import turns_of
from campaign.maps import drawing
from campaign.models import Stage
from campaign.permissions import Lookout, Seat
from campaign.roster.channels import admits, upholds, webhook_is_gone
from campaign.storage.situations import known
from umpire.notifications.still_true import brought_up_to_date
from umpire.notifications.threads import thread_of
from wargame.cartography.pictures.poster import FOR_MAIL, FULL
from wargame.rulebook.combat.resolver import resolver_of
from wargame.rulebook.narration.sentences import listed, tell
from wargame.rulebook.options.fog.option import FOUND
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.visibility.secrets import NEVER_CARRIED_OUT

__all__ = [
    "admits",
    "brought_up_to_date",
    "enclose",
    "is_rushed",
    "report_key",
    "thread_of",
    "upholds",
    "webhook_is_gone",
]

RUSH, LONGEST_RUSH = 20, timedelta(minutes=2)


def is_rushed() -> bool:
    """Only for a while after their deadline, so that stages which are stuck hold up no notice."""
    now, running = clock.now(), Stage.running()
    return running.filter(deadline__range=(now - LONGEST_RUSH, now)).count() > RUSH


def report_key(stage: Stage, side: Side | None) -> str:
    """For the report of the resolution that opened a stage."""
    return f"{stage.pk}:{side or ''}"


def enclose(key: str, *, small: bool) -> tuple[list[str], bytes]:
    stage_id, _, side = key.partition(":")
    stage = Stage.objects.select_related("campaign", "situation").get(pk=int(stage_id))
    seat = Lookout(None, stage.campaign, [], Side(side) if side else None)
    size = FOR_MAIL if small else FULL
    picture = drawing.picture_of(seat, stage, moves=True, supply=False, size=size)
    return list(summary(seat, stage)), picture


def summary(seat: Seat, stage: Stage) -> Iterator[str]:
    """The report's headline, score, highlights and battles, then sightings and failed orders."""
    scenario, turns = seat.campaign.scenario, turns_of(seat.campaign, up_to=stage)
    if not (played := [turn for turn in turns if turn.battles]):
        return
    news = news_of(seat, chapters_of(seat, played[-2:]))
    yield news.headline
    if news.score:
        yield f"{news.score.standing} {news.score.terms}"
    yield from (each.text for each in news.highlights)
    for story in (each.story for each in news.battles):
        told = _result(scenario, story) if story.decided else _odds(scenario, story)
        yield f"Battle in {scenario.place(story.battle.hex)}: {told}."
    for event in known(seat, stage).events:
        failed = event.what in NEVER_CARRIED_OUT and event.side is seat.side
        if failed or event.cause == FOUND:
            yield f"{tell(scenario, event)} ({event.rule})."


def _odds(scenario: Scenario, story: stories.BattleStory) -> str:
    terms = resolver_of(scenario.rules).terms
    return "; ".join(
        f"{scenario.side_names[side]}, {force.posture.replace('_', ' ')} "
        + terms(story.battle, side)
        for side, force in story.battle.forces.items()
    )


def _result(scenario: Scenario, story: stories.BattleStory) -> str:
    names = scenario.side_names
    result = f"{names[story.winner]} won" if story.winner else f"a {story.verdict}"
    losses = (f"{names[side]} lost {listed(scenario, lost)}" for side, lost in story.losses.items())
    return f"{result}{' (auto-resolved)' if story.simulated else ''}. {'; '.join(losses)}"
