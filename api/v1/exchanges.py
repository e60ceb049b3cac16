"""Playing a battle by turn file, under the optional rule `correspondence`."""

from datetime import datetime
from typing import Literal

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from ninja import P, PathEx, QueryEx, Router
from pydantic import BaseModel, StrictInt

from api.calls import Slug, StageId
from api.errors import Invalid
from api.shapes import MOMENT, Given, about
from api.v1.battles import BATTLE, Place, dossier_in
from api.v1.logs import DIGEST, GIVES_A_FILE, TAKES_A_FILE, file_in
from campaign import clock
from campaign.permissions import require
from combat import models
from combat.battles import outcomes
from combat.battles.acting import leading_side
from combat.battles.versions import Subject, version_of
from combat.dossiers import Dossier, read_again
from combat.dossiers.exchange import ExchangeEnd
from combat.exchanges import agreeing, moving, wording
from combat.exchanges.forms import turn_file_from
from combat.models.battles import Offer
from combat.models.exchanges import LONGEST_NOTE
from combat.permissions import may_see_turn_files
from wargame.formats.faults import Fault
from wargame.formats.plain_text import printable
from wargame.rulebook.options.konrad.correspondence import Correspondence
from wargame.rulebook.schedule.periods import HOUR
from wargame.rulebook.sides import Side

EXCHANGE = f"{BATTLE}/exchange"
VERSION = "The `version` that you saw. Nothing is done if it has changed."
Number = PathEx[int, P(description="The file’s `number`.", example=1)]
Move = QueryEx[int, P(description="The `move` that you played.", example=1)]
FileName = QueryEx[str, P(description="What to call the file.", example="tata-01.bte")]
Note = QueryEx[str, P(description="To the other side.", example="Yours", max_length=LONGEST_NOTE)]
Replace = QueryEx[bool, P(description="In place of your side’s last file.", example=False)]
Version = QueryEx[str | None, P(description=VERSION, example="3f2a9c1e5b7d0a46")]

router = Router(tags=["Turn files"])


class TurnFile(BaseModel):
    """One file of an exchange."""

    number: int = about("From 1, in the order sent. Download it by this.", 1)
    edition: int = about("The battle’s `edition` that it is of.", 1)
    move: int = about("From 1. A game turn has two.", 1)
    side: Side = about("Whose move it is.", "red")
    sent_by: str = about("Who sent it.", "Anvil")
    sent_at: datetime = about("When it arrived.", MOMENT)
    filename: str | None = about("Null, with the next two, if the enemy replaced it.", "01.bte")
    sha256: str | None = about("Of its content.", DIGEST)
    note: str | None = about("From its sender.", "Your move.")
    fetched_at: datetime | None = about("When the other side first downloaded it.", None)
    replaced: bool = about("Whether its sender replaced it.", False)
    fault: str | None = about("Why the other side sent it back, if it did.", None)


class Exchange(BaseModel):
    """How a battle's exchange of turn files stands."""

    playing: bool = about("False if the battle is not live, or the sides meet instead.", True)
    status: str = about("For people.", "NATO to move in game turn 1 of 14")
    to_move: Side | None = about("Null once it is over.", "blue")
    move: int | None = about("The number of the next move.", 2)
    game_turn: int | None = about("Of the battle’s `game_turns`.", 1)
    due: datetime | None = about("For the next move. Null while no clock runs.", MOMENT)
    move_hours: int | None = about("What a move is allowed.", 48)
    closes: datetime | None = about("No move is taken after it.", MOMENT)
    ending: ExchangeEnd | None = about("Why it is over, if it is. Reports are then taken.", None)
    conceded_by: Side | None = about("The side that conceded, if one did.", None)
    hours_late: dict[Side, float] = about("Each side’s, in all.", {"red": 0, "blue": 2.5})
    no_show: Side | None = about("The side that has sat on its moves, as things stand.", None)
    offers: dict[Side, Offer] = about("What a side proposes, if it does.", {"red": "end"})
    files: list[TurnFile] = about("Empty unless you may download them.")
    version: str = about("Changes with each file, and when it is ended.", "3f2a9c1e5b7d0a46")


class SeenExchange(Given):
    """The exchange as it was read."""

    version: str | None = about(VERSION, None, default=None)


class Complaint(SeenExchange):
    """Why the enemy's file is sent back."""

    move: StrictInt = about("The file’s `move`.", 1)
    fault: str = about("What is wrong.", "It does not open.", max_length=LONGEST_NOTE)


class ExchangeOffer(SeenExchange):
    """Something that needs both sides' consent."""

    offer: Offer = about("To `end` it here, to `meet` instead, or to go back to `files`.", "end")
    do: Literal["offer", "agree", "drop"] = about(
        "Make the offer, agree to the enemy’s, or drop either’s.", "offer", default="offer"
    )


@router.get(EXCHANGE, response=Exchange, summary="Whose move it is, and the files")
def get_exchange(request: HttpRequest, slug: Slug, stage: StageId, hex: Place) -> Exchange:
    """For the campaign's own people."""
    return _exchange(_by_file(request, slug, stage, hex)[0])


