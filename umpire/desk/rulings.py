"""A webmaster's ruling on a battle (W4, W5)."""

from collections.abc import Sequence

from campaign.approvals import acts
from campaign.models import Decision, Stage, StageKind
from campaign.permissions import EVERY_CHANNEL, Seat, require_webmaster
from campaign.refusal import Refused
from campaign.storage.slow_work import restartable
from combat.battles.acting import locked
from combat.battles.outcomes import in_words
from combat.battles.picking import take_out_of_the_picks
from combat.battles.versions import Subject, has_changed
from combat.dossiers import Dossier, dossier_of
from combat.models import Ruling
from combat.reports.reporting import check_result
from notices.topics import Topic
from umpire.clock.owing import anyone_owes
from umpire.clock.resolution import resolve_at_once
from wargame.formats.json_text import Json
from wargame.formats.sections.results import write_result
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result, Unplayed


class Rule(acts.Act):
    """`seen` is the edition shown and the ruling to correct. The last one due ends the turn."""

    name = "ruling"
    stage_id: int
    place: str
    seen: tuple[int, int | None]
    outcome: Json | None
    no_show: Side | None
    wrong: tuple[str, ...]
    evidence: str | None = None
    """The version of the reports, claims and agreements that the form showed."""
    corrects: bool = False

    @property
    def result(self) -> Result | Unplayed:
        return self._ruling().result

    def still_applies(self, asked_in: Stage, current: Stage) -> bool:
        return current.battles_stage_id == self.stage_id

    def check(self, seat: Seat) -> None:
        if seat.campaign.current.battles_stage_id != self.stage_id:
            raise Refused("This turn has ended, so the ruling was not made.")
        dossier, (edition, corrected) = self._dossier(seat), self.seen
        if dossier.ruling and dossier.ruling.pk != corrected:
            raise Refused(
                f"The ruling was not made: {dossier.ruling.author}’s is in force. To correct it, "
                "read it on the Ruling tab and tick the box that replaces it."
            )
        if dossier.row.edition != edition or has_changed(dossier, Subject.EVIDENCE, self.evidence):
            raise Refused(
                "The ruling was not made: the reports, claims, agreements or forces changed "
                "after its form was opened. Read them as they are now."
            )

    def wording(self, seat: Seat) -> str:
        dossier, names = self._dossier(seat), seat.campaign.scenario.side_names
        wrong = "".join(f" {names[Side(side)]}’s report is found wrong." for side in self.wrong)
        deed = "correct the ruling" if self.corrects else "rule"
        return f"{deed} on the {dossier}. {in_words(dossier, self.result)}{wrong}"[:-1]

    def carry_out(self, seat: Seat, reason: str) -> None:
        dossier, ruling, current = self._dossier(seat), self._ruling(), seat.campaign.current
        ruling.battle, ruling.author, ruling.reason = dossier.row, seat.actor, reason
        ruling.save()
        before, dossier.row.ruling = dossier.ruling, ruling
        dossier.row.save(update_fields=["ruling"])
        news = f"Ruling on the {dossier}. {in_words(dossier, ruling.result)}"
        told = [*dossier.everyone(), *filter(None, [dossier.builder])]
        if before:
            told.append(before.author)
            news = (
                f"Corrected ruling on the {dossier}. {in_words(dossier, ruling.result)} "
                f"It replaces {before.author}’s, which said: {in_words(dossier, before.result)}"
            )
        seat.log(news := f"{news} Reason: {reason}")
        seat.tell(told, news, dossier.url, Topic.DISPUTES, discord=EVERY_CHANNEL)
        take_out_of_the_picks(dossier)
        if current.kind == StageKind.RULING and not (current.paused_at or anyone_owes(seat)):
            resolve_at_once(seat)

    def _dossier(self, seat: Seat) -> Dossier:
        return dossier_of(seat, seat.campaign.current, self.place)

    def _ruling(self) -> Ruling:
        return Ruling(outcome=self.outcome, no_show=self.no_show or "", wrong=list(self.wrong))


@restartable
def rule(
    dossier: Dossier,
    result: Result | Unplayed,
    reason: str,
    *,
    seen: tuple[int, int | None],
    wrong: Sequence[str] = (),
    evidence: str | None = None,
) -> Decision | None:
    """None if that is the ruling already."""
    with locked(dossier) as dossier:
        require_webmaster(dossier.seat)
        if isinstance(result, Result):
            check_result(dossier, result)
        act = Rule(
            stage_id=dossier.stage.pk,
            place=dossier.row.place,
            seen=seen,
            outcome=write_result(result) if isinstance(result, Result) else None,
            no_show=result.no_show if isinstance(result, Unplayed) else None,
            wrong=tuple(wrong),
            evidence=evidence,
            corrects=bool(dossier.ruling),
        )
        last = dossier.ruling
        if last and (last.result, last.reason, last.wrong) == (act.result, reason, list(wrong)):
            return None
        return acts.perform(dossier.seat, act, reason)
