"""Filing after-action reports (W4)."""

from dataclasses import dataclass
from datetime import datetime

from campaign.refusal import Refused
from campaign.seats import require
from combat.acting import locked, require_open, why_closed
from combat.dossiers import Dossier
from combat.models import Report, Screenshot
from combat.uploads import Sent
from wargame.formats.results_section import write_result
from wargame.rulebook.battle import Result
from wargame.rulebook.debriefing import as_debriefed
from wargame.rulebook.forces import Side
from wargame.rulebook.reports import agree

WHO_REPORTS = "Only a commander in this battle, or the player named to lead it, may report it."
MOST_SCREENSHOTS, SCREENSHOT_MEGABYTES = 6, 5


@dataclass(frozen=True)
class Account:
    """What a side says, of which edition of the battle, and which of its reports this replaces."""

    result: Result
    edition: int
    replaces: int | None
    narrative: str = ""
    left_early: str = ""


def file_report(dossier: Dossier, account: Account, *, arrived: datetime) -> None:
    """File the side's report, or amend it. The same report again changes nothing."""
    with locked(dossier) as dossier:
        side = _reporting_side(dossier)
        last = dossier.reports.get(side)
        if last and _says_the_same(last, account):
            return
        if reason := why_closed(dossier, arrived) or _why_stale(dossier, last, account):
            raise Refused(f"This report was not filed: {reason}.")
        _file(dossier, side, account, arrived)


def accept_report(dossier: Dossier, report_id: int, *, arrived: datetime) -> None:
    """Agree with the other side's report, if it is still the one that was shown."""
    with locked(dossier) as dossier:
        side = _reporting_side(dossier)
        own, theirs = dossier.reports.get(side), dossier.reports.get(side.enemy)
        if theirs is None or theirs.pk != report_id:
            raise Refused(
                "That report has been changed or set aside since you read it. Look again."
            )
        if own and agree(own.result, theirs.result):
            return
        require_open(dossier, arrived)
        narrative = own.narrative if own else ""
        account = Account(theirs.result, theirs.edition, None, narrative, theirs.left_early)
        _file(dossier, side, account, arrived)


def keep_screenshots(
    dossier: Dossier, added: list[Sent], removed: list[str], *, arrived: datetime
) -> None:
    """Apart from the report, so that a form sent back for a mistake does not lose them."""
    with locked(dossier) as dossier:
        side = _reporting_side(dossier)
        require_open(dossier, arrived)
        own = dossier.row.screenshots.filter(side=side)
        own.filter(upload__in=removed).delete()
        for picture in added:
            details = {"name": picture.name, "media_type": picture.picture_type}
            Screenshot.objects.get_or_create(
                battle=dossier.row, side=side, upload=picture.store(), defaults=details
            )
        if own.count() > MOST_SCREENSHOTS:
            raise Refused(f"A side may attach {MOST_SCREENSHOTS} screenshots. Remove one first.")


def check_losses(dossier: Dossier, result: Result) -> None:
    for side, losses in result.losses.items():
        lines = as_debriefed(dossier.rules, dossier.forces[side])
        for name, lost in losses.items():
            fielded = sum(lines.get(name, {}).values())
            if not 0 <= lost <= fielded:
                raise Refused(f"{side.title()} fielded {fielded} {name}, and cannot lose {lost}.")


def _reporting_side(dossier: Dossier) -> Side:
    require(dossier.may_lead(), WHO_REPORTS)
    return Side(dossier.seat.side or "")


def _says_the_same(report: Report, account: Account) -> bool:
    said = (report.edition, report.narrative, report.left_early)
    same = said == (account.edition, account.narrative, account.left_early)
    return same and agree(report.result, account.result)


def _why_stale(dossier: Dossier, last: Report | None, account: Account) -> str | None:
    if account.edition != dossier.row.edition:
        return "the mission or its forces changed after you opened this form. Check what you played"
    if last and last.pk != account.replaces:
        return (
            f"{last.author} filed one for your side after you opened this form. "
            "It is shown below. File again if yours should replace it"
        )
    return None


def _file(dossier: Dossier, side: Side, account: Account, arrived: datetime) -> None:
    check_losses(dossier, account.result)
    if account.left_early and account.result.winner is not Side(account.left_early).enemy:
        raise Refused("A side that leaves a battle early has lost it (W4).")
    seat, party, theirs = dossier.seat, dossier.parties[side], dossier.reports.get(side.enemy)
    party.report = dossier.row.reports.create(
        side=side,
        author=seat.actor,
        outcome=write_result(account.result),
        edition=account.edition,
        left_early=account.left_early,
        narrative=account.narrative,
        filed_at=arrived,
    )
    party.waives = False
    party.save(update_fields=["report", "waives"])

    news = "has reported. Confirm the report, or file your own"
    if theirs:
        differs = not agree(theirs.result, account.result)
        news = (
            "has filed a report that differs from yours" if differs else "agrees with your report"
        )
    name = dossier.campaign.scenario.side_names[side]
    seat.tell(dossier.commanders(side.enemy), f"{dossier}: {name} {news}.", dossier.url)
