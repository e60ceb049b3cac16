"""A post whose session has ended, or whose token is stale, loses nothing and forges nothing."""

import html
import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.resending import files
from tests.access.table import TABLE
from tests.clients import Client
from tests.forms import inputs_of
from tests.recruiting.staff import PASSWORD, user
from tests.war import MONDAY

OWN_PAGE = {"Origin": "http://testserver"}
NAME = 'Hawk & "Dove" <b>'


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.PREVIEWS = tmp_path
    return tmp_path


@pytest.fixture
def browser(war):
    co = user("co")
    co.set_password(PASSWORD)
    co.save()
    browser = Client(enforce_csrf_checks=True, headers=OWN_PAGE)
    sign_in(browser)
    return browser


def send(browser, page, *, at="", **typed):
    """The page's first form."""
    form = re.search(r"<form .*?</form>", page.text, re.DOTALL)[0]
    action = re.match(r'<form [^>]*action="([^"]*)"', form)
    data = {}
    for each in inputs_of(form):
        if each["type"] == "hidden":
            data.setdefault(each["name"], []).append(each.get("value") or "")
    return browser.post(html.unescape(action[1]) if action else at, data | typed)


def sign_in(browser):
    at = "/accounts/sign-in/"
    send(browser, browser.get(at), at=at, username="co", password=PASSWORD)


def rename(browser, page, **more):
    return send(browser, page, at="/accounts/profile/", name=NAME, **more)


def upload(size=3):
    return SimpleUploadedFile("shot.png", b"x" * size)


def test_after_the_session_ends_it_goes_through_on_signing_in_and_confirming(browser):
    page = browser.get("/accounts/profile/")
    Session.objects.all().delete()
    asked = rename(browser, page)
    assert (asked.status_code, "no-store" in asked["Cache-Control"]) == (403, True)
    assert NAME not in asked.text
    asked_again = send(browser, asked, username="co", password="a slip")
    assert "enter a correct" in asked_again.text
    confirmation = send(browser, asked_again, username="co", password=PASSWORD)
    assert user("co").name == ""
    assert send(browser, confirmation).url == "/accounts/profile/"
    assert user("co").name == NAME


def test_after_signing_in_again_in_another_tab_it_needs_only_confirming(browser):
    page = browser.get("/accounts/profile/")
    sign_in(browser)
    confirmation = rename(browser, page)
    assert ("sent as <strong>co<" in confirmation.text, user("co").name) == (True, "")
    send(browser, confirmation)
    assert user("co").name == NAME


def test_it_survives_lost_cookies_and_a_sign_in_elsewhere_while_it_waits(browser):
    page = browser.get("/accounts/profile/")
    browser.cookies.clear()
    asked = rename(browser, page)
    sign_in(browser)
    send(browser, send(browser, asked))
    assert user("co").name == NAME


def test_every_form_that_sends_a_visitor_to_sign_in_keeps_what_was_posted(world):
    kept = 0
    for row in TABLE:
        if row.method == "POST" and row.who and not row.address.startswith("/api/"):
            call = world.call(row).but(who="visitor")
            if "sign-in/?next" in world.send(call).get("Location", ""):
                answer = world.send(call, headers=OWN_PAGE)
                assert (b'name="unsent-post"' in answer.body, answer.wrote) == (True, set()), row
                kept += 1
            else:
                assert "visitor" in row.who, row
    assert kept > 80


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "null", "http://testserver:81"])
def test_a_post_from_another_site_is_not_offered_and_stores_nothing(browser, folder, origin):
    forged = {"name": "Forged", "file": upload()}
    answer = browser.post("/accounts/profile/", forged, headers={"Origin": origin})
    assert (answer.status_code, "<form" in answer.text) == (403, False)
    assert "Nothing was saved or submitted" in answer.text
    assert (user("co").name, list(folder.iterdir())) == ("", [])


def test_a_post_that_was_tampered_with_is_not_offered(browser):
    page = browser.get("/accounts/profile/")
    Session.objects.all().delete()
    answer = send(browser, rename(browser, page), **{"unsent-post": "made:up"})
    assert answer.url == "/accounts/sign-in/"


def test_a_password_is_in_no_page_and_is_asked_for_again(browser):
    page, new = browser.get("/accounts/password/"), "quite another phrase"
    typed = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    Session.objects.all().delete()
    asked = send(browser, page, at="/accounts/password/", **typed)
    assert asked.context["post"].fields == []
    confirmation = send(browser, asked, username="co", password=PASSWORD)
    boxes = [each["name"] for each in inputs_of(confirmation.text) if each["type"] == "password"]
    assert (boxes, new in asked.text + confirmation.text) == (list(typed), False)
    send(browser, confirmation, **typed)
    assert user("co").check_password(new)


def test_a_visitors_form_is_confirmed_without_signing_in(db):
    browser, at = Client(enforce_csrf_checks=True, headers=OWN_PAGE), "/accounts/sign-up/"
    page, passwords = browser.get(at), {"password1": PASSWORD, "password2": PASSWORD}
    browser.cookies.clear()
    send(browser, send(browser, page, at=at, username="kim", **passwords), **passwords)
    assert browser.get("/").context["user"].username == "kim"


def test_signing_in_from_an_old_tab_when_signed_in_already_just_goes_on(browser):
    page = browser.get("/accounts/sign-in/?next=/inbox/")
    sign_in(browser)
    answer = send(browser, page, at="/accounts/sign-in/", username="CO", password=PASSWORD)
    assert answer.url == "/inbox/"


@pytest.mark.parametrize("header", [{"HX-Request": "true"}, {"Accept": "application/json"}])
def test_a_script_is_refused_plainly_and_its_files_are_not_kept(db, folder, header):
    answer = Client().post("/accounts/profile/", {"file": upload()}, headers=OWN_PAGE | header)
    assert (answer.status_code, answer["X-Unsent"], list(folder.iterdir())) == (403, "true", [])


def test_visitors_files_take_only_so_much_room_and_only_for_an_hour(war, folder, monkeypatch):
    monkeypatch.setattr(files, "BUDGET", 1000)
    monkeypatch.setattr(files, "LEAST_CHARGE", 100)
    visitor = Client(headers=OWN_PAGE)
    for size in [300] * 5 + [1] * 5:
        visitor.post("/accounts/profile/", {"file": upload(size)})
    assert sorted(path.stat().st_size for path in folder.iterdir()) == [1, 300, 300, 300]
    war.travel(MONDAY + files.LIFE)
    files.tidy()
    assert list(folder.iterdir()) == []


def test_a_file_that_expired_is_asked_for_again_before_anything_is_saved(war, browser):
    page = browser.get("/accounts/profile/")
    sign_in(browser)
    confirmation = rename(browser, page, file=upload())
    assert "shot.png</strong> goes with it" in confirmation.text
    war.travel(MONDAY + timedelta(hours=2))
    files.tidy()
    again = send(browser, confirmation)
    assert ("Choose shot.png again" in again.text, user("co").name) == (True, "")
    send(browser, again)
    assert user("co").name == NAME
