"""Sending, replacing, fetching and sending back a turn file (TF2)."""

from dataclasses import replace
from datetime import datetime

from django.http import Http404, HttpResponse

from campaign import clock
from campaign.permissions import require
from campaign.refusal import Refused
from combat.battles.acting import leading_side, locked, require_open
from combat.battles.versions import Subject, require_unchanged
from combat.dossiers import Dossier, read_again
from combat.dossiers.exchange import Exchange
from combat.exchanges.telling import call_for_the_next_step
from combat.games.generating import is_being_written
from combat.missions.set_ups import handover_of
from combat.models import TurnFile
from combat.permissions import may_see_turn_files
from combat.uploads import Sent, served

WHO_MOVES = "Only a commander in this battle, or the player named to lead it, sends its moves."
WHO_FOLLOWS = "A battle’s moves are for the campaign’s own people."
WHO_FETCHES = (
    "Turn files are for those in the battle, and for a webmaster who has played for neither side."
)
MOST_FOR_A_MOVE = 5


def open_exchange(dossier: Dossier, arrived: datetime) -> Exchange:
    """As it stood when a request arrived, however long that then waited for the lock."""
    require_open(dossier, arrived)
    if not dossier.exchange:
        raise Refused("Nothing was changed: this battle is not played by turn file.")
    return replace(dossier.exchange, now=arrived)


def why_no_move(dossier: Dossier, exchange: Exchange) -> str | None:
    """Why the reader's side cannot send the next move, if it cannot."""
    if exchange.ending:
        return "the exchange is over"
    if exchange.to_move is not dossier.seat.side:
        return "it is the other side’s move"
    if not (exchange.files or dossier.row.attachment) and _expects_a_mission(dossier):
        return "the first move waits for the mission"
    return None


def why_no_replacement(dossier: Dossier, exchange: Exchange) -> str | None:
    """Once the enemy may have seen a move, playing it again would be a second try at it."""
    latest = exchange.latest
    if not latest or latest.side != dossier.seat.side or latest.returned_at:
        return "your side has no unanswered file to replace"
    if latest.fetched_at:
        return "they have downloaded that file. Ask them to send it back"
    if sum(each.move == latest.move for each in exchange.files) >= MOST_FOR_A_MOVE:
        return f"a move can have only {MOST_FOR_A_MOVE} files. Ask them to send it back"
    return _why_final(exchange)


def why_no_return(dossier: Dossier, exchange: Exchange) -> str | None:
    """Only once for a move, or a side could stop its clock forever."""
    latest = exchange.latest
    if not latest or latest.side == dossier.seat.side or latest.returned_at:
        return "there is no unanswered file of theirs to send back"
    if any(each.returned_at for each in exchange.files if each.move == latest.move):
        return "a move is sent back only once. Ask a webmaster to rule"
    return _why_final(exchange)


def send(
    dossier: Dossier,
    file: Sent,
    move: int,
    note: str = "",
    *,
    replacing: bool = False,
    arrived: datetime,
    version: str | None = None,
) -> None:
    """`move` is the one that the sender played. The same file for it again changes nothing."""
    with locked(dossier) as dossier:
        side = leading_side(dossier, WHO_MOVES)
        if _is_sent_already(dossier, file, move):
            return
        exchange = open_exchange(dossier, arrived)
        require_unchanged(dossier, Subject.MOVES, version)
        reason = (why_no_replacement if replacing else why_no_move)(dossier, exchange)
        if reason := reason or _why_wrong(dossier, exchange, file, move, replacing=replacing):
            raise Refused(f"The file was not sent: {reason}.")
        dossier.row.turn_files.create(
            edition=dossier.row.edition,
            move=move,
            side=side,
            upload=file.store(),
            filename=file.name,
            note=note,
            sent_by=dossier.seat.actor,
            sent_at=arrived,
            owed_since=None if replacing else exchange.since,
            hours=exchange.hours,
        )
        # An offer is of the battle as it stood, or the loser could take it up later.
        dossier.row.parties.update(offers="", waived_at=None)
        deed = "has replaced the last file" if replacing else "has moved"
        call_for_the_next_step(read_again(dossier), f"{dossier.seat.actor} {deed}.")


