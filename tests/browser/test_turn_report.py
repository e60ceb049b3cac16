"""The turn report on a phone, with no scripts."""

from playwright.sync_api import expect

from tests.browser.windows import PHONE


def test_the_first_screen_says_who_is_winning_and_what_changed_and_a_key_opens_the_rest(
    windows, war
):
    war.to_battle()
    war.report("co", "red")
    war.pass_deadline()
    page = windows.open(war.client("enemy"), **PHONE, java_script_enabled=False)
    page.goto(war.url("campaign:turns"))
    headline, arrows = page.locator("h1", has_text="Altdorf"), page.locator("figure .trails")
    for part in (headline, page.get_by_text("East is winning."), arrows):
        box = part.bounding_box()
        assert 0 < box["y"] < box["y"] + box["height"] < PHONE["viewport"]["height"]

    event = page.get_by_text("It advanced into D4 (Altdorf)")
    expect(event).to_be_hidden()
    page.locator("summary", has_text="Every event and rule").press("Enter")
    expect(event).to_be_visible()
