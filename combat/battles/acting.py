"""The locking and checks that all changes to a battle share."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from campaign import clock, times
from campaign.approvals.acts import Act
from campaign.permissions import Seat, require
from campaign.refusal import Refused
from combat.dossiers import Dossier, Fate, dossier_of, read_again
from combat.permissions import may_lead
from wargame.rulebook.sides import Side

WHO_ARRANGES = "Only a commander in this battle, or the player named to lead it, may do that."
NOT_PLAYED = {
    Fate.TO_BE_PICKED: "the sides have yet to pick which battles are played",
    Fate.NOT_PICKED: "this battle was not picked to be played, so it is auto-resolved",
    Fate.COMPUTER: "the computer commands in this battle, so it is auto-resolved",
    Fate.WAIVED: "both sides have agreed to have this battle auto-resolved",
}


class BattleAct(Act):
    """A webmaster's act on one battle."""

    stage_id: int
    place: str

    def dossier(self, seat: Seat) -> Dossier:
        return dossier_of(seat, seat.campaign.stages.get(pk=self.stage_id), self.place)


@contextmanager
def locked(dossier: Dossier) -> Iterator[Dossier]:
    """The same battle, as it stands under the campaign's lock."""
    with dossier.seat.locked() as seat:
        yield read_again(dossier, seat)


def leading_side(dossier: Dossier, who_may: str = WHO_ARRANGES) -> Side:
    require(may_lead(dossier), who_may)
    return dossier.side


def why_over(dossier: Dossier, at: datetime) -> str | None:
    """Why nothing about a battle can change any more, if nothing can."""
    stage = dossier.stage
    if stage.undone:
        return "a webmaster rolled this stage back"
    if dossier.ruling:
        return "a webmaster has ruled on this battle"
    if stage.takes(at):
        return None
    if was_cut_short(dossier):
        return "the campaign ended before this battle was decided"
    if stage.closed_at and stage.closed_at < dossier.deadline:
        how = "the reports closed"
        if not dossier.campaign.resolves_early:
            how = "a webmaster closed the reports"
        return f"{how} early, on {times.moment(stage.closed_at)}"
    return f"reports were due by {times.moment(dossier.deadline)}"


def was_cut_short(dossier: Dossier) -> bool:
    current = dossier.campaign.current
    return bool(current.ending) and current.turn == dossier.stage.turn


def why_closed(dossier: Dossier, at: datetime) -> str | None:
    """Why a battle cannot be arranged, played or reported, if it cannot."""
    if dossier.fate is Fate.WALKOVER and not dossier.ruling:
        ratio = dossier.rules.tactical.walkover_ratio
        return f"a battle at {ratio} to 1 or worse is not played, but auto-resolved"
    return why_over(dossier, at) or NOT_PLAYED.get(dossier.fate)


def require_open(dossier: Dossier, at: datetime | None = None) -> None:
    if reason := why_closed(dossier, at or clock.now()):
        raise Refused(f"Nothing was changed: {reason}.")
