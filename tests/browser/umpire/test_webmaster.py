"""A webmaster's forms with Back, reload and two tabs, and a player's say in a request."""

from datetime import timedelta

from playwright.sync_api import expect

from tests.browser.windows import PHONE, scrolls_sideways, serious_findings
from tests.umpire.webmasters import make_webmaster, use
from tests.war import TUESDAY_NIGHT


def tab(windows, war, key, who="webmaster"):
    page = windows.open(war.client(who))
    page.goto(war.url("umpire:control", key))
    return page


def send(page, button, reason="As agreed"):
    if reason:
        page.get_by_label("Reason").fill(reason)
    page.get_by_role("button", name=button).click()


def test_neither_another_tab_nor_back_makes_a_private_campaign_public(windows, war):
    use(war, "options", public="on")
    one, other = tab(windows, war, "options"), tab(windows, war, "options")
    one.get_by_label("Resolve early").check()
    send(one, "Save")
    expect(one.get_by_text("The options are saved.")).to_be_visible()
    other.get_by_label("Let anyone watch").uncheck()
    send(other, "Save")
    expect(other.get_by_text("The options are saved.")).to_be_visible()
    one.go_back()
    one.get_by_label("The computer covers").check()
    send(one, "Save")
    expect(one.get_by_text("The options are saved.")).to_be_visible()
    now = war.campaign
    assert (now.public, now.resolves_early, now.computer_covers) == (False, True, True)


def test_an_extension_from_an_old_tab_is_refused_even_on_reload_and_can_be_sent_again(windows, war):
    page = tab(windows, war, "extend")
    use(war, "extend", to="2027-01-07T00:00")
    page.get_by_label("New deadline").fill("2027-01-09T00:00")
    send(page, "Extend")
    expect(page.get_by_text("has already moved")).to_be_visible()
    page.reload()
    expect(page.get_by_text("The deadline is Wed, Jan 6, midnight")).to_be_visible()
    assert war.stage.deadline == TUESDAY_NIGHT + timedelta(days=1)
    send(page, "Extend", reason="")
    expect(page.get_by_text("The deadline is moved.")).to_be_visible()
    assert war.stage.deadline == TUESDAY_NIGHT + timedelta(days=3)
    windows.errors[:] = [error for error in windows.errors if "409" not in error]


def test_new_days_show_their_deadlines_as_they_are_chosen(windows, war):
    page = tab(windows, war, "calendar")
    expect(page.locator("#following")).to_contain_text("results by Sun, Jan 10, midnight")
    page.get_by_label("Results are due on day").fill("5")
    page.get_by_label("Both are due at").select_option("20")
    expect(page.locator("#following")).to_contain_text("results by Fri, Jan 8, 20:00")
    assert (war.campaign.scenario.week.hour, serious_findings(page)) == (24, [])
    send(page, "Save")
    expect(page.get_by_text("The zone and the days are saved.")).to_be_visible()
    assert war.campaign.scenario.week.results_day == 5


def test_a_player_on_holiday_finds_a_request_on_their_home_page_and_opposes_it(windows, war):
    make_webmaster(war, "co")
    use(war, "skip", "co")
    use(war, "end", "co", winner="red")
    page = windows.open(war.client("enemy"), **PHONE)
    page.goto("/")
    expect(page.get_by_text("The campaign is on holiday.")).to_be_visible()
    page.get_by_role("link", name="See the request").click()
    assert (serious_findings(page), scrolls_sideways(page)) == ([], False)
    page.get_by_label("Why you oppose it").fill("We have not lost")
    page.keyboard.press("Enter")
    expect(page.get_by_text("enemy opposed it")).to_be_visible()


def test_the_right_to_start_campaigns_can_be_given_and_set_back(windows, war):
    page = windows.open(war.client("webmaster"))
    page.goto(f"/site/people/{war.seat('co').user.pk}/")
    for choice, stored in (("Yes", True), ("While a webmaster", None)):
        page.get_by_label("May start campaigns").select_option(label=choice)
        with page.expect_navigation():
            send(page, "Save", reason="")
        assert war.seat("co").user.starts_campaigns is stored
