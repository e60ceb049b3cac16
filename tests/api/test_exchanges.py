"""Playing a battle by turn file through the API."""

from tests.api.calling import Caller, addresses
from tests.combat.exchanges.playing import by_file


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
