"""A week played through the API."""

from datetime import timedelta
from html import unescape

from jsonschema import Draft202012Validator

from api.reference import Reference
from api.v1 import api
from campaign import clock
from combat.models import Report
from orders.sheets import drafting
from tests.api.calling import BODIES, Caller, addresses
from tests.war import SCENARIO, T80
from wargame.formats.scenario.scenario_file import read_scenario

ATTACK = {"revision": 0, "orders": {"g1": {"do": "move", "path": ["W"]}}}
WON = {"edition": 1, "winner": "red", "losses": {"red": {T80: 2}, "blue": {"M1A1": 3}}}


FILES = ("get_map", "get_battle_sheet_files")


def test_a_bot_plays_a_whole_turn(war):
    red, blue = Caller(war, "co"), Caller(war, "enemy")
    (mine,) = red.json("get_me")["memberships"]
    assert (mine["side"], mine["duties"][0]["text"]) == ("red", "Give orders to The Guards")
    assert mine["duties"][0]["by"] == "2027-01-06T06:00:00Z"
    first = mine["campaign"]["stage"]["id"]

    attack = next(o for o in red.json("list_options")["g1"] if o["to"] == "D4")
    sheet = red.json("change_draft", {"revision": 0, "orders": {"g1": attack["order"]}})
    assert (sheet["revision"], sheet["assets_left"]) == (1, 1)
    assert red.json("submit_sheet", {"revision": 1})["submitted_by"] == "co"
    assert [s["formation"] for s in blue.json("list_sheets") if s["submitted"]] == ["guards"]

    war.pass_deadline()
    (battle,) = blue.json("list_battles", stage="current")
    assert [force["fielded"].get(T80) for force in battle["forces"]] == [30, None]
    assert red.json("file_report", WON)["status"] == "One report in"
    assert blue.json("file_report", WON)["status"] == "Reports agree"

    war.pass_deadline()
    report = blue.json("get_turn", turn=1)
    assert (report["finished"], report["battles"][0]["winner"]) == (True, "red")
    assert blue.json("get_situation")["objectives"]["D4"] == "red"
    assert blue.json("get_situation", stage=first)["objectives"]["D4"] == "blue"
    assert [stage["kind"] for stage in blue.json("list_stages")] == ["orders", "battles", "orders"]
    assert blue.call("get_map").content.startswith(b"\x89PNG")
    assert read_scenario(blue.json("get_scenario")).title == SCENARIO["title"]
    *_, before, last = blue.json("get_log")
    assert blue.send("get", f"{addresses(war)['get_log'][1]}?after={before['id']}").json() == [last]


def test_a_draft_has_the_warnings_of_the_sheets_page(war):
    changes = {"revision": 0, "orders": {"g3": {"do": "replace", "buy": {"T80": 240}}}}
    warnings = Caller(war, "xo").json("change_draft", changes)["warnings"]
    page = unescape(war.text("co", "orders:sheet", war.stage.pk, "guards"))
    assert warnings
    assert all(warning["text"] in page for warning in warnings)


def test_a_draft_never_overwrites_a_change_that_its_sender_has_not_seen(war):
    war.draft("guards", who="xo", g1="dig")
    caller = Caller(war, "co")
    response = caller.call("change_draft", ATTACK)
    assert (response.status_code, "revision 1" in response.json()["error"]) == (409, True)
    assert caller.json("get_sheet")["orders"]["g1"]["do"] == "dig"
    once, twice = (caller.json("change_draft", ATTACK | {"revision": 1}) for _ in range(2))
    assert (once, once["revision"]) == (twice, 2)
    assert caller.call("submit_sheet", {"revision": 1}).status_code == 409


def test_every_wrong_order_is_named_and_none_of_the_draft_is_saved(war):
    orders = {
        "g1": {"do": "dig", "buy": {"T80": 1}},
        "g2": {"do": "dig"},
        "g3": {"do": "replace", "buy": {"M1A1": 1}},
        "ghq": {"do": "move", "path": ["E"]},
        "a1": {"do": "dig"},
    }
    caller = Caller(war, "co")
    response = caller.call("change_draft", {"revision": 0, "orders": orders})
    wrong = [fault["field"] for fault in response.json()["faults"]]
    assert (response.status_code, wrong) == (422, [f"orders.{id}" for id in orders if id != "g2"])
    assert caller.json("get_sheet")["orders"] == {}
    typo = caller.call("change_draft", {"revision": 0, "orders": {"g1": {"do": "dgi"}}})
    assert typo.json()["faults"][0]["field"] == "orders.g1.do"
    assert caller.call("change_draft", ATTACK, stage="current").status_code == 422


