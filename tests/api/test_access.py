"""Who may make each call, what it gives away, and what junk does to it."""

import pytest
from django.core.management.color import no_style
from django.db import connection, transaction

from campaign import drawing
from campaign.models import LogEntry, Stage
from combat.models import Report
from orders import thread
from tests.access.people import ANYONE, IN_THE_BATTLE, RED
from tests.api.calling import BODIES, Caller, addresses, routes
from tests.fulda.test_secrecy import BUSY, QUIET, reseed
from tests.war import MONDAY, War
from wargame.rulebook.dice import Dice

DRAFTERS = {"co", "xo", "deputy"}
OF_THE_SITE = {"get_me": ANYONE - {None}, "list_campaigns": ANYONE}
OF_A_CAMPAIGN = dict.fromkeys(
    [
        *("get_campaign", "get_scenario", "list_stages", "get_situation", "get_map"),
        *("list_sheets", "list_battles", "get_battle", "get_turn", "get_log"),
    ],
    ANYONE,
) | {
    "get_sheet": RED,
    "list_options": RED,
    "change_draft": DRAFTERS,
    "draft_by_computer": DRAFTERS,
    "submit_sheet": {"co", "deputy"},
    "file_report": IN_THE_BATTLE,
}


@pytest.fixture(autouse=True)
def quick_pictures(monkeypatch):
    """All that a picture is drawn from, in place of the slow drawing."""
    monkeypatch.setattr(drawing, "draw_png", lambda _, *args, **more: repr((args, more)).encode())


def admitted(response):
    assert response.status_code in (200, 401, 403, 404, 409), response.text
    return response.status_code in (200, 409)


def test_the_table_lacks_no_route():
    assert routes().keys() == OF_THE_SITE.keys() | OF_A_CAMPAIGN.keys()


@pytest.mark.parametrize("public", [True, False])
def test_each_call_is_taken_from_those_in_the_table_and_from_no_one_else(db, travel, public):
    war = War(travel, public=public)
    war.to_battle()
    urls, found = addresses(war), {name: set() for name in routes()}
    for who in ANYONE:
        caller = Caller(war, who)
        for name, (method, url) in urls.items():
            if admitted(caller.send(method, url, BODIES.get(name))):
                found[name].add(who)
    outsiders = set() if public else {"stranger", None}
    assert found == OF_THE_SITE | {name: who - outsiders for name, who in OF_A_CAMPAIGN.items()}


def test_a_read_only_token_makes_every_read_and_no_write(war):
    war.to_battle()
    caller = Caller(war, "co", read_only=True)
    for name, (method, url) in addresses(war).items():
        status = caller.send(method, url, BODIES.get(name)).status_code
        assert status == (200 if method == "get" else 403), name


def test_a_signed_in_browser_is_only_a_spectator(war):
    browser = war.client("co")
    assert browser.get("/api/v1/me").status_code == 401
    assert browser.get("/api/v1/campaigns").json() == []
    url = addresses(war)["submit_sheet"][1]
    assert browser.post(url, {"revision": 0}, "application/json").status_code == 401


def test_the_stages_of_another_campaign_get_nothing(war, travel):
    other, caller = War(travel), Caller(war, "co")
    other.to_battle()
    for name, (method, url) in addresses(other, slug=war.campaign.slug).items():
        if "/stages/" in url:
            assert caller.send(method, url, BODIES.get(name)).status_code == 404, name


def world(war, callers, orders, secret, how_far):
    """What each caller can get once Red has done this much, which is then undone."""
    war.travel(MONDAY)
    with transaction.atomic():
        for statement in connection.ops.sequence_reset_sql(no_style(), [Stage, LogEntry, Report]):
            connection.cursor().execute(statement)
        reseed(war, secret * 8)
        thread.post_message(war.seat("co"), war.stage, secret)
        (war.draft if how_far == "drafted" else war.submit)("guards", **orders)
        if how_far == "carried out":
            war.pass_deadline()
        urls = addresses(war) | {
            f"own {n}": u for n, u in addresses(war, formation="armor").items()
        }
        published, seen = Dice(war.stage.seed).hash.encode(), {}
        for who, caller in callers.items():
            for name, (method, url) in urls.items():
                if name.startswith("own") and "/armor" not in url:
                    continue
                response = caller.send(method, f"{url}?moves=true", BODIES.get(name.split()[-1]))
                seen[who, name] = response.status_code, response.content.replace(published, b"")
        transaction.set_rollback(True)
    return seen


@pytest.mark.parametrize("how_far", ["drafted", "submitted", "carried out"])
def test_changing_reds_secrets_changes_no_byte_that_anyone_else_gets(db, travel, how_far):
    war = War(travel, public=True)
    callers = {who: Caller(war, who) for who in ("enemy", "webmaster", None, "ally")}
    quiet = world(war, callers, QUIET, "wait", how_far)
    busy = world(war, callers, BUSY, "go", how_far)
    assert {who for who, name in quiet if quiet[who, name] != busy[who, name]} == {"ally"}


JUNK = [None, True, -1, 10**30, 1.5, "", "\x00", "\ud800", "<b>" * 99, [[]], {"\x00": 1}, {"a": 0}]
GOOD = {
    "change_draft": {
        "revision": 0,
        "buy_assets": 1,
        "orders": {"g3": {"do": "replace", "path": [], "buy": {"T80": 1}}},
    },
    "submit_sheet": {"revision": 0},
    "file_report": {
        "edition": 1,
        "winner": "red",
        "losses": {"blue": {"M1A1": 1}},
        "left_early": "blue",
        "narrative": "",
        "replaces": None,
    },
}


def spoiled(value):
    """The value with junk in each of its places in turn."""
    yield from JUNK
    for key, part in value.items() if isinstance(value, dict) else ():
        yield from (value | {key: junk} for junk in spoiled(part))


@pytest.mark.parametrize("route", GOOD)
def test_junk_in_any_field_gets_an_error_in_json_and_no_crash(war, route):
    if route == "file_report":
        war.to_battle()
    caller, address = Caller(war, "co"), addresses(war)[route]
    raw = [b"\xff\xfe{", b"{", b"[" * 50_000, b'{"revision": NaN}', b" " * 3 * 2**20]
    for body in (*spoiled(GOOD[route]), *raw):
        response = caller.send(*address, body)
        assert response.status_code in (200, 400, 409, 413, 422), body
        assert response.status_code == 200 or response.json()["error"]


def test_junk_in_an_address_or_a_header_gets_an_error_in_json(war):
    war.to_battle()
    caller = Caller(war, "co")
    parts = {"slug": "get_campaign", "stage": "get_situation", "formation": "get_sheet"}
    parts |= {"hex": "file_report", "turn": "get_turn"}
    for junk in ("%00", "9" * 30, "9" * 5000, "-1", "%C2%B2"):
        for part, name in parts.items():
            response = caller.call(name, BODIES.get(name), **{part: junk})
            assert (response.status_code, bool(response.json()["error"])) == (404, True)
        for name, query in (("get_log", "after"), ("get_map", "moves")):
            response = caller.send("get", f"{addresses(war)[name][1]}?{query}={junk}")
            assert response.status_code == 422 or response.json() == []
    for header in ("Bearer", "Bearer \x00é", "Basic abc", "fulda_abc"):
        response = caller.client.get("/api/v1/campaigns", headers={"Authorization": header})
        assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")
    assert caller.send("delete", "/api/v1/me").json()["error"] == "This route takes only GET."
    assert caller.send("post", "/api/v1/").json()["error"].startswith("There is no such route")
