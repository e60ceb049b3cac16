"""Reading people's service, in the same few queries however much of it there is."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import F
from django.db.models.functions import Coalesce

from accounts.models import User
from campaign.history.outcome import outcome_at
from campaign.models import Campaign, Post
from campaign.permissions import Seat, campaigns_seen_by
from combat.models import Battle
from combat.rolls.reading import FIRST_REPORTED_AT, rolls_of
from personnel.medals.decorations import Decoration, Ribbon, ribbons_of
from personnel.models import Award, Status
from personnel.records.service import FoughtBattle, PlayedBattle, Service, Totals, totals_of

COLUMNS = ("pk", "stage__campaign", "stage", "stage__turn", "place", "verdict")


@dataclass(frozen=True)
class ServiceRecord:
    """It holds nothing of a campaign that its reader may not see. The latest comes first."""

    user: User
    services: list[Service]

    @cached_property
    def totals(self) -> Totals:
        return totals_of(self.services)

    @cached_property
    def decorations(self) -> list[Decoration]:
        held = (each for service in self.services for each in service.decorations)
        return sorted(held, key=lambda each: each.precedence)

    @property
    def ribbons(self) -> list[Ribbon]:
        return ribbons_of(self.decorations)

    @property
    def awarded(self) -> list[Decoration]:
        return [each for each in self.decorations if each.award]

    @property
    def since(self) -> datetime | None:
        return min((service.posts[0].began_at for service in self.services), default=None)


def record_of(user_id: int, reader: User | None) -> ServiceRecord | None:
    """None unless it is the reader's own, or the reader may see a campaign that they served in.

    So no one learns here of an account that no roster has shown them.
    """
    seen = campaigns_seen_by(reader).filter(solo=False)
    held = Post.objects.filter(user__in=User.objects.filter(pk=user_id), campaign__in=seen)
    if not (posts := list(held.select_related("user", "formation"))):
        return ServiceRecord(reader, []) if reader and reader.pk == user_id else None
    campaigns = Campaign.objects.filter(pk__in={post.campaign_id for post in posts})
    campaigns = campaigns.select_related("stage__situation").defer("stage__situation__inputs")
    services = _services(list(campaigns), posts)
    services.sort(key=lambda each: (each.campaign.began_at, each.campaign.pk), reverse=True)
    return ServiceRecord(posts[0].user, services)


def services_in(seat: Seat) -> list[Service]:
    """Everyone's who has had a post on a side, the most distinguished first."""
    if seat.campaign.solo:
        return []
    posts = [post for post in seat.every_post if post.side]
    return sorted(_services([seat.campaign], posts), key=_distinction)


def _services(campaigns: Sequence[Campaign], posts: Sequence[Post]) -> list[Service]:
    """A battle counts once its turn has ended. Fog of war hides no battle, nor its verdict."""
    by_id = {campaign.pk: campaign for campaign in campaigns}
    outcomes = {each.pk: outcome_at(Seat(None, each, []), each.current) for each in campaigns}
    battles = Battle.objects.filter(
        stage__campaign__in=by_id,
        played=True,
        stage__undone=False,
        stage__turn__lt=F("stage__campaign__stage__turn"),
    )
    rows = battles.order_by("stage__turn", "pk")
    played: dict[int, list[PlayedBattle]] = defaultdict(list)
    reported_at = Coalesce(FIRST_REPORTED_AT, "ruling__made_at", "stage__closed_at")
    for row in rows.annotate(reported_at=reported_at).values_list(*COLUMNS, "reported_at"):
        played[row[1]].append(PlayedBattle._make(row))
    services: dict[tuple[int, int], Service] = {}
    for post in posts:
        post.campaign = by_id[id := post.campaign_id]
        blank = Service(post.campaign, post.user, outcomes[id], played[id])
        services.setdefault((id, post.user_id), blank).posts.append(post)
    rolls = rolls_of(battles, posts)
    for id, fought_in in played.items():
        for battle in fought_in:
            for entry in rolls.get(battle.id, ()):
                services[id, entry.user.pk].battles.append(FoughtBattle(by_id[id], battle, entry))
    awards = Award.objects.filter(
        campaign__in=by_id, user__in={post.user_id for post in posts}, status=Status.AWARDED
    )
    for award in awards:
        if service := services.get((award.campaign_id, award.user_id)):
            award.campaign, award.user = service.campaign, service.user
            service.awards.append(award)
    return list(services.values())


def _distinction(service: Service) -> tuple[int, int, int, int, str, int]:
    totals, user = service.totals, service.user
    deeds = -len(service.awards), -totals.wins, -totals.battles, -(totals.kills or 0)
    return *deeds, str(user).casefold(), user.pk
