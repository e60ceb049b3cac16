"""Solo games of the small war, which the webmaster has as a scenario of their own."""

from django.test import Client

from accounts.models import User
from campaign.models import Campaign
from scenarios import drafts
from scenarios.library import item_of
from tests.war import SCENARIO, War
from umpire.models import SoloSettings
from umpire.solo import games
from wargame.rulebook.sides import Side


def allow(players="anyone", **limits):
    SoloSettings(pk=1, players=players, **limits).save()


def own_scenario(who, document=SCENARIO):
    """It is offered to that user alone."""
    user = User.objects.get_or_create(username=who)[0]
    return item_of(drafts.create(user, document, ""))


def solo_game(who, *left_to_computer, document=SCENARIO, travel=None):
    item = own_scenario(who, document)
    return War.of(games.start_game(item.draft.owner, item, Side.RED, left_to_computer), travel)


def ask_to_start(who, **form):
    item, client = own_scenario(who), Client()
    client.force_login(item.draft.owner)
    return client.post("/solo/", {"scenario": item.key, "side": "red"} | form)


def started():
    return Campaign.objects.filter(solo=True).count()
