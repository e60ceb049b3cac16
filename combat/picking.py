"""Which battles are played, and who leads each (W4, W7)."""

from django.urls import reverse

from accounts.models import User
from campaign import clock, times
from campaign.models import Stage
from campaign.refusal import Refused
from campaign.seats import Seat, require
from combat.acting import locked, require_open, why_over
from combat.dossiers import Dossier, Fate, dossiers_of
from wargame.rulebook.forces import Side

WHO_NAMES = "Only a commander in this battle may do that."


def may_pick(dossier: Dossier) -> bool:
    """Any commander of the side whose pick it is, in whichever battle."""
    seat = dossier.seat
    return seat.side is dossier.picks.side and any(map(seat.may_submit, seat.formations))


def pick(dossier: Dossier) -> None:
    with locked(dossier) as dossier:
        seat = dossier.seat
        require(any(map(seat.may_submit, seat.formations)), "Only a commander picks a battle.")
        if dossier.live:
            return
        if dossier.fate is not Fate.TO_BE_PICKED:
            raise Refused("The picking is over, or this battle cannot be played.")
        if not may_pick(dossier):
            raise Refused("It is the other side's turn to pick.")
        dossier.row.picked_at = clock.now()
        dossier.row.save(update_fields=["picked_at"])
        seat.log(f"The {dossier} was picked to be played.")
        seat.tell(dossier.everyone(), f"{dossier}: picked. Find a time to fight it.", dossier.url)
        call_for_a_pick(seat, dossier.stage)


def call_for_a_pick(seat: Seat, stage: Stage) -> None:
    dossiers = dossiers_of(seat, stage)
    if dossiers and (side := dossiers[0].picks.side) and (due := dossiers[0].picks.due):
        seat.tell(
            (user for dossier in dossiers for user in dossier.commanders(side)),
            lambda: f"It is your side's turn to pick a battle to play, by {times.moment(due)}.",
            reverse("combat:battles", args=[seat.campaign.slug]),
        )


def waive(dossier: Dossier, *, waives: bool) -> None:
    """Offer to have a battle auto-resolved, or take the offer back. Once both have, it is final."""
    with locked(dossier) as dossier:
        seat = dossier.seat
        require(dossier.may_name_leader(), WHO_NAMES)
        assert seat.side
        own, theirs = dossier.parties[seat.side], dossier.parties[seat.side.enemy]
        if own.waives == waives:
            return
        require_open(dossier)
        if waives and dossier.reports:
            raise Refused("This battle has been reported, so it cannot be auto-resolved.")
        own.waives = waives
        own.save(update_fields=["waives"])
        if waives and theirs.waives:
            seat.log(f"Both sides agreed to have the {dossier} auto-resolved.")
            seat.tell(dossier.everyone(), f"{dossier}: it will be auto-resolved.", dossier.url)
        elif waives:
            text = f"{dossier}: {seat.actor} offers to have it auto-resolved."
            seat.tell(dossier.commanders(seat.side.enemy), text, dossier.url)


def name_leader(dossier: Dossier, player: User | None) -> None:
    with locked(dossier) as dossier:
        seat = dossier.seat
        require(dossier.may_name_leader(), WHO_NAMES)
        side = Side(seat.side or "")
        if reason := why_over(dossier, clock.now()):
            raise Refused(f"Nothing was changed: {reason}.")
        if player and player not in seat.people_of(side):
            raise Refused(f"{player} is not on your side.")
        party = dossier.parties[side]
        if party.leader != player:
            party.leader = player
            party.save(update_fields=["leader"])
            text = f"{dossier}: you are named to schedule, lead and report it."
            seat.tell([player] if player else [], text, dossier.url)
