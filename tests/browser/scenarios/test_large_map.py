from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.campaign.maps.test_crowded_maps import WIDE_WAR
from tests.war import SCENARIO, War
from wargame.cartography import crowding
from wargame.cartography.shapes import center
from wargame.rulebook.map.places import hex_named


def color_low_on_the_map(page):
    return Image.open(BytesIO(page.screenshot())).getpixel((300, 760))


@pytest.mark.parametrize("layout", ["pointy", "flat"])
def test_a_large_map_gets_its_names_and_ground_where_the_reader_looks(windows, travel, layout):
    scenario = SCENARIO | {
        "map": SCENARIO["map"] | {"columns": 120, "rows": 100, "hexes": layout},
        "geography": {"terrain": {"forest": ["BZ60:CC90"], "hills": ["BA70:BY72"]}},
        "control": {"blue": ["A1:D100"], "red": ["E1:DP100"]},
    }
    war = War(travel, scenario)
    page = windows.open(war.client("player"))
    page.goto(war.url("campaign:map"))
    expect(page.locator("#map")).to_have_attribute("data-zoom", "far")
    assert page.locator(".hex-names text, .ground-tile").count() == 0

    at_first = color_low_on_the_map(page)

    x, y = center(war.position.board, hex_named("CB71"))
    with page.expect_response(lambda answer: "window=" in answer.url) as tile:
        page.evaluate(f"location.hash = 'map={x},{y},100'")
    assert tile.value.ok
    name = page.locator(".hex-names text").get_by_text("CB71", exact=True)
    assert (name.get_attribute("x"), name.get_attribute("y")) == (str(x), str(y))
    assert page.locator(".hex-names text").count() < 1000
    page.locator(".map-window").click()
    expect(page.locator("#details")).to_contain_text("CB71")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".map-readout")).to_contain_text("CC71")
    page.keyboard.press("0")
    expect(page.locator(".ground-tile")).to_have_count(0)
    page.wait_for_load_state("networkidle")
    assert color_low_on_the_map(page) == at_first


def test_a_crowded_map_gets_its_counters_where_the_reader_looks(windows, travel, monkeypatch):
    monkeypatch.setattr(crowding, "ROOM", 0)
    war = War(travel, WIDE_WAR)
    page = windows.open(war.client("co"))
    page.goto(war.url("campaign:map"))
    near, far = (page.locator(f'#map-drawing [data-unit="{id}"]') for id in ("g1", "g2"))
    expect(near).to_have_count(1)
    expect(far).to_have_count(0)

    x, y = center(war.position.board, hex_named("CB71"))
    page.evaluate(f"location.hash = 'map={x},{y},100'")
    far.click()
    expect(near).to_have_count(0)
    with page.expect_response(lambda answer: answer.request.method == "POST") as save:
        page.locator('#map-drawing [data-unit="a2"]').click()
    assert 'class="counter blue" data-unit="a2"' in save.value.text()
    expect(page.locator("#map-drawing .plans .arrow")).to_have_count(1)
    expect(far).to_be_visible()
    page.wait_for_load_state("networkidle")
