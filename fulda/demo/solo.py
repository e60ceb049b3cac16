"""A game for one person against the computer, in which nothing waits for a deadline."""

from collections.abc import Collection
from hashlib import sha256

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from campaign.models import Campaign, Role
from campaign.permissions import seat_of
from campaign.refusal import Refused
from campaign.roster import appointments
from umpire.clock.early_resolution import resolve_if_done
from umpire.setup.founding import start_campaign
from umpire.setup.stand_ins import without_stand_ins
from wargame.formats.library import shipped_file, shipped_ids, shipped_scenario

PREFIX = "solo-"


def players() -> QuerySet[User]:
    return User.objects.filter(username__startswith=PREFIX).order_by("pk")


def games() -> QuerySet[Campaign]:
    return Campaign.objects.filter(posts__user__in=players(), resolves_early=True).distinct()


@transaction.atomic
def start_game(scenario_id: str, formations: Collection[str], click: str) -> User:
    """Returns its player, who has an account of their own. The same `click` starts one game."""
    if scenario_id not in shipped_ids():
        raise Refused("Choose one of the scenarios on offer.")
    scenario = shipped_scenario(scenario_id)
    chosen = [each for key, each in scenario.opening.formations.items() if key in formations]
    sides = {formation.side for formation in chosen}
    if len(sides) != 1:
        raise Refused("Choose at least one formation to command, all of one side.")
    digest = sha256(ascii((click, scenario_id, sorted(formations))).encode()).hexdigest()
    if player := players().filter(username=(username := PREFIX + digest[:8])).first():
        return player

    number, owner = players().count() + 1, User.objects.filter(is_superuser=True).earliest("pk")
    name = f"{scenario.side_names[sides.pop()]} commander, game {number}"
    player = User.objects.create_user(username, name=name)
    title = f"{scenario.title}, solo game {number}"
    campaign = start_campaign(
        owner,
        without_stand_ins(shipped_file(scenario_id)),
        title=title,
        week=scenario.week,
        public=False,
    )
    for formation in campaign.formations.filter(key__in=[each.id for each in chosen]):
        appointments.appoint(seat_of(owner, campaign), player, Role.CO, formation=formation)
    # The player's home page should open on the orders, and not on their own appointments.
    player.notices.all().delete()
    Campaign.objects.filter(pk=campaign.pk).update(resolves_early=True)
    play_on(campaign)
    return player


def play_on(campaign: Campaign) -> None:
    """As the sweep would, but at once: up to the next thing that the player owes."""
    while resolve_if_done(campaign.pk):
        pass
