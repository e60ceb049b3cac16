from dataclasses import replace
from datetime import UTC, datetime
from urllib.parse import urlencode

import pytest

from accounts.models import User
from campaign.models import Campaign, FrozenScenario, Role, campaigns
from campaign.roster import appointments
from tests.forms import fields_of
from tests.war import War
from wargame.formats.library import shipped_scenario
from wargame.formats.sections import rules
from wargame.rulebook.rules.standard import STANDARD
from wargame.rulebook.schedule.week import Week

NEW = "/campaigns/new/"
ANSWERS = {
    "scenario": {"scenario": "fulda-gap"},
    "deadlines": {
        "zone": "Europe/Berlin",
        "days": 7,
        "orders_day": 3,
        "results_day": 7,
        "hour": 22,
    },
    "rules": {"last_turn": 5, "surprised": "", "no_show_advantage": 2, "ruling_hours": 48}
    | {"cap": 2, "minutes": 60, "slot_day": 5, "slot_time": "19:00", "computer_covers": "on"},
    "name": {"title": "Winter League", "public": "yes"},
}
NAMED_ONLY = {"title": "Plain", "public": "no", "go": "found"}


@pytest.fixture
def owner(db, travel, client):
    client.force_login(User.objects.create(username="owner", is_superuser=True))
    return client


class Visit:
    """A browser with no scripts, going through the wizard."""

    def __init__(self, client):
        self.client, self.page = client, client.get(NEW)

    @property
    def step(self):
        return self.page.context["step"].key

    def press(self, go, **changes):
        action = self.page.context["action"]
        self.page = self.client.post(action, ANSWERS[self.step] | changes | {"go": go}, follow=True)
        return self.page.text

    def to_the_end(self):
        for go in ("deadlines", "rules", "name"):
            self.press(go)
        return self


def test_the_wizard_makes_a_campaign_with_all_its_answers_that_recruits_with_no_clock(owner):
    visit = Visit(owner).to_the_end()
    assert "5 turns of 7 days" in visit.page.text
    assert "The computer will command whatever stays vacant" in visit.press("found")
    campaign = Campaign.objects.get(slug="winter-league")
    scenario, battles = campaign.scenario, campaign.battle_settings
    assert (campaign.current.kind, campaign.current.deadline) == ("recruiting", None)
    assert (campaign.public, campaign.computer_covers, campaign.resolves_early) == (1, 1, 0)
    assert scenario.week == Week("Europe/Berlin", 7, 3, 7, 22, 48)
    assert (scenario.victory.last_turn, scenario.opening.surprised) == (5, None)
    assert scenario.rules.auto_resolver.no_show_advantage == 2
    assert (battles.cap, battles.minutes, battles.slot_day, battles.slot_time.hour) == (
        2,
        60,
        5,
        19,
    )
    assert [each.key for each in campaign.formations.all()] == [*scenario.opening.formations]


def test_beginning_starts_the_clock_once_at_the_deadline_that_the_wizard_showed(owner, travel):
    visit = Visit(owner).to_the_end()
    assert "Wed, Jan 6, 22:00 CET" in visit.page.text
    visit.press("found")
    assert "has begun, and" in visit.client.post("/c/winter-league/begin/", follow=True).text
    travel(datetime(2027, 1, 6, tzinfo=UTC))
    assert "already begun" in visit.client.post("/c/winter-league/begin/", follow=True).text
    deadline = Campaign.objects.get(slug="winter-league").current.deadline
    assert deadline == datetime(2027, 1, 6, 21, tzinfo=UTC)


def test_a_scenario_left_alone_keeps_its_own_numbers(owner):
    owner.post(f"{NEW}?scenario=central-front&step=name", NAMED_ONLY)
    made, shipped = Campaign.objects.get(title="Plain").scenario, shipped_scenario("central-front")
    itself = {item: replace(each, stand_in=None) for item, each in shipped.rules.equipment.items()}
    assert made.rules == replace(shipped.rules, equipment=itself)
    assert (made.week, made.victory) == (shipped.week, shipped.victory)
    assert made.opening.surprised == shipped.opening.surprised


def test_going_back_loses_nothing_not_even_a_mistake(owner):
    visit = Visit(owner).to_the_end()
    visit.press("rules", title="Half typed")
    visit.press("scenario", last_turn="many")
    visit.press("name", scenario="central-front")
    assert visit.step == "rules"
    assert fields_of(visit.page.text).items() >= {"last_turn": "many", "cap": "2"}.items()
    assert fields_of(visit.press("name"))["title"] == "Half typed"


def test_a_repeated_click_starts_one_campaign(owner):
    visit = Visit(owner).to_the_end()
    last_step = visit.page
    visit.press("found")
    visit.page = last_step
    assert "already run a campaign with this title" in visit.press("found")
    assert Campaign.objects.filter(title="Winter League").count() == 1


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"orders_day": 7}, "cannot be due on the same day"),
        ({"days": 5}, "only 5 days"),
        ({"orders_day": 10**20}, "less than or equal to 28"),
        ({"zone": "Mars/Olympus"}, "Select a valid choice"),
        ({"scenario": "../secret"}, "not on offer"),
        ({"no_show_advantage": "nan"}, "Enter a number"),
        ({"slot_day": 2}, "both a day and a time"),
        ({"title": " "}, "required"),
    ],
)
def test_a_mistake_on_any_step_is_named_and_starts_nothing(owner, change, error):
    url, form = f"{NEW}?step=name&{urlencode(change)}", NAMED_ONLY | change
    assert error in owner.post(url, form, follow=True).text
    assert not Campaign.objects.exists()


def test_only_the_owner_and_webmasters_start_campaigns(war):
    assert war.client("stranger").get(NEW).status_code == 403
    appointments.appoint(war.seat("webmaster"), war.seat("stranger").user, Role.WEBMASTER)
    assert war.client("stranger").get(NEW).status_code == 200


def test_two_campaigns_of_one_name_get_their_own_addresses_and_go_their_own_ways(war, travel):
    other = War(travel)
    war.to_battle()
    assert (war.campaign.slug, other.campaign.slug) == ("a-small-war", "a-small-war-2")
    assert (other.stage.kind, other.position.formations["guards"].assets) == ("orders", 2)
    assert FrozenScenario.objects.count() == 1


def test_a_running_campaign_keeps_its_numbers_when_the_standard_ones_change(war, monkeypatch):
    monkeypatch.setattr(rules, "STANDARD", replace(STANDARD, asset_price=1))
    campaigns.parsed_scenario.cache_clear()
    assert war.campaign.scenario.rules.asset_price == 1000
