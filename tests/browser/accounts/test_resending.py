"""What is typed outlives the session in which its page was opened."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from bench.rig.processes import ROOT
from orders.models import OrderSheet
from tests.browser.windows import PHONE, serious_findings
from tests.recruiting.staff import PASSWORD, posts, user
from tests.recruiting.test_old_pages import appoint
from tests.scenarios.authors import Author

STORY = "We held the church.\n\nThen <b>they</b> left & “never” came back."


@pytest.fixture
def open_as_co(windows, war, settings, tmp_path):
    settings.PREVIEWS, co = tmp_path, user("co")
    co.set_password(PASSWORD)
    co.save()
    yield lambda **options: windows.open(war.client("co"), **options)
    windows.errors[:] = [error for error in windows.errors if " 403 " not in error]


def sign_in(page, username="co"):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(PASSWORD)
    with page.expect_navigation():
        page.get_by_role("button", name="Sign in", exact=True).click()


@pytest.mark.parametrize("scripts", [True, False])
def test_a_report_and_its_screenshot_are_filed_after_signing_in_again(open_as_co, war, scripts):
    war.to_battle()
    page = open_as_co(java_script_enabled=scripts, **PHONE)
    page.goto(war.battle_url("combat:report"))
    Session.objects.all().delete()
    page.get_by_role("radio", name="East won").check()
    page.get_by_label("West M1A1 lost").fill("6")
    page.get_by_label("What happened").fill(STORY)
    page.get_by_label("Screenshots").set_input_files(ROOT / "docs/images/desk.png")
    if scripts:
        expect(page.locator("#unsent")).to_contain_text("no longer signed in")
        expect(page.get_by_label("Password")).to_have_count(0)
    page.get_by_role("button", name="File the report").click()
    sign_in(page)
    assert war.dossier().reports == {}
    assert not scripts or serious_findings(page) == []
    page.get_by_role("button", name="Send it").click()
    expect(page.get_by_role("img", name="desk.png")).to_be_attached()
    (report,) = war.dossier().reports.values()
    assert report.narrative.splitlines() == STORY.splitlines()


def test_an_order_is_saved_after_signing_in_in_another_tab(open_as_co, war):
    page = open_as_co()
    page.goto(war.url("orders:sheet", war.stage.pk, "guards") + "?unit=g1")
    Session.objects.all().delete()
    page.locator('#row-g1 [value="move-W"]').check()
    with page.context.expect_page() as other:
        page.get_by_role("link", name="Sign in in another tab").click()
    sign_in(other.value)
    assert not OrderSheet.objects.exists()
    page.get_by_role("button", name="Reconnect").click()
    expect(page.locator("#unsent")).to_have_count(0)
    assert list(OrderSheet.objects.get().orders.units) == ["g1"]
    page.get_by_role("button", name="Review and submit").click()
    page.wait_for_url("**/review/")


def test_the_editor_saves_a_change_after_signing_in_in_another_tab(open_as_co):
    author, page = Author(), open_as_co()
    author.user.set_password(PASSWORD)
    author.user.save()
    page.goto("/accounts/sign-in/?next=" + author.url("unit", "a1"))
    sign_in(page, "author")
    Session.objects.all().delete()
    page.get_by_label("Name", exact=True).fill("The Blackhorse")
    page.keyboard.press("Tab")
    expect(page.locator("#save-state")).to_contain_text("sign in again in another tab")
    other = page.context.new_page()
    other.goto("/accounts/sign-in/")
    sign_in(other, "author")
    expect(page.locator("#save-state")).to_have_text("Saved", timeout=20_000)
    assert author.unit("a1")["name"] == "The Blackhorse"


def test_back_to_an_appointment_does_not_relieve_a_newer_co(windows, war):
    page = windows.open(war.client("webmaster"))
    page.goto(war.url("campaign:roster"))

    def fill():
        page.get_by_label("Username").fill("stranger")
        page.locator("#id_role").select_option("co")
        page.locator("#id_formation").select_option("tanks")
        page.get_by_label("Reason").fill("Ally has left")

    fill()
    page.get_by_role("link", name="Inbox").click()
    appoint(war, "xo", "co", "tanks")
    page.go_back()
    expect(page.get_by_label("Username")).to_have_value("")

    fill()
    appoint(war, "deputy", "co", "tanks")
    page.get_by_role("button", name="Appoint", exact=True).click()
    expect(page.get_by_text("deputy became CO of The Tanks")).to_be_visible()
    page.get_by_label("Go ahead all the same").check()
    page.get_by_role("button", name="Appoint", exact=True).click()
    expect(page.get_by_text("stranger is now CO")).to_be_visible()
    assert posts(war, "stranger") == ["CO of The Tanks"]
