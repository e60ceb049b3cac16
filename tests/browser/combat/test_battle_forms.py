"""A battle's forms under Back, reload, Enter, two tabs and a session that ends."""

import re

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from combat.models import Diary, Report, Ruling, Screenshot
from tests.browser.windows import PHONE, scrolls_sideways, serious_findings
from tests.combat.pictures import noise
from wargame.rulebook.sides import Side


@pytest.fixture
def visit(war, windows):
    war.to_battle()

    def visit(who, view, **options):
        page = windows.open(war.client(who), **options)
        page.goto(war.battle_url(view))
        return page

    yield visit
    # Chromium logs the status of a form that is refused, or kept for after signing in.
    windows.errors[:] = [error for error in windows.errors if not re.search("of 40[39] ", error)]


def press(page, button):
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).click()


def test_a_ruling_is_not_made_over_a_new_agreement_nor_replaced_after_back(war, visit):
    war.report("co", "red")
    war.report("enemy", "blue")
    page = visit("webmaster", "umpire:ruling")
    page.get_by_role("radio", name="West won").check()
    page.get_by_label("Reason").fill("The church held.")
    war.report("enemy", "red")
    press(page, "Make the ruling")
    page.reload()
    expect(page.get_by_text("The sides agree, so no ruling is needed")).to_be_visible()
    assert not Ruling.objects.exists()
    assert serious_findings(page) == []
    page.get_by_label("I have read the battle as it stands now").check()
    press(page, "Make the ruling")
    assert Ruling.objects.count() == 1

    page.goto(war.battle_url("umpire:ruling"))
    page.get_by_role("radio", name="Draw").check()
    page.get_by_label("Reason").fill("A slip.")
    page.get_by_label("Replace the ruling in force").check()
    press(page, "Correct the ruling")
    expect(page.get_by_text("Corrected ruling by webmaster")).to_be_visible()

    page.go_back()
    expect(page.get_by_label("Replace the ruling in force")).not_to_be_checked()
    page.get_by_role("radio", name="East won").check()
    page.get_by_label("Reason").fill("Another.")
    press(page, "Correct the ruling")
    expect(page.get_by_role("alert")).to_contain_text("is in force")
    assert war.dossier().ruling.reason == "A slip."


def test_two_commanders_and_back_lose_neither_server_nor_voice(war, visit):
    red, blue = visit("co", "combat:schedule"), visit("enemy", "combat:schedule", **PHONE)

    def save(page, label, text):
        page.get_by_text("Set the server and voice channel").click()
        page.get_by_label(label).fill(text)
        press(page, "Save")

    save(blue, "Server address", "first")
    save(red, "Voice channel", "ours")
    save(blue, "Server address", "second")
    save(red, "Server address", "mine")
    expect(red.get_by_text("Keep what is saved now: second")).to_be_visible()
    red.get_by_label("Use mine instead").check()
    press(red, "Save")

    blue.go_back()
    blue.locator("details:has(#id_server)").evaluate("each => each.open = false")
    save(blue, "Voice channel", "theirs")
    assert (war.dossier().row.server, war.dossier().row.voice) == ("mine", "theirs")
    assert not scrolls_sideways(blue)


def test_back_to_the_report_form_does_not_undo_a_comrades_amendment(war, visit):
    page = visit("co", "combat:report")
    page.get_by_role("radio", name="East won").check()
    page.get_by_label("West M1A1 lost").fill("6")
    page.get_by_label("West M1A1 lost").press("Enter")
    expect(page.locator("#preview")).to_contain_text("18 M1A1")
    assert not Report.objects.exists()
    press(page, "File the report")

    war.report("deputy", "red", blue={"M1A1": 7})
    page.go_back()
    expect(page.get_by_label("West M1A1 lost")).to_have_value("7")
    page.get_by_label("What happened").fill("At dawn.")
    press(page, "File the report")
    report = war.dossier().reports[Side.RED]
    assert (report.narrative, report.result.losses[Side.BLUE]) == ("At dawn.", {"M1A1": 7})


def test_back_to_the_diary_does_not_undo_hours_marked_in_another_tab(war, windows):
    first, second = (windows.open(war.client("co")) for _ in range(2))
    for page, hour in ((first, "Monday 01:00"), (second, "Monday 02:00")):
        page.goto("/diary/")
        page.get_by_label(hour).check()
        press(page, "Save")
    first.go_back()
    first.get_by_label("Monday 03:00").check()
    press(first, "Save")
    assert Diary.objects.get().hours == [1, 2, 3]


def test_a_report_with_a_large_screenshot_outlasts_the_end_of_the_session(war, visit, windows):
    user = war.seat("co").user
    user.set_password("a long password")
    user.save()
    page = visit("co", "combat:report")
    page.get_by_role("radio", name="East won").check()
    page.get_by_label("What happened").fill("We came in at dawn.")
    big = {"name": "dawn.png", "mimeType": "image/png", "buffer": noise(1920, 1080)}
    page.get_by_label("Screenshots").set_input_files(big)
    Session.objects.all().delete()
    press(page, "File the report")
    page.locator("#id_username").fill("co")
    page.locator("#id_password").fill("a long password")
    press(page, "Sign in")
    press(page, "Send it")
    expect(page.get_by_text("report is filed")).to_be_visible()
    assert Report.objects.get().narrative == "We came in at dawn."
    assert Screenshot.objects.get().name == "dawn.jpg"
