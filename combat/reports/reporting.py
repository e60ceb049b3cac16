"""Filing after-action reports (W4)."""

from dataclasses import dataclass
from datetime import datetime

from campaign.refusal import Refused
from combat.battles.acting import leading_side, locked, require_open, why_closed
from combat.battles.versions import Subject, require_unchanged
from combat.dossiers import Dossier
from combat.models import Report, Screenshot
from combat.uploads import Sent
from notices.premises import Premise
from notices.topics import Topic
from wargame.formats.sections.results import write_result
from wargame.rulebook.combat.debriefing import as_debriefed
from wargame.rulebook.combat.reports import agree
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result

WHO_REPORTS = "Only a commander in this battle, or the player named to lead it, may report it."
LOG_IS_GONE = "The file of losses is no longer kept. Send it again, or do without it."
MOST_SCREENSHOTS, SCREENSHOT_MEGABYTES = 6, 5


@dataclass(frozen=True)
class ReportContents:
    """What a side says, of which edition of the battle, and which of its reports this replaces."""

    result: Result
    edition: int
    replaces: int | None
    narrative: str = ""
    left_early: str = ""
    log: int | None = None
    """The id of the side's `GameLog` that is kept with it."""


def why_no_report(dossier: Dossier, at: datetime) -> str | None:
    """TF4: a report in mid-exchange would let the losing side stop the battle."""
    if not (reason := why_closed(dossier, at)) and dossier.awaits_moves:
        return "the exchange of turn files is not over. Play on, concede, or agree to end it"
    return reason


def file_report(dossier: Dossier, account: ReportContents, *, arrived: datetime) -> None:
    """File the side's report, or amend it. The same report again changes nothing."""
    with locked(dossier) as dossier:
        side = leading_side(dossier, WHO_REPORTS)
        last = dossier.reports.get(side)
        if last and _says_the_same(last, account):
            return
        if reason := why_no_report(dossier, arrived) or _why_stale(dossier, last, account):
            raise Refused(f"This report was not filed: {reason}.")
        _file(dossier, side, account, arrived)


def accept_report(
    dossier: Dossier, report_id: int, *, arrived: datetime, version: str | None = None
) -> None:
    """Agree with the other side's report, if it is still the one that was shown."""
    with locked(dossier) as dossier:
        side = leading_side(dossier, WHO_REPORTS)
        own, theirs = dossier.reports.get(side), dossier.reports.get(side.enemy)
        if theirs is None or theirs.pk != report_id:
            raise Refused(
                "That report has been changed or set aside since you read it. Look again."
            )
        if own and agree(own.result, theirs.result):
            return
        require_open(dossier, arrived)
        require_unchanged(dossier, Subject.REPORTS, version)
        narrative, log = (own.narrative, own.log_id) if own else ("", None)
        account = ReportContents(
            theirs.result, theirs.edition, None, narrative, theirs.left_early, log
        )
        _file(dossier, side, account, arrived)


def withdraw_report(dossier: Dossier, *, arrived: datetime, version: str | None = None) -> None:
    """Take back a report that the other side has not answered with one of its own."""
    with locked(dossier) as dossier:
        side = leading_side(dossier, WHO_REPORTS)
        if side in dossier.reports:
            require_open(dossier, arrived)
            if side.enemy in dossier.reports:
                raise Refused("Both sides have reported. Amend yours, or accept theirs.")
            require_unchanged(dossier, Subject.REPORTS, version)
            dossier.row.parties.update(report=None, says_unplayed=False)
            _tell_the_enemy(dossier, "has withdrawn its report")


def object_to_report(dossier: Dossier, *, arrived: datetime, version: str | None = None) -> None:
    """Say that the battle which the other side has reported was never played."""
    with locked(dossier) as dossier:
        seat, side = dossier.seat, leading_side(dossier, WHO_REPORTS)
        if dossier.parties[side].says_unplayed:
            return
        require_open(dossier, arrived)
        if list(dossier.reports) != [side.enemy]:
            raise Refused("There is no lone report by the other side to object to.")
        require_unchanged(dossier, Subject.REPORTS, version)
        dossier.row.parties.filter(side=side).update(says_unplayed=True)
        _tell_the_enemy(dossier, "says that it was not played. Withdraw your report if that is so")
        news = f"{dossier}: a report is disputed as unplayed."
        seat.tell(
            seat.webmasters(),
            news,
            dossier.url,
            Topic.DESK,
            premise=Premise.DISPUTE.of(dossier.row.pk),
        )


