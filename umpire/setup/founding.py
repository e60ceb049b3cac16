"""Starting a campaign from a scenario."""

from itertools import count

from django.db import transaction
from django.utils.text import slugify

from accounts.models import User
from campaign import clock
from campaign.models import Campaign, Formation, Role, StageKind
from campaign.permissions import Seat, require, require_webmaster, seat_of
from campaign.refusal import Refused
from campaign.roster.appointments import may_start_campaigns
from campaign.storage import scenario_copies, situations
from combat.models import BattleSettings
from umpire.clock.stages import open_first_turn, open_recruiting
from umpire.notifications import bulletins
from wargame.formats.json_text import Json
from wargame.formats.scenario.scenario_file import frozen
from wargame.rulebook.schedule.week import Week
from wargame.rulebook.state.battle import Moved

WHO_MAY = "Only a webmaster may start a campaign, unless the site’s owner says otherwise."


def start_campaign(
    webmaster: User, scenario_file: Json, *, title: str, week: Week, public: bool
) -> Campaign:
    """Found a campaign and begin it at once."""
    campaign = found_campaign(webmaster, scenario_file, title=title, week=week, public=public)
    begin(seat_of(webmaster, campaign))
    campaign.refresh_from_db()
    return campaign


def begin(seat: Seat) -> None:
    """End the recruiting, and start the clock."""
    situations.read_stage_ahead(seat.campaign, seat.campaign.current)
    with seat.locked() as seat:
        require_webmaster(seat)
        if seat.campaign.current.kind != StageKind.RECRUITING:
            raise Refused("The campaign has already begun.")
        open_first_turn(seat.campaign, clock.now())
        seat.log(f"The campaign began, from {seat.campaign.scenario.title}.")
        bulletins.campaign_began(seat)


def found_campaign(
    webmaster: User,
    scenario_file: Json,
    *,
    title: str,
    week: Week,
    battles: BattleSettings | None = None,
    **options: bool | str,
) -> Campaign:
    """A new campaign, which is recruiting and has no clock. `options` are its columns."""
    require(may_start_campaigns(webmaster), WHO_MAY)
    scenario = scenario_copies.freeze(frozen(scenario_file, week))
    campaign = Campaign(title=title, frozen_scenario=scenario, **options)
    opening = situations.record_of(Moved(campaign.scenario.opening), ())
    with transaction.atomic():
        # Locking the user is what keeps a repeated click from starting two.
        User.objects.select_for_update(no_key=True).get(pk=webmaster.pk)
        if runs_one_titled(webmaster, title):
            raise Refused("You already run a campaign with this title.")
        campaign.slug = free_slug(title)
        store_campaign(campaign, opening)
        campaign.posts.create(user=webmaster, role=Role.WEBMASTER)
        if battles:
            battles.campaign = campaign
            battles.save()
    return campaign


def store_campaign(campaign: Campaign, opening: str) -> None:
    """Save a new one, recruiting and with an empty roster. `opening` is its situation's record."""
    scenario_copies.store(campaign.frozen_scenario)
    campaign.save()
    create_formations(campaign)
    open_recruiting(campaign, situations.write(campaign, opening, {}), campaign.began_at)


def runs_one_titled(user: User, title: str) -> bool:
    return user.posts.filter(role=Role.WEBMASTER, campaign__title=title).exists()


def free_slug(title: str) -> str:
    stem = slugify(title)[:50].strip("-") or "campaign"
    taken = set(
        Campaign.with_unfinished.filter(slug__startswith=stem).values_list("slug", flat=True)
    )
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in slugs if slug not in taken)


def create_formations(campaign: Campaign) -> None:
    scenario = campaign.scenario
    Formation.objects.bulk_create(
        Formation(campaign=campaign, key=id, name=scenario.formation_names[id], side=formation.side)
        for id, formation in scenario.opening.formations.items()
    )
