"""Pages with a map, on a phone held sideways."""

import pytest
from playwright.sync_api import expect

from tests.browser.orders.test_order_sheet import choose, point_at, row
from tests.browser.windows import scrolls_sideways

SIDEWAYS = pytest.mark.parametrize(("width", "height"), [(844, 390), (667, 375)])
ROWS_THAT_SHOW = """() => {
  const x = innerWidth - 40, list = ".split-side", bars = "#steps, .worksheet-foot";
  const shows = (top) => top?.closest(list) && !top.closest(bars);
  const ys = Array.from({ length: innerHeight }, (_, y) => y);
  return ys.filter((y) => shows(document.elementFromPoint(x, y))).length;
}"""


@SIDEWAYS
def test_the_unit_list_gets_most_of_the_height_beside_a_map_that_gets_it_all(
    windows, war, width, height
):
    page = windows.open(war.client("co"), viewport={"width": width, "height": height})
    for url in (
        war.url("orders:sandbox", war.stage.pk),
        war.url("orders:sheet", war.stage.pk, "guards"),
    ):
        page.goto(url)
        page.locator("summary", has_text="Unit G1").click()
        assert page.evaluate(ROWS_THAT_SHOW) > 0.8 * height
        box = page.locator("#map").bounding_box()
        assert (round(box["y"]), round(box["height"])) == (0, height)
        assert not scrolls_sideways(page)

    page.mouse.click(*point_at(page, "a1"))
    expect(row(page, "g1").locator(".given")).to_contain_text("Attack W")
    choose(page, "g3", "Dig in")
    expect(page.get_by_role("button", name="Review and submit")).to_be_in_viewport(ratio=1)
    expect(page.locator("#saving")).to_be_in_viewport()
