"""Back, a second tab and a double click, on orders for wings, ships and long moves."""

import pytest
from playwright.sync_api import expect

from campaign.models import Role
from orders.models import OrderSheet
from tests.air_war import air_war
from tests.browser.orders.test_long_moves import LONG_MOVES
from tests.browser.orders.test_old_sheets import back, press, review
from tests.browser.orders.test_order_sheet import row, stored
from tests.war import War
from tests.wargame.narrow_sea import scenario_at_sea, ships

AT_SEA = scenario_at_sea({"bfleet": ships("E4", Cruiser=1)})
NAVAL_CAST = {"co": (Role.CO, "blue"), "xo": (Role.XO, "blue")}
CASES = {
    "air": (air_war(), {}, "guards", "gw", "task-strike-D4", "task-rebase-H5"),
    "sea": (AT_SEA, {"cast": NAVAL_CAST}, "blue", "bfleet", "task-sail-H4", "task-sail-C4"),
    "long": (
        LONG_MOVES,
        {},
        "guards",
        "g3",
        "task-operational_move-I1",
        "task-operational_move-I7",
    ),
}


def give(page, unit, code):
    line = row(page, unit)
    if line.locator("details").first.get_attribute("open") is None:
        line.locator("summary").first.click()
    expect(line.get_by_role("group").first).to_be_visible()
    with page.expect_response(lambda response: response.request.method == "POST"):
        if line.locator(f'option[value="{code}"]').count():
            line.locator(f'select:has(option[value="{code}"])').select_option(code)
        else:
            line.locator(f'[value="{code}"]').check()


@pytest.mark.parametrize("case", CASES)
def test_an_old_page_does_not_undo_the_xos_task_and_a_double_click_submits_once(
    windows, travel, case
):
    scenario, cast, formation, unit, first, second = CASES[case]
    war = War(travel, scenario, **cast)
    co, xo = (windows.open(war.client(who)) for who in ("co", "xo"))
    for page, code in ((co, first), (xo, second)):
        page.goto(war.url("orders:sheet", war.stage.pk, formation))
        give(page, unit, code)
        review(page)
        assert stored() == {unit: code}

    press(co, "Submit these orders")
    expect(co.get_by_text("Orders received")).to_have_count(0)
    assert not OrderSheet.objects.get().submitted_at
    windows.errors[:] = [error for error in windows.errors if "409" not in error]
    back(co)
    back(co)
    co.reload()
    review(co)
    co.get_by_role("button", name="Submit these orders").dblclick()
    expect(co.get_by_text("Orders received")).to_be_visible()
    assert stored() == {unit: second}