def test_the_computer_drafts_around_the_orders_given_and_submits_nothing(war):
    war.draft("guards", g2="dig")
    sheet = Caller(war, "xo").json("draft_by_computer")
    assert (sheet["orders"]["g2"]["do"], sheet["submitted_at"]) == ("dig", None)
    assert len(sheet["orders"]) > 1


def test_a_repeated_submission_or_report_applies_once(war):
    caller = Caller(war, "co")
    caller.json("change_draft", ATTACK)
    receipt = caller.json("submit_sheet", {"revision": 1})
    war.pass_deadline()
    assert caller.json("submit_sheet", {"revision": 1}) == receipt
    assert caller.json("file_report", WON) == caller.json("file_report", WON)
    assert Report.objects.count() == 1


def test_a_report_is_amended_only_by_naming_it_and_must_fit_the_forces(war):
    war.to_battle()
    caller, drawn = Caller(war, "co"), WON | {"winner": "draw"}
    assert caller.call("file_report", WON | {"losses": {"red": {T80: 31}}}).status_code == 422
    assert caller.call("file_report", WON | {"edition": 2}).status_code == 409
    filed = caller.json("file_report", WON)["forces"][0]["report"]
    assert caller.call("file_report", drawn).status_code == 409
    amended = caller.json("file_report", drawn | {"replaces": filed["id"]})
    assert amended["forces"][0]["report"]["winner"] == "draw"


def test_a_submission_counts_by_when_it_arrived(war, monkeypatch):
    deadline, submit = war.stage.deadline, drafting.submit

    def slowly(*args, **more):
        war.travel(clock.now() + timedelta(seconds=5))
        return submit(*args, **more)

    monkeypatch.setattr(drafting, "submit", slowly)
    war.travel(deadline - timedelta(seconds=1))
    assert Caller(war, "co").json("submit_sheet", {"revision": 0})["submitted_at"].endswith("59Z")
    late = Caller(war, "ally").call("submit_sheet", {"revision": 0}, formation="tanks")
    assert (late.status_code, late.json()["error"][:8]) == (409, "Too late")


def test_every_answer_and_every_example_fits_the_openapi_document(war):
    caller = Caller(war, "co")
    document = caller.send("get", "/api/v1/openapi.json").json()
    manual, checked = Reference(api.get_openapi_schema()), 0
    war.to_battle()
    for name, (method, url) in addresses(war).items():
        operations = (op for path in document["paths"].values() for op in path.values())
        operation = next(op for op in operations if op["operationId"] == name)
        response = caller.send(method, url, BODIES.get(name)) if name not in FILES else None
        messages = [(operation.get("requestBody"), BODIES.get(name))]
        if response and name not in ("get_evidence", "get_turn_file"):
            messages.append((operation["responses"][str(response.status_code)], response.json()))
        for message, real in (pair for pair in messages if pair[0]):
            if isinstance(real, bytes):
                assert "application/octet-stream" in message["content"]
                continue
            schema = message["content"]["application/json"]["schema"]
            validator = Draft202012Validator(schema | {"components": document["components"]})
            validator.validate(real)
            validator.validate(manual.example(schema))
            checked += 1
    assert checked >= len(addresses(war))


def test_leaders_agree_on_the_players_and_a_delay_needs_a_goal(war):
    war.to_battle()
    red, blue, six = Caller(war, "co"), Caller(war, "enemy"), {"players": 6}
    assert red.json("propose_players", six)["forces"][0]["players_offered"] == 6
    agreed = blue.json("propose_players", six)
    assert agreed == blue.json("propose_players", six)
    assert (agreed["players"], agreed["edition"], agreed["delaying_goal"]) == (6, 2, None)
    assert agreed["forces"][1]["waves"] == [{"at": 0, "fielded": {"M1A1": 16, "M113": 8}}]
    refused = red.call("file_report", {"edition": 2, "winner": "delay"})
    assert (refused.status_code, "delaying goal" in refused.text) == (422, True)
