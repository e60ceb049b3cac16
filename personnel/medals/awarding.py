"""A webmaster's acts on medals: awarding, declining and revoking."""

from accounts.models import User
from campaign.approvals import acts
from campaign.models import Decision
from campaign.permissions import EVERY_CHANNEL, Seat
from campaign.refusal import Refused
from campaign.roster.appointments import way_in
from notices.topics import Topic
from personnel.medals.recommending import (
    decoration_of,
    people_who_served,
    require_awardable,
    require_waiting,
    set_status,
)
from personnel.models import Award, Status
from wargame.rulebook.sides import Side


class AwardMedal(acts.Act):
    """Only someone who has had a side can get one, so an award to oneself is always a request."""

    name = "award-medal"
    outlives_its_stage = True

    user: int
    medal: str
    citation: str
    recommendation: int | None = None

    def check(self, seat: Seat) -> None:
        if self.user not in (user.pk for user in people_who_served(seat, Side)):
            raise Refused("Choose someone who has served on a side in this campaign.")
        require_awardable(seat, self.medal)
        if self.recommendation and not self.is_already_done(seat, ""):
            require_waiting(seat.campaign.awards.get(pk=self.recommendation, user=self.user))
            if self._awarded(seat):
                raise Refused(
                    "They already have that medal with that citation. "
                    "Change the words, or decline this recommendation."
                )

    def is_already_done(self, seat: Seat, reason: str) -> bool:
        same = self._awarded(seat)
        return self.recommendation in same if self.recommendation else bool(same)

    def wording(self, seat: Seat) -> str:
        """It is public, and a recommendation is not until it is awarded."""
        award = self._award(seat)
        name = decoration_of(seat, award).name
        if self.recommendation:
            whom = "themselves" if award.user == seat.user else "someone on their own side"
            return f"award the {name} to {whom}, as {award.recommended_by} recommends"
        return f"award the {name} to {award.user}, with the citation “{self.citation}”"

    def could_favor(self, seat: Seat, side: Side) -> bool:
        return seat.allegiance(self._award(seat).user) is side

    def carry_out(self, seat: Seat, reason: str) -> None:
        set_status(seat, award := self._award(seat), Status.AWARDED)
        name = decoration_of(seat, award).name
        seat.log(news := f"{seat.actor} awarded the {name} to {award.user}: “{self.citation}”")
        _tell(seat, award.user, f"You are awarded the {name}: “{self.citation}”", award)
        _tell(seat, award.recommended_by, news, award)
        seat.tell([], news, award.get_absolute_url(), discord=EVERY_CHANNEL)

    def _awarded(self, seat: Seat) -> list[int]:
        same = {"user": self.user, "medal": self.medal, "citation": self.citation}
        return [each.pk for each in seat.campaign.awards.filter(status=Status.AWARDED, **same)]

    def _award(self, seat: Seat) -> Award:
        """As it would be. A webmaster may change a recommendation's medal and its words."""
        award = Award(campaign=seat.campaign, user_id=self.user)
        if self.recommendation:
            award = seat.campaign.awards.get(pk=self.recommendation)
        award.medal, award.citation = self.medal, self.citation
        return award


class Denial(acts.Act):
    """It could favor a side if it denies a medal to the enemy."""

    outlives_its_stage = True

    award: int

    def row(self, seat: Seat) -> Award:
        return seat.campaign.awards.get(pk=self.award)

    def could_favor(self, seat: Seat, side: Side) -> bool:
        return seat.allegiance(self.row(seat).user) is not side


class DeclineMedal(Denial):
    """Its words are public, so they do not say who was recommended."""

    name = "decline-medal"

    def check(self, seat: Seat) -> None:
        if not self.is_already_done(seat, ""):
            require_waiting(self.row(seat))

    def is_already_done(self, seat: Seat, reason: str) -> bool:
        return self.row(seat).status == Status.DECLINED

    def wording(self, seat: Seat) -> str:
        return f"decline {self._subject(seat)}"

    def carry_out(self, seat: Seat, reason: str) -> None:
        set_status(seat, award := self.row(seat), Status.DECLINED, reason)
        seat.log(news := f"{seat.actor} declined {self._subject(seat)}. Reason: {reason}")
        _tell(seat, award.recommended_by, news, award)

    def _subject(self, seat: Seat) -> str:
        award = self.row(seat)
        return f"{award.recommended_by}’s recommendation for the {decoration_of(seat, award).name}"


class RevokeMedal(Denial):
    name = "revoke-medal"

    def check(self, seat: Seat) -> None:
        if self.row(seat).status not in (Status.AWARDED, Status.REVOKED):
            raise Refused("Nothing was changed: that medal has not been awarded.")

    def is_already_done(self, seat: Seat, reason: str) -> bool:
        return self.row(seat).status == Status.REVOKED

    def wording(self, seat: Seat) -> str:
        award = self.row(seat)
        return f"revoke {award.user}’s {decoration_of(seat, award).name}"

    def carry_out(self, seat: Seat, reason: str) -> None:
        set_status(seat, award := self.row(seat), Status.REVOKED, reason)
        name = decoration_of(seat, award).name
        seat.log(f"{seat.actor} revoked {award.user}’s {name}. Reason: {reason}")
        _tell(seat, award.user, f"{seat.actor} revoked your {name}. Reason: {reason}", award)


def _tell(seat: Seat, user: User | None, news: str, award: Award) -> None:
    if user:
        seat.tell([user], news, way_in(user, seat.campaign, award.get_absolute_url()), Topic.POSTS)


def requests_about(seat: Seat, award: Award) -> list[Decision]:
    """Those that wait for a second webmaster."""
    asked = ((each, acts.act_of(each)) for each in acts.waiting(seat.campaign))
    return [
        request
        for request, act in asked
        if (isinstance(act, AwardMedal) and act.recommendation == award.pk)
        or (isinstance(act, Denial) and act.award == award.pk)
    ]
