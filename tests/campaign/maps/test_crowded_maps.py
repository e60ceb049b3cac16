"""A map with too many counters for one page is drawn a window at a time."""

import html
import re

import pytest

from tests.war import SCENARIO, War
from wargame.cartography import crowding
from wargame.cartography.shapes import center
from wargame.rulebook.map.places import hex_named

FAR = {"g2": "CB71", "a2": "CA71"}
WIDE_WAR = SCENARIO | {
    "map": SCENARIO["map"] | {"columns": 120, "rows": 100},
    "geography": {"towns": [{"name": "Altdorf", "hex": "D4"}, {"name": "Fernau", "hex": "CC72"}]},
    "control": {"blue": ["A1:D100"], "red": ["E1:DP100"]},
    "units": [unit | {"hex": FAR.get(unit["id"], unit["hex"])} for unit in SCENARIO["units"]],
}


@pytest.fixture
def crowded(monkeypatch):
    monkeypatch.setattr(crowding, "ROOM", 0)


def counters(page):
    return set(re.findall(r'<g class="counter \w+" data-unit="([^"]+)"', page))


def far_window(war, who, page):
    x, y = center(war.position.board, hex_named("CB71"))
    url = html.unescape(re.search(r'data-windows="([^"]+)"', page)[1])
    joint = "&" if "?" in url else "?"
    return war.client(who).get(f"{url}{joint}window={x - 500}+{y - 500}+1000+1000").text


def test_a_map_with_room_is_drawn_whole(db, travel):
    page = War(travel, WIDE_WAR).text("co", "campaign:map")
    assert {"g1", "g2"} <= counters(page)
    assert "Fernau" in page
    assert "data-window" not in page


def test_the_page_has_the_readers_own_ground_and_other_windows_have_the_rest(db, travel, crowded):
    war = War(travel, WIDE_WAR)
    war.draft("guards", g1="dig", g2="move-W")
    page = war.text("co", "campaign:map")
    assert counters(page) == {unit["id"] for unit in SCENARIO["units"]} - {*FAR}
    assert ">Altdorf<" in page
    assert ">Fernau<" not in page
    assert re.search(r'class="beyond".*?</g>', page)[0].count("h1") == len(FAR)
    assert 'class="arrow' not in page.partition('id="map-drawing"')[2].partition("</svg>")[0]

    far = far_window(war, "co", page)
    assert counters(far) == {*FAR}
    assert ">Fernau<" in far
    assert 'class="arrow' in far


def test_a_window_shows_no_plan_or_unit_that_the_reader_may_not_know(db, travel, crowded):
    units = [unit for unit in WIDE_WAR["units"] if unit["id"] != "a2"]
    war = War(travel, WIDE_WAR | {"units": units, "rules": {"options": {"fog": {}}}}, public=True)
    page = war.text("co", "campaign:map")
    before = [far_window(war, who, page) for who in ("enemy", None)]
    war.draft("guards", g2="move-W")
    assert [far_window(war, who, page) for who in ("enemy", None)] == before
    assert [counters(each) for each in before] == [set(), set()]
    assert counters(far_window(war, "co", page)) == {"g2"}


def test_a_windows_overlays_are_those_of_the_whole_map(db, travel, crowded):
    war = War(travel, WIDE_WAR)
    war.submit("guards", g2="move-E")
    war.pass_deadline()
    page = war.client("player").get(war.url("campaign:map") + "?moves&supply").text
    far = far_window(war, "player", page)
    assert re.search(r'data-unit="a2".*?<title>[^<]*, cut off</title>', far)
    assert 'class="trails"' in far


@pytest.mark.parametrize("window", ["", "0 0 0 0", "0 0 9001 10", "a b c d"])
def test_a_window_that_is_none_or_too_wide_is_not_found(war, window):
    url = war.url("orders:map-window", war.stage.pk)
    assert war.client("co").get(url, {"window": window}).status_code == 404
