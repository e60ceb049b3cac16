"""A map that wraps, on which a player follows the Pacific across the seam."""

from playwright.sync_api import expect

from campaign.models import Role
from orders.models import OrderSheet
from tests.browser.windows import PHONE, serious_findings
from tests.war import War
from wargame.formats.library import shipped_file

WORLD = shipped_file("world-1941")
LAP = WORLD["map"]["wraps_at"]
CENTERS = {area["name"]: area["center"] for area in WORLD["map"]["areas"]}
ON_THE_SCREEN = """([x, y]) => {
  const chart = document.querySelector("#map-drawing > svg");
  const point = new DOMPoint(x, y).matrixTransform(chart.getScreenCTM());
  return [point.x, point.y];
}"""


def test_a_phone_orders_a_fleet_to_the_far_side_and_pans_on_round_the_world(windows, travel):
    war = War(travel, WORLD, cast={"co": (Role.CO, "pacific-command")})
    page = windows.open(war.client("co"), **PHONE, has_touch=True)
    _, y = CENTERS["Hawaiian Waters"]
    page.goto(war.url("orders:sheet", war.stage.pk, "pacific-command") + f"#map={LAP - 60},{y},45")
    page.locator('#map-drawing .stack [data-unit="us-battle-force"] .card').tap(force=True)
    expect(page.locator('.map-copy .offer[data-mark="California Waters"]')).to_be_attached()
    page.touchscreen.tap(*page.evaluate(ON_THE_SCREEN, [LAP + 60, y + 100]))
    expect(page.locator("#row-us-battle-force summary").first).to_contain_text("California Waters")
    assert "California Waters" in str(OrderSheet.objects.get().orders.units["us-battle-force"])
    assert serious_findings(page) == []

    start = page.evaluate(ON_THE_SCREEN, [LAP + 200, y - 150])
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] - 180, start[1], steps=4)
    page.mouse.up()
    page.wait_for_url(lambda url: 0 < int(url.partition("#map=")[2].split(",")[0]) < 400)
