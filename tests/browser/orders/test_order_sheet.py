"""Giving orders by mouse, touch and keyboard, and with no JavaScript."""

import pytest
from playwright.sync_api import expect

from orders.models import OrderSheet
from orders.sheets.wording import full_code
from tests.browser.windows import DESKTOP, PHONE, serious_findings

WIDTHS = pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["1440", "390"])


def open_desk(windows, war, who="co", **options):
    page = windows.open(war.client(who), **options)
    page.goto(war.url("orders:sheet", war.stage.pk, "guards"))
    return page


def stored():
    return {id: full_code(order) for id, order in OrderSheet.objects.get().orders.units.items()}


def card_of(unit):
    return f'.stack [data-unit="{unit}"] .card'


def counter(page, unit):
    return page.locator(card_of(unit))


def point_at(page, unit):
    """The middle of a counter, once the map has come to rest."""
    counter(page, unit).hover(force=True)
    # Found and measured in one step, since the answer to a save may redraw the map in between.
    measure = "card => document.querySelector(card).getBoundingClientRect().toJSON()"
    box = page.evaluate(measure, card_of(unit))
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def row(page, unit):
    return page.locator(f"#row-{unit}")


def tab_to(page, target):
    for _ in range(80):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"the Tab key does not reach {target}")


def assert_submitted(page, orders):
    expect(page.get_by_text("Orders received")).to_be_visible()
    assert stored() == orders
    assert OrderSheet.objects.get().submitted_at


@WIDTHS
@pytest.mark.parametrize("by", ["click", "tap"])
def test_orders_are_given_on_the_map_by_mouse_or_touch(windows, war, size, by):
    page = open_desk(windows, war, has_touch=by == "tap", **size)
    press = page.touchscreen.tap if by == "tap" else page.mouse.click

    press(*point_at(page, "g1"))
    expect(row(page, "g1").get_by_role("radio", name="Attack W D4")).to_be_visible()
    press(*point_at(page, "a1"))
    expect(row(page, "g1")).to_contain_text("hasty attack on a hasty defense at 1:1")
    expect(page.locator("#map-drawing .arrow.attack")).to_have_count(1)
    expect(page.locator("#account")).to_contain_text("1 of 2")

    press(*point_at(page, "g3"))
    getattr(row(page, "g3").get_by_role("radio", name="Dig in"), by)()
    expect(row(page, "g3").locator(".given")).to_have_text("Dig in")
    assert serious_findings(page) == []

    getattr(page.get_by_role("button", name="Review and submit"), by)()
    getattr(page.get_by_role("button", name="Submit these orders"), by)()
    assert_submitted(page, {"g1": "move-W", "g3": "dig"})


@WIDTHS
def test_orders_are_given_by_keyboard_in_the_list_and_on_the_map(windows, war, size):
    page = open_desk(windows, war, **size)
    keys = page.keyboard

    tab_to(page, row(page, "g2").locator("summary"))
    for key in ("Enter", "Tab", "ArrowRight"):
        keys.press(key)
    expect(row(page, "g2").locator(".given")).to_have_text("Dig in")

    tab_to(page, row(page, "g3").locator("summary"))
    keys.press("Enter")
    tab_to(page, page.locator(".map-window"))
    for key in ("ArrowRight", "Enter"):
        keys.press(key)
    expect(row(page, "g3").locator(".given")).to_have_text("Move E: G4")
    assert serious_findings(page) == []

    for name in ("Review and submit", "Submit these orders"):
        button = page.get_by_role("button", name=name)
        expect(button).to_be_visible()
        tab_to(page, button)
        keys.press("Enter")
    assert_submitted(page, {"g2": "dig", "g3": "move-E"})


def test_the_desk_is_a_plain_form_without_javascript(windows, war):
    page = open_desk(windows, war, java_script_enabled=False)
    for unit, choice in (("g1", "Support W D4"), ("g3", "Take replacements")):
        row(page, unit).locator("summary").click()
        row(page, unit).get_by_role("radio", name=choice).check()
    row(page, "g3").get_by_role("button", name="Fill up").click()
    expect(page.get_by_text("will go without 56 BMP2")).to_be_visible()
    row(page, "g3").get_by_label("BMP2").fill("24")
    page.get_by_role("button", name="Review and submit").click()
    page.get_by_role("button", name="Submit these orders").click()
    assert_submitted(page, {"g1": "support-W", "g3": "replace?T80=40&BMP2=24"})


