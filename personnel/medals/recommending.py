"""A commander's recommendation for a medal. Only its author and the webmasters can read it."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from accounts.models import User
from campaign import clock
from campaign.permissions import Seat, require
from campaign.refusal import Refused
from notices.topics import Topic
from personnel.medals.decorations import Decoration
from personnel.models import Award, Status
from wargame.rulebook.scenario.medals import Medal
from wargame.rulebook.sides import Side

WHO_RECOMMENDS = "Only a CO, an XO or a deputy may recommend someone for a medal."
MOST_WAITING = 20
"""For each commander."""


def may_recommend(seat: Seat) -> bool:
    return bool(seat.formations) and not seat.campaign.solo


def medals_to_award(seat: Seat) -> list[Medal]:
    return [medal for medal in seat.campaign.scenario.medals.values() if not medal.automatic]


def people_who_served(seat: Seat, sides: Iterable[Side | None]) -> list[User]:
    """With those who have left, by name."""
    wanted = set(sides)
    people = {post.user for post in seat.every_post if post.side in wanted}
    return sorted(people, key=lambda user: (str(user).casefold(), user.pk))


def people_to_recommend(seat: Seat) -> list[User]:
    return [user for user in people_who_served(seat, [seat.side]) if user != seat.user]


def awards_shown(seat: Seat) -> QuerySet[Award]:
    awards = seat.campaign.awards.select_related("user", "recommended_by", "decided_by")
    if seat.may_umpire():
        return awards
    own = Q(recommended_by=seat.user) if seat.user else Q()
    return awards.filter(Q(status__in=[Status.AWARDED, Status.REVOKED]) | own)


def waiting(seat: Seat) -> list[Decoration]:
    """The recommendations that the reader may see, and that no webmaster has answered."""
    awards = awards_shown(seat).filter(status=Status.RECOMMENDED)
    return [decoration_of(seat, award) for award in awards]


def decoration_of(seat: Seat, award: Award) -> Decoration:
    side = seat.allegiance(award.user)
    assert side
    return Decoration(seat.campaign, seat.campaign.scenario.medals[award.medal], side, award)


def recommend(seat: Seat, user_id: int, medal: str, citation: str) -> Award:
    """The same recommendation again changes nothing. The person is not told."""
    with seat.locked() as seat:
        require(may_recommend(seat), WHO_RECOMMENDS)
        if user_id not in (user.pk for user in people_to_recommend(seat)):
            raise Refused("Choose someone else who has served on your side.")
        require_awardable(seat, medal)
        own = seat.campaign.awards.filter(recommended_by=seat.actor)
        asked = {"user_id": user_id, "medal": medal, "citation": citation}
        if same := own.filter(status__in=[Status.RECOMMENDED, Status.AWARDED], **asked).first():
            return same
        if own.filter(status=Status.RECOMMENDED).count() >= MOST_WAITING:
            raise Refused(f"You have {MOST_WAITING} recommendations waiting. Withdraw one first.")
        award = seat.campaign.awards.create(
            status=Status.RECOMMENDED, recommended_by=seat.actor, **asked
        )
        name = decoration_of(seat, award).name
        seat.log(f"{seat.actor} recommended someone for the {name}.")
        news = f"{seat.actor} recommends {award.user} for the {name}."
        seat.tell(seat.webmasters(), news, award.get_absolute_url(), Topic.DESK)
        return award


def withdraw(seat: Seat, award_id: int) -> None:
    with seat.locked() as seat:
        award = seat.campaign.awards.get(pk=award_id)
        require(award.recommended_by == seat.actor, "Only its author may withdraw it.")
        if award.status != Status.WITHDRAWN:
            require_waiting(award)
            set_status(seat, award, Status.WITHDRAWN)
            name = decoration_of(seat, award).name
            seat.log(f"{seat.actor} withdrew a recommendation for the {name}.")


def require_awardable(seat: Seat, medal: str) -> None:
    if medal not in (each.id for each in medals_to_award(seat)):
        raise Refused("Choose one of the medals that take a recommendation.")


def require_waiting(award: Award) -> None:
    if award.status != Status.RECOMMENDED:
        raise Refused(f"Nothing was changed: that recommendation has been {award.status}.")


def set_status(seat: Seat, award: Award, status: Status, reason: str = "") -> None:
    award.status, award.decided_by, award.at, award.reason = status, seat.actor, clock.now(), reason
    award.save()
