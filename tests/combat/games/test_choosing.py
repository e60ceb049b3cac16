from html import unescape

import pytest
from django.urls import reverse

from campaign.models import Campaign
from combat.games.allowed_games import allowed_keys
from tests.combat.arranging import SATURDAY, agree
from tests.combat.games.generated import agree_on, allow, download, opened, sweep
from tests.combat.mission_files import attach, send, told


@pytest.fixture
def mixed(war):
    allow(war, "steel-beasts", "dcs")
    war.to_battle()
    return war


def choose(war, who, choice):
    url = war.battle_url("combat:choose-game")
    return unescape(war.client(who).post(url, {"game": choice}, follow=True).text)


def test_a_campaign_of_one_game_without_a_writer_shows_no_choice(war):
    war.to_battle()
    assert war.dossier().game.name == "Steel Beasts"
    assert "Propose" not in war.client("co").get(war.battle_url("combat:mission")).text
    assert "not on offer" in choose(war, "co", "dcs")


def test_the_desk_changes_the_games_and_declared_battles_keep_theirs(war):
    war.to_battle()
    send(war, "webmaster", war.url("umpire:games"), {"game": "dcs", "allow-dcs": "on"})
    assert allowed_keys(war.campaign) == ["dcs"]
    assert "Battles are played in DCS World," in war.text("co", "campaign:rules")
    assert war.dossier().game.key == "steel-beasts"
    agree_on(war, "dcs")
    assert war.dossier().game.key == "dcs"


def test_the_game_changes_only_when_both_leaders_choose_the_same(mixed):
    for _ in range(2):
        assert "East proposes DCS World." in choose(mixed, "co", "dcs")
    assert told("proposes to play in DCS World") == ["enemy"]
    assert "West proposes DCS World, on stand-in" in choose(mixed, "enemy", "dcs/Syria")
    assert mixed.dossier().game.key == "steel-beasts"
    for _ in range(2):
        choose(mixed, "co", "dcs/Syria")
    assert mixed.dossier().row.edition == 2
    sweep()
    assert opened(download(mixed).content)["theatre"] == "Syria"


def test_a_declined_proposal_cannot_be_agreed_to_from_an_old_page(mixed):
    choose(mixed, "co", "dcs")
    assert "proposes DCS" not in choose(mixed, "enemy", "steel-beasts")
    choose(mixed, "enemy", "dcs")
    assert mixed.dossier().game.key == "steel-beasts"


def test_going_back_to_a_game_without_a_writer_leaves_no_mission_ready(mixed):
    agree_on(mixed, "dcs")
    sweep()
    agree_on(mixed, "steel-beasts")
    sweep()
    assert (mixed.dossier().first_mission_at, download(mixed).status_code) == (None, 404)
    assert "No mission" in mixed.text("webmaster", "umpire:desk")


@pytest.mark.parametrize(
    ("happen", "words"),
    [
        (attach, "a mission has been built"),
        (lambda war: war.report("co", "red"), "the time to play this battle has come"),
        (lambda war: (agree(war), war.travel(SATURDAY)), "the time to play this battle has come"),
    ],
)
def test_the_choice_ends_with_a_built_mission_or_the_battle_itself(mixed, happen, words):
    choose(mixed, "co", "dcs")
    happen(mixed)
    assert words in choose(mixed, "enemy", "dcs")
    assert mixed.dossier().game.key == "steel-beasts"


def test_the_wizard_sets_a_new_campaigns_games(war):
    client, url = war.client("webmaster"), reverse("umpire:new-campaign")
    last_step = f"{url}?game=dcs&allow-steel-beasts=on&step=name"
    page = client.get(last_step).text
    assert "DCS World, with Steel Beasts for leaders who agree" in page
    client.post(last_step, {"title": "Generated", "public": "no", "go": "found"})
    assert allowed_keys(Campaign.objects.get(title="Generated")) == ["dcs", "steel-beasts"]
