"""Agreeing when and where a battle is played."""

from collections.abc import Collection
from datetime import datetime, timedelta

from campaign import clock, times
from campaign.refusal import Refused
from combat.battles import thread
from combat.battles.acting import leading_side, locked, require_open
from combat.battles.versions import Subject, require_unchanged
from combat.dossiers import Dossier
from combat.models import Party
from combat.scheduling.clashes import tell_of_clashes
from notices.premises import Premise
from notices.topics import Topic
from wargame.rulebook.narration.sentences import joined
from wargame.rulebook.sides import Side

MOST_TIMES = 3
OFFER_HOURS = 3
ACCEPTANCE_NOTICE = timedelta(hours=1)
"""Or a side could accept at the last minute, and then claim that no one came."""


def earliest_start() -> datetime:
    return clock.now() + timedelta(hours=OFFER_HOURS)


def latest_start(dossier: Dossier) -> datetime:
    return dossier.deadline - dossier.duration


def last_call(dossier: Dossier) -> datetime:
    """After this there is no time left that could be proposed."""
    return latest_start(dossier) - timedelta(hours=OFFER_HOURS)


def offered(party: Party) -> list[datetime]:
    return thread.restored(party.proposed)


def still_offered(party: Party) -> list[datetime]:
    return [time for time in offered(party) if time >= clock.now() + ACCEPTANCE_NOTICE]


def why_unfair(dossier: Dossier, time: datetime) -> str | None:
    if time < earliest_start():
        return (
            f"Give them {OFFER_HOURS} hours' notice: "
            f"choose a time after {times.moment(earliest_start())}."
        )
    if time > latest_start(dossier):
        return (
            f"The battle takes {dossier.week.minutes} minutes and must end by the deadline: "
            f"start by {times.moment(latest_start(dossier))}."
        )
    return None


def propose(dossier: Dossier, starts: Collection[datetime], *, version: str | None = None) -> None:
    """Replace the side's offer, and answer the enemy's."""
    with locked(dossier) as dossier:
        side = leading_side(dossier)
        own, theirs = dossier.parties[side], dossier.parties[side.enemy]
        starts = sorted(set(thread.restored(thread.stored(starts))))
        if starts and starts == offered(own):
            return
        _require_unplayed(dossier)
        require_unchanged(dossier, Subject.TIMES, version)
        if not 1 <= len(starts) <= MOST_TIMES:
            raise Refused(f"Propose from 1 to {MOST_TIMES} times.")
        for time in starts:
            if time not in still_offered(own) and (reason := why_unfair(dossier, time)):
                raise Refused(reason)
        own.proposed = thread.stored(starts)
        own.unanswered_since = own.unanswered_since or clock.now()
        own.save(update_fields=["proposed", "unanswered_since"])
        thread.record(dossier, "Counters with" if theirs.proposed else "Proposes", starts)
        cutoffs = dossier.stage.periods.cutoffs(dossier.deadline)
        _drop_offer(theirs, answered=clock.now() <= cutoffs.answer)
        dossier.seat.tell(
            dossier.teams[side.enemy].commanders,
            lambda: (
                f"{dossier}: {dossier.seat.actor} proposes "
                f"{joined([times.moment(time) for time in starts])}. Accept one, or counter."
            ),
            dossier.url_of("combat:schedule"),
            Topic.SCHEDULING,
            discord=[side.enemy],
            until=starts[-1],
            premise=Premise.PROPOSAL.of(dossier.row.pk, side),
        )


def accept(dossier: Dossier, time: datetime) -> None:
    """A new time is a fresh start, so it ends any claim about the old one."""
    with locked(dossier) as dossier:
        theirs = dossier.parties[leading_side(dossier).enemy]
        if time == dossier.row.agreed_at and time not in offered(theirs):
            return
        _require_unplayed(dossier)
        if time not in offered(theirs):
            raise Refused("That time is no longer on offer. Look at what is proposed now.")
        if time not in still_offered(theirs):
            raise Refused("That time has passed, or is under an hour away. Propose another.")
        news = "is moved to" if dossier.time not in (None, time) else "will be played on"
        dossier.row.agreed_at = time
        dossier.row.save(update_fields=["agreed_at"])
        dossier.row.parties.update(proposed=[], unanswered_since=None, claim="", denial="")
        thread.record(dossier, "Agrees to", [time])
        dossier.seat.tell(
            dossier.everyone(),
            lambda: f"The {dossier} {news} {times.moment(time)}.",
            dossier.url_of("combat:schedule"),
            Topic.SCHEDULING,
            discord=Side,
            premise=Premise.TIME.of(dossier.row.pk),
        )
        tell_of_clashes(dossier)


