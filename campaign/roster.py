"""Appointments, dismissals and absences (W2)."""

from django.db.models import Q
from django.urls import reverse

from accounts.models import User
from campaign import clock
from campaign.models import Formation, Post, Role
from campaign.models.people import COMMAND_ROLES
from campaign.refusal import Refused
from campaign.seats import Seat, require, require_webmaster


def appoint(
    seat: Seat, user: User, role: Role, *, formation: Formation | None = None, side: str = ""
) -> Post:
    """Give a user a post. A new CO or XO relieves the old one, whose submitted orders stand."""
    with seat.locked() as seat:
        require_webmaster(seat)
        post = _new_post(seat, user, role, formation, side)
        _refuse_a_change_of_sides(post)
        for held in seat.roster:
            if (held.user, held.role, held.formation) == (user, role, post.formation):
                return held
        for held in seat.roster:
            if _gives_way(held, post):
                _end(seat, held)
        post.save()
        seat.log(f"{user} was appointed {post}.")
        seat.tell([user], f"You are appointed {post}.", seat.campaign.get_absolute_url())
        return post


def dismiss(seat: Seat, post_id: int) -> None:
    with seat.locked() as seat:
        require_webmaster(seat)
        post = next((post for post in seat.roster if post.pk == post_id), None)
        if post is None:
            raise Refused("That post has already ended.")
        if [held for held in seat.roster if held.role == Role.WEBMASTER] == [post]:
            raise Refused("A campaign needs a webmaster. Appoint another first.")
        _end(seat, post)


def record_absence(seat: Seat, formation: Formation, *, absent: bool) -> None:
    """While the CO is absent the XO may submit."""
    with seat.locked() as seat:
        require(
            seat.may_record_absence(formation),
            "Only the CO, the XO or a webmaster may record an absence.",
        )
        co = seat.holder(Role.CO, formation)
        if co is None:
            raise Refused(f"{formation} has no CO.")
        if co.absent != absent:
            co.absent = absent
            co.save(update_fields=["absent"])
            state = "absent" if absent else "back"
            seat.log(f"{co.user}, {co}, is {state}.")
            seat.tell([co.user], f"{seat.actor} recorded that you are {state}.", _page(seat))


def _page(seat: Seat) -> str:
    return reverse("campaign:roster", args=[seat.campaign.slug])


def _new_post(seat: Seat, user: User, role: Role, formation: Formation | None, side: str) -> Post:
    if role == Role.WEBMASTER:
        return Post(campaign=seat.campaign, user=user, role=role)
    if formation is None and (role in COMMAND_ROLES or not side):
        raise Refused(f"Choose the formation for this {role.label}.")
    side = formation.side if formation else side
    return Post(campaign=seat.campaign, user=user, role=role, side=side, formation=formation)


def _refuse_a_change_of_sides(post: Post) -> None:
    ever_held = post.campaign.posts.filter(user=post.user)
    if post.side and ever_held.exclude(Q(side="") | Q(side=post.side)).exists():
        raise Refused(f"{post.user} has seen the other side's secrets, and cannot join this one.")


def _gives_way(held: Post, new: Post) -> bool:
    """A formation has one CO and one XO, and a person has one post in a formation."""
    if new.formation is None or held.formation != new.formation:
        return False
    return held.user == new.user or (held.role == new.role and new.role in (Role.CO, Role.XO))


def _end(seat: Seat, post: Post) -> None:
    post.ended_at = clock.now()
    post.save(update_fields=["ended_at"])
    seat.log(f"{post.user} is no longer {post}.")