def keep_screenshots(
    dossier: Dossier, added: list[Sent], removed: list[str], *, arrived: datetime
) -> None:
    """Apart from the report, so that a form sent back for a mistake does not lose them."""
    with locked(dossier) as dossier:
        side = leading_side(dossier, WHO_REPORTS)
        require_open(dossier, arrived)
        own = dossier.row.screenshots.filter(side=side)
        if dossier.row.reports.filter(side=side).exists():
            own.filter(upload__in=removed).update(withdrawn=True)
        else:
            own.filter(upload__in=removed).delete()
        for picture in added:
            details = {"name": picture.name, "media_type": picture.picture_type, "withdrawn": False}
            Screenshot.objects.update_or_create(
                battle=dossier.row, side=side, upload=picture.store(), defaults=details
            )
        if own.filter(withdrawn=False).count() > MOST_SCREENSHOTS:
            raise Refused(f"A side may attach {MOST_SCREENSHOTS} screenshots. Remove one first.")


def check_result(dossier: Dossier, result: Result) -> None:
    check_verdict(dossier, result)
    check_losses(dossier, result)


def check_verdict(dossier: Dossier, result: Result) -> None:
    if result.delayed and not dossier.delaying_goal:
        raise Refused("No one has a delaying goal in this battle, so it cannot end in a delay.")


def check_losses(dossier: Dossier, result: Result) -> None:
    for side, losses in result.losses.items():
        lines = as_debriefed(dossier.rules, dossier.forces[side])
        for name, lost in losses.items():
            fielded = sum(lines.get(name, {}).values())
            if not 0 <= lost <= fielded:
                raise Refused(
                    f"{dossier.campaign.scenario.side_names[side]} fielded {fielded} {name}, "
                    f"and cannot lose {lost}."
                )


def _says_the_same(report: Report, account: ReportContents) -> bool:
    said = (report.edition, report.narrative, report.left_early, report.log_id)
    same = said == (account.edition, account.narrative, account.left_early, account.log)
    return same and agree(report.result, account.result)


def _why_stale(dossier: Dossier, last: Report | None, account: ReportContents) -> str | None:
    if account.edition != dossier.row.edition:
        return "the mission or its forces changed after you opened this form. Check what you played"
    if last and last.pk != account.replaces:
        return f"{last.author} filed one for your side after you opened this form"
    of_this_edition = dossier.row.reports.filter(edition=account.edition)
    if not last and account.replaces and of_this_edition.filter(pk=account.replaces).exists():
        return "the one that it amends was withdrawn after you opened this form"
    return None


def _file(dossier: Dossier, side: Side, account: ReportContents, arrived: datetime) -> None:
    check_result(dossier, account.result)
    if account.left_early and account.result.winner is not Side(account.left_early).enemy:
        raise Refused("A side that leaves a battle early has lost it (W4).")
    conceded = dossier.exchange and dossier.row.conceded_by
    if conceded and account.result.winner is not Side(conceded).enemy:
        loser = dossier.campaign.scenario.side_names[Side(conceded)]
        raise Refused(f"{loser} has conceded this battle, and so has lost it (TF4).")
    if account.log and not dossier.row.logs.filter(side=side, pk=account.log).exists():
        raise Refused(LOG_IS_GONE)
    seat, party, theirs = dossier.seat, dossier.parties[side], dossier.reports.get(side.enemy)
    verb = "has amended its report" if party.report else "has reported"
    party.report = dossier.row.reports.create(
        side=side,
        author=seat.actor,
        outcome=write_result(account.result),
        edition=account.edition,
        left_early=account.left_early,
        narrative=account.narrative,
        log_id=account.log,
        filed_at=arrived,
    )
    party.waived_at, party.says_unplayed = None, False
    party.save(update_fields=["report", "waived_at", "says_unplayed"])

    unanswered = Premise.RESULT.of(dossier.row.pk, side)
    if theirs is None:
        _tell_the_enemy(dossier, f"{verb}. Confirm the report, or file your own", unanswered)
    elif agree(theirs.result, account.result):
        dossier.row.confirmed = party.report
        dossier.row.save(update_fields=["confirmed"])
        _tell_the_enemy(dossier, "agrees with your report")
    else:
        _tell_the_enemy(dossier, "has filed a report that differs from yours", unanswered)


def _tell_the_enemy(dossier: Dossier, news: str, premise: str = "") -> None:
    text = f"{dossier}: {dossier.campaign.scenario.side_names[dossier.side]} {news}."
    enemy = dossier.side.enemy
    dossier.seat.tell(
        dossier.teams[enemy].commanders,
        text,
        dossier.url,
        Topic.DISPUTES,
        discord=[enemy],
        premise=premise,
    )
