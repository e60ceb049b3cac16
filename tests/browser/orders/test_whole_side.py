"""All of a commander's formations on one map, and the map's search."""

import pytest
from playwright.sync_api import expect

from orders.models import OrderSheet
from orders.sheets import drafting
from orders.sheets.wording import full_code
from tests.browser.orders.test_order_sheet import once_held, point_at, row
from tests.browser.windows import PHONE, scrolls_sideways, serious_findings
from tests.orders.command_map.test_command_map import folding, whole_side  # noqa: F401
from tests.war import SCENARIO, War
from wargame.rulebook.planning.legal_orders import options_for

COUNT_CLICKS = """addEventListener("click", (event) => {
  if (event.isTrusted && event.detail) sessionStorage.clicks = +(sessionStorage.clicks ?? 0) + 1;
}, true)"""
MIDDLE = """(selector) => {
  const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""


@pytest.fixture
def war(transactional_db, travel):
    """The CO of the Guards commands the Tanks too, as their deputy."""
    war = War(travel, SCENARIO)
    war.enlist({"co": ("deputy", "tanks")})
    return war


def stored():
    sheets = OrderSheet.objects.all()
    return {id: full_code(order) for each in sheets for id, order in each.orders.units.items()}


def click(page, selector):
    """One click of the mouse, wherever the map has come to rest."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    page.mouse.click(*page.evaluate(MIDDLE, selector))


def test_a_whole_side_in_fulda_gap_takes_two_clicks_a_unit_and_two_to_submit(
    windows, transactional_db, travel
):
    war = whole_side(travel, "fulda-gap", "red")
    position, wanted = war.position, {}
    units = [unit for unit in position.units.values() if unit.side == "red" and unit.hex]
    offered = options_for(war.campaign.scenario.rules, position, units)
    page = windows.open(war.client("marshal"))
    page.add_init_script(COUNT_CLICKS)
    page.goto(war.url("campaign:map"))

    for unit in units:
        kinds = {each.maneuver: each for each in offered[unit.id]}
        option = kinds.get("attack") or kinds["move"]
        wanted[unit.id] = full_code(option.order)
        click(page, f'.stack [data-unit="{unit.id}"] .card')
        click(page, f'.offer[data-mark="{option.path[-1]}"] .edge')
    page.get_by_role("button", name="Review and submit").click()
    page.get_by_role("button", name="Submit these orders").click()

    expect(page.get_by_text("Your orders are received")).to_be_visible()
    assert stored() == wanted
    assert drafting.who_has_submitted(war.stage) == {unit.formation for unit in units}
    assert int(page.evaluate("sessionStorage.clicks")) == 2 * len(units) + 2


def test_on_a_phone_the_map_and_the_chosen_units_orders_show_together(windows, war):
    page = windows.open(war.client("co"), has_touch=True, **PHONE)
    page.goto(war.url("campaign:map"))
    page.touchscreen.tap(*point_at(page, "t1"))
    dig = row(page, "t1").get_by_role("radio", name="Dig in")
    for each in (page.locator("#map"), dig, page.get_by_role("heading", name="The Tanks")):
        expect(each).to_be_in_viewport(ratio=0.99)
    page.touchscreen.tap(*point_at(page, "a1"))
    expect(page.locator("#account")).to_contain_text("1 of 6")
    expect(page.locator("#status-tanks")).to_contain_text("1 asset")
    assert (serious_findings(page), scrolls_sideways(page)) == ([], False)

    page.touchscreen.tap(*point_at(page, "a1"))
    expect(page.locator("#details")).to_contain_text("Unit A1")
    assert stored() == {"t1": "move-NW"}


@pytest.mark.usefixtures("folding")
def test_in_a_large_command_a_tap_that_outruns_the_units_row_still_counts(windows, war):
    page, held = windows.open(war.client("co")), []
    page.goto(war.url("campaign:map"))
    page.route("**/orders/all/", lambda route: held.append((route, route.fetch())), times=1)
    for unit in ("g1", "a1", "t1", "a1"):
        page.mouse.click(*point_at(page, unit))
    route, answer = once_held(page, held)
    route.fulfill(response=answer)
    expect(page.locator("#account")).to_contain_text("2 of 6")
    assert stored() == {"g1": "move-W", "t1": "move-NW"}
    expect(page.locator("#rows-guards .order-row")).to_have_count(0)

    guards = page.get_by_role("button", name="The Guards")
    guards.press("Enter")
    expect(row(page, "g1").locator(".given")).to_contain_text("Attack W")
    expect(guards).to_have_attribute("aria-expanded", "true")
    expect(guards).to_be_focused()
    assert serious_findings(page) == []


def test_a_tap_on_a_stack_goes_to_its_next_unit_without_an_order(windows, war):
    war.submit("guards", g1="move-SW")
    for _ in range(2):
        war.pass_deadline()
    page = windows.open(war.client("co"))
    page.goto(war.url("campaign:map"))
    for _ in range(2):
        page.mouse.click(*point_at(page, "t1"))
        page.locator("details[open]").get_by_role("radio", name="Dig in").check()
    expect(page.locator("#account")).to_contain_text("2 of 6")
    page.mouse.click(*point_at(page, "t1"))
    expect(page.locator(".fan [data-unit]")).to_have_count(2)


def test_a_search_chooses_ones_own_unit_and_shows_a_town_without_giving_an_order(windows, war):
    page = windows.open(war.client("co"))
    page.goto(war.url("campaign:map"))
    box = page.get_by_role("searchbox")
    box.fill("ALTDÖRF")
    box.press("Enter")
    expect(page.locator("#details")).to_contain_text("D4 (Altdorf)")

    page.keyboard.press("/")
    page.keyboard.type("tanks")
    expect(page.locator("#found a")).to_have_count(2)
    assert serious_findings(page) == []
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(row(page, "t1").get_by_role("radio", name="Dig in")).to_be_visible()

    box.fill("d4")
    box.press("Enter")
    expect(page.locator(".map-readout")).to_contain_text("Attack here")
    assert stored() == {}
    page.keyboard.press("Enter")
    expect(row(page, "t1").locator(".given")).to_contain_text("Attack NW")
