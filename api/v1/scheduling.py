"""Arranging a battle: its time, where to meet, and its seats."""

from datetime import datetime
from typing import Annotated

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from api.calls import Slug, StageId
from api.errors import Invalid
from api.shapes import MOMENT, Given, about, name_of
from api.v1.battles import BATTLE, Place, dossier_in
from campaign import clock
from campaign.permissions import require
from campaign.refusal import Refused
from combat.battles.acting import leading_side, why_closed
from combat.battles.versions import Subject, version_of
from combat.dossiers import Dossier, read_again
from combat.permissions import may_lead, takes_part
from combat.scheduling import arrangements, seating
from combat.scheduling.forms import read_time
from wargame.formats.faults import Fault
from wargame.rulebook.sides import Side

SCHEDULE = f"{BATTLE}/schedule"
TimeText = Annotated[str, Field(max_length=40)]
VERSION = "0f3a9c41d2b7e685"
SEAT = {"name": "Volga 1", "description": "4 T80", "holder": "Anvil"}

router = Router(tags=["Scheduling"])


class Seat(BaseModel):
    """A seat in a battle."""

    name: str = about("A platoon’s call sign, or a role.", "Volga 1")
    description: str = about("What it commands.", "4 T80")
    holder: str | None = about("Who has taken it.", "Anvil")


class Schedule(BaseModel):
    """When and where a battle is played, and by whom."""

    time: datetime | None = about("As agreed, or else the standing slot.", MOMENT)
    agreed: bool = about("Whether the sides agreed on `time`.", True)
    closed: str | None = about("Why nothing can be arranged, if it cannot.", None)
    may_arrange: bool = about("Whether you arrange it for your side.", True)
    latest: datetime = about("The last start that ends by the deadline.", MOMENT)
    proposed: dict[Side, list[datetime]] = about("Times on offer.", {"red": [MOMENT], "blue": []})
    times_version: str = about("Changes with `time` and `proposed`.", VERSION)
    server: str | None = about("Null unless you are in the battle.", "192.0.2.7:10308")
    voice: str | None = about("The voice channel, likewise.", "Battle room 1")
    seats: dict[Side, list[Seat]] = about("Each side’s.", {"red": [SEAT], "blue": []})
    seats_version: str = about("Changes with who holds your side’s seats.", VERSION)


class Answer(Given):
    """What you saw of the times."""

    version: str | None = about(
        "The `times_version` that you saw. Nothing is done if it has changed.",
        VERSION,
        default=None,
    )


class Proposal(Answer):
    """The times that your side offers."""

    times: list[TimeText] = about(
        "In ISO 8601. One with no offset is in your own zone. An empty list withdraws them.",
        [MOMENT],
        max_length=arrangements.MOST_TIMES,
    )


class Acceptance(Given):
    """The time to agree on."""

    time: TimeText = about("One that the enemy has proposed.", MOMENT)


class Venue(Given):
    """Where to meet. Only those in the battle see it."""

    server: str = about("The server’s address.", "192.0.2.7:10308", max_length=200)
    voice: str = about("The voice channel.", "Battle room 1", max_length=200)


class SeatChoice(Given):
    """A seat of your side."""

    seat: str = about("Its `name`.", "Volga 1", max_length=220)


class Vacancy(SeatChoice):
    """A seat to free."""

    version: str | None = about(
        "The `seats_version` that you saw, so that you unseat no newcomer.", VERSION, default=None
    )


@router.get(SCHEDULE, response=Schedule, summary="A battle’s time, venue and seats")
def get_battle_schedule(request: HttpRequest, slug: Slug, stage: StageId, hex: Place) -> Schedule:
    dossier = dossier_in(request, slug, stage, hex)
    require(dossier.seat.is_member(), "Times and seats are for the campaign's own people.")
    return _schedule(dossier)


@router.put(f"{SCHEDULE}/proposal", response=Schedule, summary="Propose or withdraw times")
def propose_battle_times(
    request: HttpRequest, slug: Slug, stage: StageId, hex: Place, body: Proposal
) -> Schedule:
    """They replace your side's offer, and counter the enemy's."""
    dossier = dossier_in(request, slug, stage, hex)
    leading_side(dossier)
    if times := [_time(f"times[{at}]", text) for at, text in enumerate(body.times)]:
        arrangements.propose(dossier, times, version=body.version)
    else:
        arrangements.withdraw(dossier, version=body.version)
    return _schedule(read_again(dossier))


@router.post(f"{SCHEDULE}/accept", response=Schedule, summary="Accept a proposed time")
def accept_battle_time(
    request: HttpRequest, slug: Slug, stage: StageId, hex: Place, body: Acceptance
) -> Schedule:
    dossier = dossier_in(request, slug, stage, hex)
    leading_side(dossier)
    arrangements.accept(dossier, _time("time", body.time))
    return _schedule(read_again(dossier))


@router.post(f"{SCHEDULE}/decline", response=Schedule, summary="Keep to the time already set")
def decline_battle_times(
    request: HttpRequest, slug: Slug, stage: StageId, hex: Place, body: Answer
) -> Schedule:
    """With no time set, answer by proposing another."""
    dossier = dossier_in(request, slug, stage, hex)
    arrangements.decline(dossier, version=body.version)
    return _schedule(read_again(dossier))


@router.put(f"{SCHEDULE}/venue", response=Schedule, summary="Set the server and voice channel")
def set_battle_venue(
    request: HttpRequest, slug: Slug, stage: StageId, hex: Place, body: Venue
) -> Schedule:
    dossier = dossier_in(request, slug, stage, hex)
    arrangements.set_venue(dossier, server=body.server.strip(), voice=body.voice.strip())
    return _schedule(read_again(dossier))


@router.post(f"{BATTLE}/seats/take", response=Schedule, summary="Take a seat")
def take_battle_seat(
    request: HttpRequest, slug: Slug, stage: StageId, hex: Place, body: SeatChoice
) -> Schedule:
    """If you have one already, you move to this one."""
    dossier = dossier_in(request, slug, stage, hex)
    seating.take(dossier, body.seat)
    return _schedule(read_again(dossier))


@router.post(f"{BATTLE}/seats/free", response=Schedule, summary="Free a seat")
def free_battle_seat(
    request: HttpRequest, slug: Slug, stage: StageId, hex: Place, body: Vacancy
) -> Schedule:
    """Your own or, if you lead the side, anyone's."""
    dossier = dossier_in(request, slug, stage, hex)
    seating.vacate(dossier, body.seat, version=body.version)
    return _schedule(read_again(dossier))


def _time(key: str, text: str) -> datetime:
    try:
        return read_time(text)
    except Refused as refusal:
        raise Invalid(Fault(key, str(refusal))) from None


def _schedule(dossier: Dossier) -> Schedule:
    row, inside = dossier.row, takes_part(dossier)
    closed = why_closed(dossier, clock.now())
    return Schedule(
        time=dossier.time,
        agreed=bool(dossier.time and row.agreed_at),
        closed=closed,
        may_arrange=may_lead(dossier) and not closed,
        latest=arrangements.latest_start(dossier),
        proposed={side: arrangements.still_offered(dossier.parties[side]) for side in Side},
        times_version=version_of(dossier, Subject.TIMES),
        server=row.server if inside else None,
        voice=row.voice if inside else None,
        seats={
            side: [
                Seat(name=place.name, description=place.about, holder=name_of(place.holder))
                for place in seating.places_of(dossier, side)
            ]
            for side in Side
        },
        seats_version=version_of(dossier, Subject.SEATS),
    )
