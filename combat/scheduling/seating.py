"""The seats in a battle, and who takes them."""

from collections import Counter
from dataclasses import dataclass

from django.utils.text import capfirst

from accounts.models import User
from campaign.permissions import require
from campaign.refusal import Refused
from combat.battles.acting import locked, require_open
from combat.battles.versions import Subject, require_unchanged
from combat.dossiers import Dossier
from combat.missions.sheets import fixture_of
from combat.permissions import may_lead
from notices.topics import Topic
from wargame.rulebook.sides import Side
from wargame.tactical.sheet.organization import Group

WHO_SITS = "Only a player of one of the sides may take a seat."
MOST_UNFOLDED = 12


@dataclass(frozen=True)
class Place:
    """A seat in a battle. `Seat` is where someone sits in the campaign."""

    name: str
    about: str
    holder: User | None
    folded: bool
    """In a long list, a free platoon that its company's seat covers."""


def places_of(dossier: Dossier, side: Side) -> list[Place]:
    """Someone whose platoon was taken out of the force stays listed until they move."""
    holders, seats = _holders(dossier, side), _seats(dossier, side)
    seats |= {name: "No longer in the force" for name in holders if name not in seats}
    folded = {
        group.call_sign
        for sign, groups in _companies(dossier, side).items()
        for group in groups
        if len(seats) > MOST_UNFOLDED and sign in seats and group.call_sign not in holders
    }
    return [Place(name, about, holders.get(name), name in folded) for name, about in seats.items()]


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
    return _holders(dossier, side).get(name)


def _holders(dossier: Dossier, side: Side) -> dict[str, User]:
    """A sign-up from before call signs names a type and a number, such as "M1A1 platoon 2"."""
    word, numbers, signs = dossier.campaign.scenario.game.group, Counter[str](), {}
    for group in (group for company in _companies(dossier, side).values() for group in company):
        numbers[group.plays_as] += 1
        signs[f"{group.plays_as} {word} {numbers[group.plays_as]}"] = group.call_sign
    return {signs.get(each.seat, each.seat): each.user for each in dossier.teams[side].sign_ups}


def _companies(dossier: Dossier, side: Side) -> dict[str, list[Group]]:
    """The mission sheet's, without those on foot."""
    organized = fixture_of(dossier).organized(side).items()
    return {sign: [each for each in groups if each.vehicle] for sign, groups in organized}


def _seats(dossier: Dossier, side: Side) -> dict[str, str]:
    scenario, companies = dossier.campaign.scenario, _companies(dossier, side)
    seats = {"Force commander": "Leads the side"}
    for sign, groups in companies.items():
        if len(groups) > 1 and len(companies) > 1:
            leads = f"Leads the {scenario.missions.company}"
            seats[sign] = f"{leads}, and plays each {scenario.game.group} that no one takes"
        for group in groups:
            seats[group.call_sign] = (
                f"{capfirst(scenario.game.group)} of {group.count} {group.plays_as}"
            )
            if (wave := group.start.wave) > 1:
                seats[group.call_sign] += f", in wave {wave}"
    return seats | {"Reserve": "Stands in for anyone who drops"}
