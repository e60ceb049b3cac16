"""A double click, with no JavaScript, does the thing once and ends signed in."""

from threading import Event

import pytest
from django.core.signals import request_finished, request_started
from playwright.sync_api import expect

from accounts import discord, tickets
from accounts.discord.views import ARRIVAL
from accounts.first_run import setup_token
from accounts.models import Purpose, User
from recruiting.models import Invitation
from tests.clients import Client
from tests.recruiting.staff import PASSWORD, posts
from tests.war import War

NEWCOMER = {"username": "kim", "password1": PASSWORD, "password2": PASSWORD}
NEW = {"new_password1": "quite another phrase", "new_password2": "quite another phrase"}
PATIENCE = 20


class SlowServer:
    """Holds back the first click's answer, so that the second click comes at a chosen moment."""

    def __init__(self, moment):
        self.moment, self.posts = moment, 0
        self.is_waiting, self.second_came, self.first_ended = Event(), Event(), Event()

    def started(self, environ, **_):
        is_post = environ["REQUEST_METHOD"] == "POST"
        self.posts += is_post
        if is_post and self.posts == 2:
            self.second_came.set()
            if self.moment == "after the first":
                self.first_ended.wait(PATIENCE)
        elif self.posts == 1 and is_post != (self.moment == "once the cookies are set"):
            self.is_waiting.set()
            self.second_came.wait(PATIENCE)

    def finished(self, **_):
        if self.second_came.is_set():
            self.first_ended.set()


@pytest.fixture(params=["with the first", "after the first", "once the cookies are set"])
def double_click(request, windows):
    def double_click(url, typed, client=None):
        page, server = windows.open(client, java_script_enabled=False), SlowServer(request.param)
        page.goto(url)
        for name, value in typed.items():
            page.locator(f"[name={name}]").fill(value)
        button = page.locator("button.primary")
        button.scroll_into_view_if_needed()
        box = button.bounding_box()
        page.mouse.move(box["x"] + 9, box["y"] + 9)
        request_started.connect(server.started)
        request_finished.connect(server.finished)
        with page.expect_event("load"):
            for count in (1, 2):
                page.mouse.down(click_count=count)
                page.mouse.up(click_count=count)
                assert server.is_waiting.wait(PATIENCE)
        request_started.disconnect(server.started)
        request_finished.disconnect(server.finished)
        assert server.posts == 2
        expect(page.locator(".account .who")).to_have_text("kim")
        expect(page.locator(".error, .errorlist")).to_have_count(0)
        assert page.title() != "Not sent yet · Fulda"
        return page

    return double_click


@pytest.fixture
def kim(transactional_db):
    return User.objects.create_user("kim", password=PASSWORD)


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def test_on_signing_up(double_click):
    double_click("/accounts/sign-up/", NEWCOMER)
    assert User.objects.get().username == "kim"


def test_on_the_first_run(double_click):
    double_click(f"/accounts/first-run/{setup_token()}/", NEWCOMER)
    assert User.objects.get().is_superuser


def test_on_signing_in(double_click, kim):
    page = double_click(
        "/accounts/sign-in/?next=/inbox/", {"username": "kim", "password": PASSWORD}
    )
    assert page.url.endswith("/inbox/")


def test_on_a_reset(double_click, kim):
    page = double_click(f"/accounts/reset/{tickets.issue(kim, Purpose.PASSWORD)}/", NEW)
    expect(page.get_by_text("Your password is changed")).to_have_count(1)


def test_on_changing_the_password(double_click, kim):
    page = double_click("/accounts/password/", NEW | {"old_password": PASSWORD}, signed_in(kim))
    expect(page.get_by_text("Your password is changed")).to_have_count(1)
    assert kim.entries.count() == 1


def test_on_confirming_an_address(double_click, kim):
    token = tickets.issue(kim, Purpose.ADDRESS, address="kim@example.org")
    page = double_click(f"/accounts/address/{token}/", {}, signed_in(kim))
    expect(page.get_by_text("kim@example.org is confirmed")).to_have_count(1)


def test_on_an_invitation(double_click, transactional_db, travel):
    war, offer = War(travel, cast={}), {"role": "co", "formation": "guards", "after": 0}
    war.client("webmaster").post(war.url("recruiting:invitations"), offer)
    page = double_click(Invitation.objects.get().get_absolute_url(), NEWCOMER)
    expect(page.get_by_text("Welcome. You are CO")).to_have_count(1)
    assert posts(war, "kim") == ["CO of The Guards"]


def test_on_signing_up_through_discord(double_click):
    discord.credentials().create(provider=discord.PROVIDER, client_id="1", secret="hush")
    client = Client()
    session = client.session
    session[ARRIVAL] = "42", "kim", ""
    session.save()
    double_click("/accounts/discord/sign-up/", {}, client)
    assert discord.links().get().user.username == "kim"
