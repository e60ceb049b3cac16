"""Starting a campaign from a scenario."""

import json
from hashlib import sha256
from itertools import count

from django.db import transaction
from django.utils.text import slugify

from accounts.models import User
from campaign import situations
from campaign.models import Campaign, Formation, FrozenScenario, Hex, Role, Unit
from campaign.refusal import Refused
from campaign.seats import require, seat_of
from umpire.stages import open_turn
from wargame.formats.json_text import Json
from wargame.formats.scenario_file import frozen
from wargame.rulebook.battle import Moved
from wargame.rulebook.week import Week


def may_start_campaigns(user: User) -> bool:
    """The site's owner may, and so may whoever is trusted with a campaign already."""
    return user.is_superuser or user.posts.filter(role=Role.WEBMASTER, ended_at=None).exists()


@transaction.atomic
def start_campaign(
    webmaster: User, scenario_file: Json, *, title: str, week: Week, public: bool
) -> Campaign:
    require(may_start_campaigns(webmaster), "Only a webmaster may start a campaign.")
    # Locking the user is what keeps a repeated click from starting two.
    User.objects.select_for_update(no_key=True).get(pk=webmaster.pk)
    if webmaster.posts.filter(role=Role.WEBMASTER, campaign__title=title).exists():
        raise Refused("You already run a campaign with this title.")
    text = json.dumps(frozen(scenario_file, week), separators=(",", ":"))
    scenario, _ = FrozenScenario.objects.get_or_create(
        digest=sha256(text.encode()).hexdigest(), defaults={"text": text}
    )
    campaign = Campaign.objects.create(
        slug=_free_slug(title), title=title, frozen_scenario=scenario, public=public
    )
    _lay_out(campaign)
    campaign.posts.create(user=webmaster, role=Role.WEBMASTER)
    opening = situations.write(campaign, Moved(campaign.scenario.opening), (), {})
    open_turn(campaign, campaign.scenario.opening, opening, campaign.began_at)
    seat_of(webmaster, campaign).log(f"The campaign began, from {campaign.scenario.title}.")
    return campaign


def _free_slug(title: str) -> str:
    stem = slugify(title)[:50].strip("-") or "campaign"
    taken = set(Campaign.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in slugs if slug not in taken)


def _lay_out(campaign: Campaign) -> None:
    scenario = campaign.scenario
    board, geography = scenario.opening.board, scenario.geography
    Hex.objects.bulk_create(
        Hex(
            campaign=campaign,
            name=str(hex),
            terrain=geography.terrain_of(hex) if board.is_land(hex) else "water",
            landmark=geography.landmark(board, hex),
        )
        for hex in board.hexes()
    )
    formations = Formation.objects.bulk_create(
        Formation(campaign=campaign, key=id, name=scenario.formation_names[id], side=formation.side)
        for id, formation in scenario.opening.formations.items()
    )
    by_key = {formation.key: formation for formation in formations}
    Unit.objects.bulk_create(
        Unit(formation=by_key[u.formation], key=id, name=scenario.insignia[id].name, kind=u.kind)
        for id, u in scenario.opening.units.items()
    )
