"""Campaigns, their stages, and the caller's place in them."""

import json
from datetime import datetime

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import BaseModel

from api.calls import Slug, seat_in, user_of
from api.shapes import MOMENT, about
from campaign import models
from campaign.history.outcome import outcome_at
from campaign.history.timeline import stages_of
from campaign.permissions import Seat, campaigns_seen_by, require, seat_of
from campaign.storage.situations import known_rules
from combat.dossiers import dossiers_of
from umpire.home.duties import Urgency, duties_of
from wargame.formats.sections.rules import write_rules
from wargame.rulebook.map.area_map import AreaMap
from wargame.rulebook.sides import Side

SET_UP = ("formations", "units", "works", "states")

router = Router(tags=["Campaigns"])


class Stage(BaseModel):
    """A step of a turn. Order sheets and battles belong to one."""

    id: int = about("For the routes under `stages/`.", 7)
    turn: int = about("Counted from 1.", 3)
    kind: str = about("`recruiting`, `orders`, `battles`, `ruling` or `over`.", "orders")
    opened_at: datetime = about("When it began.", "2027-01-04T06:00:10Z")
    deadline: datetime | None = about("Null while recruiting, and once it is over.", MOMENT)
    closed_at: datetime | None = about("Null while it is open.", None)
    paused: bool = about("While it is, no deadline passes.", False)
    undone: bool = about("Whether a rollback took it out of the history.", False)


class Campaign(BaseModel):
    """A campaign, in brief."""

    slug: str = about("Its name in addresses.", "fulda-gap")
    title: str = about("Its name for people.", "Fulda Gap")
    public: bool = about("Whether it can be read with no token.", True)
    url: str = about("Its map page.", "https://example.org/c/fulda-gap/")
    stage: Stage = about("Its current stage.")


class Post(BaseModel):
    """A place on the roster."""

    name: str = about("Who holds it.", "Anvil")
    person: int = about("Their id, for `/people`.", 12)
    role: str = about("`co`, `xo`, `deputy`, `player` or `webmaster`.", "co")
    side: Side | None = about("Null for a webmaster.", "red")
    formation: str | None = about("The formation’s id, if the post is in one.", "guards")
    absent: bool = about("While a CO is absent, the XO may submit.", False)


class Outcome(BaseModel):
    """How a campaign ended."""

    winner: Side | None = about("Null if a webmaster ended it with no winner.", "blue")
    text: str = about("In plain words.", "NATO has won.")


class CampaignInFull(Campaign):
    """A campaign, with its people."""

    sides: dict[Side, str] = about("Each side’s name.", {"red": "Warsaw Pact", "blue": "NATO"})
    last_turn: int = about("The turn after which it ends.", 10)
    roster: list[Post] = about("The posts now held.")
    outcome: Outcome | None = about("Null while it goes on.")
    areas: dict[str, list[str]] = about(
        "Each area’s name, and the land that is adjacent to it. Empty on a map of hexes.", {}
    )


class Duty(BaseModel):
    """A line of the home page's list of things to do."""

    urgency: Urgency = about("Whether it is owed.", "due")
    text: str = about("What to do.", "Give orders to 8th Guards Army")
    by: datetime | None = about("When it is due.", MOMENT)
    url: str = about("The page for it.", "https://example.org/c/fulda-gap/orders/7/guards/")


class Membership(BaseModel):
    """Your place in one campaign."""

    campaign: Campaign = about("Which.")
    side: Side | None = about("The side whose secrets you may see.", "red")
    posts: list[Post] = about("Your posts.")
    duties: list[Duty] = about("What is due comes first.")


class Me(BaseModel):
    """The token's user."""

    username: str = about("As typed to sign in.", "anvil")
    name: str = about("As others see it.", "Anvil")
    memberships: list[Membership] = about("One for each campaign in which you hold a post.")


