"""Opening each kind of stage, which closes the one before. The caller holds the lock."""

import secrets
from datetime import datetime

from campaign import dice
from campaign.models import Campaign, Situation, Stage, StageKind
from wargame.rulebook.position import Position


def open_turn(campaign: Campaign, position: Position, situation: Situation, now: datetime) -> Stage:
    """The next turn's orders, or the end of the campaign."""
    scenario, seed = campaign.scenario, new_seed()
    stage = Stage(turn=position.turn, situation=situation, seed=seed, kind=StageKind.OVER)
    if scenario.victory.winner(position):
        return _open(campaign, stage, now)
    stage.kind = StageKind.ORDERS
    stage.deadline = scenario.week.orders_deadline(campaign.began_at, now)
    _open(campaign, stage, now).log.create(text=dice.announcement(stage.turn, seed))
    return stage


def open_recruiting(campaign: Campaign, situation: Situation, now: datetime) -> Stage:
    stage = Stage(turn=1, kind=StageKind.RECRUITING, situation=situation)
    return _open(campaign, stage, now)


def open_first_turn(campaign: Campaign, now: datetime) -> Stage:
    """The recruiting stage becomes it, so that whatever was done in recruiting belongs to it."""
    stage, campaign.began_at = campaign.current, now
    campaign.save(update_fields=["began_at"])
    stage.kind, stage.opened_at, stage.seed = StageKind.ORDERS, now, new_seed()
    stage.deadline = campaign.scenario.week.orders_deadline(now, now)
    stage.save()
    stage.log.create(text=dice.announcement(stage.turn, stage.seed))
    return stage


def new_seed() -> str:
    return secrets.token_hex(16)


def open_battles(campaign: Campaign, situation: Situation, now: datetime) -> Stage:
    deadline = campaign.scenario.week.results_deadline(campaign.began_at, now)
    return _continue_the_turn(campaign, StageKind.BATTLES, situation, deadline, now)


def open_ruling(campaign: Campaign, now: datetime) -> Stage:
    deadline = campaign.scenario.week.ruling_deadline(now)
    return _continue_the_turn(campaign, StageKind.RULING, campaign.current.situation, deadline, now)


def close(stage: Stage, now: datetime) -> None:
    if not stage.closed_at:
        stage.closed_at = now
        stage.save(update_fields=["closed_at"])


def _continue_the_turn(
    campaign: Campaign, kind: StageKind, situation: Situation, deadline: datetime, now: datetime
) -> Stage:
    turn, seed = campaign.current.turn, campaign.current.seed
    stage = Stage(turn=turn, seed=seed, kind=kind, situation=situation, deadline=deadline)
    return _open(campaign, stage, now)


def _open(campaign: Campaign, stage: Stage, now: datetime) -> Stage:
    if campaign.stage:
        close(campaign.stage, now)
    stage.campaign, stage.parent, stage.opened_at = campaign, campaign.stage, now
    stage.save()
    campaign.stage, campaign.trouble = stage, ""
    campaign.save(update_fields=["stage", "trouble"])
    return stage
