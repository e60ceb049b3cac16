"""A battle's thread, which also keeps the record of who proposed and claimed what."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from campaign import clock
from campaign.permissions import require
from campaign.refusal import Refused
from combat.battles.acting import locked
from combat.dossiers import Dossier
from combat.models import Remark
from combat.permissions import may_look_inside
from notices.topics import Topic

WHO_WRITES = "The thread is for those in this battle. Take a seat to join it."
REPEATED_CLICK = timedelta(minutes=1)
ONE_SITTING = timedelta(hours=1)


def stored(times: Iterable[datetime]) -> list[str]:
    return [time.astimezone(UTC).isoformat() for time in times]


def restored(times: Iterable[str]) -> list[datetime]:
    return [datetime.fromisoformat(time) for time in times]


def remarks_of(dossier: Dossier) -> list[tuple[Remark, list[datetime]]]:
    if not may_look_inside(dossier):
        return []
    return [(each, restored(each.times)) for each in dossier.row.remarks.select_related("author")]


def record(dossier: Dossier, text: str, times: Iterable[datetime] = ()) -> None:
    """The caller holds the lock."""
    seat = dossier.seat
    dossier.row.remarks.create(
        author=seat.actor, side=seat.side or "", text=text, times=stored(times)
    )


def write(dossier: Dossier, text: str) -> None:
    with locked(dossier) as dossier:
        seat, now, remarks = dossier.seat, clock.now(), dossier.row.remarks
        require(may_look_inside(dossier), WHO_WRITES)
        if remarks.filter(author=seat.actor, text=text, at__gt=now - REPEATED_CLICK).exists():
            return
        # Open until the turn ends, so that a webmaster can ask questions before a ruling.
        if not dossier.undecided:
            raise Refused("This turn has ended, and the thread is closed.")
        last = remarks.last()
        record(dossier, text)
        if not (last and last.author_id == seat.actor.pk and now - last.at < ONE_SITTING):
            writers = set(remarks.values_list("author", flat=True))
            readers = dossier.everyone() + [u for u in seat.webmasters() if u.pk in writers]
            news = f"{dossier}: {seat.actor} wrote in the thread."
            seat.tell(
                readers, news, dossier.url_of("combat:schedule") + "#thread", Topic.SCHEDULING
            )
