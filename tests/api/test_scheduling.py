"""Arranging a battle through the API."""

import pytest

from tests.api.calling import Caller
from tests.combat.arranging import SATURDAY, live_in, told
from tests.combat.games.generated import allow

FRIDAY_TEXT, SATURDAY_TEXT = "2027-01-08T19:00:00Z", "2027-01-09T19:00:00Z"


@pytest.fixture
def red(war):
    war.to_battle()
    return Caller(war, "co")


def test_two_bots_agree_on_a_time_and_keep_to_it(war, red):
    live_in("Europe/Berlin", "co")
    blue = Caller(war, "enemy")
    offered = red.json("propose_battle_times", {"times": ["2027-01-09T20:00", FRIDAY_TEXT]})
    assert offered["proposed"] == {"red": [FRIDAY_TEXT, SATURDAY_TEXT], "blue": []}
    assert told("enemy", "co proposes") == 1

    agreed = blue.json("accept_battle_time", {"time": SATURDAY_TEXT})
    assert (agreed["time"], agreed["agreed"], war.dossier().time) == (SATURDAY_TEXT, True, SATURDAY)
    assert blue.json("accept_battle_time", {"time": SATURDAY_TEXT}) == agreed

    for caller, route, body in (
        (blue, "decline_battle_times", {}),
        (red, "propose_battle_times", {"times": []}),
    ):
        assert red.json("propose_battle_times", {"times": [FRIDAY_TEXT]})["proposed"]["red"]
        assert caller.json(route, body) == blue.json("get_battle_schedule")
        assert blue.json("get_battle_schedule") == agreed


def test_two_bots_agree_on_a_game_that_the_campaign_allows(war, red):
    blue, dcs = Caller(war, "enemy"), {"game": "dcs"}
    assert red.call("propose_game", dcs).json()["faults"][0]["cause"] == "give one of steel-beasts"
    allow(war, "steel-beasts", "dcs")
    offered = red.json("propose_game", dcs)
    assert (offered["game"], offered["proposed"]) == ("steel-beasts", {"red": "dcs"})
    agreed = blue.json("propose_game", dcs)
    assert agreed == blue.json("propose_game", dcs) == red.json("get_battle_game")
    assert (agreed["choices"][agreed["game"]], agreed["proposed"]) == ("DCS World", {})
    assert red.json("get_battle")["game"] == "dcs"


def test_a_time_that_is_unreadable_unfair_or_answers_an_unseen_offer_is_refused(war, red):
    seen = red.json("get_battle_schedule")["times_version"]
    Caller(war, "enemy").json("propose_battle_times", {"times": [FRIDAY_TEXT]})
    for body, status, words in (
        ({"times": ["Saturday"]}, 422, "Give a date and a time"),
        ({"times": ["2027-02-01T19:00Z"]}, 409, "must end by the deadline"),
        ({"times": [SATURDAY_TEXT], "version": seen}, 409, "the times changed"),
    ):
        response = red.call("propose_battle_times", body)
        assert (response.status_code, words in response.text) == (status, True)
    assert red.json("get_battle_schedule")["proposed"] == {"red": [], "blue": [FRIDAY_TEXT]}


def test_taking_a_seat_shows_the_venue_until_the_leader_frees_it(war, red):
    ally = Caller(war, "ally")
    red.json("set_battle_venue", {"server": "192.0.2.7", "voice": "Room 1"})
    before = ally.json("get_battle_schedule")
    assert (before["server"], before["voice"], before["may_arrange"]) == (None, None, False)

    choice = {"seat": before["seats"]["red"][1]["name"]}
    seated = ally.json("take_battle_seat", choice)
    assert (seated["seats"]["red"][1]["holder"], seated["server"]) == ("ally", "192.0.2.7")
    assert "ally has taken" in red.call("take_battle_seat", choice).json()["error"]
    assert Caller(war, "player").call("free_battle_seat", choice).status_code == 403
    unseen = choice | {"version": before["seats_version"]}
    assert red.call("free_battle_seat", unseen).status_code == 409
    red.json("free_battle_seat", choice)
    assert ally.json("get_battle_schedule") == before
