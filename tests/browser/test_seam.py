"""A map that wraps, on which a player follows a unit across the seam."""

from playwright.sync_api import expect

from campaign.models import Annotation, Role
from orders.models import OrderSheet
from tests.browser.windows import PHONE, serious_findings
from tests.war import War
from tests.wargame.cartography.test_seam import LAP, ring_file

ON_THE_SCREEN = """([x, y]) => {
  const chart = document.querySelector("#map-drawing > svg");
  const point = new DOMPoint(x, y).matrixTransform(chart.getScreenCTM());
  return [point.x, point.y];
}"""


def drag(page, start, end):
    page.mouse.move(*page.evaluate(ON_THE_SCREEN, start))
    end = page.evaluate(ON_THE_SCREEN, end)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def test_a_phone_gives_an_order_draws_and_pans_across_the_seam(windows, travel):
    ring = ring_file()
    ring["units"][0]["hex"], red = "Third", ring["units"][1]["formation"]
    war = War(travel, ring, cast={"co": (Role.CO, red)})
    page = windows.open(war.client("co"), **PHONE, has_touch=True)
    page.goto(war.url("orders:sheet", war.stage.pk, red) + f"#map={LAP - 20},100,60")
    page.locator('#map-drawing .stack [data-unit="r1"] .card').tap(force=True)
    expect(page.locator('.map-copy .offer[data-mark="West"]')).to_be_attached()
    page.touchscreen.tap(*page.evaluate(ON_THE_SCREEN, [LAP + 60, 150]))
    expect(page.locator("#row-r1 summary").first).to_contain_text("West")
    assert "West" in str(OrderSheet.objects.get().orders.units["r1"])
    assert serious_findings(page) == []

    page.locator("#pencil").tap()
    page.locator("[data-tool=arrow]").tap()
    drag(page, [LAP + 100, 30], [LAP - 100, 30])
    expect(page.locator(".map-copy .annotations-saved .annotation")).to_be_attached()
    assert [round(x, -1) for x, _ in Annotation.objects.get().points] == [LAP + 100, LAP - 100]
    page.locator("[data-do=close]").tap()

    drag(page, [LAP + 120, 180], [LAP - 80, 180])
    page.wait_for_url(lambda url: 0 < int(url.partition("#map=")[2].split(",")[0]) < 400)
