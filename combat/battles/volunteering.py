"""Playing a battle in the computer's place."""

from datetime import datetime

from campaign import clock, times
from campaign.permissions import require
from campaign.refusal import Refused
from combat.battles.acting import locked, why_closed, why_over
from combat.battles.announcing import announce, call_off
from combat.dossiers import Dossier, Fate, read_again
from combat.dossiers.teams import has_been_fought
from combat.games.generating import is_being_written
from combat.models import Party
from notices.premises import Premise
from notices.topics import Topic
from wargame.rulebook.narration.sentences import counted
from wargame.rulebook.schedule.periods import HOUR
from wargame.rulebook.sides import Side

WHO_VOLUNTEERS = "Only a player of one of the sides may volunteer."


def last_call(dossier: Dossier) -> datetime:
    """It leaves the enemy the notice that W5 asks of a proposal, or half of a shorter stage."""
    notice = dossier.stage.periods.proposal_hours * HOUR
    return dossier.deadline - min(notice, (dossier.deadline - dossier.stage.opened_at) / 2)


def may_step_in(dossier: Dossier) -> bool:
    side = dossier.seat.side
    wanted = side and dossier.fate is Fate.COMPUTER and dossier.teams[side].left_to_computer
    return bool(wanted) and not why_no_volunteer(dossier)


def why_no_volunteer(dossier: Dossier) -> str | None:
    """Why one of the computer's battles cannot be played after all, if it cannot."""
    seat, stage, cap = dossier.seat, dossier.stage, dossier.week.cap
    if reason := why_over(dossier, clock.now()):
        return reason
    if (stage.paused_at or clock.now()) > last_call(dossier):
        return f"volunteers had until {times.moment(last_call(dossier))}"
    if not all(map(seat.people_of, Side)):
        return "one side has no players at all"
    if cap is not None and (dossier.picks.side or sum(d.live for d in dossier.of_the_week) >= cap):
        return f"the campaign plays {counted(cap, 'battle')} a turn, and has no room for another"
    return None


def step_in(dossier: Dossier) -> None:
    """The battle becomes a live one as soon as both sides have someone to play it."""
    with locked(dossier) as dossier:
        seat, side = dossier.seat, _side(dossier)
        if volunteer := dossier.teams[side].volunteer:
            if volunteer == seat.user:
                return
            raise Refused(f"{volunteer} has already volunteered. Take a seat on the Schedule tab.")
        if not dossier.teams[side].left_to_computer:
            raise Refused("The computer does not have your side in this battle.")
        why = why_no_volunteer if dossier.fate is Fate.COMPUTER else _why_closed_now
        if reason := why(dossier):
            raise Refused(f"Nothing was changed: {reason}.")
        dossier.row.parties.filter(side=side).update(leader=seat.actor, led_since=clock.now())
        seat.log(f"{seat.actor} volunteered to play the {dossier} in the computer's place.")
        if dossier.teams[side.enemy].left_to_computer:
            news = f"{dossier}: {seat.actor} will play it, if one of your side volunteers too."
            seat.tell(seat.people_of(side.enemy), news, dossier.url, Topic.BATTLES)
            return
        dossier.row.announced = False
        dossier.row.save(update_fields=["announced"])
        announce(seat, dossier.stage, f"{seat.actor} plays it in the computer's place")
        if not (dossier.row.attachment or is_being_written(read_again(dossier))):
            news = f"{dossier}: a volunteer plays it, so it needs a mission."
            url, premise = (
                dossier.url_of("combat:mission"),
                Premise.MISSION.of(dossier.row.pk, "desk"),
            )
            seat.tell(seat.webmasters(), news, url, Topic.DESK, premise=premise)


def why_committed(dossier: Dossier) -> str | None:
    """Why a volunteer cannot step back. One who had lost could otherwise try the dice instead."""
    if reason := why_over(dossier, clock.now()):
        return reason
    if has_been_fought(dossier.parties):
        return "the battle has been reported, or a no-show claimed"
    if dossier.exchange and dossier.under_way:
        return "the exchange of turn files has begun"
    until = dossier.time - HOUR if dossier.time else last_call(dossier)
    if dossier.live and clock.now() > until:
        return f"a volunteer could step back until {times.moment(until)}"
    return None


def step_back(dossier: Dossier) -> None:
    """What was arranged is forgotten, so that it binds no later volunteer. The mission is kept."""
    with locked(dossier) as dossier:
        seat, side = dossier.seat, _side(dossier)
        if not (volunteer := dossier.teams[side].volunteer):
            return
        require(volunteer == seat.user, f"Only {volunteer} can step back from this battle.")
        if reason := why_committed(dossier):
            raise Refused(f"Nothing was changed: {reason}.")
        row = dossier.row
        row.parties.update(proposed=[], unanswered_since=None, waived_at=None, offers="")
        row.parties.filter(side=side).update(leader=None, led_since=None)
        row.agreed_at = None
        row.save(update_fields=["agreed_at"])
        seat.log(f"{volunteer} left the {dossier} to the computer again.")
        call_off(dossier, f"{volunteer} has stepped back, so it will be auto-resolved")


def note_the_abandoned(dossiers: list[Dossier]) -> None:
    """As a battles stage closes, so that later appointments do not rewrite it."""
    parties = [
        each.parties[side] for each in dossiers for side in Side if each.teams[side].has_no_one
    ]
    for party in parties:
        party.abandoned = True
    if parties:
        Party.objects.filter(pk__in=[party.pk for party in parties]).update(abandoned=True)


def _why_closed_now(dossier: Dossier) -> str | None:
    return why_closed(dossier, clock.now())


def _side(dossier: Dossier) -> Side:
    require(dossier.seat.side is not None, WHO_VOLUNTEERS)
    return dossier.side
