"""How many play on a side, which a battle's leaders may agree to change (T1)."""

from campaign import clock
from campaign.permissions import Seat
from campaign.refusal import Refused
from combat.battles import editions
from combat.battles.acting import leading_side, locked, why_closed, why_over
from combat.dossiers import Dossier, dossiers_of
from notices.topics import Topic
from wargame.rulebook.narration.sentences import counted


def why_fixed(dossier: Dossier) -> str | None:
    """Why the leaders can no longer change the number, if they cannot."""
    return why_closed(dossier, clock.now()) or _why_too_late(dossier)


def propose(dossier: Dossier, players: int) -> None:
    """It replaces any offer on either side, unless it is the enemy's number, which it agrees to."""
    with locked(dossier) as dossier:
        side = leading_side(dossier)
        if players in (dossier.row.players, dossier.parties[side].players_offered):
            return
        _require_changeable(dossier)
        if players == dossier.parties[side.enemy].players_offered:
            _refit(dossier, players, "both sides agreed on")
            return
        dossier.row.parties.update(players_offered=None)
        dossier.row.parties.filter(side=side).update(players_offered=players)
        _tell_the_enemy(dossier, f"proposes {in_words(players)}", asks=True)


def agree(dossier: Dossier, players: int) -> None:
    """Take up the enemy's offer, if it is still of that number."""
    with locked(dossier) as dossier:
        side = leading_side(dossier)
        if players == dossier.row.players:
            return
        if players != dossier.parties[side.enemy].players_offered:
            _require_changeable(dossier)
            raise Refused("Nothing was changed: that offer was withdrawn, or has been replaced.")
        propose(dossier, players)


def drop(dossier: Dossier, players: int) -> None:
    """Decline the enemy's offer of that number, or take back one's own."""
    with locked(dossier) as dossier:
        leading_side(dossier)
        _require_changeable(dossier)
        if players == dossier.row.players:
            raise Refused(f"Nothing was changed: {in_words(players)} is already agreed.")
        if dossier.row.parties.filter(players_offered=players).update(players_offered=None):
            _tell_the_enemy(dossier, f"has dropped the proposal of {in_words(players)}")


def follow_the_campaign(seat: Seat, was: int | None, players: int | None) -> None:
    """Refit this week's battles, but for those that people have already shaped. Hold the lock."""
    for dossier in dossiers_of(seat, seat.campaign.current):
        row, played = dossier.row, dossier.under_way
        settled = why_over(dossier, clock.now()) or _why_too_late(dossier)
        if row.players == was and not (settled or played or row.forces or dossier.set_up_sent):
            _refit(dossier, players, "the campaign now plays with")


def in_words(players: int | None) -> str:
    return f"{counted(players, 'player')} a side" if players else "the fixed scale"


def _why_too_late(dossier: Dossier) -> str | None:
    if dossier.hand_built:
        return "the mission is attached"
    if dossier.exchange and dossier.under_way:
        return "the exchange of turn files has begun"
    return "the battle has been reported" if dossier.reports else None


def _require_changeable(dossier: Dossier) -> None:
    if reason := why_fixed(dossier):
        raise Refused(f"Nothing was changed: {reason}.")


def _refit(dossier: Dossier, players: int | None, why: str) -> None:
    row = dossier.row
    row.players, row.forces = players, None
    row.save(update_fields=["players", "forces"])
    row.parties.update(players_offered=None)
    if dossier.live:
        news = f"{why} {in_words(players)}, so the forces have changed."
        editions.new_edition(dossier, news)
        editions.tell_the_builder(dossier, news)
    else:
        # A battle that was called off may come back, with a mission generated for the old number.
        row.written_edition = 0
        row.save(update_fields=["written_edition"])


def _tell_the_enemy(dossier: Dossier, deed: str, *, asks: bool = False) -> None:
    enemy, url = dossier.side.enemy, f"{dossier.url}#players"
    told = dossier.teams[enemy].commanders
    news = f"{dossier}: {dossier.seat.actor} {deed}."
    dossier.seat.tell(told, news, url, Topic.BATTLES, discord=[enemy], mention=told if asks else ())