@router.post(
    f"{EXCHANGE}/files", response=Exchange, summary="Send a move", openapi_extra=TAKES_A_FILE
)
def send_turn_file(
    request: HttpRequest,
    slug: Slug,
    stage: StageId,
    hex: Place,
    move: Move,
    filename: FileName = "turn",
    note: Note = "",
    replace: Replace = False,
    version: Version = None,
) -> Exchange:
    """The body is the file. The same file for the same move again changes nothing."""
    dossier, option = _by_file(request, slug, stage, hex)
    leading_side(dossier, moving.WHO_MOVES)
    try:
        file = turn_file_from(file_in(request, filename), option.megabytes)
    except forms.ValidationError as error:
        raise Invalid(Fault("body", error.messages[0])) from None
    arrived, note = clock.arrival(request), printable(note).strip()
    moving.send(dossier, file, move, note, replacing=replace, arrived=arrived, version=version)
    return _exchange(read_again(dossier))


@router.get(f"{EXCHANGE}/files/{{number}}", summary="Download a move", openapi_extra=GIVES_A_FILE)
def get_turn_file(
    request: HttpRequest, slug: Slug, stage: StageId, hex: Place, number: Number
) -> HttpResponse:
    """Once the other side has downloaded a file, its sender cannot replace it."""
    return moving.fetch(_by_file(request, slug, stage, hex)[0], number)


@router.post(f"{EXCHANGE}/return", response=Exchange, summary="Send their file back")
def return_turn_file(
    request: HttpRequest, slug: Slug, stage: StageId, hex: Place, body: Complaint
) -> Exchange:
    """It is then their move again. A move can be sent back once."""
    dossier, arrived = _by_file(request, slug, stage, hex)[0], clock.arrival(request)
    moving.send_back(dossier, body.move, body.fault.strip(), arrived=arrived, version=body.version)
    return _exchange(read_again(dossier))


@router.post(f"{EXCHANGE}/offer", response=Exchange, summary="Offer to end it, or to meet")
def offer_in_exchange(
    request: HttpRequest, slug: Slug, stage: StageId, hex: Place, body: ExchangeOffer
) -> Exchange:
    """An offer lapses with the next file. A repeat changes nothing."""
    dossier = _by_file(request, slug, stage, hex)[0]
    agreeing.act_on(dossier, body.offer, body.do, version=body.version)
    return _exchange(read_again(dossier))


@router.post(f"{EXCHANGE}/concede", response=Exchange, summary="Concede the battle")
def concede_exchange(
    request: HttpRequest, slug: Slug, stage: StageId, hex: Place, body: SeenExchange
) -> Exchange:
    """It cannot be undone. Both sides then report, with the enemy as the winner."""
    dossier = _by_file(request, slug, stage, hex)[0]
    agreeing.concede(dossier, arrived=clock.arrival(request), version=body.version)
    return _exchange(read_again(dossier))


def _by_file(
    request: HttpRequest, slug: str, stage: str, hex: str
) -> tuple[Dossier, Correspondence]:
    dossier = dossier_in(request, slug, stage, hex)
    require(dossier.seat.is_member(), moving.WHO_FOLLOWS)
    if not (option := dossier.rules.option(Correspondence)):
        raise Http404("This campaign does not play its battles by turn file.")
    return dossier, option


def _exchange(dossier: Dossier) -> Exchange:
    exchange = None if dossier.ruling else dossier.exchange
    running = exchange if exchange and exchange.to_move else None
    files = dossier.turn_files if may_see_turn_files(dossier) else []
    return Exchange(
        playing=bool(dossier.exchange),
        status=wording.standing(dossier, exchange) if exchange else outcomes.status(dossier),
        to_move=running.to_move if running else None,
        move=running.move if running else None,
        game_turn=running.game_turn if running else None,
        due=running.due if running else None,
        move_hours=exchange.hours if exchange else None,
        closes=exchange.closes if exchange else None,
        ending=exchange.ending if exchange else None,
        conceded_by=Side(dossier.row.conceded_by) if dossier.row.conceded_by else None,
        hours_late={s: round(exchange.lateness(s) / HOUR, 1) for s in Side} if exchange else {},
        no_show=dossier.attendance.no_show if exchange else None,
        offers={side: offer for side in Side if (offer := agreeing.offer_of(dossier, side))},
        files=[_turn_file(dossier, number, file) for number, file in enumerate(files, 1)],
        version=version_of(dossier, Subject.MOVES),
    )


def _turn_file(dossier: Dossier, number: int, file: models.TurnFile) -> TurnFile:
    is_open = moving.may_fetch(dossier, file)
    return TurnFile(
        number=number,
        edition=file.edition,
        move=file.move,
        side=Side(file.side),
        sent_by=str(file.sent_by),
        sent_at=file.sent_at,
        filename=file.filename if is_open else None,
        sha256=file.upload_id if is_open else None,
        note=file.note if is_open else None,
        fetched_at=file.fetched_at,
        replaced=file.pk in dossier.replaced_files,
        fault=file.fault or None,
    )
