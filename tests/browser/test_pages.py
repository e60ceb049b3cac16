"""Every page, as someone who both commands and runs the campaign sees it in mid-battle."""

import pytest
from playwright.sync_api import expect

from campaign.models import Role
from campaign.roster import appointments
from tests.browser.windows import DESKTOP, PHONE, scrolls_sideways, serious_findings
from tests.campaign.maps.annotations.pencil import draw
from tests.routes import PAGES, addresses, furnish
from tests.umpire.solo.playing import allow

REVIEWS = ("orders:review", "orders:review-all")
SITE_PAGES = [
    *("/", "/inbox/", "/inbox/preferences/", "/diary/", "/scenarios/", "/api/"),
    *("/accounts/profile/", "/accounts/sign-up/", "/accounts/address/", "/accounts/tokens/"),
    *("/campaigns/new/", "/campaigns/new/?step=name", "/campaigns/import/"),
    *("/solo/", "/site/backup/", "/site/people/", "/site/solo/"),
]


@pytest.mark.parametrize(
    "looks",
    [DESKTOP | {"color_scheme": "light"}, PHONE | {"color_scheme": "dark"}],
    ids=["1440", "390"],
)
def test_no_page_has_a_console_error_a_serious_axe_finding_or_a_sideways_scroll(
    windows, war, looks
):
    appointments.appoint(war.seat("webmaster"), war.seat("co").user, Role.WEBMASTER)
    war.to_battle()
    war.report("co", None, red={"Leopard 2A4": 3})
    war.pass_deadline()
    page, faults = windows.open(war.client("co"), **looks), {}

    def check(url):
        assert page.goto(url).ok, url
        if found := serious_findings(page) + ["scrolls sideways"] * scrolls_sideways(page):
            faults[url] = found

    war.draft("guards", g1="move-W", g3="replace?T80=40&BMP2=80")
    for name in ("campaign:map", *REVIEWS):
        check(addresses(war)[name])
    war.to_battle()
    furnish(war)
    draw(war, "co", "Main effort", "F4 E4 D4", key="k")
    allow()
    war.report("co", "red", narrative="We took it.")
    war.report("enemy", "blue")
    for name, url in addresses(war).items():
        if name in PAGES - {*REVIEWS, "recruiting:take-over"}:
            check(url)
    owners = [url for url in SITE_PAGES if url.startswith("/site/")]
    for url in sorted({*SITE_PAGES} - {*owners}):
        check(url)
    page = windows.open(war.client("webmaster"), **looks)
    for url in owners:
        check(url)
    page = windows.open(war.client("xo"), **looks)
    check(war.url("recruiting:take-over", "guards"))
    assert faults == {}


def test_choosing_a_unit_opens_its_details_and_the_view_is_kept_through_history(windows, war):
    war.to_battle()
    page = windows.open(war.client("enemy"))
    page.goto(war.url("campaign:map"))
    page.locator(".stack [data-unit=a3]").click()
    expect(page.locator("#details")).to_contain_text("Strength 6,000 of 8,000")

    page.get_by_role("button", name="Zoom in").click()
    page.wait_for_url("**#map=*")
    page.get_by_label("Latest moves").check()
    page.wait_for_url("**?moves=on#map=*")
    page.get_by_role("link", name="Earlier").click()
    page.wait_for_url("**/stages/*/?moves=on#map=*")
    expect(page.get_by_role("heading", level=1)).to_have_text("Turn 1: orders")
