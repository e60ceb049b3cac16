from playwright.sync_api import expect

from notices.mail.preferences import unsubscribe_url
from notices.models import MailServer
from tests.browser.windows import PHONE, scrolls_sideways, serious_findings


def test_an_unsubscribe_link_waits_for_its_button_and_the_owners_page_is_accessible(windows, war):
    user, page = war.seat("co").user, windows.open(**PHONE)
    page.goto(unsubscribe_url(user, "turns"), wait_until="networkidle")
    assert not user.mutes.exists()
    page.get_by_role("button", name="Unsubscribe").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("You are unsubscribed")
    assert [mute.topic for mute in user.mutes.all()] == ["turns"]
    assert serious_findings(page) == []

    page = windows.open(war.client("webmaster"), **PHONE)
    page.goto("/site/mail/")
    assert (serious_findings(page), scrolls_sideways(page)) == ([], False)


def test_two_tabs_and_back_change_only_the_topics_that_were_clicked(windows, war):
    first, second = (windows.open(war.client("co")) for _ in range(2))
    for page in (first, second):
        page.goto("/inbox/preferences/")
    for page, topic in ((first, "Turn reports"), (second, "Proposed and agreed times")):
        page.get_by_label(topic).uncheck()
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_text("Your choices are saved.")).to_be_visible()
    first.go_back()
    first.get_by_role("button", name="Save").click()
    expect(first.get_by_text("Your choices are saved.")).to_be_visible()
    assert {mute.topic for mute in war.seat("co").user.mutes.all()} == {"turns", "scheduling"}


def test_an_old_mail_page_asks_before_it_replaces_a_newer_setting(windows, war):
    first, second = (windows.open(war.client("webmaster")) for _ in range(2))
    for page in (first, second):
        page.goto("/site/mail/")
    first.get_by_label("Port").fill("2525")
    for page, name in ((first, "First"), (second, "Second")):
        page.get_by_label("Sender’s name").fill(name)
        page.get_by_label("Sender’s address").fill("hq@straße.example")
        page.get_by_role("button", name="Save and test").click()
        page.wait_for_load_state()
    expect(second.get_by_label("Use mine instead")).to_be_visible()
    assert MailServer.current().sender_name == "First"
    second.get_by_label("Use mine instead").check()
    second.get_by_role("button", name="Save and test").click()
    expect(second.get_by_text("The settings are saved.")).to_be_visible()
    saved = MailServer.current()
    assert (saved.sender_name, saved.port, saved.sender) == ("Second", 2525, "hq@straße.example")
