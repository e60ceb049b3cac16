"""Ordering a wing by taps on the map."""

import pytest
from playwright.sync_api import expect

from tests.air_war import air_war
from tests.browser.orders.test_order_sheet import WIDTHS, open_desk, point_at, row, stored
from tests.browser.windows import scrolls_sideways, serious_findings
from tests.war import War


@pytest.fixture
def war(transactional_db, travel):
    return War(travel, air_war(weather={}))


@WIDTHS
def test_a_tap_on_a_wing_and_one_on_the_enemy_order_a_strike(windows, war, size):
    page = open_desk(windows, war, **size)
    page.mouse.click(*point_at(page, "gw"))
    expect(page.locator(".offer-attack").first).to_be_attached()
    page.mouse.click(*point_at(page, "a1"))
    expect(row(page, "gw").locator(".given")).to_contain_text("Strike: D4 (Altdorf)")
    expect(page.locator("#map-drawing .arrow.support")).to_have_count(1)
    page.reload()
    expect(row(page, "gw").locator(".given")).to_contain_text("Strike: D4 (Altdorf)")
    assert stored() == {"gw": "task-strike-D4"}
    assert (serious_findings(page), scrolls_sideways(page)) == ([], False)
