"""Changes to the roster (W2). A webmaster's pages reach them through `campaign.roster.staffing`."""

from collections.abc import Iterable

from django.db.models import F, Q
from django.urls import reverse

from accounts.models import User
from campaign import clock
from campaign.models import Campaign, Decision, Formation, Post, Role
from campaign.models.decisions import TAKE_ARCHIVE
from campaign.models.people import COMMAND_ROLES
from campaign.permissions import Seat, require, require_webmaster, seat_of
from campaign.refusal import Refused
from notices.topics import Topic
from wargame.rulebook.sides import Side


def may_start_campaigns(user: User, posts: Iterable[Post] | None = None) -> bool:
    """Unless the site's owner has said otherwise, whoever is trusted with a campaign may.

    `posts` are all that the user holds, from a caller who has them already.
    """
    if user.is_superuser or user.starts_campaigns is not None:
        return user.is_superuser or bool(user.starts_campaigns)
    held = user.posts.filter(ended_at=None) if posts is None else posts
    return any(post.role == Role.WEBMASTER for post in held)


def appoint(
    seat: Seat,
    user: User,
    role: Role,
    *,
    formation: Formation | None = None,
    side: str = "",
    reason: str = "",
) -> Post:
    """Give a user a post. A new CO or XO relieves the old one, whose submitted orders stand."""
    with seat.locked() as seat:
        require_webmaster(seat)
        post = new_post(seat, user, role, formation, side)
        if held := already_held(seat, post):
            return held
        giving_way = [held for held in seat.roster if _gives_way(held, post)]
        for held in giving_way:
            _end(seat, held, reason if held.user != user else "")
        _fill(seat, post, instead_of=own_post_beside(seat, post))
        _close_application(seat, post)
        for held in giving_way:
            if held.user != user:
                _tell_relieved(seat, held, reason)
        return post


def dismiss(seat: Seat, post_id: int, reason: str = "") -> None:
    with seat.locked() as seat:
        require_webmaster(seat)
        post = dismissible(seat, post_id)
        _end(seat, post, reason)
        _tell_relieved(seat, post, reason)


def swap(seat: Seat, one: Post, other: Post) -> None:
    """For a caller that holds the lock, and has checked that each may take the other's post."""
    vacate(seat, [one, other])
    for old, new in ((one, other), (other, one)):
        post = new_post(seat, old.user, Role(new.role), new.formation, new.side)
        _fill(seat, post, instead_of=old)
        _close_application(seat, post)


def vacate(seat: Seat, posts: list[Post]) -> None:
    """For a caller that holds the lock, and has its own words for those who leave."""
    for post in posts:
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
            state, url = "absent" if absent else "back", _page(seat, "campaign:roster")
            seat.log(news := f"{co.user}, {co}, is {state}.")
            seat.tell([co.user], f"{seat.actor} recorded that you are {state}.", url, Topic.POSTS)
            if xo := seat.holder(Role.XO, formation):
                news += " You command until they are back." if absent else ""
                seat.tell([xo.user], news, url, Topic.POSTS)


def new_post(
    seat: Seat, user: User, role: Role, formation: Formation | None, side: str = ""
) -> Post:
    """Unsaved. It is refused if the user may not hold it."""
    post = opening(seat.campaign, role, formation, side)
    post.user = user
    if user.unclaimed or not user.is_active:
        raise Refused(f"{user} cannot sign in, and so cannot hold a post.")
    if post.side and sides_seen(user, seat.campaign) - {Side(post.side)}:
        raise Refused(f"{user} has seen the other side's secrets, and cannot join this one.")
    return post


def opening(campaign: Campaign, role: Role, formation: Formation | None, side: str = "") -> Post:
    """A post with no holder yet."""
    if role == Role.WEBMASTER:
        return Post(campaign=campaign, role=role)
    if formation is None and (role in COMMAND_ROLES or not side):
        raise Refused(f"Choose the formation for this {role.label}.")
    side = formation.side if formation else side
    return Post(campaign=campaign, role=role, side=side, formation=formation)


