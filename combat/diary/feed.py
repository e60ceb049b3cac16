"""A user's battles and deadlines as an iCalendar feed."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from uuid import NAMESPACE_URL, uuid5

from django.db.models import Exists, OuterRef, Q
from icalendar import Calendar, Event, vDuration

from accounts.models import User
from campaign import clock
from campaign.models import Campaign, LogEntry, StageKind
from campaign.permissions import Seat, seat_at_a_glance
from combat.dossiers import Dossier, Fate, dossiers_in
from combat.models import Battle
from combat.permissions import takes_part
from wargame.formats.plain_text import one_line

KEPT_FOR = timedelta(weeks=4)
DUE = {"orders": "orders due", "battles": "reports due", "ruling": "rulings due"}


@dataclass(frozen=True)
class CalendarEntry:
    """`key` stays the same when the entry moves, so that a calendar moves it too."""

    key: str
    title: str
    path: str
    start: datetime
    end: datetime | None = None
    status: str = "CONFIRMED"
    notes: str = ""
    changes: int = 0


def feed_of(user: User, site: str) -> bytes:
    """It leaves out the server and the voice channel, because a calendar is easily shared."""
    calendar = Calendar()
    calendar.add("prodid", "-//Fulda//Diary//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", "Fulda")
    calendar.add("refresh-interval", vDuration(timedelta(hours=1)), {"value": "DURATION"})
    posts = user.posts.filter(ended_at=None, campaign__solo=False)
    campaigns = Campaign.objects.filter(pk__in=posts.values("campaign")).select_related("stage")
    for campaign in campaigns.order_by("pk"):
        # Whatever moves or cancels an entry leaves a line in the log or in the battle's thread.
        logged = LogEntry.objects.filter(stage__campaign=campaign).count()
        for entry in (*_deadlines(campaign), *_battles(seat_at_a_glance(user, campaign))):
            calendar.add_component(_event(campaign, entry, logged + entry.changes, site))
    return bytes(calendar.to_ical())


def _event(campaign: Campaign, entry: CalendarEntry, sequence: int, site: str) -> Event:
    event = Event()
    name = f"{campaign.pk}/{campaign.began_at.isoformat()}/{entry.key}"
    event.add("uid", str(uuid5(NAMESPACE_URL, name)))
    event.add("dtstamp", clock.now().astimezone(UTC))
    event.add("sequence", sequence)
    event.add("summary", one_line(f"{campaign}: {entry.title}"))
    event.add("status", entry.status)
    event.add("dtstart", entry.start.astimezone(UTC))
    if entry.end:
        event.add("dtend", entry.end.astimezone(UTC))
    event.add("transp", "OPAQUE" if entry.end else "TRANSPARENT")
    event.add("url", site + entry.path)
    event.add("description", f"{one_line(entry.notes)}\n{site}{entry.path}".strip())
    return event


def _deadlines(campaign: Campaign) -> Iterator[CalendarEntry]:
    """The next one is forecast, since some calendars look only once a day."""
    stage, scenario = campaign.current, campaign.scenario
    if not stage.deadline:
        return

    def due(turn: int, kind: str, at: datetime, status: str = "TENTATIVE") -> CalendarEntry:
        title, path = f"turn {turn} {DUE[kind]}", campaign.get_absolute_url()
        return CalendarEntry(f"{turn}/{kind}", title, path, at, status=status)

    yield due(stage.turn, stage.kind, stage.deadline, "CONFIRMED")
    since = (campaign.began_at, stage.deadline)
    if stage.kind == StageKind.ORDERS:
        yield due(stage.turn, StageKind.BATTLES, scenario.week.results_deadline(*since))
    elif stage.turn < scenario.victory.last_turn:
        yield due(stage.turn + 1, StageKind.ORDERS, scenario.week.orders_deadline(*since))


def _battles(seat: Seat) -> Iterator[CalendarEntry]:
    recent = Q(closed_at=None) | Q(closed_at__gt=clock.now() - KEPT_FOR)
    timed = Q(week__slot__isnull=False) | Exists(
        Battle.objects.filter(stage=OuterRef("pk"), agreed_at__isnull=False)
    )
    stages = seat.campaign.stages.filter(recent, timed, kind=StageKind.BATTLES, undone=False)
    for dossier in dossiers_in(seat, stages.select_related("situation").order_by("pk")):
        start = None if dossier.row.by_file else dossier.row.agreed_at or dossier.week.slot
        if start and dossier.fate in (Fate.LIVE, Fate.WAIVED) and takes_part(dossier):
            yield _battle(dossier, start)


def _battle(dossier: Dossier, start: datetime) -> CalendarEntry:
    settled = [dossier.stage.closed_at, dossier.ruling.made_at if dossier.ruling else None]
    settled += [report.filed_at for report in dossier.reports.values()]
    called_off = not dossier.live or any(at and at < start for at in settled)
    seat = f"Your seat: {dossier.own_seat.seat}." if dossier.own_seat else "You have no seat yet."
    slot = "" if dossier.row.agreed_at else " This is the standing slot; no other time is agreed."
    return CalendarEntry(
        f"battle/{dossier.row.pk}",
        # Not every calendar shows an entry's status.
        f"{dossier}{', canceled' if called_off else ''}",
        dossier.url_of("combat:schedule"),
        start,
        start + dossier.duration,
        "CANCELLED" if called_off else "CONFIRMED",
        "" if called_off else seat + slot,
        dossier.row.remarks.count() + dossier.row.reports.count(),
    )
