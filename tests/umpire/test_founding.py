from dataclasses import replace
from datetime import UTC, datetime

import pytest

from campaign import roster
from campaign.models import Campaign, FrozenScenario, Role, Unit, campaigns
from tests.war import War
from wargame.formats import rules_section
from wargame.rulebook.standard import STANDARD

NEW = "/campaigns/new/"
FORM = {"scenario": "fulda-gap", "title": "Winter League", "zone": "Europe/Berlin"}
FORM |= {"days": 7, "orders_day": 3, "results_day": 7, "hour": 22}


def test_a_webmaster_starts_a_campaign_with_its_own_deadlines(war):
    page = war.client("webmaster").post(NEW, FORM, follow=True)
    campaign = Campaign.objects.get(slug="winter-league")
    assert "Now appoint its commanders" in page.text
    assert campaign.current.deadline == datetime(2027, 1, 6, 21, tzinfo=UTC)
    assert not campaign.public
    opening = campaign.scenario.opening
    assert campaign.hexes.count() == opening.board.columns * opening.board.rows
    assert [unit.key for unit in Unit.objects.filter(formation__campaign=campaign)] == [
        *opening.units
    ]
    assert campaign.hexes.filter(landmark="Fulda").count() == 1


def test_a_repeated_click_starts_one_campaign(war):
    client = war.client("webmaster")
    client.post(NEW, FORM)
    assert "already run a campaign with this title" in client.post(NEW, FORM).text
    assert Campaign.objects.filter(title="Winter League").count() == 1


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"orders_day": 7}, "cannot be due on the same day"),
        ({"days": 5}, "only 5 days"),
        ({"orders_day": 10**20}, "less than or equal to 28"),
        ({"zone": "Mars/Olympus"}, "Select a valid choice"),
        ({"scenario": "../secret"}, "Select a valid choice"),
        ({"title": " "}, "required"),
    ],
)
def test_a_mistake_in_the_form_is_named_and_starts_nothing(war, change, error):
    assert error in war.client("webmaster").post(NEW, FORM | change).text
    assert Campaign.objects.count() == 1


def test_only_the_owner_and_webmasters_start_campaigns(war):
    assert war.client("stranger").post(NEW, FORM).status_code == 403
    roster.appoint(war.seat("webmaster"), war.seat("stranger").user, Role.WEBMASTER)
    assert war.client("stranger").post(NEW, FORM).status_code == 302


def test_two_campaigns_of_one_name_get_their_own_addresses_and_go_their_own_ways(war, travel):
    other = War(travel)
    war.to_battle()
    assert (war.campaign.slug, other.campaign.slug) == ("a-small-war", "a-small-war-2")
    assert (other.stage.kind, other.position.formations["guards"].assets) == ("orders", 2)
    assert FrozenScenario.objects.count() == 1


def test_a_running_campaign_keeps_its_numbers_when_the_standard_ones_change(war, monkeypatch):
    monkeypatch.setattr(rules_section, "STANDARD", replace(STANDARD, asset_price=1))
    campaigns._scenario.cache_clear()
    assert war.campaign.scenario.rules.asset_price == 1000
