"""Players who are wanted in two battles at once, in one campaign or in several."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q

from accounts.models import User
from campaign.models import Campaign, StageKind
from campaign.permissions import seats_of
from combat.dossiers import Dossier, current_dossiers
from combat.models.battles import MOST_MINUTES
from notices.topics import Topic
from wargame.rulebook.sides import Side


@dataclass(frozen=True)
class Engagement:
    """Another battle, which is still to be played."""

    dossier: Dossier
    start: datetime
    end: datetime

    def overlaps(self, start: datetime, end: datetime) -> bool:
        return self.start < end and start < self.end


def engagements(
    dossier: Dossier, people: Collection[User], start: datetime, end: datetime
) -> dict[int, list[Engagement]]:
    """The battles besides this one that fall in a span of time, by user id."""
    span = (start - timedelta(minutes=MOST_MINUTES), end)
    elsewhere = (
        Campaign.objects.filter(posts__user__in=people, posts__ended_at=None)
        .filter(Q(stage__battles__agreed_at__range=span) | Q(stage__week__slot__range=span))
        .filter(stage__kind=StageKind.BATTLES)
        .exclude(pk=dossier.campaign.pk)
        .select_related("stage__situation")
        .distinct()
    )
    weeks = [dossier.of_the_week, *current_dossiers(seats_of(None, list(elsewhere)))]
    found = defaultdict(list)
    for other in (each for week in weeks for each in week if each.row != dossier.row):
        engagement = _engagement(other)
        if engagement and engagement.overlaps(start, end):
            for user in other.everyone():
                found[user.pk].append(engagement)
    return found


def clashes(dossier: Dossier, people: Collection[User]) -> dict[User, list[Engagement]]:
    """Commanding in both is no clash until a seat is taken, since others may play them."""
    if not (people and (own := _engagement(dossier))):
        return {}
    others = engagements(dossier, people, own.start, own.end)
    found = {
        user: [e for e in others[user.pk] if _is_seated(user, dossier, e.dossier)]
        for user in people
    }
    return {user: battles for user, battles in found.items() if battles}


def tell_of_clashes(dossier: Dossier) -> None:
    """Of a battle that has just been given a time. Hold the lock."""
    if people := clashes(dossier, dossier.everyone()):
        news = f"{dossier}: its time clashes with another of your battles. Give up a seat."
        dossier.seat.tell(people, news, dossier.url_of("combat:schedule"), Topic.SCHEDULING)


def _engagement(dossier: Dossier) -> Engagement | None:
    if not dossier.time or dossier.ruling or dossier.reports:
        return None
    return Engagement(dossier, dossier.time, dossier.time + dossier.duration)


def _is_seated(user: User, *dossiers: Dossier) -> bool:
    seats = (seat for each in dossiers for side in Side for seat in each.teams[side].sign_ups)
    return any(seat.user_id == user.pk for seat in seats)
