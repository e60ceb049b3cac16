"""Recording the times that count against no move (TF6)."""

from datetime import datetime

from campaign import clock
from campaign.models import Campaign, Stage
from combat.dossiers.exchange import moves_close
from combat.models.exchanges import ClockStop
from wargame.rulebook.options.konrad.correspondence import Correspondence


def stopped_since(stage: Stage) -> datetime | None:
    """Since when a battles stage's move clocks have stood still. None if they run."""
    stopped = min(filter(None, (stage.paused_at, stage.closed_at, moves_close(stage))))
    return stopped if stopped <= clock.now() else None


def restart_clocks(campaign: Campaign, stopped: datetime | None = None) -> None:
    """As the battles stage opens or gets a new deadline. A holiday stops them again."""
    if not campaign.scenario.rules.option(Correspondence):
        return
    now, stops = clock.now(), campaign.current.clock_stops
    stops.filter(ended_at__gt=now).update(ended_at=now)
    if (began := stopped or now) < (ends := campaign.after_holiday(now)):
        stops.create(began_at=began, ended_at=ends)


def stop_every_clock(began_at: datetime, ended_at: datetime) -> None:
    """For an outage of the site. It only adds rows, so it needs no campaign's lock."""
    stages = Stage.running().filter(battles__by_file=True).distinct()
    ClockStop.objects.bulk_create(
        ClockStop(stage=stage, began_at=began_at, ended_at=ended_at) for stage in stages
    )
