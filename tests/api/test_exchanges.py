"""Playing a battle by turn file through the API."""

from urllib.parse import quote

from orders.sheets import drafting
from orders.sheets.merging import Edit
from tests.api.calling import Caller, addresses
from tests.combat.exchanges.playing import by_file
from tests.war import SCENARIO, War
from tests.wargame.area_maps import area_for, on_areas
from wargame.rulebook.forces.orders import HOLD
from wargame.rulebook.planning.legal_orders import options_for


def test_two_programs_play_a_battle_by_turn_file(db, travel):
    war = by_file(travel)
    red, blue, files = Caller(war, "co"), Caller(war, "enemy"), addresses(war)["send_turn_file"][1]

    def send(caller, content, query):
        return caller.client.post(f"{files}?{query}", content, "application/octet-stream")

    assert red.call("get_battle").json()["by_file"]
    assert send(red, b"", "move=1").status_code == 422
    assert send(blue, b"blue", "move=1").status_code == 409
    send(red, b"oops", "move=1&filename=plans.txt")
    assert send(red, b"red", "move=1").status_code == 409
    send(red, b"red", "move=1&replace=true&filename=1.bte&note=Yours")

    now = blue.call("get_exchange").json()
    assert (now["to_move"], now["move"], now["game_turn"], now["move_hours"]) == ("blue", 2, 1, 20)
    assert [(f["filename"], f["note"]) for f in now["files"]] == [(None, None), ("1.bte", "Yours")]
    assert blue.call("get_turn_file", number=2).content == b"red"
    assert blue.call("get_turn_file", number=3).status_code == 404
    assert Caller(war, "ally").call("get_exchange").json()["files"] == []

    assert blue.call("return_turn_file", {"move": 1, "fault": "Broken"}).json()["to_move"] == "red"
    assert red.call("concede_exchange", {"version": now["version"]}).status_code == 409
    assert red.call("offer_in_exchange", {"offer": "end"}).json()["offers"] == {"red": "end"}
    ended = blue.call("offer_in_exchange", {"offer": "end", "do": "agree"}).json()
    assert (ended["ending"], ended["to_move"]) == ("agreed", None)
    assert red.call("file_report", {"edition": 1, "winner": "draw"}).status_code == 200


def test_a_battle_in_an_area_is_reached_by_its_name_on_the_pages_and_in_the_api(db, travel):
    war = War(travel, on_areas(SCENARIO | {"rules": {"options": {"correspondence": {}}}}))
    place, seat, guards = str(area_for("D4")), war.seat("co"), war.formation("guards")
    offered = options_for(war.campaign.scenario.rules, war.position, [war.position.units["g1"]])
    attacks = (each.order for each in offered["g1"] if each.maneuver == "attack")
    attack = next(order for order in attacks if order.path == (area_for("D4"),))
    drafting.save_draft(seat, war.stage, guards, drafting.Edits({"g1": Edit(HOLD, attack)}))
    war.submit("guards")
    war.pass_deadline()

    files = addresses(war, hex=quote(place.lower()))["send_turn_file"][1]
    sent = Caller(war, "co").client.post(f"{files}?move=1", b"red", "application/octet-stream")
    assert sent.json()["to_move"] == "blue"
    blue, file = war.client("enemy"), war.battle_url("combat:turn-file", 1, place=place)
    assert file in blue.get(war.battle_url("combat:moves", place=place)).text
    assert blue.get(file).content == b"red"
