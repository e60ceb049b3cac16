import pytest

from tests.api.calling import Caller, addresses
from tests.war import SCENARIO, War
from tests.wargame.tactical.sheet.fixtures import DUG_IN, ON_THE_GLOBE


@pytest.fixture
def war(db, travel):
    war = War(travel, SCENARIO | ON_THE_GLOBE | DUG_IN)
    war.to_battle()
    return war


def test_a_sheet_has_the_callers_plan_and_only_what_is_public_of_the_enemy(war):
    sheet = Caller(war, "co").json("get_battle_sheet")
    red, blue = sheet["sides"]
    assert (blue["plan"], blue["fielded"]) == (None, {"M1A1": 10, "M113": 5})
    assert (red["plan"]["tubes"], red["plan"]["platoons"][0]["call_sign"]) == (18, "Volga 1")
    assert (sheet["conditions"]["day"], sheet["conditions"]["start"]) == (
        "1988-08-15",
        "10:00:00+02:00",
    )
    measures = {each["kind"]: each["points"] for each in sheet["measures"]}
    assert measures.keys() == {"box", "objective", "zone", "route"}
    assert [(at["latitude"], at["longitude"]) for at in measures["objective"]] == [(50.5, 9.7)]


def test_only_a_builder_gets_both_plans(war):
    player = Caller(war, "co")
    method, url = addresses(war)["get_battle_sheet"]
    assert player.send(method, f"{url}?whole=true").status_code == 403
    assert all(side["plan"] for side in Caller(war, "webmaster").json("get_battle_sheet")["sides"])


def test_the_files_are_those_of_the_briefing(war):
    from_the_page = war.client("enemy").get(war.battle_url("combat:sheet-files")).content
    assert Caller(war, "enemy").call("get_battle_sheet_files").content == from_the_page
