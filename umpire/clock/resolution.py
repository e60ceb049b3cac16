"""Resolving a stage: one transaction under the campaign's lock, harmless to run twice."""

import json
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import OperationalError, transaction
from django.db.models import QuerySet

from campaign import clock
from campaign.models import Campaign, Stage, StageKind
from campaign.permissions import Seat, seat_of
from campaign.storage import dice, scenario_copies, situations, slow_work
from campaign.storage.lock import locked
from campaign.storage.slow_work import restartable
from combat.battles.volunteering import note_the_abandoned
from combat.battles.weeks import open_week
from combat.dossiers import Dossier, dossiers_of
from combat.rolls.verdicts import note_verdicts
from orders.computer import sheets as computer
from orders.plans.submissions import standings
from orders.sheets.at_deadline import close_drafts
from orders.sheets.drafting import submitted_orders
from personnel.medals.announcing import tell_of_medals_earned
from umpire.clock import stages
from umpire.conduct import marking
from umpire.notifications import bulletins
from umpire.uptime import outages, web_processes
from wargame.formats.sections.orders import write_orders
from wargame.formats.sections.results import write_results
from wargame.rulebook.forces.orders import Orders, combined
from wargame.rulebook.narration.victory import roll_in_words
from wargame.rulebook.state.battle import Moved, Results
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import Events
from wargame.rulebook.state.position import Position
from wargame.rulebook.turn import finish, move

logger = logging.getLogger(__name__)

GRACE = timedelta(seconds=10)
"""Time for a submission that arrived just before the deadline to take the lock."""


def due_stages() -> QuerySet[Stage]:
    """Those that `is_due` is true of."""
    return Stage.running().filter(deadline__lte=_cutoff())


def is_due(stage: Stage) -> bool:
    return bool(stage.deadline and not stage.paused_at and stage.deadline <= _cutoff())


def _cutoff() -> datetime:
    """A deadline is acted on only once every request that arrived before it is answered."""
    return web_processes.answered_until(clock.now() - GRACE)


def resolve_if_due(campaign_id: int) -> bool:
    def is_time(umpire: Seat) -> bool:
        return is_due(umpire.campaign.current) and not outages.move_deadline(umpire)

    return resolve_if(campaign_id, is_time)


@restartable
def resolve_if(campaign_id: int, is_time: Callable[[Seat], bool], why: str = "") -> bool:
    """`is_time` is asked under the lock. `why` is for the log, with `{stage}` for the stage."""
    with suppress(Exception):  # The resolution meets the same fault, and tells the webmaster.
        before = _afresh(campaign_id)
        situations.read_stage_ahead(before, before.current)
    with locked(campaign_id) as campaign:
        umpire = seat_of(None, campaign)
        return is_time(umpire) and _resolve(umpire, why)


def resolve_at_once(seat: Seat, *, paused: bool = False) -> bool:
    """For an act, which holds the lock. The seat's own objects are left as they were.

    The next stage opens `paused` if asked.
    """
    return _resolve(seat_of(None, _afresh(seat.campaign.pk)), "", paused=paused)


def think_ahead(campaign_id: int) -> None:
    """Have the computer plan outside the lock, so that the resolution finds its orders ready."""
    try:
        campaign = _afresh(campaign_id)
        if campaign.current.kind == StageKind.ORDERS:
            computer.think_ahead(campaign)
    except Exception:
        # The resolution meets the same fault, and tells the webmaster.
        logger.exception("Could not think ahead for campaign %s", campaign_id)


def _moves(campaign: Campaign, stage: Stage, orders: Orders) -> tuple[Moved, str]:
    """What a stage's orders lead to, and its record."""
    scenario, dice_of_turn = campaign.scenario, Dice(stage.seed)
    position = situations.whole_truth(campaign, stage)[0].position

    def work() -> tuple[Moved, str]:
        moved, events = move(scenario.rules, position, orders, dice_of_turn)
        situations.read_ahead(scenario, record := situations.record_of(moved, events))
        return moved, record

    key = "move", stage.situation_id, stage.seed, json.dumps(write_orders(orders))
    return slow_work.if_large(scenario, key, work)


def _end_of_turn(
    campaign: Campaign, stage: Stage, results: Results
) -> tuple[Position, Events, str]:
    scenario, dice_of_turn = campaign.scenario, Dice(stage.seed)
    moved, _ = situations.whole_truth(campaign, stage)

    def work() -> tuple[Position, Events, str]:
        position, events = finish(scenario.rules, moved, results, dice_of_turn)
        situations.read_ahead(scenario, record := situations.record_of(Moved(position), events))
        return position, events, record

    key = "finish", stage.situation_id, stage.seed, json.dumps(write_results(results))
    return slow_work.if_large(scenario, key, work)


