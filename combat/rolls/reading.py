"""Work out who fought, from the leaders, the seats, the logs and the corrections."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.db.models import F, Min, OuterRef, QuerySet, Subquery

from accounts.models import User
from campaign.models import Post
from combat.dossiers import Dossier
from combat.models import Battle, Party, RollCorrection, Score, SignUp
from combat.rolls.verdicts import was_played
from wargame.rulebook.sides import Side

FIRST_REPORTED_AT = Min("reports__filed_at")
"""For a query of battles. Every version of a report is kept, so no later one moves it."""
_POSTS_ON_THE_SIDE = Post.objects.filter(
    campaign=OuterRef("battle__stage__campaign"), user=OuterRef("leader"), side=OuterRef("side")
).order_by(F("ended_at").desc(nulls_first=True))
LEADERS = (
    Party.objects.annotate(left_at=Subquery(_POSTS_ON_THE_SIDE.values("ended_at")[:1]))
    .order_by("pk")
    .values_list("battle", "leader", "left_at", "report__author")
)
SCORES = Score.objects.counting().values_list("log__battle", "user", "kills", "losses")


@dataclass(frozen=True, slots=True)
class RollEntry:
    """One person in one battle. `kills` and `losses` are None unless a log gave them."""

    user: User
    side: Side
    led: bool = False
    seat: str = ""
    kills: int | None = None
    losses: int | None = None

    @property
    def part(self) -> str:
        return ", ".join(filter(None, ["Leader" if self.led else "", self.seat]))


def roll_of(dossier: Dossier) -> list[RollEntry] | None:
    """None for a battle that no one is known to have played."""
    if not was_played(dossier):
        return None
    battle = Battle.objects.filter(pk=dossier.row.pk)
    return rolls_of(battle, dossier.seat.every_post)[dossier.row.pk]


def rolls_of(battles: QuerySet[Battle], posts: Iterable[Post]) -> dict[int, list[RollEntry]]:
    """By battle's id, with the leaders first, in at most five queries.

    Only the holders of `posts` are listed. Give all of each one's posts, with those that ended.
    """
    return _Sources(battles, posts).rolls()


class _Sources:
    def __init__(self, battles: QuerySet[Battle], posts: Iterable[Post]) -> None:
        self.posts: dict[tuple[int, int | None], list[Post]] = defaultdict(list)
        for post in posts:
            if post.side:
                self.posts[post.campaign_id, post.user_id].append(post)
        self.users = {user for _, user in self.posts}
        self.campaigns: dict[int, int] = {}
        self.fought_at: dict[int, datetime | None] = {}
        rows = battles.annotate(reported_at=FIRST_REPORTED_AT).values_list(
            "pk", "stage__campaign", "agreed_at", "reported_at", "ruling__made_at"
        )
        for battle, campaign, *times in rows:
            self.campaigns[battle] = campaign
            self.fought_at[battle] = min(filter(None, times), default=None)
        self.battles = list(self.campaigns)

    def rolls(self) -> dict[int, list[RollEntry]]:
        if not self.battles:
            return {}
        found: dict[int, dict[int | None, RollEntry]] = {battle: {} for battle in self.campaigns}

        def enter(battle: int, user: int | None, **facts: Any) -> None:
            if held := self._posts_of(battle, user):
                entry = found[battle].get(user) or RollEntry(held[0].user, Side(held[0].side))
                found[battle][user] = replace(entry, **facts)

        for battle, leader in self._leaders():
            enter(battle, leader, led=True)
        for battle, user, seat in self._rows(SignUp, "seat"):
            if any(self._had_not_left(battle, p.ended_at) for p in self._posts_of(battle, user)):
                enter(battle, user, seat=seat)
        for (battle, user), (kills, losses) in self._scores().items():
            enter(battle, user, kills=kills, losses=losses)
        for battle, user, fought in self._rows(RollCorrection, "fought"):
            if fought:
                enter(battle, user)
            else:
                found[battle].pop(user, None)
        return {battle: list(entries.values()) for battle, entries in found.items()}

    def _posts_of(self, battle: int, user: int | None) -> list[Post]:
        return self.posts.get((self.campaigns[battle], user), [])

    def _had_not_left(self, battle: int, left_at: datetime | None) -> bool:
        fought_at = self.fought_at[battle]
        return left_at is None or (fought_at is not None and left_at > fought_at)

    def _rows(self, model: type[SignUp | RollCorrection], column: str) -> Iterable[Any]:
        rows = model.objects.filter(battle__in=self.battles, user__in=self.users)
        return rows.values_list("battle", "user", column)

    def _leaders(self) -> Iterator[tuple[int, int | None]]:
        """Whoever was named or volunteered, if still on the side. Otherwise, whoever reported."""
        for battle, leader, left_at, author in LEADERS.filter(battle__in=self.battles):
            yield battle, leader if leader and self._had_not_left(battle, left_at) else author

    def _scores(self) -> dict[tuple[int, int | None], tuple[int, int]]:
        """Someone may have played under several names."""
        totals: dict[tuple[int, int | None], tuple[int, int]] = {}
        scores = SCORES.filter(log__battle__in=self.battles, user__in=self.users)
        for battle, user, kills, losses in scores:
            before = totals.get((battle, user), (0, 0))
            totals[battle, user] = before[0] + kills, before[1] + losses
        return totals
