"""A webmaster's ruling on a battle (W4, W5)."""

from campaign.models import Stage, StageKind
from campaign.refusal import Refused
from campaign.seats import Seat, require_webmaster, seat_of
from combat.dossiers import dossier_of, dossiers_of
from combat.models import Ruling
from combat.reporting import check_losses
from umpire.resolution import resolve
from wargame.formats.results_section import write_result
from wargame.rulebook.battle import Result, Unplayed


def rule(seat: Seat, stage: Stage, place: str, result: Result | Unplayed, reason: str) -> None:
    """If the turn is waiting for rulings and this is the last that it needs, the turn ends."""
    with seat.locked() as seat:
        require_webmaster(seat)
        dossier, current = dossier_of(seat, stage, place), seat.campaign.current
        ruling = Ruling(battle=dossier.row, author=seat.actor, reason=reason)
        if isinstance(result, Result):
            check_losses(dossier, result)
            ruling.outcome = write_result(result)
        else:
            ruling.no_show = result.no_show or ""

        last = dossier.ruling
        if last and (last.result, last.reason) == (ruling.result, reason):
            return
        if current.battles_stage_id != stage.pk:
            raise Refused("This turn has ended, so the ruling was not made.")
        ruling.save()
        seat.log(f"Ruling on the {dossier}. Reason: {reason}")

        waiting = current.kind == StageKind.RULING
        if waiting and not any(each.settlement.disputed for each in dossiers_of(seat, current)):
            resolve(seat_of(None, seat.campaign))