def send_back(
    dossier: Dossier, move: int, fault: str, *, arrived: datetime, version: str | None = None
) -> None:
    """Give the enemy its move again, since its file is the wrong one or does not open."""
    with locked(dossier) as dossier:
        side = leading_side(dossier, WHO_MOVES)
        latest = dossier.exchange and dossier.exchange.latest
        if latest and latest.returned_at and (latest.move, latest.side) == (move, side.enemy):
            return
        exchange = open_exchange(dossier, arrived)
        require_unchanged(dossier, Subject.MOVES, version)
        if reason := why_no_return(dossier, exchange):
            raise Refused(f"Nothing was changed: {reason}.")
        assert latest
        if latest.move != move:
            raise Refused(f"Nothing was changed: their last file is for move {latest.move}.")
        if not fault.strip():
            raise Refused("Say in a few words what is wrong with the file.")
        latest.returned_at, latest.fault = arrived, fault
        latest.save(update_fields=["returned_at", "fault"])
        news = f"{dossier.seat.actor} has sent your side’s file back."
        call_for_the_next_step(read_again(dossier), news)


def may_fetch(dossier: Dossier, file: TurnFile) -> bool:
    """A file that was replaced unseen may hold anything, so the enemy never gets it."""
    if not may_see_turn_files(dossier):
        return False
    # A rollback copied it, and its sender may replace the copy.
    withdrawn = file.pk in dossier.replaced_files or (dossier.stage.undone and not file.fetched_at)
    return dossier.seat.side in (None, file.side) or not withdrawn


def fetch(dossier: Dossier, number: int) -> HttpResponse:
    """`number` counts the battle's files from 1. The enemy's download makes a move final."""
    file = _file(dossier, number)
    if dossier.seat.side not in (None, file.side) and not file.fetched_at:
        with locked(dossier) as dossier:
            unseen = TurnFile.objects.filter(pk=_file(dossier, number).pk, fetched_at=None)
            unseen.update(fetched_at=clock.now())
    response = served(file.upload, file.filename)
    response["Cache-Control"] = "private, no-store"
    return response


def _file(dossier: Dossier, number: int) -> TurnFile:
    require(may_see_turn_files(dossier), WHO_FETCHES)
    if not 1 <= number <= len(dossier.turn_files):
        raise Http404("This battle has no such turn file.")
    file = dossier.turn_files[number - 1]
    require(may_fetch(dossier, file), "That file no longer counts. Download the latest one.")
    return file


def _expects_a_mission(dossier: Dossier) -> bool:
    return bool(handover_of(dossier) or dossier.builder or is_being_written(dossier))


def _why_final(exchange: Exchange) -> str | None:
    """The last move's file can be put right for as long as any other."""
    at = exchange.row.stage.paused_at or exchange.now
    over = exchange.row.ended_at or exchange.reported_at or at >= exchange.closes
    return "the exchange is over" if over else None


def _is_sent_already(dossier: Dossier, file: Sent, move: int) -> bool:
    files = dossier.exchange.files if dossier.exchange else []
    own = [each for each in files if (each.move, each.side) == (move, dossier.side)]
    return bool(own) and own[-1].upload_id == file.digest and not own[-1].returned_at


def _why_wrong(
    dossier: Dossier, exchange: Exchange, file: Sent, move: int, *, replacing: bool
) -> str | None:
    """The usual slip is to pick an older file from the game's folder."""
    if move != (expected := exchange.move - replacing):
        return f"it is for move {move}, and your side’s is move {expected}"
    if dossier.row.attachment and dossier.row.attachment.upload_id == file.digest:
        return "that is the mission itself. Play your move, and send the file that the game saves"
    for each in exchange.files:
        if each.upload_id == file.digest and each.move != move:
            again = "Send the one that the game saved after your move"
            return f"that is the same as {each}, from game turn {each.game_turn}. {again}"
    return None
