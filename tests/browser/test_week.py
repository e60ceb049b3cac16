"""The demo, as someone with a fresh clone meets it: a real process, worker and browser."""

import pytest
from playwright.sync_api import expect

from bench.rig.processes import FULDA
from tests.browser.windows import Windows


@pytest.fixture
def demo(chromium, start, tmp_path):
    windows = Windows(chromium, start(*FULDA, "demo", "--port", 0, "--data", tmp_path).address)
    yield windows
    windows.close()
    assert windows.errors == []


def sign_in(demo, role):
    page = demo.open(timezone_id="Europe/Berlin")
    page.goto("/")
    page.get_by_role("button", name=role).click()
    return page


def give_orders(page, unit, choice, in_words):
    page.goto("/")
    page.get_by_role("link", name="Open the order sheet").click()
    page.locator("summary", has_text=unit).click()
    page.get_by_role("radio", name=choice).check()
    page.get_by_role("button", name="Review and submit").click()
    expect(page.get_by_role("heading", name="Check the orders")).to_be_visible()
    expect(page.locator(".given", has_text=in_words)).to_be_visible()
    page.get_by_role("button", name="Submit these orders").click()
    expect(page.get_by_text("Orders received")).to_be_visible()


def jump(page, stage):
    page.goto("/")
    page.get_by_role("button", name="Jump to the next deadline").click()
    expect(page.locator(".brief .tag")).to_have_text(stage)


def open_the_battle(page):
    page.goto("/")
    page.get_by_role("link", name="Open the battle").click()


def fight(red, blue, winner, lost):
    open_the_battle(red)
    red.get_by_role("link", name="File your report").click()
    red.get_by_role("radio", name=winner).check()
    for label, count in lost.items():
        red.get_by_label(label).fill(str(count))
    red.get_by_role("button", name="File the report").click()
    expect(red.get_by_text("One report in")).to_be_visible()
    open_the_battle(blue)
    blue.get_by_role("button", name="Confirm their report").click()
    expect(blue.get_by_text("Reports agree", exact=True)).to_be_visible()


def test_two_commanders_play_the_surprise_attack_and_then_a_full_week(demo):
    red, blue = sign_in(demo, "CO, 8th Guards Army"), sign_in(demo, "CO, 8th Infantry Division")
    expect(red.locator("p.due")).to_contain_text("Orders are due by")
    expect(blue.get_by_text("is taken by surprise")).to_be_visible()

    division = "39th Guards Motor Rifle Division"
    give_orders(red, division, "Attack SW O10", "Attack SW: O10 (Hünfeld)")
    jump(red, "Turn 1: battles")
    fight(red, blue, "Draw", {"Warsaw Pact T80 lost": 2})
    jump(blue, "Turn 2: orders")

    give_orders(red, division, "Attack SW O10", "Attack SW: O10 (Hünfeld)")
    give_orders(blue, "1st Squadron", "Dig in", "Dig in")
    jump(blue, "Turn 2: battles")
    red.goto("/")
    red.get_by_role("button", name="Jump to the next battle").click()
    expect(red.locator(".next-battle")).to_contain_text("under way")
    fight(red, blue, "Warsaw Pact won", {"NATO M1A1 lost": 1})
    jump(red, "Turn 3: orders")

    blue.goto("/")
    blue.get_by_role("link", name="Latest turn report").click()
    blue.get_by_text("Every event and rule", exact=True).click()
    expect(blue.get_by_text("It advanced into O10 (Hünfeld)")).to_be_visible()
    lost = "lost 6 M1A1 in the battle for O10"
    expect(blue.get_by_text(lost)).to_be_visible()
    blue.get_by_role("link", name="Map", exact=True).click()
    expect(blue.locator('#map [data-hex="O10"][data-unit]')).to_contain_text("39 GMRD")