def choose(page, unit, choice):
    if not row(page, unit).locator("details[open]").count():
        row(page, unit).locator("summary").click()
    row(page, unit).get_by_role("radio", name=choice).check()


def test_a_draft_saves_as_you_type_and_survives_a_closed_tab(windows, war):
    page = open_desk(windows, war)
    choose(page, "g3", "Take replacements")
    row(page, "g3").get_by_label("T80").press_sequentially("12", delay=300)
    expect(page.locator("#account")).to_contain_text("2,280 of 3,000")
    expect(row(page, "g3").get_by_label("T80")).to_be_focused()
    page.close()
    expect(row(open_desk(windows, war), "g3")).to_contain_text("Take replacements: 12 T80")


def test_a_line_that_stops_the_review_shows_why_and_its_marks_go_once_it_is_mended(windows, war):
    page = open_desk(windows, war, **PHONE)
    choose(page, "g3", "Take replacements")
    box = row(page, "g3").get_by_label("T80")
    box.fill("9999")
    expect(page.locator("#saving")).to_have_text("A line was not saved")

    page.get_by_role("button", name="Review and submit").click()
    expect(page.locator(".flash")).to_contain_text("were not saved")
    expect(page.locator("#saving")).to_have_text("A line was not saved")
    expect(row(page, "g3").get_by_role("alert")).to_be_in_viewport()

    box.fill("12")
    expect(page.locator("#saving")).to_contain_text("Draft saved")
    expect(page.locator(".flash, .error, [aria-invalid]")).to_have_count(0)
    assert stored() == {"g3": "replace?T80=12"}


def test_the_co_and_the_xo_edit_at_once_and_neither_loses_work_in_silence(windows, war):
    co, xo = open_desk(windows, war), open_desk(windows, war, "xo")
    choose(co, "g1", "Attack W D4")
    choose(co, "g2", "Dig in")
    expect(row(co, "g2").locator(".given")).to_have_text("Dig in")

    choose(xo, "g2", "Move E F2")
    expect(row(xo, "g2").get_by_role("alert")).to_contain_text("co changed this line")
    expect(row(xo, "g1").locator(".given")).to_have_text("Attack W: D4 (Altdorf)")
    choose(xo, "g3", "Dig in")
    expect(row(xo, "g3").locator(".given")).to_have_text("Dig in")
    assert stored() == {"g1": "move-W", "g2": "dig", "g3": "dig"}

    xo.get_by_role("button", name="Use mine instead").click()
    expect(row(xo, "g2").locator(".given")).to_have_text("Move E: F2")
    assert stored() == {"g1": "move-W", "g2": "move-E", "g3": "dig"}


def test_a_change_made_offline_is_said_to_be_unsaved_and_is_saved_on_return(windows, war):
    page = open_desk(windows, war)
    page.context.set_offline(True)
    choose(page, "g1", "Dig in")
    expect(page.locator("#saving")).to_contain_text("Not saved yet")
    page.context.set_offline(False)
    expect(page.locator("#saving")).to_contain_text("Draft saved", timeout=15_000)
    assert stored() == {"g1": "dig"}
    windows.errors.clear()  # the browser reports each request that it could not send


def test_a_sheet_that_a_deputy_has_just_submitted_turns_into_the_receipt(windows, war):
    page = open_desk(windows, war)
    war.submit("guards", who="deputy", g1="dig")
    choose(page, "g2", "Dig in")
    expect(page.get_by_role("alert")).to_contain_text("Not applied: Unit G2: Dig in")
    assert_submitted(page, {"g1": "dig"})


def hold_the_next_save(page):
    """The save reaches the server, and its answer waits for the test."""
    held = []
    page.route("**/guards/", lambda route: held.append((route, route.fetch())), times=1)
    return held


def once_held(page, held):
    while not held:
        page.wait_for_timeout(20)
    return held[0]


def test_tabbing_onto_fill_up_does_not_press_it(windows, war):
    page = open_desk(windows, war)
    choose(page, "g3", "Take replacements")
    row(page, "g3").get_by_label("BMP2").fill("5")
    page.keyboard.press("Tab")
    expect(row(page, "g3").locator(".given")).to_have_text("Take replacements: 5 BMP2")


