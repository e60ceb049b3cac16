"""Junk in what surrounds the fields: headers, cookies, the address and the body as a whole."""

from random import Random

import pytest
from django.core.handlers.wsgi import WSGIRequest
from django.test import client as djangos_client

from api import tokens
from fulda.web.environ import clean
from tests.api.calling import addresses
from tests.junk import kinds
from tests.junk.calls import BOUNDARY, CSRF, Browser, Call
from tests.junk.verdicts import says_why
from tests.scenarios.authors import Author

HEADERS = [
    *("Accept", "Accept-Encoding", "Authorization", "Content-Length", "Content-Type", "Cookie"),
    *("Host", "HX-Request", "If-Modified-Since", "If-None-Match", "Origin", "Range", "Referer"),
    *("X-CSRFToken", "X-Forwarded-For", "X-Forwarded-Proto"),
]
FORM = f"multipart/form-data; boundary={BOUNDARY}"


@pytest.fixture(autouse=True)
def as_a_server_takes_requests(monkeypatch):
    monkeypatch.setattr(djangos_client, "WSGIRequest", lambda environ: WSGIRequest(clean(environ)))


@pytest.fixture
def calls(war):
    """A form from a visitor, from someone signed out, and from a CO; a page; and the API."""
    thread = war.url("orders:plans", war.stage.pk)
    secret = tokens.make(war.seat("co").user, "bot", read_only=False)
    method, url = addresses(war)["change_draft"]
    bearer = {"Authorization": f"Bearer {secret}"}
    visitor, co = Browser(None), Browser("co")
    sign_in = CSRF | {"username": "co", "password": "wrong"}
    message = {name: [value] for name, value in (CSRF | {"text": "+2AA- \\ud800"}).items()}
    return [
        (visitor, Call.to("/accounts/sign-in/", "POST", fields={k: [sign_in[k]] for k in sign_in})),
        (visitor, Call.to(thread, "POST", fields=message)),
        (co, Call.to(war.url("umpire:discord"), "POST", fields=message)),
        (co, Call.to("/inbox/?page=%2B2AA-")),
        (visitor, Call.to(url, method.upper(), headers=bearer, body=b'{"revision": 0}')),
    ]


def faults(sent):
    """Each of the calls that crashed, or was turned away without a word."""
    found = []
    for browser, call in sent:
        with browser.undoing():
            answer = browser.send(call)
        if answer.crash or (answer.response.status_code >= 400 and not says_why(answer)):
            found.append(f"{call.url} {str(call.headers)[-150:]}: {answer.crash or 'silence'}")
    return found


def with_headers(calls, headers):
    return [(who, call.but(headers=call.headers | each)) for who, call in calls for each in headers]


def a_share(sent):
    return sent if kinds.THOROUGH else Random(0).sample(sent, len(sent) // 6)


def test_junk_in_a_header_gets_an_answer(calls):
    for name in HEADERS:
        headers = [{name: junk} for junk in kinds.IN_A_HEADER]
        assert faults(a_share(with_headers(calls, headers))) == []


def test_headers_that_once_failed_get_an_answer(calls):
    headers = [{"Referer": "http://["}, {"Content-Length": "\xb2"}]
    headers += [{"Cookie": 'sessionid="abcdefgh\\000ijk"'}]
    assert faults(with_headers(calls, headers)) == []


def test_junk_in_a_cookie_gets_an_answer(calls):
    names = ("sessionid", "csrftoken", "messages", "known_browser")
    token = f"csrftoken={CSRF['csrfmiddlewaretoken']}"
    headers = [{"Cookie": f"{token}; {name}={junk}"} for name in names for junk in kinds.COOKIES]
    assert faults(a_share(with_headers(calls, headers))) == []


def test_text_is_read_as_utf_8_whatever_the_sender_calls_it(war, calls):
    named = [f"charset={name}" for name in kinds.CHARSETS] + ["charset*=nonsense''a"]
    assert faults(with_headers(calls, [{"Content-Type": f"{FORM}; {n}"} for n in named])) == []
    post = calls[1][1].but(headers={"Content-Type": f"{FORM}; charset=utf-7"})
    assert "+2AA- \\ud800" in Browser("co").send(post).html


def test_a_body_that_is_no_form_and_no_json_gets_an_answer(calls):
    part = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="a"; filename="a"\r\n'.encode()
    bodies = [b"\xff\xfe{", b"{", b"[" * 50_000, b" " * 3 * 2**20, b"a=1&" * 2000, part]
    bodies += [
        part + b"Content-Transfer-Encoding: base64\r\n\r\nabcde\r\n",
        (part + b"\r\n\r\n") * 200,
    ]
    types = (FORM, "multipart/form-data", "application/x-www-form-urlencoded", "application/json")
    headers = [{"Content-Type": kind} for kind in types]
    posts = [(who, call.but(body=body)) for who, call in calls[2::2] for body in bodies]
    assert faults(a_share(with_headers(posts, headers))) == []


def test_an_address_that_leads_nowhere_gets_an_answer(db):
    steps = ("%00", "%FF", "%ED%A0%80", "%C2%B2", "a" * 9000, "..", "%0D%0A", "?" + "a&" * 2000)
    places = ("/", "/c/", "/static/", "/api/v1/campaigns/", "/unsubscribe/", "/accounts/sign-in/")
    visitor = Browser(None)
    assert faults((visitor, Call("GET", place + step)) for place in places for step in steps) == []


def test_an_unknown_host_is_told_how_to_make_it_known(client):
    response = client.get("/", headers={"Host": "fulda.example.org"})
    assert (response.status_code, "FULDA_URL" in response.text) == (400, True)


@pytest.mark.parametrize("seen", ["[" * 3000, "9" * 5000, '{"title": "\\ud800"}'], ids=len)
def test_json_in_the_editors_form_that_cannot_be_read_gets_an_answer(db, seen):
    assert "out of date" in Author().send("basics", seen=seen)["refusal"]
