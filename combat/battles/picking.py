"""Which battles are played, and who leads each (W4, W7)."""

from django.db.models import QuerySet

from accounts.models import User
from campaign import clock
from campaign.models import Stage
from campaign.permissions import require, seat_of
from campaign.refusal import Refused
from campaign.storage import lock
from combat.battles.acting import locked, require_open, why_over
from combat.battles.announcing import announce, call_off
from combat.dossiers import Dossier, Fate
from combat.dossiers.reading import picking_time
from combat.models import BattleWeek
from combat.permissions import may_name_leader, may_pick, may_waive
from notices.premises import Premise
from notices.topics import Topic

WHO_NAMES = "Only a commander in this battle may do that."


def pick(dossier: Dossier) -> None:
    with locked(dossier) as dossier:
        seat = dossier.seat
        require(any(map(seat.may_submit, seat.formations)), "Only a commander picks a battle.")
        if dossier.live:
            return
        if reason := why_over(dossier, picking_time(dossier.stage)):
            raise Refused(f"It was not picked: {reason}.")
        if dossier.fate is not Fate.TO_BE_PICKED:
            raise Refused("The picking is over, or this battle cannot be played.")
        if not may_pick(dossier):
            raise Refused("It is the other side's turn to pick.")
        dossier.row.picked_at = picking_time(dossier.stage)
        dossier.row.save(update_fields=["picked_at"])
        seat.log(f"The {dossier} was picked to be played.")
        announce(seat, dossier.stage)


def take_out_of_the_picks(dossier: Dossier) -> None:
    """A battle that is settled before it is picked uses up no pick. Hold the lock."""
    if dossier.fate is Fate.TO_BE_PICKED:
        dossier.row.out_of_picks = True
        dossier.row.save(update_fields=["out_of_picks"])
        announce(dossier.seat, dossier.stage)


def lapsed_picks() -> QuerySet[BattleWeek]:
    return BattleWeek.objects.filter(stage__in=Stage.running(), pick_due__lte=clock.now())


def announce_lapsed_pick(campaign_id: int) -> None:
    """The pick is made by the passing of time alone. This only tells people, and only once."""
    with lock.locked(campaign_id) as campaign:
        if lapsed_picks().filter(stage__campaign=campaign).exists():
            announce(seat_of(None, campaign), campaign.current)


def waive(dossier: Dossier, *, waives: bool) -> None:
    """Offer to have a battle auto-resolved, or take the offer back. Once both have, it is final."""
    with locked(dossier) as dossier:
        seat = dossier.seat
        require(may_waive(dossier), WHO_NAMES)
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
            call_off(dossier, "it will be auto-resolved")
        else:
            deed = "offers" if waives else "has withdrawn the offer"
            text = f"{dossier}: {seat.actor} {deed} to have it auto-resolved."
            premise = Premise.WAIVER.of(dossier.row.pk, side) if waives else ""
            enemy = dossier.teams[side.enemy].commanders
            seat.tell(
                enemy, text, dossier.url, Topic.BATTLES, discord=[side.enemy], premise=premise
            )


def agree_to_waive(dossier: Dossier) -> None:
    """Take up the enemy's offer, if it still stands."""
    with locked(dossier) as dossier:
        require(may_waive(dossier), WHO_NAMES)
        if not dossier.offers_to_waive(dossier.side.enemy):
            raise Refused("Nothing was changed: their offer was withdrawn, or has lapsed.")
        waive(dossier, waives=True)


def name_leader(dossier: Dossier, player: User | None) -> None:
    with locked(dossier) as dossier:
        seat = dossier.seat
        require(may_name_leader(dossier), WHO_NAMES)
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
            if dossier.teams[side].leader and not seat.may_submit(answering):
                raise Refused(f"{party.leader} already leads. Only {answering} can change that.")
            before, concerned = dossier.teams[side].leader, dossier.teams[side.enemy].commanders
            party.leader, party.led_since = player, clock.now()
            party.save(update_fields=["leader", "led_since"])
            text = f"{dossier}: you are named to schedule, lead and report it."
            seat.tell([player] if player else [], text, dossier.url, Topic.BATTLES)
            if before:
                after = dossier.teams[side].answerable or "no one"
                text = f"{dossier}: {after} now leads, not {before}."
                others = dict.fromkeys([before, *dossier.teams[side].commanders, *concerned])
                told = (user for user in others if user != player)
                seat.tell(told, text, dossier.url, Topic.BATTLES)
