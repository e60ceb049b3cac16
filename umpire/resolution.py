"""Resolving a stage: one transaction under the campaign's lock, harmless to run twice."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet

from campaign import clock, dice, situations
from campaign.lock import locked
from campaign.models import Campaign, Stage, StageKind
from campaign.seats import Seat, seat_of
from combat.dossiers import Dossier, dossiers_of
from combat.volunteering import note_the_abandoned
from combat.weeks import open_week
from orders import computer
from orders.sheets import submitted_orders
from orders.standings import standings
from umpire import bulletins, conduct, outages, stages
from wargame.formats.orders_section import write_orders
from wargame.formats.results_section import write_results
from wargame.rulebook.battle import Moved
from wargame.rulebook.dice import Dice
from wargame.rulebook.orders import combined
from wargame.rulebook.turn import finish, move

logger = logging.getLogger(__name__)

GRACE = timedelta(seconds=10)
"""Time for a submission that arrived just before the deadline to take the lock."""


def due_stages() -> QuerySet[Stage]:
    running = Stage.objects.filter(current_of__isnull=False, paused_at=None)
    return running.filter(deadline__lte=clock.now() - GRACE)


def think_ahead(campaign_id: int) -> None:
    """Call it before the lock is taken for `resolve_at_once`, which is then quick."""
    try:
        campaign = Campaign.objects.select_related("stage__situation").get(pk=campaign_id)
        if campaign.current.kind == StageKind.ORDERS:
            computer.think_ahead(seat_of(None, campaign))
    except Exception:
        # The resolution meets the same fault, and tells the webmaster.
        logger.exception("Could not think ahead for campaign %s", campaign_id)


def resolve_if_due(campaign_id: int) -> bool:
    if due_stages().filter(campaign=campaign_id).exists():
        think_ahead(campaign_id)
    with locked(campaign_id) as campaign:
        if not due_stages().filter(campaign=campaign).exists():
            return False
        umpire = seat_of(None, campaign)
        return not outages.move_deadline(umpire) and resolve_at_once(umpire)


def resolve_at_once(seat: Seat) -> bool:
    """The caller holds the lock. A stage that fails is left as it was, and its webmaster told."""
    try:
        with transaction.atomic():
            umpire, now = seat_of(None, Campaign.objects.get(pk=seat.campaign.pk)), clock.now()
            if umpire.campaign.current.kind == StageKind.ORDERS:
                _carry_out_orders(umpire, now)
            else:
                _close_reports(umpire, now)
    except Exception as error:
        logger.exception("Could not resolve a stage of campaign %s", seat.campaign.pk)
        # The error's text could quote an order, and a webmaster may be playing.
        Campaign.objects.filter(pk=seat.campaign.pk).update(trouble=type(error).__name__)
        bulletins.resolution_failed(seat)
        return False
    return True


def _carry_out_orders(umpire: Seat, now: datetime) -> None:
    campaign, stage = umpire.campaign, umpire.campaign.current
    position = situations.whole_truth(campaign, stage)[0].position
    by_computer = computer.give_orders(umpire)
    orders = combined([submitted_orders(stage), *by_computer.values()])
    moved, events = move(campaign.scenario.rules, position, orders, Dice(stage.seed))

    formations = standings(umpire, stage)
    conduct.mark_orders(umpire, stage, formations, early=stage.takes(now))
    situation = situations.write(campaign, moved, events, write_orders(orders))
    stages.open_battles(campaign, situation, now)
    computers = {s.formation.key for s in formations if not s.commander} | by_computer.keys()
    gave_orders = {s.formation.key for s in formations if s.submitted or not s.owes} | computers
    open_week(umpire, moved, gave_orders, computers)
    bulletins.orders_carried_out(umpire, len(moved.battles))


def _close_reports(umpire: Seat, now: datetime) -> None:
    campaign, stage = umpire.campaign, umpire.campaign.current
    if stage.kind == StageKind.BATTLES:
        note_the_abandoned(umpire, stage)
    # Closed first, because who has failed to answer depends on how long they had.
    stages.close(stage, now)
    dossiers = dossiers_of(umpire, stage)
    disputes = sum(dossier.settlement.disputed for dossier in dossiers)
    if stage.kind == StageKind.BATTLES and disputes and campaign.scenario.week.ruling_hours:
        stages.open_ruling(campaign, now)
        bulletins.ruling_awaited(umpire, disputes)
    else:
        _finish_the_turn(umpire, dossiers, now)


def _finish_the_turn(umpire: Seat, dossiers: list[Dossier], now: datetime) -> None:
    campaign, stage, scenario = umpire.campaign, umpire.campaign.current, umpire.campaign.scenario
    moved, _ = situations.whole_truth(campaign, stage)
    results = {dossier.battle.hex: dossier.result for dossier in dossiers}
    position, events = finish(scenario.rules, moved, results, Dice(stage.seed))

    conduct.mark_battles(umpire, dossiers)
    umpire.log(dice.revelation(stage.turn, stage.seed))
    umpire.log(f"Turn {stage.turn} ended.")
    situation = situations.write(campaign, Moved(position), events, write_results(results))
    stages.open_turn(campaign, position, situation, now)
    bulletins.turn_ended(umpire, stage.turn)