def test_a_choice_made_during_a_save_is_not_wiped_by_its_answer(windows, war):
    page = open_desk(windows, war)
    war.draft("guards", who="xo", g2="dig")
    held = hold_the_next_save(page)
    choose(page, "g1", "Dig in")
    route, answer = once_held(page, held)
    choose(page, "g2", "Attack W D2")
    route.fulfill(response=answer)
    expect(row(page, "g2").get_by_role("alert")).to_contain_text("yours was not saved: Attack W")


def test_a_clash_stops_a_review_that_was_asked_for_during_the_save(windows, war):
    page = open_desk(windows, war)
    war.draft("guards", who="xo", g1="dig")
    held = hold_the_next_save(page)
    choose(page, "g1", "Attack W D4")
    route, answer = once_held(page, held)
    page.get_by_role("button", name="Review and submit").click()
    route.fulfill(response=answer)
    expect(page.locator("#saving")).to_have_text("A line was not saved")
    expect(row(page, "g1").get_by_role("alert")).to_be_visible()


def test_an_order_whose_answer_was_lost_can_still_be_taken_back(windows, war):
    page = open_desk(windows, war)
    held = hold_the_next_save(page)
    choose(page, "g1", "Attack W D4")
    once_held(page, held)[0].abort()
    choose(page, "g1", "Hold")
    page.get_by_role("button", name="Use mine instead").click()
    expect(row(page, "g1").locator(".given")).to_have_text("Hold")
    assert stored() == {}
    windows.errors.clear()  # the browser reports the answer that never came


def test_tapping_the_next_unit_does_not_change_the_last_ones_order(windows, war):
    page = open_desk(windows, war)
    page.mouse.click(*point_at(page, "g3"))
    choose(page, "g3", "Dig in")
    page.mouse.click(*point_at(page, "g1"))
    choose(page, "g1", "Dig in")
    expect(row(page, "g1").locator(".given")).to_have_text("Dig in")
    assert stored() == {"g1": "dig", "g3": "dig"}


def test_a_conflict_goes_when_the_line_is_saved_and_the_other_editor_is_shown_the_change(
    windows, war
):
    co, xo = open_desk(windows, war), open_desk(windows, war, "xo")
    choose(co, "g2", "Dig in")
    expect(row(co, "g2").locator(".given")).to_have_text("Dig in")
    choose(xo, "g2", "Move E F2")
    expect(row(xo, "g2").get_by_role("alert")).to_contain_text("yours was not saved")
    choose(xo, "g2", "Move E F2")
    expect(xo.locator("#saving")).to_contain_text("Draft saved")
    expect(xo.locator(".error")).to_have_count(0)

    choose(co, "g3", "Dig in")
    expect(row(co, "g2").get_by_role("status")).to_have_text("xo changed this line.")
    assert "xo replaced your order" in co.request.get("/inbox/").text()


def fill_up(page, war):
    choose(page, "g3", "Take replacements")
    with page.expect_navigation():
        row(page, "g3").get_by_role("button", name="Fill up").click()


def type_a_purchase(page, war):
    war.draft("guards", g3="replace")
    page.reload()
    page.mouse.click(*point_at(page, "g3"))
    row(page, "g3").get_by_label("T80").fill("5")
    expect(row(page, "g3").locator(".given")).to_contain_text("5 T80")


def insist(page, war):
    war.draft("guards", who="xo", g3="dig")
    choose(page, "g3", "Take replacements")
    with page.expect_navigation():
        page.get_by_role("button", name="Use mine instead").click()


def come_from_the_map_and_reload(page, war):
    page.goto(f"{page.url}?unit=g3")
    expect(page.locator("[data-mark=E4].offer-move")).to_be_attached()
    choose(page, "g3", "Take replacements")
    expect(page.locator("#saving")).to_contain_text("Draft saved")
    page.reload()


@pytest.mark.parametrize("give", [fill_up, type_a_purchase, insist, come_from_the_map_and_reload])
def test_however_an_order_was_given_a_tap_on_the_next_unit_only_chooses_it(windows, war, give):
    page = open_desk(windows, war)
    give(page, war)
    given = stored()["g3"]
    assert given.startswith("replace")
    page.mouse.click(*point_at(page, "g1"))
    row(page, "g1").get_by_role("radio", name="Dig in").check()
    expect(row(page, "g1").locator(".given")).to_have_text("Dig in")
    assert stored() == {"g1": "dig", "g3": given}
