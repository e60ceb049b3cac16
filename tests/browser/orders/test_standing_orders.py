"""Marching to a far hex, and submitting at the deadline, as a commander does it."""

from playwright.sync_api import expect

from tests.browser.orders.test_order_sheet import WIDTHS, open_desk, point_at, row, stored
from tests.browser.windows import scrolls_sideways, serious_findings


@WIDTHS
def test_a_far_hex_is_a_destination_and_the_draft_can_wait_for_the_deadline(windows, war, size):
    page = open_desk(windows, war, **size)
    page.mouse.click(*point_at(page, "g3"))
    page.mouse.click(*point_at(page, "thq"))
    expect(row(page, "g3").locator(".given")).to_contain_text("March to I6")
    expect(page.locator("#map-drawing .routes .badge")).to_have_count(1)
    assert (serious_findings(page), scrolls_sideways(page)) == ([], False)

    page.get_by_role("button", name="Review and submit").click()
    page.get_by_role("button", name="Submit at the deadline").click()
    expect(page.get_by_text("This draft will be submitted at the deadline")).to_be_visible()
    war.pass_deadline()
    assert war.where("g3") != "F4"


def test_a_destination_is_typed_without_javascript(windows, war):
    page = open_desk(windows, war, java_script_enabled=False)
    row(page, "g3").locator("summary").click()
    expect(row(page, "g3").get_by_label("Destination")).to_be_hidden()
    row(page, "g3").get_by_role("radio", name="March to").check()
    row(page, "g3").get_by_label("Destination").fill("I4")
    page.keyboard.press("Enter")
    expect(row(page, "g3").locator(".given")).to_contain_text("March to I4")
    assert stored() == {"g3": "move-E-E"}


def test_a_destination_is_not_called_saved_until_it_is_finished(windows, war):
    page = open_desk(windows, war)
    row(page, "g3").locator("summary").click()
    row(page, "g3").get_by_role("radio", name="March to").check()
    row(page, "g3").get_by_label("Destination").press_sequentially("I4")
    expect(page.locator("#saving")).to_contain_text("Not saved yet")
    assert not page.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))")
    page.keyboard.press("Tab")
    expect(page.locator("#saving")).to_contain_text("Draft saved")
    assert stored() == {"g3": "move-E-E"}
