"""A head buys at plants on a phone, with a running total."""

from playwright.sync_api import expect

from tests.browser.windows import PHONE, scrolls_sideways, serious_findings
from tests.orders.national.cabinet import HEADS, sheet_url
from tests.war import CAST, War
from tests.wargame.rulebook.options.economy.plants import war_of_pieces


def test_a_head_taps_for_pieces_and_sees_the_total(windows, travel):
    war = War(travel, war_of_pieces(treasury=30), cast=CAST | HEADS)
    page = windows.open(war.client("head"), **PHONE)
    page.goto(sheet_url(war))
    page.locator(".plant summary").first.click()
    page.locator(".offer", has_text="Tank").get_by_label("One more").dblclick()
    page.get_by_label("Build", exact=True).first.select_option("plant:Works")
    page.get_by_label("In", exact=True).first.select_option("H5")
    expect(page.locator(".running-total")).to_have_text("Spent 32 · 2 too much")
    expect(page.locator(".load").first).to_have_text("2 of 4")
    assert serious_findings(page) == []
    assert not scrolls_sideways(page)
    page.get_by_role("button", name="Review and submit").click()
    expect(page.get_by_text("will not buy Works in H5: the price is 20")).to_be_visible()
    page.go_back()
    expect(page.locator(".running-total")).to_have_text("Spent 32 · 2 too much")
