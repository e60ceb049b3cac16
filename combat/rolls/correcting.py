"""Putting a battle's roll right: by a side's leader, or by a webmaster."""

from collections.abc import Mapping

from accounts.models import User
from campaign.approvals import acts
from campaign.models import Decision
from campaign.permissions import Seat, require
from campaign.refusal import Refused
from campaign.roster.appointments import way_in
from combat.battles.acting import BattleAct, locked
from combat.dossiers import Dossier
from combat.permissions import may_lead
from combat.rolls.reading import RollEntry, roll_of
from notices.topics import Topic
from wargame.rulebook.narration.sentences import joined
from wargame.rulebook.sides import Side

WHO_CORRECTS = "Only whoever leads a side in this battle, or a webmaster, may correct its roll."


def sides_to_correct(dossier: Dossier) -> list[Side]:
    if dossier.seat.may_umpire():
        return list(Side)
    return [dossier.side] if may_lead(dossier) else []


def eligible(dossier: Dossier, roll: list[RollEntry]) -> dict[User, Side]:
    """Whom the reader may add or strike off. Each held a post on a side during the turn."""
    stage, sides = dossier.stage, sides_to_correct(dossier)
    assert stage.parent
    people = {
        post.user: Side(post.side)
        for post in dossier.seat.every_post
        if post.side
        and not (post.ended_at and post.ended_at < stage.parent.opened_at)
        and not (stage.closed_at and post.began_at > stage.closed_at)
    } | {entry.user: entry.side for entry in roll}
    by_name = sorted(people, key=lambda user: (str(user).casefold(), user.pk))
    return {user: people[user] for user in by_name if people[user] in sides}


def correct(dossier: Dossier, fought: Mapping[int, bool]) -> Decision | None:
    """`fought` is by user's id. It can be done even after the turn, and again changes nothing.

    A webmaster's correction, other than as their own side's leader, is an act.
    """
    with locked(dossier) as dossier:
        require(bool(sides_to_correct(dossier)), WHO_CORRECTS)
        if not (changes := _changes(dossier, fought)):
            return None
        seat = dossier.seat
        if may_lead(dossier) and all(seat.allegiance(user) is seat.side for user in changes):
            _store(dossier, changes)
            return None
        wanted = {user.pk: added for user, added in changes.items()}
        act = CorrectRoll(stage_id=dossier.stage.pk, place=dossier.row.place, fought=wanted)
        return acts.perform_under_lock(seat, act, "", stage_id=None)


class CorrectRoll(BattleAct):
    name = "correct-roll"
    outlives_its_stage = True

    fought: dict[int, bool]

    def check(self, seat: Seat) -> None:
        if not _changes(self.dossier(seat), self.fought):
            raise Refused("The roll already says so.")

    def wording(self, seat: Seat) -> str:
        dossier = self.dossier(seat)
        return f"correct {_in_words(dossier, _changes(dossier, self.fought))}"

    def could_favor(self, seat: Seat, side: Side) -> bool:
        changes = _changes(self.dossier(seat), self.fought)
        return any((seat.allegiance(user) is side) == added for user, added in changes.items())

    def carry_out(self, seat: Seat, reason: str) -> None:
        dossier = self.dossier(seat)
        _store(dossier, _changes(dossier, self.fought))


def _changes(dossier: Dossier, fought: Mapping[int, bool]) -> dict[User, bool]:
    if dossier.stage.undone:
        raise Refused("Nothing was changed: a webmaster rolled this stage back.")
    if (roll := roll_of(dossier)) is None:
        raise Refused("Nothing was changed: a battle has a roll only once it is played.")
    people, listed = eligible(dossier, roll), {entry.user for entry in roll}
    if fought.keys() - {user.pk for user in people}:
        raise Refused("Nothing was changed: choose among those who were on the side in that turn.")
    return {
        user: fought[user.pk]
        for user in people
        if user.pk in fought and fought[user.pk] != (user in listed)
    }


def _store(dossier: Dossier, changes: Mapping[User, bool]) -> None:
    seat = dossier.seat
    for user, added in changes.items():
        dossier.row.roll_corrections.update_or_create(user=user, defaults={"fought": added})
        news = f"{dossier}: {seat.actor} {'put you on' if added else 'took you off'} its roll."
        seat.tell([user], news, way_in(user, seat.campaign, dossier.url), Topic.POSTS)
    seat.log(f"{seat.actor} corrected {_in_words(dossier, changes)}.")


def _in_words(dossier: Dossier, changes: Mapping[User, bool]) -> str:
    parts = [
        f"{verb} {joined(names)}"
        for verb, wanted in (("adding", True), ("removing", False))
        if (names := [str(user) for user, added in changes.items() if added is wanted])
    ]
    return f"the roll of the {dossier} in turn {dossier.stage.turn}, {' and '.join(parts)}"
