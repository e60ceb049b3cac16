"""Which battles are played, and who leads each (W4, W7)."""

from functools import partial

from django.db.models import QuerySet
from django.urls import reverse

from accounts.models import User
from campaign import clock, lock, times
from campaign.models import Stage
from campaign.refusal import Refused
from campaign.seats import Seat, require, seat_of
from combat.acting import locked, require_open, why_over
from combat.dossiers import Dossier, Fate, dossiers_of
from combat.dossiers.reading import picking_time
from combat.models import Battle, BattleWeek
from combat.set_ups import handover_of
from notices.topics import Topic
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
        dossier.row.picked_at = picking_time(dossier.stage)
        dossier.row.save(update_fields=["picked_at"])
        seat.log(f"The {dossier} was picked to be played.")
        announce(seat, dossier.stage)


def announce(seat: Seat, stage: Stage, why: str = "") -> None:
    """Tell of each battle that has become live, and of whose pick it is. Hold the lock."""
    dossiers = dossiers_of(seat, stage)
    called = [each for each in dossiers if each.live and not each.row.announced]
    for dossier in called:
        call = partial(_call_to_battle, dossier, why)
        seat.tell(dossier.everyone(), call, dossier.url, Topic.BATTLES, discord=Side)
        if handover := handover_of(dossier):
            handover.ask_for_it()
    if called:
        Battle.objects.filter(pk__in=[each.row.pk for each in called]).update(announced=True)
    side, due = (dossiers[0].picks.side, dossiers[0].picks.due) if dossiers else (None, None)
    if dossiers and dossiers[0].week.pick_due != due:
        BattleWeek.objects.filter(stage=stage).update(pick_due=due)
    if side and due:
        seat.tell(
            (user for dossier in dossiers for user in dossier.commanders(side)),
            lambda: f"It is your side's turn to pick a battle to play, by {times.moment(due)}.",
            reverse("combat:battles", args=[seat.campaign.slug]),
            Topic.BATTLES,
            discord=[side],
            until=due,
        )


def _call_to_battle(dossier: Dossier, why: str) -> str:
    time = dossier.time
    otherwise = f", or play in the standing slot, {times.moment(time)}" if time else ""
    return f"{dossier}: {why and f'{why}, so '}find a time to fight it{otherwise}."


def lapsed_picks() -> QuerySet[BattleWeek]:
    running = BattleWeek.objects.filter(stage__closed_at=None, stage__paused_at=None)
    return running.filter(pick_due__lte=clock.now())


def announce_lapsed_pick(campaign_id: int) -> None:
    """The pick is made by the passing of time alone. This only tells people, and only once."""
    with lock.locked(campaign_id) as campaign:
        if lapsed_picks().filter(stage__campaign=campaign).exists():
            announce(seat_of(None, campaign), campaign.current)


def waive(dossier: Dossier, *, waives: bool) -> None:
    """Offer to have a battle auto-resolved, or take the offer back. Once both have, it is final."""
    with locked(dossier) as dossier:
        seat = dossier.seat
        require(dossier.may_waive(), WHO_NAMES)
        side = dossier.side
        if dossier.offers_to_waive(side) == waives:
            return
        require_open(dossier)
        if waives and dossier.reports:
            raise Refused("This battle has been reported, so it cannot be auto-resolved.")
        agreed = waives and dossier.offers_to_waive(side.enemy)
        if not agreed:
            dossier.row.parties.update(waived_at=None)
        if waives:
            dossier.row.parties.filter(side=side).update(waived_at=clock.now())
        if agreed:
            seat.log(f"Both sides agreed to have the {dossier} auto-resolved.")
            text = f"{dossier}: it will be auto-resolved."
            seat.tell(dossier.everyone(), text, dossier.url, Topic.BATTLES, discord=Side)
        elif waives:
            text = f"{dossier}: {seat.actor} offers to have it auto-resolved."
            seat.tell(dossier.commanders(side.enemy), text, dossier.url, Topic.BATTLES)


def name_leader(dossier: Dossier, player: User | None) -> None:
    with locked(dossier) as dossier:
        seat = dossier.seat
        require(dossier.may_name_leader(), WHO_NAMES)
        side = dossier.side
        if reason := why_over(dossier, clock.now()):
            raise Refused(f"Nothing was changed: {reason}.")
        if dossier.parties[side].computer:
            raise Refused("The computer gave the orders here, so only a volunteer can lead.")
        if player and player not in seat.people_of(side):
            raise Refused(f"{player} is not on your side.")
        party = dossier.parties[side]
        if party.leader != player:
            answering = dossier.formations(side)[0]
            if dossier.leader(side) and not seat.may_submit(answering):
                raise Refused(f"{party.leader} already leads. Only {answering} can change that.")
            party.leader, party.led_since = player, clock.now()
            party.save(update_fields=["leader", "led_since"])
            text = f"{dossier}: you are named to schedule, lead and report it."
            seat.tell([player] if player else [], text, dossier.url, Topic.BATTLES)
