"""Making, using and revoking a personal token."""

import re

from accounts.form_safety import double_clicks
from accounts.models import User
from api import tokens
from api.models import Token
from tests.api.calling import routes
from tests.clients import Client
from tests.forms import fields_of
from tests.war import MONDAY

PAGE = "/accounts/tokens/"


def status_with(secret):
    return Client().get("/api/v1/me", headers={"Authorization": f"Bearer {secret}"}).status_code


def made(browser, name="Bot"):
    response = browser.post(PAGE, {"name": name})
    assert "no-store" in response["Cache-Control"]
    return next(iter(re.findall(r"fulda_[\w-]{43}", response.text)), None)


def test_a_token_is_shown_once_stored_hashed_and_listed_with_its_last_use(war):
    browser = war.client("co")
    secret = made(browser)
    assert secret[6:] not in repr(Token.objects.values().get()) + browser.get(PAGE).text
    assert "Never used" in browser.get(PAGE).text
    assert status_with(secret) == 200
    assert "Last used" in browser.get(PAGE).text
    assert (made(browser), Token.objects.count()) == (None, 1)


def test_only_its_own_user_revokes_a_token(war):
    secret = made(war.client("co"))
    url = f"{PAGE}{Token.objects.get().pk}/revoke/"
    war.client("webmaster").post(url)
    assert status_with(secret) == 200
    war.client("co").post(url)
    assert status_with(secret) == 401


def test_a_deactivated_users_token_is_dead(war):
    secret = made(war.client("co"))
    User.objects.filter(username="co").update(is_active=False)
    assert status_with(secret) == 401


def test_a_bad_name_or_one_token_too_many_makes_nothing(war, monkeypatch):
    browser = war.client("co")
    assert [made(browser, name) for name in ("", "\x00", "x" * 61)] == [None] * 3
    monkeypatch.setattr(tokens, "MOST_TOKENS", 1)
    assert made(browser)
    assert "Revoke one first" in browser.post(PAGE, {"name": "Another"}).text


def test_the_reference_shows_every_route_and_its_links_lead_somewhere(db, client):
    page = client.get("/api/").text
    assert all(f"<code>{path}</code>" in page for _, path in routes().values())
    assert set(re.findall(r'href="#(\w+)"', page)) <= set(re.findall(r'id="(\w+)"', page))


def test_a_double_click_shows_a_secret_that_works_and_a_later_post_ends_none(war):
    browser = war.client("co")
    form = fields_of(browser.get(PAGE).text) | {"name": "Bot"}
    pages = [browser.post(PAGE, form).text for _ in range(2)]
    assert "already have" in browser.post(PAGE, fields_of(pages[1]) | {"name": "Bot"}).text
    war.travel(MONDAY + double_clicks.LIFE)
    assert "already have" in browser.post(PAGE, form).text
    unseen, shown = (re.search(r"fulda_[\w-]{43}", page)[0] for page in pages)
    assert (tokens.use(unseen), tokens.use(shown).name) == (None, "Bot")
