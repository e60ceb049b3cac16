"""The content security policy and its fellows, on what the table's walk does not reach."""

import pytest
from django.templatetags.static import static
from django.test import Client

from tests.routes import addresses, furnish
from umpire.home import views

pytestmark = pytest.mark.django_db

LOCKED = {"default-src": "'none'", "base-uri": "'none'", "frame-ancestors": "'none'"}
OWN = (
    "script-src",
    "style-src",
    "img-src",
    "font-src",
    "connect-src",
    "manifest-src",
    "form-action",
)
PAGE = LOCKED | dict.fromkeys(OWN, "'self'")
FILE = LOCKED | {"form-action": "'none'", "sandbox": ""}
PICTURE = FILE | {"style-src": "'unsafe-inline'"}


def policy(response):
    assert response["X-Content-Type-Options"] == "nosniff"
    assert response["Referrer-Policy"] == response["Cross-Origin-Opener-Policy"] == "same-origin"
    assert "camera=()" in response["Permissions-Policy"]
    return dict(
        each.partition(" ")[::2] for each in response["Content-Security-Policy"].split("; ")
    )


def test_a_page_loads_only_from_the_site_and_so_does_every_error_page(monkeypatch):
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    answers = {
        200: client.get("/"),
        400: client.get("/", headers={"Host": "another.example"}),
        403: client.post("/accounts/sign-in/"),
        404: client.get("/nowhere/"),
        413: client.post("/accounts/sign-in/", {"username": "x" * 3 * 2**20}),
    }
    monkeypatch.setattr(views, "signed_in", None)
    answers[500] = client.get("/")
    assert {each.status_code: policy(each) for each in answers.values()} == dict.fromkeys(
        answers, PAGE
    )
    assert {each["Cache-Control"] for each in answers.values()} == {"private, no-cache"}


def test_an_upload_a_drawing_or_a_static_file_opened_by_itself_can_do_nothing(war):
    war.to_battle()
    furnish(war)
    client, urls = war.client("webmaster"), addresses(war)
    uploads = [urls[f"combat:{name}"] for name in ("mission-file", "library-file")]
    for url in (*uploads, "/api/v1/campaigns", static("scripts/zone.js")):
        assert policy(client.get(url)) == FILE, url
    for url in (urls["combat:screenshot"], urls["campaign:ground"], static("site/icon.svg")):
        assert policy(client.get(url)) == PICTURE, url


def test_a_copy_that_is_still_good_keeps_the_policy_that_it_came_with(client):
    first = client.get("/api/v1/campaigns")
    again = client.get("/api/v1/campaigns", headers={"If-None-Match": first["ETag"]})
    assert (again.status_code, again.get("Content-Security-Policy")) == (304, None)
