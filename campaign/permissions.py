"""`Seat`: a user's posts in one campaign, and the permissions that follow from them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.utils.functional import SimpleLazyObject, cached_property

from accounts.models import User
from campaign import clock
from campaign.models import Campaign, Formation, LogEntry, Post, Role
from campaign.models.people import COMMAND_ROLES
from campaign.storage.lock import locked
from notices import outbox
from notices.inbox import Mailbag, News, Words
from notices.premises import calls_to_act
from notices.topics import Topic
from wargame.rulebook.sides import Side

EVERY_CHANNEL = (*Side, None)
RELATED = ("user", "formation")
# Every page starts from these, and building a query takes about as long as running it.
HELD = Post.objects.filter(ended_at=None).order_by()
HELD_IN_FULL, HELD_FORMATIONS = HELD.select_related(*RELATED), HELD.values("formation")


@dataclass(frozen=True)
class Seat:
    """`user` is None for a visitor. `every_post` is all that the campaign has ever had."""

    user: User | None
    campaign: Campaign
    every_post: Sequence[Post]
    circle: list[Post] | None = field(default=None, kw_only=True)
    """If given: the posts now held by the user, and by others in the user's formations."""
    bare_posts: Iterable[Any] | None = field(default=None, kw_only=True, compare=False)
    """If given: the roster as ids alone, since a hundred posts' models take as long as a page."""
    mailbag: Mailbag | None = field(default=None, kw_only=True, compare=False)

    @cached_property
    def roster(self) -> list[Post]:
        """Everyone's posts, as they stand."""
        return [post for post in self.every_post if not post.ended_at]

    @cached_property
    def posts(self) -> list[Post]:
        own = self.user and self.user.pk
        among = self.roster if self.circle is None else self.circle
        return [post for post in among if post.user_id == own]

    @cached_property
    def side(self) -> Side | None:
        """Whose secrets the user may see. A webmaster's post gives none."""
        return next((Side(post.side) for post in self.posts if post.side), None)

    @cached_property
    def formations(self) -> list[Formation]:
        """The formations in which the user is CO, XO or deputy."""
        posts = (post for post in self.posts if post.role != Role.PLAYER)
        return list(dict.fromkeys(post.formation for post in posts if post.formation))

    def holder(self, role: Role, formation: Formation) -> Post | None:
        if self.circle and formation in self.formations:
            wanted = role, formation.pk
            return next((p for p in self.circle if (p.role, p.formation_id) == wanted), None)
        return self._holders.get((role, formation.pk))

    @cached_property
    def acquaintances(self) -> dict[int, User]:
        """By id, the people in the `circle`, whose rows are at hand already."""
        return {post.user_id: post.user for post in self.circle or ()}

    def people_of(self, side: Side) -> list[User]:
        return list(dict.fromkeys(post.user for post in self.roster if post.side == side))

    def is_on(self, side: Side, user_id: int | None) -> bool:
        return user_id is not None and (user_id, side) in self._members

    @cached_property
    def commanded(self) -> set[int]:
        """The ids of the formations that someone is `in_command` of."""
        return {post.formation_id for post in self._bare_roster if post.role in COMMAND_ROLES}

    def allegiance(self, user: User) -> Side | None:
        """The side on which someone has ever held a post. Resigning does not make them neutral."""
        held = (post for post in self.every_post if post.user_id == user.pk)
        return next((Side(post.side) for post in held if post.side), None)

    def webmasters(self) -> list[User]:
        return [post.user for post in self.roster if post.role == Role.WEBMASTER]

    def in_command(self, formation: Formation) -> Post | None:
        """Who answers for a formation now: its CO, or its XO in the CO's absence."""
        co = self.holder(Role.CO, formation)
        if co and not co.absent:
            return co
        return self.holder(Role.XO, formation) or self.holder(Role.DEPUTY, formation) or co

    @cached_property
    def _holders(self) -> dict[tuple[str, int | None], Post]:
        """Of several deputies or players, the first."""
        return {(post.role, post.formation_id): post for post in reversed(self.roster)}

    @cached_property
    def _members(self) -> set[tuple[int, str]]:
        return {(post.user_id, post.side) for post in self._bare_roster}

    @property
    def _bare_roster(self) -> Iterable[Any]:
        return self.roster if self.bare_posts is None else self.bare_posts

    # The permissions.

    def may_view(self) -> bool:
        return self.campaign.public or self.is_member()

    def is_member(self) -> bool:
        return bool(self.posts) or self.may_umpire()

    def may_umpire(self) -> bool:
        """No one umpires a solo game, so no one else can be let into it."""
        is_owner = bool(self.user and self.user.is_superuser)
        return self._is(Role.WEBMASTER) or (is_owner and not self.campaign.solo)

    def may_see_plans(self, side: str) -> bool:
        return self.side == side

    def may_draft(self, formation: Formation) -> bool:
        return formation in self.formations

    def may_submit(self, formation: Formation) -> bool:
        """W2: orders and reports alike. A vacancy counts as an absence."""
        if self._is(Role.CO, formation) or self._is(Role.DEPUTY, formation):
            return True
        return self._is(Role.XO, formation) and (
            (co := self.holder(Role.CO, formation)) is None or co.absent
        )

    def may_record_absence(self, formation: Formation) -> bool:
        return self.may_umpire() or self._is(Role.CO, formation) or self._is(Role.XO, formation)

    def _is(self, role: Role, formation: Formation | None = None) -> bool:
        wanted = role, formation and formation.pk
        return any((post.role, post.formation_id) == wanted for post in self.posts)

    # Acting.

    @property
    def actor(self) -> User:
        if self.user is None:
            raise PermissionDenied("Sign in first.")
        return self.user

    @contextmanager
    def locked(self, *, at_a_glance: bool = False) -> Iterator["Seat"]:
        """The same seat under the campaign's lock, so that a post just lost counts as lost."""
        with locked(self.campaign.pk) as campaign:
            yield (seat_at_a_glance if at_a_glance else seat_of)(self.user, campaign)

    @contextmanager
    def gathering(self) -> Iterator["Seat"]:
        """The same seat, but all that it tells is written at the end, out of `recall`'s reach."""
        mailbag = Mailbag()
        yield replace(self, mailbag=mailbag)
        mailbag.post()

    def log(self, text: str) -> None:
        LogEntry.objects.create(stage=self.campaign.current, author=self.user, text=text)

    def tell(
        self,
        users: Iterable[User],
        words: Words,
        url: str,
        topic: Topic = Topic.CAMPAIGN,
        *,
        discord: Iterable[Side | None] = (),
        until: datetime | None = None,
        enclosure: str = "",
        premise: str = "",
        mention: Iterable[User] = (),
    ) -> None:
        """Tell each user but whoever is acting, and the Discord channels of the sides named.

        None names the public channel. Nothing is sent that is still queued at `until`,
        or whose `premise` (see `notices.premises`) no longer holds.

        Those in `mention` have something to do, as do all `users` if the premise calls to act.
        If they have asked for it, they are mentioned in their own side's channel, or in the public
        one if they have no side.
        """
        if self.campaign.solo:  # Its one player is there when anything happens.
            return
        title, zone = self.campaign.title, self.campaign.scenario.week.zone
        news = News(words, title, url, topic, clock.now(), zone, until, enclosure, premise)
        # What befalls someone's own posts must reach them even though it was their last.
        posts = [] if topic is Topic.POSTS else sorted(self.roster, key=lambda p: bool(p.side))
        audiences = {post.user_id: self.audience(post.side) for post in posts}
        readers = {user: audiences.get(user.pk, "") for user in users if user != self.user}
        called = {user.pk for user in (*mention, *(readers if calls_to_act(premise) else ()))}
        called -= {self.user.pk} if self.user else set()
        channels = {
            audience: sorted(pk for pk in called if audiences.get(pk) == audience)
            for audience in map(self.audience, discord)
        }
        mailbag = self.mailbag or Mailbag()
        mailbag.add(news, readers, channels)
        if not self.mailbag:
            mailbag.post()

    def tell_everyone(self, words: Words, url: str, topic: Topic = Topic.CAMPAIGN) -> None:
        """The whole roster and every Discord channel, so the words must hold no secret."""
        self.tell((post.user for post in self.roster), words, url, topic, discord=EVERY_CHANNEL)

    def recall(self, *topics: Topic) -> None:
        """Withdraw what is still queued with an `until`, since its moment no longer holds."""
        outbox.expire([self.audience(side) for side in EVERY_CHANNEL], topics)

    def audience(self, side: str | None) -> str:
        """The outbox's name for a side, or for all who may see the campaign."""
        return f"{self.campaign.pk}:{side or ''}"


