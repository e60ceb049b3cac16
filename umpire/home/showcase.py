"""What the front page shows of the campaigns in which the reader has no post."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Case, Q, QuerySet, When
from django.utils.safestring import SafeString

from accounts.models import User
from campaign.history.news.score import Score, score_now
from campaign.maps.thumbnails import scene_of
from campaign.models import Campaign, StageKind
from campaign.permissions import Lookout, seen_with_no_post
from scenarios.maps.thumbnails import opening_scene
from wargame.formats.library import DEFAULT, shipped_scenario

MOST_LISTED, MOST_PICTURED = 30, 6


class CampaignCard(NamedTuple):
    campaign: Campaign
    score: Score | None = None


class Scene(NamedTuple):
    """The large map: a public campaign's, or else the opening of a shipped scenario."""

    svg: SafeString
    title: str
    card: CampaignCard | None = None


@dataclass(frozen=True)
class Showcase:
    """Everything in it is as a spectator knows it, and is read only if the page shows it.

    The scores are left out `in_brief`, so that a commander's home page reads no other war.
    """

    user: User | None
    in_brief: bool

    @cached_property
    def cards(self) -> list[CampaignCard]:
        pictured = self._listed[:MOST_PICTURED]
        if self.in_brief:
            return [CampaignCard(campaign) for campaign in pictured]
        whole = Campaign.objects.select_related("stage__situation", "stage__parent")
        read = whole.defer("stage__situation__inputs").in_bulk([each.pk for each in pictured])
        return [_scored(read[each.pk]) for each in pictured if each.pk in read]

    @property
    def rest(self) -> list[Campaign]:
        return self._listed[MOST_PICTURED:]

    @cached_property
    def scene(self) -> Scene:
        """Of the public campaigns under way, the one that has gone furthest."""
        live = [
            card for card in self.cards if card.campaign.public and card.campaign.current.deadline
        ]
        if not (card := max(live, key=lambda each: each.campaign.current.turn, default=None)):
            return Scene(opening_scene(DEFAULT), shipped_scenario(DEFAULT).title)
        return Scene(scene_of(_spectator(card.campaign)), card.campaign.title, card)

    @cached_property
    def _listed(self) -> list[Campaign]:
        """Those that are recruiting, then those under way, then the finished: the newest first."""
        kinds = When(stage__kind=StageKind.RECRUITING, then=0), When(stage__deadline=None, then=2)
        ordered = self._visible().order_by(Case(*kinds, default=1), "-pk")
        return list(ordered.select_related("stage")[:MOST_LISTED])

    def _visible(self) -> QuerySet[Campaign]:
        own = self.user.posts.filter(ended_at=None).values("campaign") if self.user else []
        return Campaign.objects.filter(seen_with_no_post(self.user), ~Q(pk__in=own))


def _scored(campaign: Campaign) -> CampaignCard:
    has_begun = campaign.current.kind != StageKind.RECRUITING
    return CampaignCard(campaign, score_now(_spectator(campaign)) if has_begun else None)


def _spectator(campaign: Campaign) -> Lookout:
    return Lookout(None, campaign, [], None)
