"""Resolving a stage: one transaction under the campaign's lock, harmless to run twice."""

from datetime import datetime, timedelta

from django.db.models import QuerySet

from campaign import clock, situations
from campaign.lock import locked
from campaign.models import Stage, StageKind
from campaign.refusal import Refused
from campaign.seats import Seat, require_webmaster, seat_of
from combat.dossiers import Dossier, dossiers_of, open_dossiers
from orders.sheets import submitted_orders
from umpire import conduct, stages
from wargame.formats.orders_section import write_orders
from wargame.formats.results_section import write_results
from wargame.rulebook.battle import Moved
from wargame.rulebook.dice import Dice
from wargame.rulebook.narration import counted
from wargame.rulebook.turn import finish, move

GRACE = timedelta(seconds=10)
"""Time for a submission that arrived just before the deadline to take the lock."""


def due_stages() -> QuerySet[Stage]:
    return Stage.objects.filter(current_of__isnull=False, deadline__lte=clock.now() - GRACE)


def resolve_if_due(campaign_id: int) -> bool:
    with locked(campaign_id) as campaign:
        due = due_stages().filter(campaign=campaign).exists()
        if due:
            resolve(seat_of(None, campaign))
        return due


def resolve_now(seat: Seat, stage_id: int, reason: str) -> None:
    """The form names its stage, so a repeated click cannot resolve the next one too."""
    with seat.locked() as seat:
        require_webmaster(seat)
        stage = seat.campaign.current
        if stage.pk != stage_id or stage.kind == StageKind.OVER:
            raise Refused("That stage is already resolved, so nothing more was done.")
        seat.log(f"{stage} was resolved without waiting for the clock. Reason: {reason}")
        resolve(seat_of(None, seat.campaign))


def resolve(umpire: Seat) -> None:
    """Resolve the current stage. `umpire` is no one's seat, and the caller holds the lock."""
    now = clock.now()
    if umpire.campaign.current.kind == StageKind.ORDERS:
        _carry_out_orders(umpire, now)
    else:
        _close_reports(umpire, now)


def _carry_out_orders(umpire: Seat, now: datetime) -> None:
    campaign, stage = umpire.campaign, umpire.campaign.current
    position = situations.whole_truth(campaign, stage)[0].position
    orders = submitted_orders(stage)
    moved, events = move(campaign.scenario.rules, position, orders, Dice(stage.seed))

    if not stage.takes(now):
        conduct.mark_missed_orders(umpire, stage)
    situation = situations.write(campaign, moved, events, write_orders(orders))
    open_dossiers(stages.open_battles(campaign, situation, now), moved)
    battles = counted(len(moved.battles), "battle")
    umpire.log(f"Turn {stage.turn}'s orders were carried out, and led to {battles}.")


def _close_reports(umpire: Seat, now: datetime) -> None:
    campaign, stage = umpire.campaign, umpire.campaign.current
    dossiers = dossiers_of(umpire, stage)
    if stage.kind == StageKind.BATTLES:
        if not stage.takes(now):
            conduct.mark_missed_reports(umpire, stage, dossiers)
        disputes = sum(dossier.settlement.disputed for dossier in dossiers)
        if disputes and campaign.scenario.week.ruling_hours:
            stages.open_ruling(campaign, now)
            umpire.log(
                f"Reports differ in {counted(disputes, 'battle')}: the turn awaits a ruling."
            )
            return
    _finish_the_turn(umpire, dossiers, now)


def _finish_the_turn(umpire: Seat, dossiers: list[Dossier], now: datetime) -> None:
    campaign, stage, scenario = umpire.campaign, umpire.campaign.current, umpire.campaign.scenario
    moved, _ = situations.whole_truth(campaign, stage)
    results = {dossier.battle.hex: dossier.result for dossier in dossiers}
    position, events = finish(scenario.rules, moved, results, Dice(stage.seed))

    conduct.mark_wrong_reports(stage, dossiers)
    situation = situations.write(campaign, Moved(position), events, write_results(results))
    stages.open_turn(campaign, position, situation, now)
    winner = scenario.victory.winner(position)
    ending = f" The campaign is over, and {scenario.side_names[winner]} has won." if winner else ""
    umpire.log(f"Turn {stage.turn} ended.{ending}")
