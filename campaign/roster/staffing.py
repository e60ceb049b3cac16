"""A webmaster's acts on the roster. One who plays needs approval to touch the enemy's posts."""

from typing import Any

from accounts.models import User
from campaign.approvals import acts
from campaign.models import Decision, Formation, Post, Role
from campaign.permissions import Seat, seat_of
from campaign.refusal import Refused
from campaign.roster import appointments
from wargame.rulebook.sides import Side


class StaffingAct(acts.Act):
    outlives_its_stage = True


class Placing(StaffingAct):
    """An act that names a post. `formation` is a key, and `side` is for a player in none."""

    role: Role
    formation: str = ""
    side: str = ""

    def opening(self, seat: Seat) -> Post:
        formation = seat.campaign.formations.filter(key=self.formation).first()
        return appointments.opening(seat.campaign, self.role, formation, self.side)


class Appoint(Placing):
    """`relieves` is the post of whoever held it at the asking, so that no one else is put out."""

    name = "appoint"
    user: int
    relieves: int | None = None

    def check(self, seat: Seat) -> None:
        post = self.post(seat)
        if appointments.already_held(seat, post):
            raise Refused(f"{post.user} is already {post}.")
        if (held := appointments.incumbent(seat, post)) and held.pk != self.relieves:
            raise Refused(f"{held.user} is {held}. Relieve them first.")

    def wording(self, seat: Seat) -> str:
        post = self.post(seat)
        instead = (
            f" in place of {held.user}" if (held := appointments.incumbent(seat, post)) else ""
        )
        own = appointments.stepping_down_from(seat, post)
        ending = f", which ends their post as {own}" if own else ""
        return f"appoint {named(post.user)} {post}{instead}{ending}"

    def could_favor(self, seat: Seat, side: Side) -> bool:
        post = self.post(seat)
        if post.role == Role.WEBMASTER:
            return not _is_a_fair_second(seat, post.user, side)
        # Taking in the enemy's applicant would keep them from the enemy for good.
        if seat.campaign.applications.pending().filter(user=post.user, side=side.enemy).exists():
            return True
        # A neutral webmaster who is given a post can no longer approve or decline anything.
        neutral = seat.allegiance(post.user) is None
        return post.side != side or (neutral and seat_of(post.user, seat.campaign).may_umpire())

    def carry_out(self, seat: Seat, reason: str) -> None:
        post = self.post(seat)
        appointments.appoint(
            seat, post.user, self.role, formation=post.formation, side=post.side, reason=reason
        )

    def post(self, seat: Seat) -> Post:
        user, opening = User.objects.get(pk=self.user), self.opening(seat)
        return appointments.new_post(seat, user, self.role, opening.formation, opening.side)


class Dismiss(StaffingAct):
    name = "dismiss"
    post: int

    def check(self, seat: Seat) -> None:
        appointments.dismissible(seat, self.post)

    def wording(self, seat: Seat) -> str:
        post = appointments.held_post(seat, self.post)
        return f"relieve {post.user} as {post}"

    def could_favor(self, seat: Seat, side: Side) -> bool:
        post = appointments.held_post(seat, self.post)
        return post.user != seat.user and post.side != side

    def carry_out(self, seat: Seat, reason: str) -> None:
        appointments.dismiss(seat, self.post, reason)


class Swap(StaffingAct):
    """Two people of one side take each other's posts."""

    name = "swap"
    one: int
    other: int

    def check(self, seat: Seat) -> None:
        one, other = self._posts(seat)
        if not may_swap(one, other):
            raise Refused("Only two people of one side, in different posts, can swap.")
        for post, user in ((one, other.user), (other, one.user)):
            new = appointments.new_post(seat, user, Role(post.role), post.formation, post.side)
            third = appointments.own_post_beside(seat, new) or appointments.already_held(seat, new)
            if third and third not in (one, other):
                raise Refused(
                    f"{user} is also {third}, and would lose that post. Relieve them of it first."
                )

    def wording(self, seat: Seat) -> str:
        one, other = self._posts(seat)
        return f"swap {one.user}, {one}, with {other.user}, {other}"

    def could_favor(self, seat: Seat, side: Side) -> bool:
        return self._posts(seat)[0].side != side

    def carry_out(self, seat: Seat, reason: str) -> None:
        one, other = self._posts(seat)
        seat.log(f"{seat.actor} swapped the posts of {one.user} and {other.user}. Reason: {reason}")
        appointments.swap(seat, one, other)

    def _posts(self, seat: Seat) -> tuple[Post, Post]:
        return appointments.held_post(seat, self.one), appointments.held_post(seat, self.other)