@router.get("/me", response=Me, summary="Who you are, and what you owe")
def get_me(request: HttpRequest) -> Me:
    user = user_of(request)
    require(user is not None, "A spectator is no one in particular.")
    assert user
    mine = models.Campaign.objects.filter(
        pk__in=user.posts.filter(ended_at=None).values("campaign")
    )
    seats = (seat_of(user, each) for each in mine.select_related("stage__situation").order_by("pk"))
    memberships = [_membership(request, seat) for seat in seats]
    return Me(username=user.username, name=str(user), memberships=memberships)


@router.get("/campaigns", response=list[Campaign], summary="The campaigns that you may see")
def list_campaigns(request: HttpRequest) -> list[Campaign]:
    """Newest first."""
    campaigns = campaigns_seen_by(user_of(request)).select_related("stage")
    return [_campaign(request, campaign) for campaign in campaigns.order_by("-pk")]


@router.get("/campaigns/{slug:slug}", response=CampaignInFull, summary="A campaign and its roster")
def get_campaign(request: HttpRequest, slug: Slug) -> CampaignInFull:
    seat = seat_in(request, slug)
    scenario, outcome = seat.campaign.scenario, outcome_at(seat, seat.campaign.current)
    board = scenario.opening.board
    areas = board.graph if isinstance(board.graph, AreaMap) else ()
    return CampaignInFull(
        **dict(_campaign(request, seat.campaign)),
        sides=dict(scenario.side_names),
        last_turn=scenario.victory.last_turn,
        roster=[_post(post) for post in seat.roster],
        outcome=Outcome(winner=outcome.winner, text=outcome.words) if outcome else None,
        areas={str(area): list(map(str, board.neighbors(area))) for area in areas},
    )


@router.get("/campaigns/{slug:slug}/scenario", response=dict[str, object], summary="Its scenario")
def get_scenario(request: HttpRequest, slug: Slug) -> HttpResponse:
    """A scenario file: the map, the opening forces, the objectives and the rules' numbers.

    Under fog of war, or with governments, it lacks `formations`, `units`, `works` and `states`.
    """
    seat = seat_in(request, slug)
    text = seat.campaign.frozen_scenario.text
    if seat.campaign.keeps_secrets:
        parts = {key: part for key, part in json.loads(text).items() if key not in SET_UP}
        text = json.dumps(parts | {"rules": write_rules(known_rules(seat))})
    return HttpResponse(text, content_type="application/json")


@router.get("/campaigns/{slug:slug}/stages", response=list[Stage], summary="Its stages so far")
def list_stages(request: HttpRequest, slug: Slug) -> list[Stage]:
    """Oldest first, so the last is the current one. Stages that were rolled back are left out."""
    return [stage_shown(stage) for stage in stages_of(seat_in(request, slug).campaign)]


def stage_shown(stage: models.Stage) -> Stage:
    return Stage(
        id=stage.pk,
        turn=stage.turn,
        kind=stage.kind,
        opened_at=stage.opened_at,
        deadline=stage.deadline,
        closed_at=stage.closed_at,
        paused=stage.paused_at is not None,
        undone=stage.undone,
    )


def _campaign(request: HttpRequest, campaign: models.Campaign) -> Campaign:
    return Campaign(
        slug=campaign.slug,
        title=campaign.title,
        public=campaign.public,
        url=request.build_absolute_uri(campaign.get_absolute_url()),
        stage=stage_shown(campaign.current),
    )


def _post(post: models.Post) -> Post:
    return Post(
        name=str(post.user),
        person=post.user_id,
        role=post.role,
        side=Side(post.side) if post.side else None,
        formation=post.formation.key if post.formation else None,
        absent=post.absent,
    )


def _membership(request: HttpRequest, seat: Seat) -> Membership:
    stage = seat.campaign.current
    duties = [
        Duty(
            urgency=duty.urgency,
            text=duty.text,
            by=None if stage.paused_at else duty.by or stage.deadline,
            url=request.build_absolute_uri(duty.url),
        )
        for duty in duties_of(seat, dossiers_of(seat, stage))
    ]
    posts = [_post(post) for post in seat.posts]
    campaign = _campaign(request, seat.campaign)
    return Membership(campaign=campaign, side=seat.side, posts=posts, duties=duties)
