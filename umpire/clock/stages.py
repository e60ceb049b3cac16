"""Opening each kind of stage, which closes the one before. The caller holds the lock."""

import secrets
from datetime import datetime, timedelta

from django.urls import reverse

from campaign.history.timeline import stages_of
from campaign.models import Campaign, Ending, Situation, Stage, StageKind
from campaign.permissions import Seat
from campaign.storage import dice, situations
from campaign.storage.database_identity import database_identity
from notices.topics import Topic
from orders.standing.drafts import carry_over
from wargame.rulebook.schedule.week import Week
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.position import Position

NEVER = timedelta(days=36_500)
"""A solo game waits for its player. A stage with no deadline at all would take no orders."""


def open_turn(
    campaign: Campaign,
    position: Position,
    situation: Situation,
    now: datetime,
    *,
    paused: bool,
    last_dice: Dice | None = None,
) -> Stage:
    """The next turn's orders, or the end of the campaign, which the `last_dice` may bring."""
    stage = Stage(turn=position.turn, situation=situation, kind=StageKind.OVER)
    _draw_seed(stage)
    if campaign.scenario.victory.winner(position, last_dice):
        return _open(campaign, stage, now)
    stage.kind, stage.paused_at = StageKind.ORDERS, now if paused else None
    stage.deadline = deadline_for(campaign, stage.kind, now)
    last = campaign.current
    seal(_open(campaign, stage, now))
    carry_over(campaign, last, stage)
    return stage


def open_recruiting(campaign: Campaign, situation: Situation, now: datetime) -> Stage:
    stage = Stage(turn=1, kind=StageKind.RECRUITING, situation=situation)
    return _open(campaign, stage, now)


def open_first_turn(campaign: Campaign, now: datetime) -> Stage:
    """The recruiting stage becomes it, so that whatever was done in recruiting belongs to it."""
    stage, campaign.began_at = campaign.current, now
    campaign.save(update_fields=["began_at"])
    stage.kind, stage.opened_at = StageKind.ORDERS, now
    stage.deadline = deadline_for(campaign, stage.kind, now)
    _draw_seed(stage)
    stage.save()
    seal(stage)
    return stage


def new_seed() -> str:
    return secrets.token_hex(16)


def open_battles(campaign: Campaign, situation: Situation, now: datetime, *, paused: bool) -> Stage:
    return _continue_the_turn(campaign, StageKind.BATTLES, situation, now, paused)


def open_ruling(campaign: Campaign, now: datetime, *, paused: bool) -> Stage:
    return _continue_the_turn(campaign, StageKind.RULING, campaign.current.situation, now, paused)


def open_ending(campaign: Campaign, ending: Ending, winner: Side | None, now: datetime) -> Stage:
    """End the campaign in mid-turn, with the map as it stands and its battles unfought."""
    position = situations.whole_truth(campaign, campaign.current)[0].position
    situation = situations.write(campaign, situations.record_of(Moved(position), ()), {})
    stage = Stage(turn=position.turn, kind=StageKind.OVER, situation=situation)
    stage.ending, stage.winner = ending, winner or ""
    return _open(campaign, stage, now)


def reopen_after_the_end(campaign: Campaign, now: datetime) -> Stage:
    """The next turn's orders, once a campaign that was played to its end has been lengthened."""
    over = campaign.current
    assert over.kind == StageKind.OVER
    assert not over.ending, "a turn that was cut short goes on by a rollback"
    position = situations.whole_truth(campaign, over)[0].position
    go_back_before(campaign, over, now)
    return open_turn(campaign, position, over.situation, now, paused=False)


def go_back_before(campaign: Campaign, old: Stage, now: datetime) -> None:
    """Leave the history ending just before a stage. The caller then opens one in its place."""
    close(campaign.current, now)
    *earlier, _ = stages_of(campaign, up_to=old)
    campaign.stages.update(undone=True)
    campaign.stages.filter(pk__in=[stage.pk for stage in earlier]).update(undone=False)
    campaign.stage = campaign.stages.get(pk=earlier[-1].pk) if earlier else None


