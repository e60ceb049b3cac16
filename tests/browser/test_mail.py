from playwright.sync_api import expect

from notices.preferences import unsubscribe_url
from tests.browser.windows import PHONE, scrolls_sideways, serious_findings


def test_following_an_unsubscribe_link_is_enough_and_the_owners_page_is_accessible(windows, war):
    user, page = war.seat("co").user, windows.open(**PHONE)
    page.goto(unsubscribe_url(user, "turns"))
    expect(page.get_by_role("heading", level=1)).to_have_text("You are unsubscribed")
    assert [mute.topic for mute in user.mutes.all()] == ["turns"]
    assert serious_findings(page) == []

    page = windows.open(war.client("webmaster"), **PHONE)
    page.goto("/site/mail/")
    assert (serious_findings(page), scrolls_sideways(page)) == ([], False)
