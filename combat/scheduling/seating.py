"""The seats in a battle, and who takes them."""

from dataclasses import dataclass

from accounts.models import User
from campaign.permissions import require
from campaign.refusal import Refused
from combat.battles.acting import locked, require_open
from combat.battles.versions import Subject, require_unchanged
from combat.dossiers import Dossier
from combat.permissions import may_lead
from notices.topics import Topic
from wargame.rulebook.combat.debriefing import as_debriefed
from wargame.rulebook.narration.sentences import counted
from wargame.rulebook.sides import Side

WHO_SITS = "Only a player of one of the sides may take a seat."


@dataclass(frozen=True)
class Place:
    """A seat in a battle. `Seat` is where someone sits in the campaign."""

    name: str
    about: str
    holder: User | None


def places_of(dossier: Dossier, side: Side) -> list[Place]:
    """Someone whose platoon was taken out of the force stays listed until they move."""
    holders = {each.seat: each.user for each in dossier.teams[side].sign_ups}
    seats = _seats(dossier, side)
    seats |= {name: "No longer in the force" for name in holders if name not in seats}
    return [Place(name, about, holders.get(name)) for name, about in seats.items()]


def take(dossier: Dossier, name: str) -> None:
    """Whoever has a seat already moves to this one."""
    with locked(dossier) as dossier:
        side, user = _side(dossier), dossier.seat.actor
        holder = _holder(dossier, side, name)
        if holder == user:
            return
        require_open(dossier)
        if name not in _seats(dossier, side):
            raise Refused("Your side has no such seat now. Choose another.")
        if holder:
            raise Refused(f"{holder} has taken that seat. Choose another.")
        # The seat may still be in the name of someone who has left the side.
        dossier.row.sign_ups.filter(side=side, seat=name).delete()
        dossier.row.sign_ups.update_or_create(user=user, defaults={"side": side, "seat": name})


def vacate(dossier: Dossier, name: str, *, version: str | None = None) -> None:
    """One's own seat or, for whoever leads the side, anyone's."""
    with locked(dossier) as dossier:
        side, seat = _side(dossier), dossier.seat
        if not (holder := _holder(dossier, side, name)):
            return
        require(holder == seat.user or may_lead(dossier), "That seat is someone else's.")
        require_open(dossier)
        if holder != seat.user:
            require_unchanged(dossier, Subject.SEATS, version)
        dossier.row.sign_ups.filter(user=holder).delete()
        url = dossier.url_of("combat:schedule")
        if holder == seat.user:
            news = f"{dossier}: {holder} gave up a seat."
            seat.tell(dossier.teams[side].commanders, news, url, Topic.BATTLES)
        else:
            seat.tell([holder], f"{dossier}: {seat.actor} has freed your seat.", url, Topic.BATTLES)


def _side(dossier: Dossier) -> Side:
    require(dossier.seat.side is not None, WHO_SITS)
    return dossier.side


def _holder(dossier: Dossier, side: Side, name: str) -> User | None:
    return next((each.user for each in dossier.teams[side].sign_ups if each.seat == name), None)


def _seats(dossier: Dossier, side: Side) -> dict[str, str]:
    seats, equipment = {"Force commander": "Leads the side"}, dossier.rules.equipment
    game = dossier.campaign.scenario.game
    for name, types in as_debriefed(dossier.rules, dossier.forces[side]).items():
        vehicles = sum(count for item, count in types.items() if equipment[item].vehicle)
        groups = max((vehicles + game.group_size // 2) // game.group_size, 1) if vehicles else 0
        for number in range(groups):
            size = vehicles // groups + (number < vehicles % groups)
            seats[f"{name} {game.group} {number + 1}"] = counted(size, "vehicle")
    return seats | {"Reserve": "Stands in for anyone who drops"}
