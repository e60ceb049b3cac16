"""Starting, playing on and deleting a solo game."""

import secrets
from collections.abc import Collection
from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet

from accounts import limits
from accounts.models import User
from campaign import clock
from campaign.models import Campaign, Post, Role
from campaign.permissions import require
from campaign.refusal import Refused
from campaign.storage import scenario_copies, situations
from campaign.storage.lock import locked
from scenarios.library import LibraryItem
from umpire.archives.importing import discard
from umpire.clock.early_resolution import resolve_if_done
from umpire.clock.stages import open_first_turn
from umpire.models import SoloPlayers, SoloSettings
from umpire.setup.founding import store_campaign
from umpire.setup.stand_ins import without_stand_ins
from wargame.computer.levels import Level
from wargame.formats.scenario.presets import Preset, with_preset
from wargame.formats.scenario.scenario_file import frozen
from wargame.rulebook.narration.sentences import counted
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved

SLUG_PREFIX = "solo-"
"""It lets a request for any other campaign pass with no query. `Campaign.solo` has the say."""
STARTS = limits.Limit("solo games", 20, limits.HOUR)
LONGEST_NAME = 40


def may_start(user: User, settings: SoloSettings) -> bool:
    if settings.players != SoloPlayers.MEMBERS:
        return settings.players == SoloPlayers.ANYONE
    return user.is_superuser or user.posts.filter(ended_at=None, campaign__solo=False).exists()


def every_game() -> QuerySet[Campaign]:
    """The latest played first."""
    games = Campaign.objects.filter(solo=True).select_related("stage")
    return games.order_by("-stage__opened_at", "-pk")


def games_of(user: User) -> QuerySet[Campaign]:
    return every_game().filter(pk__in=user.posts.values("campaign"))


def start_game(
    user: User,
    item: LibraryItem,
    side: Side,
    left_to_computer: Collection[str] = (),
    preset: Preset = Preset.ORIGINAL,
    level: str = Level.NORMAL.value,
) -> Campaign:
    """The user commands a side's formations, but for those that they leave to the computer."""
    scenario = item.scenario
    own = {key for key, each in scenario.opening.formations.items() if each.side is side}
    if not (own := own.difference(left_to_computer)):
        raise Refused("Keep at least one formation for yourself.")
    _require_room(user, SoloSettings.current())
    if not STARTS.allows(user.pk):
        raise Refused(f"You have started {STARTS.most} games within the hour. Try again later.")

    document = with_preset(without_stand_ins(item.document), preset)
    copy = scenario_copies.freeze(frozen(document, scenario.week))
    title = f"{scenario.title[:LONGEST_NAME]}, solo as {scenario.side_names[side][:LONGEST_NAME]}"
    campaign = Campaign(title=title, frozen_scenario=copy, solo=True, resolves_early=True)
    campaign.slug, campaign.computer_level = SLUG_PREFIX + secrets.token_hex(5), level
    opening = situations.record_of(Moved(campaign.scenario.opening), ())
    with transaction.atomic():
        # The lock keeps two requests from both taking the last place.
        _require_room(user, SoloSettings.objects.select_for_update().get())
        store_campaign(campaign, opening)
        Post.objects.bulk_create(
            Post(campaign=campaign, user=user, role=Role.CO, side=side, formation=formation)
            for formation in campaign.formations.filter(key__in=own)
        )
        open_first_turn(campaign, clock.now())
    play_on(campaign)
    return campaign


def play_on(game: Campaign) -> None:
    """As the sweep would, but at once: up to the next thing that the player owes."""
    while resolve_if_done(game.pk):
        pass


def deletable_by(user: User) -> QuerySet[Campaign]:
    return every_game() if user.is_superuser else games_of(user)


def delete_game(user: User, game: Campaign) -> None:
    """With no stage it is gone from every page at once, and its rows then go a few at a time."""
    with suppress(Campaign.DoesNotExist):
        with locked(game.pk):
            rows = deletable_by(user).filter(pk=game.pk)
            require(rows.exists(), "Only its player or the site’s owner may delete a solo game.")
            Campaign.objects.filter(pk=game.pk).update(stage=None)
        discard(game)


def _require_room(user: User, settings: SoloSettings) -> None:
    require(may_start(user, settings), "The site’s owner has not opened solo games to you.")
    if games_of(user).count() >= settings.most_each:
        kept = counted(settings.most_each, "solo game")
        raise Refused(f"You may keep {kept} at a time. Delete one to start another.")
    if every_game().count() >= settings.most_in_all:
        raise Refused("The site has as many solo games as it takes. Ask its owner to make room.")
