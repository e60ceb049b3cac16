"""Filing after-action reports, and naming who leads a battle (W4)."""

from datetime import datetime

from accounts.models import User
from campaign import times
from campaign.models import Stage
from campaign.refusal import Refused
from campaign.seats import Seat, require
from combat.dossiers import Dossier, dossier_of
from wargame.formats.results_section import write_result
from wargame.rulebook.battle import Result
from wargame.rulebook.reports import agree

WHO_REPORTS = "Only a commander in this battle, or the player named to lead it, may report it."


def file_report(
    seat: Seat, stage: Stage, place: str, result: Result, narrative: str, *, arrived: datetime
) -> None:
    """File the side's report, or amend it. The same report again changes nothing."""
    with seat.locked() as seat:
        dossier = dossier_of(seat, stage, place)
        require(dossier.may_report(seat), WHO_REPORTS)
        assert seat.side
        last = dossier.reports.get(seat.side)
        if last and agree(last.result, result) and last.narrative == narrative:
            return
        if reason := why_closed(dossier, seat.campaign.stages.get(pk=stage.pk), arrived):
            raise Refused(f"This report was not filed: {reason}.")
        check_losses(dossier, result)
        dossier.row.reports.create(
            side=seat.side,
            author=seat.actor,
            outcome=write_result(result),
            narrative=narrative,
            filed_at=arrived,
        )


def name_leader(seat: Seat, stage: Stage, place: str, player: User | None) -> None:
    with seat.locked() as seat:
        dossier = dossier_of(seat, stage, place)
        require(dossier.may_name_leader(seat), "Only a commander in this battle names its leader.")
        if seat.campaign.current != stage:
            raise Refused("This battle's week is over.")
        if player and player not in players_of_side(seat):
            raise Refused(f"{player} is not on your side.")
        dossier.row.leaders.filter(side=seat.side).delete()
        if player:
            dossier.row.leaders.create(side=seat.side or "", user=player)


def players_of_side(seat: Seat) -> list[User]:
    return list(dict.fromkeys(post.user for post in seat.roster if post.side == seat.side))


def why_closed(dossier: Dossier, stage: Stage, at: datetime) -> str | None:
    """Why a battle takes no report at some moment, if it takes none."""
    assert stage.deadline
    if dossier.ruling:
        return "a webmaster has ruled on this battle"
    if dossier.walkover:
        ratio = dossier.campaign.scenario.rules.tactical.walkover_ratio
        return f"a battle at {ratio} to 1 or worse is not played, but auto-resolved"
    if stage.takes(at):
        return None
    if stage.closed_at and stage.closed_at < stage.deadline:
        return f"a webmaster closed the reports early, on {times.moment(stage.closed_at)}"
    return f"reports were due by {times.moment(stage.deadline)}"


def check_losses(dossier: Dossier, result: Result) -> None:
    for side, losses in result.losses.items():
        for item, lost in losses.items():
            fielded = dossier.forces[side].fielded.get(item, 0)
            if not 0 <= lost <= fielded:
                raise Refused(f"{side.title()} fielded {fielded} {item}, and cannot lose {lost}.")