@dataclass(frozen=True)
class Lookout(Seat):
    """No one in particular, who knows what a side knows."""

    knows: Side | None

    @cached_property
    def side(self) -> Side | None:
        return self.knows


def campaigns_seen_by(user: User | None) -> QuerySet[Campaign]:
    """Those of which `may_view` is true."""
    mine = user.posts.filter(ended_at=None).values("campaign") if user else []
    return Campaign.objects.filter(seen_with_no_post(user) | Q(pk__in=mine))


def seen_with_no_post(user: User | None) -> Q:
    """The campaigns that the user may view even without a post in them."""
    return Q(solo=False) if user and user.is_superuser else Q(public=True)


def seat_of(user: User | None, campaign: Campaign) -> Seat:
    return seats_of(user, [campaign])[0]


def seat_at_a_glance(user: User | None, campaign: Campaign) -> Seat:
    return seats_at_a_glance(user, [campaign])[0]


def seats_at_a_glance(user: User | None, campaigns: Sequence[Campaign]) -> list[Seat]:
    """They read the whole rosters only once one needs more than the user's own formations.

    So they are no picture of one moment, and are not for changing or telling the roster.
    """
    by_id = {campaign.pk: campaign for campaign in campaigns}

    @cache
    def whole() -> dict[int, Sequence[Post]]:
        return {seat.campaign.pk: seat.every_post for seat in seats_of(user, campaigns)}

    @cache
    def bare() -> dict[int, list[Any]]:
        ids = ("campaign_id", "user_id", "side", "role", "formation_id")
        return _by_campaign(HELD.filter(campaign__in=by_id).values_list(*ids, named=True))

    near: list[Post] = []
    if user:
        own = HELD_FORMATIONS.filter(user=user.pk)
        rows = HELD_IN_FULL.filter(Q(user=user.pk) | Q(formation__in=own), campaign__in=by_id)
        near = sorted(rows, key=lambda post: post.pk)  # which is quicker than the ORM's ordering
    circles = _by_campaign(near)
    for post in near:
        post.campaign = by_id[post.campaign_id]
    return [
        Seat(user, campaign, _lazy(whole, id), circle=circles[id], bare_posts=_lazy(bare, id))
        for id, campaign in by_id.items()
    ]


def seats_of(user: User | None, campaigns: Sequence[Campaign]) -> list[Seat]:
    """In one query."""
    by_id = {campaign.pk: campaign for campaign in campaigns}
    posts = Post.objects.filter(campaign__in=by_id).select_related(*RELATED)
    rosters = _by_campaign(posts)
    for post in posts:
        post.campaign = by_id[post.campaign_id]
    return [Seat(user, campaign, rosters[id]) for id, campaign in by_id.items()]


def _by_campaign(posts: Iterable[Any]) -> dict[int, list[Any]]:
    grouped = defaultdict(list)
    for post in posts:
        grouped[post.campaign_id].append(post)
    return grouped


def _lazy(read: Callable[[], Mapping[int, Any]], campaign_id: int) -> Any:
    return SimpleLazyObject(lambda: read()[campaign_id])


def require(allowed: bool, who_may: str) -> None:
    if not allowed:
        raise PermissionDenied(who_may)


def require_webmaster(seat: Seat) -> None:
    require(seat.may_umpire(), "Only a webmaster of this campaign may do that.")