class RecordAbsence(StaffingAct):
    name = "record-absence"
    post: int
    absent: bool

    def check(self, seat: Seat) -> None:
        co = appointments.held_post(seat, self.post)
        if co.absent == self.absent:
            raise Refused(f"That {co.user} is {self._state()} is already recorded.")

    def wording(self, seat: Seat) -> str:
        co = appointments.held_post(seat, self.post)
        return f"record that {co.user}, {co}, is {self._state()}"

    def could_favor(self, seat: Seat, side: Side) -> bool:
        return appointments.held_post(seat, self.post).side != side

    def carry_out(self, seat: Seat, reason: str) -> None:
        formation = appointments.held_post(seat, self.post).formation
        assert formation
        appointments.record_absence(seat, formation, absent=self.absent)

    def _state(self) -> str:
        return "absent" if self.absent else "back"


def appoint(seat: Seat, user: User, post: Post, reason: str = "") -> Decision:
    """`post` is an opening. Putting someone out of it takes a reason, as any dismissal does."""
    held = appointments.incumbent(seat, post)
    if held and held.user != user and not reason:
        raise Refused(f"This relieves {held.user}, so give a reason.")
    act = Appoint(user=user.pk, relieves=held.pk if held else None, **placing(post))
    return acts.perform(seat, act, reason)


def record_absence(
    seat: Seat, formation: Formation, *, absent: bool, co_shown: str = ""
) -> Decision | None:
    """It is a webmaster's act only when neither the CO nor the XO records it.

    `co_shown` is the id of the CO's post, as the page had it.
    """
    with seat.locked() as seat:
        co = seat.holder(Role.CO, formation)
        if co and co_shown not in ("", str(co.pk)) and seat.may_record_absence(formation):
            raise Refused(f"Nothing was recorded: {co.user} has since become {co}.")
        own = co in seat.posts or seat.holder(Role.XO, formation) in seat.posts
        if co and seat.may_umpire() and not own:
            return acts.perform(seat, RecordAbsence(post=co.pk, absent=absent))
        appointments.record_absence(seat, formation, absent=absent)
        return None


def step_down_warnings(seat: Seat, user: User, opening: Post) -> list[str]:
    """For whoever is about to give this user the post, or ask for it."""
    post = appointments.new_post(seat, user, Role(opening.role), opening.formation, opening.side)
    if not (own := appointments.stepping_down_from(seat, post)):
        return []
    who = "You" if user == seat.user else str(user)
    return [f"{who} would no longer be {own}, since a person has one post in a formation."]


def placing(post: Post) -> dict[str, Any]:
    """The fields of a `Placing` that name this post."""
    formation = post.formation.key if post.formation else ""
    return {"role": post.role, "formation": formation, "side": post.side}


def may_swap(one: Post, other: Post) -> bool:
    alike = (one.role, one.formation) == (other.role, other.formation)
    return bool(one.side) and one.side == other.side and one.user != other.user and not alike


def named(user: User) -> str:
    """For an approver: anyone can take another's call sign, but not their username."""
    return f"{user.name} ({user.username})" if user.name else user.username


def _is_a_fair_second(seat: Seat, user: User, side: Side) -> bool:
    """A lone webmaster who plays must be able to get a second, but not by inventing one.

    So the enemy's players always qualify, and an outsider only while there is no one to ask.
    """
    if allegiance := seat.allegiance(user):
        return allegiance is side.enemy
    return not (seat.people_of(side.enemy) or acts.seconds_for(seat, seat.actor))
