"""What the demo adds to every page: the strip across the top, and the home page's choices."""

from collections.abc import Mapping
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import User
from accounts.visits import signed_in
from campaign import clock
from campaign.models import Campaign, Post
from fulda.demo import jumps, sample_data, under_way
from wargame.formats.library import shipped_scenario
from wargame.rulebook.sides import Side


class Bar:
    """Each part is worked out only if the page shows it."""

    def __init__(self, request: HttpRequest) -> None:
        self.request, self.now = request, clock.now()

    @cached_property
    def campaign(self) -> Campaign | None:
        """What a jump is for: this page's campaign, or else the user's oldest that is running."""
        match, user = self.request.resolver_match, signed_in(self.request)
        if match and "slug" in match.kwargs:
            return Campaign.objects.filter(slug=match.kwargs["slug"]).first()
        posts = Post.objects.filter(user=user, ended_at=None) if user else Post.objects.none()
        own = Campaign.objects.filter(pk__in=posts.values("campaign")).order_by("pk")
        return jumps.running().filter(pk__in=own).first() or own.first() or jumps.running().first()

    @cached_property
    def battle(self) -> datetime | None:
        return jumps.next_battle(self.campaign) if self.campaign else None

    def cast(self) -> list[Post]:
        """One post for each person, but for those who have a panel of their own."""
        posts = Post.objects.filter(ended_at=None, campaign__solo=False)
        posts = posts.select_related("user", "formation")
        posts = posts.exclude(user__in=self.guests()).exclude(user__in=self.veterans())
        first = {post.user_id: post for post in posts.order_by("-pk")}
        return sorted(first.values(), key=lambda post: (post.side != "red", post.side, post.pk))

    def side_names(self) -> Mapping[Side, str]:
        return shipped_scenario(sample_data.SCENARIO).side_names

    def veterans(self) -> QuerySet[User]:
        return User.objects.filter(username__in=under_way.COMMANDERS.values()).order_by("pk")

    def veteran_campaign(self) -> Campaign | None:
        return Campaign.objects.filter(posts__user__in=self.veterans(), solo=False).first()

    def guests(self) -> QuerySet[User]:
        return sample_data.guests()


def demo_bar(request: HttpRequest) -> dict[str, Any]:
    return {"demo": Bar(request)}
