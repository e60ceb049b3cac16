"""A webmaster's ruling on a battle (W4, W5)."""

from collections.abc import Sequence

from campaign.models import StageKind
from campaign.refusal import Refused
from campaign.seats import require_webmaster
from combat.acting import locked
from combat.dossiers import Dossier, dossiers_of
from combat.models import Ruling
from combat.outcomes import in_words
from combat.reporting import check_losses
from umpire.resolution import resolve_at_once
from wargame.formats.results_section import write_result
from wargame.rulebook.battle import Result, Unplayed


def rule(
    dossier: Dossier,
    result: Result | Unplayed,
    reason: str,
    *,
    seen: tuple[int, int | None],
    wrong: Sequence[str] = (),
) -> None:
    """`seen` is the edition and the ruling that the form showed. The last one due ends the turn."""
    with locked(dossier) as dossier:
        seat, last = dossier.seat, dossier.ruling
        require_webmaster(seat)
        ruling = Ruling(battle=dossier.row, author=seat.actor, reason=reason, wrong=list(wrong))
        if isinstance(result, Result):
            check_losses(dossier, result)
            ruling.outcome = write_result(result)
        else:
            ruling.no_show = result.no_show or ""

        if last and (last.result, last.reason, last.wrong) == (ruling.result, reason, ruling.wrong):
            return
        current = seat.campaign.current
        if current.battles_stage_id != dossier.stage.pk:
            raise Refused("This turn has ended, so the ruling was not made.")
        if (dossier.row.edition, dossier.row.ruling_id) != seen:
            raise Refused(
                "The ruling was not made: the forces changed, or someone else ruled, after you "
                "opened this form. Look at the battle again."
            )
        ruling.save()
        dossier.row.ruling = ruling
        dossier.row.save(update_fields=["ruling"])
        news = f"Ruling on the {dossier}. {in_words(dossier, result)} Reason: {reason}"
        seat.log(news)
        seat.tell(dossier.everyone(), news, dossier.url)

        waiting = current.kind == StageKind.RULING
        if waiting and not any(each.settlement.disputed for each in dossiers_of(seat, current)):
            resolve_at_once(seat)
