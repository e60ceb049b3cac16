"""The status that junk gets. tests/junk puts it in every field of a body."""

from tests.api.calling import BODIES, Caller, addresses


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
