"""Signing in with Discord, whose side is played by a transport that opens no connection."""

import json
import os
import subprocess
import sys
from urllib.parse import parse_qsl, urlsplit

import pytest
import requests
from django.test import Client

from accounts.models import User
from tests.recruiting.staff import NEW_PASSWORD

CREDENTIALS = {"client_id": "1234", "secret": "hush"}
KIM = {"id": "42", "username": "kim", "email": "kim@example.org", "verified": True}


@pytest.fixture(autouse=True)
def profile(db, monkeypatch):
    """What Discord says of whoever comes back from it."""
    profile = dict(KIM)

    def send(_, request, **kwargs):
        response = requests.Response()
        response.status_code, response.headers["content-type"] = 200, "application/json"
        if request.url.endswith("/oauth2/token"):
            known = dict(parse_qsl(request.body))["client_secret"] == "hush"
            response.status_code, answer = 200 if known else 401, {"access_token": "token"}
        else:
            answer = profile
        response._content = json.dumps(answer).encode()
        return response

    monkeypatch.setattr(requests.Session, "send", send)
    return profile


@pytest.fixture
def owner():
    client = signed_in(User.objects.create_superuser("owner"))
    client.post("/accounts/discord/setup/", CREDENTIALS)
    return client


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def leave(client, **form):
    return dict(parse_qsl(urlsplit(client.post("/accounts/discord/", form).url).query))


def round_trip(client, answer=None, **form):
    asked = leave(client, **form)
    answer = {"code": "code", "state": asked["state"]} | (answer or {})
    return client.get(urlsplit(asked["redirect_uri"]).path, answer, follow=True)


def who(client):
    return client.get("/").context["user"].username


def test_it_is_offered_only_once_the_owner_has_set_it_up(client):
    assert "Discord" not in client.get("/accounts/sign-in/").text
    assert client.post("/accounts/discord/").status_code == 404
    stranger = signed_in(User.objects.create_user("stranger"))
    assert stranger.post("/accounts/discord/setup/", CREDENTIALS).status_code == 403


def test_only_pages_with_the_button_let_a_form_lead_to_discord(owner, client):
    policy = client.get("/accounts/sign-in/").headers["Content-Security-Policy"]
    assert policy.endswith("form-action 'self' https://discord.com")
    assert client.get("/").headers["Content-Security-Policy"].endswith("form-action 'self'")
    assert "hush" not in owner.get("/accounts/discord/setup/").text


def test_it_asks_for_no_mail_address_and_comes_back_to_the_sites_own(owner, client, settings):
    settings.SITE_URL = "https://war.example.org"
    asked = leave(client)
    assert (asked["scope"], asked["client_id"]) == ("identify", "1234")
    assert asked["redirect_uri"] == "https://war.example.org/accounts/discord/callback/"


def test_a_newcomer_gets_a_new_account_even_if_one_has_their_name_and_address(owner, client):
    User.objects.create_user("kim", KIM["email"], email_confirmed=True)
    assert "No account here is linked" in round_trip(client, next="/inbox/").text
    assert "already exists" in client.post("/accounts/discord/sign-up/", {"username": "Kim"}).text
    assert client.post("/accounts/discord/sign-up/", {"username": "kim2"}).url == "/inbox/"
    round_trip(elsewhere := Client())
    assert (who(client), who(elsewhere)) == ("kim2", "kim2")


def test_a_user_links_and_unlinks_but_is_never_left_with_no_way_in(owner):
    client = signed_in(User.objects.create_user("lee"))
    assert "Discord is linked" in round_trip(client).text
    assert "linked to someone else" in round_trip(owner).text
    assert "Choose a password first" in client.post("/accounts/discord/unlink/", follow=True).text
    client.post("/accounts/password/", NEW_PASSWORD)
    assert "Discord is unlinked" in client.post("/accounts/discord/unlink/", follow=True).text
    assert "No account here is linked" in round_trip(Client()).text


@pytest.mark.parametrize(
    "fault", ["denied", "forged", "secret", "profile", "inactive", "unclaimed"]
)
def test_whatever_goes_wrong_no_one_is_signed_in(owner, client, profile, fault):
    round_trip(signed_in(User.objects.create_user("lee")))
    User.objects.filter(username="lee").update(
        is_active=fault != "inactive", unclaimed=fault == "unclaimed"
    )
    if fault == "secret":
        owner.post("/accounts/discord/setup/", CREDENTIALS | {"secret": "wrong"})
    if fault == "profile":
        profile.clear()
    answer = {"denied": {"error": "access_denied"}, "forged": {"state": "made up"}}.get(fault)
    assert 'role="alert"' in round_trip(client, answer).text
    assert who(client) == ""


WITHOUT_THE_EXTRA = """
import sys, django
sys.modules["allauth"] = None
django.setup()
from django.test import Client
page = Client(SERVER_NAME="localhost").get("/accounts/sign-in/")
print(page.status_code, "Discord" in page.text)
"""


def test_the_site_runs_without_the_extra(tmp_path):
    env = os.environ | {"FULDA_DATA": str(tmp_path), "DJANGO_SETTINGS_MODULE": "fulda.settings"}
    command = [sys.executable, "-c", WITHOUT_THE_EXTRA]
    assert subprocess.check_output(command, env=env, text=True) == "200 False\n"
