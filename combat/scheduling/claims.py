"""Claiming that the enemy missed the battle's time, and contesting it (W5)."""

from datetime import datetime

from campaign import clock, times
from campaign.refusal import Refused
from combat.battles import thread
from combat.battles.acting import leading_side, locked, require_open, why_closed
from combat.battles.versions import Subject, require_unchanged
from combat.dossiers import Dossier
from combat.permissions import may_lead
from notices.premises import Premise
from notices.topics import Topic
from wargame.rulebook.schedule.no_shows import claim_window
from wargame.rulebook.schedule.periods import HOUR
from wargame.rulebook.sides import Side


def window(dossier: Dossier) -> tuple[datetime, datetime]:
    assert dossier.time
    return claim_window(dossier.time, dossier.deadline, dossier.stage.periods)


def why_no_claim(dossier: Dossier, side: Side, at: datetime) -> str | None:
    if dossier.exchange:
        return "This battle is played by turn file, where a late side needs no claim (TF5)."
    if not dossier.parties[side].gave_orders:
        return "Your side gave no orders for this battle, so it cannot claim a no-show."
    if dossier.reports:
        return "This battle has been reported, so no one can claim a no-show."
    if not dossier.time:
        return "This battle has no time yet, so no one has missed it."
    ready = dossier.first_mission_at
    notice = dossier.stage.periods.slot_hours * HOUR
    if not (dossier.row.agreed_at or (ready and ready <= dossier.time - notice)):
        return "No one can miss the standing slot unless a mission is ready well before it."
    if not (ready and ready <= dossier.time):
        return "No one is a no-show if the mission was not ready by the battle’s time."
    opens, closes = window(dossier)
    if at < opens:
        return f"Give them a little longer. You can claim from {times.moment(opens)}."
    if at > closes:
        return f"A claim had to be made by {times.moment(closes)}. Propose a new time instead."
    # Withdrawing a claim clears its denial, which making it again must not get around.
    if dossier.parties[side].gave_way_on == dossier.time:
        return "Your side withdrew a contested claim about this time, and cannot make it again."
    return None


def may_claim_now(dossier: Dossier) -> bool:
    """Whether the reader is offered the claim."""
    now = clock.now()
    if not may_lead(dossier) or any(party.claim for party in dossier.parties.values()):
        return False
    return not (why_closed(dossier, now) or why_no_claim(dossier, dossier.side, now))


def claim(dossier: Dossier, words: str, *, arrived: datetime, version: str | None = None) -> None:
    with locked(dossier) as dossier:
        side = leading_side(dossier)
        own = dossier.parties[side]
        if own.claim and own.claim == words:
            return
        require_open(dossier, arrived)
        if own.claim:
            raise Refused("Your side has already made its claim. Add to it in the thread.")
        if reason := why_no_claim(dossier, side, arrived):
            raise Refused(reason)
        require_unchanged(dossier, Subject.CLAIMS, version)
        # An offer to auto-resolve would let the enemy take the matter from the webmaster.
        own.claim, own.waived_at = _said(words), None
        own.save(update_fields=["claim", "waived_at"])
        thread.record(dossier, f"Claims a no-show: {words}")
        dossier.seat.tell(
            dossier.teams[side.enemy].commanders,
            lambda: (
                f"{dossier}: {dossier.seat.actor} claims that your side did not show. "
                f"If that is wrong, contest it by {times.moment(dossier.deadline)}."
            ),
            dossier.url_of("combat:schedule"),
            Topic.DISPUTES,
            discord=[side.enemy],
            premise=Premise.CLAIM.of(dossier.row.pk, side),
        )
        if dossier.attendance.contested:
            _refer(dossier, "each side claims that the other did not show")


def withdraw(dossier: Dossier, *, arrived: datetime, version: str | None = None) -> None:
    with locked(dossier) as dossier:
        side = leading_side(dossier)
        own, theirs = dossier.parties[side], dossier.parties[side.enemy]
        if not own.claim:
            return
        require_open(dossier, arrived)
        require_unchanged(dossier, Subject.CLAIMS, version)
        told = dossier.teams[side.enemy].commanders
        if dossier.attendance.contested:
            told += dossier.seat.webmasters()
            own.gave_way_on = dossier.time
        thread.record(dossier, "Withdraws the claim of a no-show.")
        own.claim = theirs.denial = ""
        own.save(update_fields=["claim", "gave_way_on"])
        theirs.save(update_fields=["denial"])
        news = f"{dossier}: {dossier.seat.actor} has withdrawn the claim of a no-show."
        url = dossier.url_of("combat:schedule")
        dossier.seat.tell(told, news, url, Topic.DISPUTES, discord=[side.enemy])


def contest(dossier: Dossier, words: str, *, arrived: datetime, version: str | None = None) -> None:
    with locked(dossier) as dossier:
        side = leading_side(dossier)
        own = dossier.parties[side]
        if own.denial and own.denial == words:
            return
        require_open(dossier, arrived)
        if not dossier.parties[side.enemy].claim:
            raise Refused("There is no claim against your side, so there is nothing to contest.")
        if own.denial:
            raise Refused("Your side has already contested the claim. Add to that in the thread.")
        require_unchanged(dossier, Subject.CLAIMS, version)
        own.denial, own.waived_at = _said(words), None
        own.save(update_fields=["denial", "waived_at"])
        thread.record(dossier, f"Contests the claim: {words}")
        news = f"{dossier}: {dossier.seat.actor} contests your claim. A webmaster will rule."
        told, url = dossier.teams[side.enemy].commanders, dossier.url_of("combat:schedule")
        dossier.seat.tell(told, news, url, Topic.DISPUTES, discord=[side.enemy])
        _refer(dossier, "a claim of a no-show is contested")


def _said(words: str) -> str:
    if not words.strip():
        raise Refused("Say in a few words what happened.")
    return words


def _refer(dossier: Dossier, matter: str) -> None:
    seat = dossier.seat
    seat.tell(
        seat.webmasters(),
        f"{dossier}: {matter}. It needs a ruling.",
        dossier.url,
        Topic.DESK,
        premise=Premise.DISPUTE.of(dossier.row.pk),
    )
