"""A newcomer's way from the front page to their first submitted attack."""

import pytest
from playwright.sync_api import expect

from accounts.models import User
from campaign.storage.situations import as_resolved
from orders.models import OrderSheet
from tests.browser.windows import DESKTOP, PHONE, scrolls_sideways, serious_findings
from tests.clients import Client
from tests.umpire.solo.playing import allow
from tests.war import War
from wargame.rulebook.state.events import What

COUNT_CLICKS = """addEventListener("pointerdown", () => {
  sessionStorage.clicks = Number(sessionStorage.clicks ?? 0) + 1;
}, { capture: true });"""
"""The browser counts them, so that the test cannot leave one out."""


def newcomer(windows, **looks):
    allow()
    client = Client()
    client.force_login(User.objects.create_user("newcomer"))
    return windows.open(client, **looks)


def faults_of(page):
    return serious_findings(page) + ["scrolls sideways"] * scrolls_sideways(page)


def tap(page, target):
    """Where it is on the screen now, with no scrolling to it."""
    expect(target).to_be_in_viewport(ratio=0.999)  # Chromium rounds a scaled shape's box
    box = target.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.mark.parametrize("looks", [DESKTOP, PHONE | {"color_scheme": "dark"}], ids=["1440", "390"])
def test_from_the_front_page_to_a_submitted_first_attack_in_six_clicks(windows, looks):
    page = newcomer(windows, **looks)
    page.add_init_script(COUNT_CLICKS)
    page.goto("/")
    page.get_by_role("button", name="Play as Warsaw Pact in Fulda Gap 1988").click()

    for words in ("open the way west", "objectives at the end of turn 10", "NATO is winning"):
        expect(page.get_by_text(words)).to_be_in_viewport(ratio=1)
    expect(page.locator(".tallies")).to_be_in_viewport(ratio=1)
    tap(page, page.get_by_role("link", name="Give your first order"))

    guide = page.get_by_role("region", name="Your first order")
    expect(guide.get_by_text("Choose a unit")).to_be_in_viewport()
    unit = guide.get_attribute("data-suggested")
    tap(page, page.locator(".first-order-ring"))
    expect(guide.get_by_text("Give its order")).to_be_in_viewport()
    tap(page, page.locator(".offer-attack").first)
    expect(guide.get_by_text("That is a draft")).to_be_in_viewport()
    assert faults_of(page) == []
    tap(page, page.get_by_role("button", name="Review and submit"))
    expect(guide.get_by_text("Check the odds")).to_be_in_viewport()
    tap(page, page.get_by_role("button", name="Submit these orders"))

    expect(page.get_by_role("link", name="Give turn 2’s orders")).to_be_in_viewport()
    assert page.evaluate("sessionStorage.clicks") == "6"
    sheet = next(each for each in OrderSheet.objects.all() if unit in each.orders.units)
    assert sheet.submitted_by.username == "newcomer"
    game = sheet.stage.campaign
    _, events = as_resolved(game, game.stages.get(turn=1, kind="battles"))
    assert any(event.what is What.ATTACKED and event.unit == unit for event in events)


def test_the_same_way_needs_neither_a_script_nor_a_mouse(windows):
    page = newcomer(windows, java_script_enabled=False)
    page.goto("/solo/")
    page.get_by_role("button", name="Play as Warsaw Pact in Fulda Gap 1988").press("Enter")
    page.get_by_role("link", name="Give your first order").press("Enter")
    page.get_by_role("region", name="Your first order").get_by_role("link").press("Enter")
    page.locator("details[open] [data-maneuver=attack]").first.press("Space")
    page.get_by_role("button", name="Review and submit").press("Enter")
    page.get_by_role("button", name="Submit these orders").press("Enter")
    expect(page.get_by_role("link", name="Give turn 2’s orders")).to_be_visible()
    assert (
        sum(len(each.orders.units) for each in OrderSheet.objects.exclude(submitted_by=None)) == 1
    )


def test_a_visitors_front_page_is_sound_and_a_skipped_guide_stays_away(windows, travel):
    war = War(travel, public=True)
    page = windows.open(**PHONE)
    page.goto("/")
    expect(page.locator(".welcome .chart")).to_be_in_viewport(ratio=1)
    assert faults_of(page) == []

    User.objects.update(needs_guide=True)
    page = windows.open(war.client("co"))
    page.goto(war.url("campaign:map"))
    with page.expect_response("**/skip/"):
        page.get_by_role("button", name="Skip the guide").click()
    expect(page.locator(".first-order, .first-order-ring")).to_have_count(0)
    page.reload()
    expect(page.locator("#sheet")).to_be_attached()
    expect(page.locator(".first-order")).to_have_count(0)
