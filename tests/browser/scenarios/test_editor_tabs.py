"""The editor with two tabs, Back and reload."""

import pytest
from playwright.sync_api import expect

from scenarios.editing.equipment import rules_of
from tests.browser.scenarios.test_editor import assert_accessible, click, drag, settle
from tests.scenarios.authors import Author


@pytest.fixture
def author(transactional_db):
    return Author()


def tab(windows, author, *page):
    opened = windows.open(author.client)
    opened.goto(author.url(*page))
    return opened


def enter(page, label, text):
    """Returns once the save has been answered."""
    page.get_by_label(label, exact=True).fill(text)
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.keyboard.press("Enter")
    expect(page.locator("#save-state")).not_to_have_text("Saving…", timeout=20_000)


def test_a_conflict_stays_on_the_page_unsaved_until_its_user_chooses(windows, author):
    def price():
        return rules_of(author.document)["equipment"]["T80"]["price"]

    first, second = (tab(windows, author, "equipment") for _ in range(2))
    enter(first, "T80: Price", "150")
    enter(second, "T80: Price", "90")
    enter(second, "M113: Price", "3")
    expect(second.get_by_label("Keep what is saved now: 150")).to_be_in_viewport()
    expect(second.locator("#save-state")).to_have_text("Not all saved")
    assert price() == 150
    assert_accessible(second)

    second.get_by_label("Use mine instead: 90").click()
    settle(second)
    assert price() == 90

    enter(first, "T80: Price", "160")
    first.get_by_label("Keep what is saved now: 90").click()
    settle(first)
    expect(first.get_by_label("T80: Price", exact=True)).to_have_value("90")
    expect(first.get_by_label("M113: Price", exact=True)).to_have_value("3")
    assert price() == 90


def test_one_tab_is_never_in_conflict_with_itself(windows, author):
    page = tab(windows, author, "map")
    click(page, "Title and sides")
    page.locator('[name="sides.blue.honorific"]').check()
    page.locator('[name="sides.blue.honorific.title"]').fill("Royal")
    page.keyboard.press("Enter")
    settle(page)
    assert author.document["sides"]["blue"]["honorific"]["title"] == "Royal"

    page.go_back()
    page.wait_for_selector(".map.live")
    drag(page, "t", "A1")
    settle(page)
    assert "A1" in author.document["geography"]["terrain"]["forest"]

    page.go_forward()
    expect(page.locator('[name="sides.blue.honorific.title"]')).to_have_value("Royal")


def test_back_and_reload_show_the_other_tabs_value_and_do_not_undo_it(windows, author):
    page = tab(windows, author, "schedule")
    enter(page, "Last turn", "7")
    click(page, "Calculator")
    author.fill("schedule", victory__last_turn=9)
    page.go_back()
    expect(page.get_by_label("Last turn")).to_have_value("9")
    author.fill("schedule", victory__last_turn=11)
    page.reload()
    enter(page, "Days in a turn", "14")
    assert (author.document["victory"]["last_turn"], author.document["week"]["days"]) == (11, 14)


def test_an_authorized_strength_and_a_citys_rank_outlast_the_next_edit(windows, author):
    page = tab(windows, author, "unit", "a1")
    enter(page, "M1A1: Authorized", "80")
    enter(page, "M1A1: Held", "60")
    enter(page, "M113: Authorized", "50")
    assert author.unit("a1")["authorized"] == {"M1A1": 80, "M113": 50}

    author.do("town", mode="place", size="city", name="Ulm", where="B2")
    click(page, "Map")
    page.wait_for_selector(".map.live")
    page.keyboard.type("n")
    page.get_by_label("Village").check()
    for hex, name in (("B2", "Neu-Ulm"), ("F2", "Au")):
        drag(page, "", hex)
        expect(page.locator("#town-name")).to_be_focused()
        page.keyboard.type(f"{name}\n")
        settle(page)
    sizes = {town["name"]: town.get("size") for town in author.document["geography"]["towns"]}
    assert (sizes["Neu-Ulm"], sizes["Au"]) == ("city", "village")
