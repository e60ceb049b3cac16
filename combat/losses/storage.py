"""Keeping a battle's logs and replays, and saying who may have them."""

from collections.abc import Mapping
from datetime import datetime

from django.db.models import Q, QuerySet

from campaign import clock
from campaign.permissions import require
from campaign.refusal import Refused
from combat.battles.acting import leading_side, locked, require_open
from combat.dossiers import Dossier
from combat.losses.reading import NO_ONE, Reading, parsed, read
from combat.models import GameLog, Replay, Score
from combat.reports.reporting import WHO_REPORTS
from combat.uploads import MEGABYTE, Sent, drop_if_unused
from wargame.formats.faults import BadFile
from wargame.tactical.losses.files import debriefing_of
from wargame.tactical.losses.limits import LARGEST_LOG
from wargame.tactical.losses.questions import Inquiry, Topic

LOG_MEGABYTES, REPLAY_MEGABYTES = LARGEST_LOG // MEGABYTE, 50
MOST_UNREPORTED, MOST_LOGS, MOST_REPLAYS = 5, 20, 4
"""For each side of a battle."""
FOR_MEMBERS = "Logs and replays are for the campaign’s own people."


def add_log(dossier: Dossier, sent: Sent, *, arrived: datetime) -> Reading:
    """Raises `BadFile`. The same file again is the same log."""
    leading_side(dossier, WHO_REPORTS)
    require_open(dossier, arrived)
    _refuse_if_hopeless(dossier, sent)
    with locked(dossier) as dossier:
        side = leading_side(dossier, WHO_REPORTS)
        require_open(dossier, arrived)
        new = {"filename": sent.name, "edition": dossier.row.edition, "sent_by": dossier.seat.actor}
        log, _ = dossier.row.logs.get_or_create(side=side, upload=sent.store(), defaults=new)
        log.read_at = clock.now()
        reading = _save(read(dossier, log))
        own = dossier.row.logs.filter(side=side)
        for old in own.filter(reports=None).order_by("-read_at", "-pk")[MOST_UNREPORTED:]:
            old.delete()
            drop_if_unused(old.upload_id)
        if own.count() > MOST_LOGS:
            raise Refused(f"A side may send {MOST_LOGS} logs for one battle. Type the losses in.")
        return reading


def answer(
    dossier: Dossier, digest: str, answers: Mapping[str, str], *, arrived: datetime
) -> Reading:
    """Say what some of a log's names and columns mean. The campaign remembers it."""
    with locked(dossier) as dossier:
        side = leading_side(dossier, WHO_REPORTS)
        require_open(dossier, arrived)
        if not (log := dossier.row.logs.filter(side=side, upload=digest).first()):
            raise Refused("That file has given way to later ones. Send it again.")
        log.answers, log.read_at = log.answers | answers, clock.now()
        return _save(read(dossier, log))


def read_as_reported(dossier: Dossier) -> None:
    """After a report, so that the losses and warnings shown with it are those of that moment."""
    standing = dossier.row.parties.filter(side=dossier.side).values("report__log")
    if log := GameLog.objects.filter(pk__in=standing).first():
        read(dossier, log)  # Parsed before the lock.
        with locked(dossier) as dossier:
            _save(read(dossier, GameLog.objects.get(pk=log.pk)))


def keep_replays(
    dossier: Dossier, added: list[Sent], removed: list[str], *, arrived: datetime
) -> None:
    """Apart from the report, so that a form sent back for a mistake does not lose them."""
    with locked(dossier) as dossier:
        side = leading_side(dossier, WHO_REPORTS)
        require_open(dossier, arrived)
        own = dossier.row.replays.filter(side=side)
        if dossier.row.reports.filter(side=side).exists():
            own.filter(upload__in=removed).update(withdrawn=True)
        else:
            for replay in own.filter(upload__in=removed):
                replay.delete()
                drop_if_unused(replay.upload_id)
        for sent in added:
            details = {"filename": sent.name, "withdrawn": False}
            dossier.row.replays.update_or_create(side=side, upload=sent.store(), defaults=details)
        if own.count() > MOST_REPLAYS:
            raise Refused(f"A side may send {MOST_REPLAYS} replays, counting any that it withdrew.")


def logs_shown(dossier: Dossier) -> QuerySet[GameLog]:
    """Those that were sent with a report, and the reader's own side's."""
    require(dossier.seat.is_member(), FOR_MEMBERS)
    return dossier.row.logs.filter(Q(reports__isnull=False) | Q(side=dossier.seat.side or ""))


def replays_shown(dossier: Dossier) -> QuerySet[Replay]:
    require(dossier.seat.is_member(), FOR_MEMBERS)
    reported = Q(side__in=dossier.row.reports.values("side"))
    return dossier.row.replays.filter(reported | Q(side=dossier.seat.side or ""))


def _refuse_if_hopeless(dossier: Dossier, sent: Sent) -> None:
    """A table with a fault is kept if it has columns, since one of them may be misunderstood."""
    inquiry, content = Inquiry(), parsed(sent.digest, sent)
    try:
        debriefing_of(content, inquiry, dossier.campaign.scenario.side_names)
    except BadFile:
        if not inquiry.questions:
            raise


def _save(reading: Reading) -> Reading:
    """The log keeps the remembered answers that it used, so that later ones do not change it."""
    log = reading.log
    log.answers = {
        key: answer
        for key, answer in (log.answers | reading.inquiry.decided).items()
        if answer == NO_ONE or not key.startswith(Topic.PLAYER)
    }
    log.warnings = reading.warnings
    log.losses = {side: dict(losses) for side, losses in reading.matching.losses.items()}
    log.fingerprint = reading.found.fingerprint
    log.save()
    log.scores.all().delete()
    Score.objects.bulk_create(reading.scores)
    return reading