def withdraw(dossier: Dossier, *, version: str | None = None) -> None:
    """The side also gives up the time that it has waited for an answer (W5)."""
    with locked(dossier) as dossier:
        side = leading_side(dossier)
        if dossier.parties[side].proposed:
            require_open(dossier)
            require_unchanged(dossier, Subject.TIMES, version)
            _drop_offer(dossier.parties[side])
            thread.record(dossier, "Withdraws the proposed times.")
            _tell_the_enemy(dossier, "has withdrawn the proposed times")


def decline(dossier: Dossier, *, version: str | None = None) -> None:
    """Keep to the agreed time or the standing slot. With neither, the answer is another time."""
    with locked(dossier) as dossier:
        side = leading_side(dossier)
        if dossier.parties[side.enemy].proposed:
            require_open(dossier)
            require_unchanged(dossier, Subject.TIMES, version)
            if not (dossier.time and (dossier.row.agreed_at or dossier.time > clock.now())):
                raise Refused("No time is agreed yet. Accept one of theirs, or propose another.")
            _drop_offer(dossier.parties[side.enemy])
            thread.record(dossier, "Keeps to", [dossier.time])
            _tell_the_enemy(dossier, "keeps to the time already set")


def set_venue(dossier: Dossier, *, server: str, voice: str) -> None:
    """The notice leaves the addresses out, since it outlives its reader's part in the battle."""
    with locked(dossier) as dossier:
        leading_side(dossier)
        row = dossier.row
        if (row.server, row.voice) != (server, voice):
            require_open(dossier)
            row.server, row.voice = server, voice
            row.save(update_fields=["server", "voice"])
            news = f"{dossier}: {dossier.seat.actor} has changed the server or the voice channel."
            url = dossier.url_of("combat:schedule")
            dossier.seat.tell(dossier.everyone(), news, url, Topic.SCHEDULING)


def cancel_what_cannot_fit(dossier: Dossier) -> None:
    """Drop the agreed and proposed times that would end after the deadline. Hold the lock."""
    if dossier.reports or dossier.ruling or not dossier.live:
        return
    row, now, latest = dossier.row, clock.now(), latest_start(dossier)
    canceled = [row.agreed_at] if row.agreed_at and row.agreed_at > max(now, latest) else []
    if canceled:
        row.agreed_at, row.time_canceled_at = None, now
    for party in dossier.parties.values():
        if late := [time for time in offered(party) if time > max(now, latest)]:
            canceled += late
            party.proposed = thread.stored(time for time in offered(party) if time not in late)
            party.save(update_fields=["proposed"])
            if not still_offered(party):
                _drop_offer(party)
                if not dossier.time:
                    row.time_canceled_at = now
    if not canceled:
        return
    row.save(update_fields=["agreed_at", "time_canceled_at"])

    def news() -> str:
        lost = joined([times.moment(time) for time in sorted(canceled)])
        why = f"{dossier}: {lost} is canceled, since the battle would not end by the deadline."
        if dossier.time:
            return f"{why} It is played on {times.moment(dossier.time)}."
        return f"{why} Find another time. If none is agreed, no one is marked for not reporting."

    url = dossier.url_of("combat:schedule")
    dossier.seat.tell(dossier.everyone(), news, url, Topic.SCHEDULING, discord=Side)


def _require_unplayed(dossier: Dossier) -> None:
    require_open(dossier)
    if dossier.exchange:
        raise Refused("This battle is played by turn file. To meet, agree to on the Moves tab.")
    if dossier.reports:
        raise Refused("This battle has been reported, so its time cannot change.")


def _drop_offer(party: Party, *, answered: bool = True) -> None:
    party.proposed = []
    if answered:
        party.unanswered_since = None
    party.save(update_fields=["proposed", "unanswered_since"])


def _tell_the_enemy(dossier: Dossier, news: str) -> None:
    text = f"{dossier}: {dossier.seat.actor} {news}."
    enemy, url = dossier.side.enemy, dossier.url_of("combat:schedule")
    dossier.seat.tell(dossier.teams[enemy].commanders, text, url, Topic.SCHEDULING, discord=[enemy])
