"""A map of areas, in a commander's hands and in the editor."""

from playwright.sync_api import expect

from orders.models import OrderSheet
from orders.sheets.wording import choice_code
from scenarios.editing.operations import grid_of
from tests.browser.scenarios.test_editor import settle
from tests.browser.windows import PHONE, scrolls_sideways, serious_findings
from tests.scenarios.authors import Author
from tests.war import SCENARIO, War
from tests.wargame.area_maps import area_for, on_areas
from wargame.rulebook.forces.orders import Action, Order

C4, D4, E3, E4, F4 = map(area_for, ("C4", "D4", "E3", "E4", "F4"))
AREAS = on_areas(SCENARIO)
ON_THE_SCREEN = """([x, y]) => {
  const chart = document.querySelector("#map-drawing > svg");
  const point = new DOMPoint(x, y).matrixTransform(chart.getScreenCTM());
  return [point.x, point.y];
}"""


def spot(page, area, east=0, south=0):
    x, y = next(each["center"] for each in AREAS["map"]["areas"] if each["name"] == area)
    return page.evaluate(ON_THE_SCREEN, [x + east, y + south])


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()
    settle(page)


def test_on_a_phone_a_tap_on_a_unit_and_one_anywhere_in_an_area_give_the_order(windows, travel):
    war = War(travel, AREAS)
    page = windows.open(war.client("co"), **PHONE, has_touch=True)
    page.goto(war.url("orders:sheet", war.stage.pk, "guards"))
    page.locator('.stack [data-unit="g1"] .card').tap(force=True)
    expect(page.locator(".offer-attack")).to_have_attribute("data-mark", D4)
    expect(page.locator(".offer-move")).to_have_count(5)
    page.touchscreen.tap(*spot(page, D4, east=80, south=30))
    expect(page.locator("#row-g1")).to_contain_text(f"Attack: {D4} (Altdorf)")
    assert OrderSheet.objects.get().orders.units["g1"].path == (D4,)
    assert (serious_findings(page), scrolls_sideways(page)) == ([], False)


def test_the_keyboard_goes_from_area_to_area_and_the_replay_slides(windows, travel):
    war = War(travel, AREAS)
    war.submit("guards", g3=choice_code(Order(Action.MOVE, (E4,))))
    war.pass_deadline()
    page = windows.open(war.client("enemy"))
    page.goto(war.url("campaign:replay"))
    page.mouse.click(*spot(page, C4, east=70))
    page.locator(".map-window").press("ArrowRight")
    expect(page.locator(".map-readout")).to_contain_text(f"{D4} (Altdorf). Unit A1")
    page.get_by_role("link", name="Next step").click()
    expect(page.locator('.stack [data-unit="g3"]')).to_have_attribute("data-hex", E4)
    page.mouse.click(*spot(page, F4, east=70))
    expect(page.locator(".map-readout")).to_have_text(F4)


def test_the_editor_renames_splits_merges_and_unlinks_by_hand(windows):
    author = Author(AREAS)
    page = windows.open(author.client)
    page.goto(author.url("map") + "?tool=area")
    page.mouse.click(*spot(page, F4, east=60))
    expect(page.locator("#area-name")).to_be_focused()
    page.keyboard.type("Tata\n")
    expect(page.locator("[data-town=Tata]")).to_have_text("Tata")
    page.keyboard.type("3")
    drag(page, spot(page, C4, south=-60), spot(page, C4, south=60))
    page.keyboard.type("2")
    drag(page, spot(page, E4), spot(page, E3))
    page.keyboard.type("L")
    page.keyboard.down("Shift")
    drag(page, spot(page, E4), spot(page, D4))
    areas = grid_of(author.document).graph
    assert (f"{C4} 2" in areas, E3 in areas) == (True, False)
    assert ("Tata" in areas.adjacent(E4), D4 in areas.adjacent(E4)) == (True, False)
    assert serious_findings(page) == []
