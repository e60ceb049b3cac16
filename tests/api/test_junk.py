"""What junk does to a call."""

import pytest

from tests.api.calling import BODIES, Caller, addresses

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
