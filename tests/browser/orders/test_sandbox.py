import json

from playwright.sync_api import expect

from tests.browser.windows import PHONE, scrolls_sideways, serious_findings
from wargame.formats.turn.turn_file import adjudicate


def open_sandbox(windows, war, **options):
    page = windows.open(war.client("enemy"), **options)
    page.goto(war.url("orders:current-sandbox"))
    return page


def counter(page, unit):
    return page.locator(f"#map-drawing [data-unit={unit}]")


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_a_player_orders_the_enemy_on_the_map_and_picks_the_result(windows, war):
    page = open_sandbox(windows, war, **PHONE, color_scheme="dark")
    press(page, "Show the whole map")
    counter(page, "g1").click()
    expect(page.locator("[data-mark=D4].offer-attack")).to_be_attached()
    counter(page, "a1").click()
    expect(page.locator("#given-g1")).to_have_text("Attack W: D4 (Altdorf)")
    assert serious_findings(page) == []

    press(page, "Battles")
    page.get_by_label("East wins").check()
    page.get_by_label("West M113 lost").fill("0")
    page.get_by_label("West M1A1 lost").fill("1")
    expect(page.locator("#verdict-D4")).to_contain_text("West loses 3 M1A1.")
    expect(page.get_by_label("West M1A1 lost")).to_be_focused()
    assert serious_findings(page) == []
    assert not scrolls_sideways(page)

    press(page, "Outcome")
    expect(counter(page, "g1")).to_have_attribute("data-hex", "D4")
    with page.expect_download() as download:
        press(page, "Download")
    units = adjudicate(json.loads(download.value.path().read_text()))["next"]["units"]
    assert {unit["id"]: unit["hex"] for unit in units}["g1"] == "D4"

    page.reload()
    expect(page.locator("#step")).to_contain_text("It advanced into D4")
    press(page, "Start over")
    expect(counter(page, "g1")).to_have_attribute("data-hex", "E4")


def test_the_keyboard_keeps_its_place_and_one_press_is_one_roll(windows, war):
    war.to_battle()
    page = open_sandbox(windows, war)
    page.get_by_role("button", name="Roll again").press("Enter")
    expect(page.locator("#verdict-D4")).to_contain_text("on roll 2")
    page.keyboard.press("Enter")
    expect(page.locator("#verdict-D4")).to_contain_text("on roll 3")
    page.get_by_label("Auto-resolve").press("ArrowRight")
    expect(page.get_by_label("East Leopard 2A4 lost")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#verdict-D4")).to_contain_text("on roll 3")
    expect(page.get_by_label("East Leopard 2A4 lost")).to_be_hidden()


def test_it_works_without_javascript(windows, war):
    page = open_sandbox(windows, war, java_script_enabled=False)
    page.get_by_label("Formation").select_option("guards")
    page.get_by_role("button", name="Show", exact=True).click()
    page.locator("summary", has_text="Unit G1").click()
    page.get_by_role("radio", name="Attack W D4").check()
    press(page, "Battles")
    page.get_by_label("West wins").check()
    press(page, "Outcome")
    expect(page.locator("#step")).to_contain_text("It was repulsed")


def test_after_fill_up_a_tap_on_the_next_unit_only_chooses_it(windows, war):
    page = open_sandbox(windows, war)
    counter(page, "a3").click()
    page.get_by_role("radio", name="Take replacements").check()
    press(page, "Fill up")
    expect(page.locator("#given-a3")).to_have_text("Take replacements: 20 M1A1")
    counter(page, "a1").click()
    expect(page.locator("details[open] #given-a1")).to_be_visible()
    expect(page.locator("#given-a3")).to_have_text("Take replacements: 20 M1A1")
