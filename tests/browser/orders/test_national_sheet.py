"""A head's week on a phone: from the home page to a submitted national sheet."""

from playwright.sync_api import expect

from tests.browser.windows import PHONE, scrolls_sideways, serious_findings
from tests.orders.national.cabinet import national_war


def test_a_head_decides_reviews_goes_back_and_submits(windows, travel):
    war = national_war(travel)
    page = windows.open(war.client("head"), **PHONE)
    page.goto("/")
    page.get_by_role("link", name="Open the national sheet").click()
    assert serious_findings(page) == []
    assert not scrolls_sideways(page)
    page.get_by_label("Pressure").select_option("midland")
    page.get_by_role("button", name="Review and submit").click()
    expect(page.get_by_text("Pressure: Midland")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Pressure")).to_have_value("midland")
    page.get_by_role("button", name="Review and submit").click()
    page.get_by_role("button", name="Submit these orders").dblclick()
    expect(page.get_by_text("Orders received")).to_be_visible()