def _afresh(campaign_id: int) -> Campaign:
    return Campaign.objects.select_related("stage__situation").get(pk=campaign_id)


def _resolve(umpire: Seat, why: str, *, paused: bool = False) -> bool:
    """A stage that fails is left as it was, and its webmaster told."""
    campaign, now = umpire.campaign, clock.now()
    try:
        with transaction.atomic(), umpire.gathering() as umpire:
            stages.replace_copied_seed(umpire)
            if why:
                umpire.log(why.format(stage=campaign.current))
            if campaign.current.kind == StageKind.ORDERS:
                _carry_out_orders(umpire, now, paused=paused)
            else:
                _close_reports(umpire, now, paused=paused)
    except OperationalError:  # A full disk is not the campaign's fault.
        raise
    except Exception as error:
        logger.exception("Could not resolve a stage of campaign %s", campaign.pk)
        # The error's text could quote an order, and a webmaster may be playing.
        Campaign.objects.filter(pk=campaign.pk).update(trouble=type(error).__name__)
        bulletins.resolution_failed(seat_of(None, _afresh(campaign.pk)))
        return False
    return True


def _carry_out_orders(umpire: Seat, now: datetime, *, paused: bool) -> None:
    campaign, stage = umpire.campaign, umpire.campaign.current
    close_drafts(umpire, now)
    formations = standings(umpire, stage)
    if computer.is_wanted(campaign, formations):
        slow_work.outside_the_lock("plans", lambda: think_ahead(campaign.pk))
    by_computer = computer.give_orders(umpire, formations)
    orders = combined([submitted_orders(stage), *by_computer.values()])
    moved, record = _moves(campaign, stage, orders)

    marking.mark_orders(umpire, stage, formations, early=stage.takes(now))
    scenario_copies.enroll(campaign, moved.position)
    situation = situations.write(campaign, record, write_orders(orders))
    stages.open_battles(campaign, situation, now, paused=paused)
    computers = {s.formation.key for s in formations if not s.commander} | by_computer.keys()
    gave_orders = {s.formation.key for s in formations if s.submitted or not s.owes} | computers
    open_week(umpire, moved, gave_orders, computers)
    bulletins.orders_carried_out(umpire, len(moved.battles))


def _close_reports(umpire: Seat, now: datetime, *, paused: bool) -> None:
    campaign, stage = umpire.campaign, umpire.campaign.current
    # A stage that is resolved again was closed long ago, under another roster.
    closing = stage.kind == StageKind.BATTLES and not stage.closed_at
    # Closed first, because who has failed to answer depends on how long they had.
    stages.close(stage, now)
    dossiers = dossiers_of(umpire, stage)
    if closing:
        note_the_abandoned(dossiers)
    disputes = sum(dossier.settlement.disputed for dossier in dossiers)
    if stage.kind == StageKind.BATTLES and disputes and campaign.scenario.week.ruling_hours:
        stages.open_ruling(campaign, now, paused=paused)
        bulletins.ruling_awaited(umpire, disputes)
    else:
        _finish_the_turn(umpire, dossiers, now, paused=paused)


def _finish_the_turn(umpire: Seat, dossiers: list[Dossier], now: datetime, *, paused: bool) -> None:
    campaign, stage = umpire.campaign, umpire.campaign.current
    results = {dossier.battle.hex: dossier.result for dossier in dossiers}
    position, events, record = _end_of_turn(campaign, stage, results)

    marking.mark_battles(umpire, dossiers)
    umpire.log(dice.revelation(stage.turn, stage.seed))
    umpire.log(f"Turn {stage.turn} ended.")
    victory, last_dice = campaign.scenario.victory, Dice(stage.seed)
    if (roll := victory.roll(stage.turn, last_dice)) and not victory.winner(position):
        umpire.log(roll_in_words(stage.turn, roll))
    scenario_copies.enroll(campaign, position)
    situation = situations.write(campaign, record, write_results(results))
    any_played = note_verdicts(stage, situation.inputs, events)
    following = stages.open_turn(
        campaign, position, situation, now, paused=paused, last_dice=last_dice
    )
    if any_played or following.kind == StageKind.OVER:
        tell_of_medals_earned(umpire)
    bulletins.turn_ended(umpire, stage.turn)