def repeat(campaign: Campaign, old: Stage, now: datetime) -> Stage:
    """A closed stage as it was, with the same times and dice, to follow the current one."""
    stage = Stage(turn=old.turn, kind=old.kind, situation=old.situation, seed=old.seed)
    stage.sealed_in, stage.fixed_periods = old.sealed_in, old.fixed_periods
    stage.deadline, stage.closed_at, stage.paused_at = old.deadline, old.closed_at, old.paused_at
    _open(campaign, stage, now)
    stage.opened_at, stage.closed_at = old.opened_at, old.closed_at or now
    stage.save(update_fields=["opened_at", "closed_at"])
    return stage


def open_again(stage: Stage, deadline: datetime, now: datetime, *, paused: bool = False) -> None:
    """Let a repeated stage take inputs. Those who know its dice must not choose by them."""
    if dice.may_be_known(stage):
        stage.log.create(text=dice.replacement(stage))
        _draw_seed(stage)
    stage.opened_at, stage.deadline, stage.paused_at = now, deadline, now if paused else None
    stage.closed_at, stage.reopened, stage.fixed_periods = None, True, None
    stage.save()
    seal(stage)


def replace_copied_seed(umpire: Seat) -> None:
    """Give new dice to a stage that was open in the backup or archive that it came from."""
    stage = umpire.campaign.current
    if stage.closed_at or not stage.deadline or not dice.was_copied(stage):
        return
    stage.log.create(text=(news := dice.replacement(stage)))
    _draw_seed(stage)
    stage.save(update_fields=["seed", "sealed_in"])
    seal(stage)
    umpire.tell_everyone(news, reverse("campaign:log", args=[umpire.campaign.slug]))


def seal(stage: Stage) -> None:
    stage.log.create(text=dice.announcement(stage.turn, stage.seed))


def deadline_for(
    campaign: Campaign, kind: str, now: datetime, week: Week | None = None
) -> datetime:
    """Of a stage that opens now: the first in the campaign's rhythm that is past any holiday."""
    if campaign.solo:
        return now + NEVER
    deadline = next_in_rhythm(campaign, kind, now, week)
    if kind == StageKind.RULING:
        return campaign.after_holiday(deadline)
    while deadline < campaign.after_holiday(deadline):
        deadline = next_in_rhythm(campaign, kind, deadline, week)
    return deadline


def next_in_rhythm(
    campaign: Campaign, kind: str, now: datetime, week: Week | None = None
) -> datetime:
    """The same, were there no holiday. `week` is one to try in place of the campaign's."""
    week = week or campaign.scenario.week
    if kind == StageKind.RULING:
        return week.ruling_deadline(now)
    due = week.orders_deadline if kind == StageKind.ORDERS else week.results_deadline
    return due(campaign.began_at, now)


def close(stage: Stage, now: datetime) -> None:
    if not stage.closed_at:
        stage.closed_at = now
        stage.save(update_fields=["closed_at"])


def _continue_the_turn(
    campaign: Campaign, kind: StageKind, situation: Situation, now: datetime, paused: bool
) -> Stage:
    last = campaign.current
    stage = Stage(turn=last.turn, seed=last.seed, kind=kind, situation=situation)
    stage.sealed_in, stage.paused_at = last.sealed_in, now if paused else None
    stage.deadline = deadline_for(campaign, kind, now)
    # A stage that was resolved again can lead to one in which people, who know the dice, choose.
    if dice.may_be_known(last):
        _draw_seed(stage)
    _open(campaign, stage, now)
    if stage.seed != last.seed:
        stage.log.create(text=dice.replacement(last))
        seal(stage)
    return stage


def _draw_seed(stage: Stage) -> None:
    stage.seed, stage.sealed_in = new_seed(), database_identity()


def _open(campaign: Campaign, stage: Stage, now: datetime) -> Stage:
    if campaign.stage:
        close(campaign.stage, now)
    # Before anything is told of the new stage, which would be recalled with the rest.
    Seat(None, campaign, []).recall(*Topic)
    stage.campaign, stage.parent, stage.opened_at = campaign, campaign.stage, now
    stage.save()
    campaign.stage, campaign.trouble = stage, ""
    campaign.save(update_fields=["stage", "trouble"])
    return stage