def sides_seen(user: User, campaign: Campaign) -> set[Side]:
    """By holding a post, by making a reset link that opened a holder's account, or by archive."""
    if Decision.objects.filter(stage__campaign=campaign, act=TAKE_ARCHIVE, author=user).exists():
        return set(Side)
    opened = Q(user__tickets__maker=user, user__tickets__used_at__gte=F("began_at"))
    posts = campaign.posts.filter(Q(user=user) | opened).exclude(side="")
    return {Side(side) for side in posts.values_list("side", flat=True)}


def already_held(seat: Seat, post: Post) -> Post | None:
    wanted = (post.user, post.role, post.formation)
    return next((p for p in seat.roster if (p.user, p.role, p.formation) == wanted), None)


def incumbent(seat: Seat, post: Post) -> Post | None:
    """Whom an appointment to this post would relieve: a formation has one CO and one XO."""
    if post.formation and post.role in (Role.CO, Role.XO):
        return seat.holder(Role(post.role), post.formation)
    return None


def own_post_beside(seat: Seat, post: Post) -> Post | None:
    """The post that its new holder would give up, since a person has one in a formation."""
    own = (held for held in seat.roster if held.user == post.user and _gives_way(held, post))
    return next(own, None)


def stepping_down_from(seat: Seat, post: Post) -> Post | None:
    """The same, unless the new post lets them do all that the old one did."""
    own = own_post_beside(seat, post)
    is_no_loss = own is None or own.role in (Role.PLAYER, post.role) or post.role == Role.CO
    return None if is_no_loss else own


def held_post(seat: Seat, post_id: int) -> Post:
    post = next((post for post in seat.roster if post.pk == post_id), None)
    if post is None:
        raise Refused("That post has already ended.")
    return post


def dismissible(seat: Seat, post_id: int) -> Post:
    post = held_post(seat, post_id)
    if [held for held in seat.roster if held.role == Role.WEBMASTER] == [post]:
        raise Refused("A campaign needs a webmaster. Appoint another first.")
    return post


def way_in(user: User, campaign: Campaign, url: str = "") -> str:
    """Where a notice may lead: a private campaign is not there to someone with no post in it."""
    if not seat_of(user, campaign).may_view():
        return reverse("umpire:home")
    return url or reverse("campaign:roster", args=[campaign.slug])


def _page(seat: Seat, name: str) -> str:
    return reverse(name, args=[seat.campaign.slug])


def _gives_way(held: Post, new: Post) -> bool:
    """A formation has one CO and one XO, and a person has one post in a formation."""
    if new.formation is None or held.formation != new.formation:
        return False
    return held.user == new.user or (held.role == new.role and new.role in (Role.CO, Role.XO))


def _fill(seat: Seat, post: Post, *, instead_of: Post | None) -> None:
    post.save()
    seat.log(f"{post.user} was appointed {post}.")
    url = _page(seat, "umpire:catch-up" if post.side else "umpire:desk")
    given_up = f" You are no longer {instead_of}." if instead_of else ""
    seat.tell([post.user], f"You are appointed {post}.{given_up}", url, Topic.POSTS)


def _close_application(seat: Seat, post: Post) -> None:
    """Any post on a side answers a newcomer. One who had a post already asked for a formation."""
    if not post.side:
        return
    own = seat.campaign.applications.pending().filter(user=post.user)
    if seat.is_on(Side(post.side), post.user_id):
        own = own.filter(formation=post.formation)
    own.update(answer="accepted")


def _end(seat: Seat, post: Post, reason: str = "") -> None:
    post.ended_at = clock.now()
    post.save(update_fields=["ended_at"])
    seat.log(_because(f"{post.user} is no longer {post}.", reason))


def _tell_relieved(seat: Seat, post: Post, reason: str) -> None:
    news = _because(f"You are no longer {post}.", reason)
    seat.tell([post.user], news, way_in(post.user, seat.campaign), Topic.POSTS)


def _because(news: str, reason: str) -> str:
    return f"{news} Reason: {reason}" if reason else news
