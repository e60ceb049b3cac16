"""A head fills in and submits a national sheet, on its page or by the API."""

import pytest

from campaign.history.chronicle import chronicle_of
from campaign.history.news.front_page import news_of
from campaign.models import Campaign, Role
from tests.api import calling
from tests.orders.national.cabinet import decide, national_war, opened, sheet_url, submit
from tests.umpire.archives.campaigns import archive_of, imported
from umpire.corrections.carrying_over import drop_orders_to_absent_units
from wargame.rulebook.options.theater.politics.records import Policy

pytestmark = pytest.mark.usefixtures("db", "quick_pictures")


@pytest.fixture
def war(travel):
    return national_war(travel)


def drafted(war):
    return war.stage.sheets.get().orders.directive("gov-red", Policy)


def test_a_head_is_led_from_home_to_the_sheet_and_the_enemy_reads_what_came_of_it(war):
    home = war.client("head").get("/").text
    assert "Submit the national sheet of Redland" in home
    assert sheet_url(war) in home
    assert "The draft is saved" in decide(war, pressure="midland").text
    receipt = submit(war).text
    assert "Orders received" in receipt
    assert "Pressure: Midland: undecided, 100% chance" in receipt
    war.pass_deadline()
    report = war.client("enemy").get(war.url("campaign:turn", 1)).text
    assert "Redland pressed Midland, which moved 25 toward East" in report


def test_an_old_page_neither_undoes_nor_silently_overwrites_a_newer_choice(war):
    old = opened(war)
    decide(war, pressure="midland")
    decide(war, old)
    clash = decide(war, old, declare_war="midland").text
    assert "changed it after you opened this page" in clash
    assert drafted(war) == Policy("midland")


def test_a_double_click_saves_once(war):
    page = opened(war)
    answers = [decide(war, page, pressure="midland").text for _ in range(2)]
    assert all("The draft is saved" in each for each in answers)
    assert war.stage.sheets.get().revision == 1


def test_a_choice_that_is_not_offered_is_refused(war):
    assert "Select a valid choice" in decide(war, pressure="blueland").text
    assert not war.stage.sheets.exists()


@pytest.mark.parametrize("who", ["enemy-head", "co"])
def test_only_the_heads_staff_changes_the_sheet(war, who):
    data = opened(war) | {"politics-pressure": "midland"}
    assert war.client(who).post(sheet_url(war), data).status_code == 403


def test_the_computer_drafts_for_a_head_who_asks(war):
    war.client("head").post(sheet_url(war), opened(war) | {"computer": ""})
    assert drafted(war) == Policy("midland")


def test_the_computer_covers_for_a_head_who_submits_nothing(war):
    Campaign.objects.update(computer_covers=True)
    war.pass_deadline()
    report = war.client("enemy").get(war.url("campaign:turn", 1)).text
    assert "Redland pressed Midland" in report


def test_the_api_offers_the_same_choices_and_refuses_others(war):
    client = calling.Caller(war, "head").client
    url = f"/api/v1/campaigns/{war.campaign.slug}/stages/{war.stage.pk}/sheets/gov-red"

    def patch(revision=0, **policy):
        body = {"revision": revision, "directives": {"politics": policy}}
        return client.patch(url, body, content_type="application/json")

    assert list(client.get(url).json()["choices"]["politics"]["pressure"]) == ["midland"]
    for bad in ({"pressure": "blueland"}, {"pressure": 3}, {"take_sides": {"a/b": "midland"}}):
        assert patch(**bad).status_code == 422
    assert patch(pressure="midland").json()["directives"]["politics"]["pressure"] == "midland"
    assert patch(declare_war="midland").status_code == 409
    assert drafted(war) == Policy("midland")


def test_a_neutral_at_war_makes_the_headline_and_its_army_is_named_in_play(war):
    decide(war, declare_war="midland")
    submit(war)
    for _ in range(2):
        war.pass_deadline()
    assert "Midland entered the war on the side of West" in war.text("enemy", "campaign:turn", 1)
    news = news_of(war.seat(None), chronicle_of(war.seat(None))[:1])
    assert news.headline.startswith("Midland")
    assert "Midland Guard" in war.text("enemy", "orders:sheet", war.stage.pk, "armor")


def test_undoing_an_edit_keeps_a_national_sheet(war):
    decide(war, pressure="midland")
    drop_orders_to_absent_units(war.stage)
    assert drafted(war) == Policy("midland")


def test_an_archive_keeps_the_sheets_the_open_border_and_the_raised_army(war):
    decide(war, declare_war="midland")
    submit(war)
    for _ in range(2):
        war.pass_deadline()
    decide(war, offer_a_pact="blueland")
    copy = imported(archive_of(war), war.travel)
    assert copy.position == war.position
    assert not copy.position.board.closed
    assert drafted(copy) == Policy(offer_a_pact="blueland")


def test_someone_with_units_and_a_government_is_shown_the_way_to_both_sheets(war):
    war.enlist({"co": (Role.DEPUTY, "gov-red")})
    assert "is submitted by itself, and is not in yet" in war.text("co", "orders:all")
    war.submit("guards")
    assert sheet_url(war) in war.text("co", "orders:all")
    assert "national sheet, turn 1" in war.text("head", "orders:all")
    assert "Treasury" not in war.text("head", "campaign:map")
