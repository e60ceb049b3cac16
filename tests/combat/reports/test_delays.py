"""A delay, from the report form to the turn report (DL)."""

import re

import pytest

from campaign.refusal import Refused
from combat.battles import players
from tests.orders.sandboxes import Sandbox
from tests.umpire.archives.campaigns import archive_of, imported
from tests.umpire.correcting import go_back, record, verifies
from tests.war import SCENARIO, War
from wargame.rulebook.state.battle import Result

DELAYS = SCENARIO | {"rules": {"options": {"delay": {}}}}
STRONGER = DELAYS | {
    "units": [u | {"equipment": {"T80": 450}} if u["id"] == "g1" else u for u in DELAYS["units"]]
}
"""Red attacks Altdorf at exactly 3 to 1."""


@pytest.fixture
def outnumbered(db, travel):
    war = War(travel, STRONGER)
    war.to_battle()
    return war


def report(war, who, winner):
    fields = {"winner": winner, "edition": 1, "blue-M1A1": 4}
    return war.client(who).post(war.battle_url("combat:report"), fields, follow=True).text


def test_both_sides_report_a_delay_and_the_history_tells_it(outnumbered):
    war, battles = outnumbered, outnumbered.stage
    form = war.client("enemy").get(war.battle_url("combat:report")).text
    assert "If West held out for 54 minutes" in form
    report(war, "enemy", "delay")
    assert "A delay. East lost nothing." in war.client("co").get(war.dossier().url).text
    report(war, "co", "delay")
    assert war.dossier().settlement.basis == "agreed"
    war.pass_deadline()
    assert (war.where("a1"), war.where("g1")) == ("C4", "E4")
    assert war.position.units["a1"].equipment["M1A1"] == 80 - 2 * 5

    page = war.client("co").get(war.dossier().url).text
    assert "It was a delay." in page
    assert "its losses (4 M1A1) counted at 50%" in page
    assert "held up by a delaying action" in page
    assert "<strong>Delay</strong>" in war.text("co", "combat:battles")
    replayed = Sandbox(war, "co", battles).send(go="battles").words
    assert "A delay." in replayed
    assert "West loses 10 M1A1." in replayed


def test_a_webmaster_rules_a_delay(outnumbered):
    outnumbered.rule(Result.of("delay", {}))
    outnumbered.pass_deadline()
    assert (outnumbered.where("a1"), outnumbered.where("g1")) == ("C4", "E4")


def test_a_battle_with_no_goal_takes_no_delay(db, travel):
    war = War(travel, DELAYS)
    war.to_battle()
    assert "not one of the available choices" in report(war, "co", "delay")
    with pytest.raises(Refused, match="cannot end in a delay"):
        war.rule(Result.of("delay", {}))
    assert not war.dossier().reports


def test_the_sandbox_plays_a_delay_and_makes_it_a_draw_once_the_goal_is_gone(db, travel):
    sandbox = Sandbox(War(travel, STRONGER), "co").order("guards", g1="move-W").send(go="battles")
    assert re.search(r"draw \S+%, delay \d+%", sandbox.words)
    assert "A delay." in sandbox.send({"b.D4-result": "delay"}).words
    assert sandbox.adjudicated()["next"]["units"][1]["hex"] == "C4"
    sandbox.order("tanks", t1="move-NW").order("guards", g1="hold").send(go="battles")
    assert "A draw." in sandbox.words
    assert sandbox.adjudicated()["next"]["units"][1]["hex"] == "D4"


def test_a_fitted_delay_under_fog_survives_the_archive_and_a_rollback_and_is_verified(db, travel):
    war = War(travel, STRONGER | {"rules": {"options": {"delay": {}, "fog": {}}}})
    war.to_battle()
    battles = war.stage
    for who in ("co", "enemy"):
        players.propose(war.dossier(who), 5)
    assert "holds out for 54 minutes" in war.client("enemy").get(war.dossier().url).text
    assert war.client("webmaster").get(war.dossier().url).status_code == 200
    fields = {"winner": "delay", "edition": 2, "blue-M1A1": 8}
    war.client("enemy").post(war.battle_url("combat:report"), fields)
    copy = imported(archive_of(war), travel)
    assert copy.dossier().result == war.dossier().result
    war.pass_deadline()
    after = war.position.units["a1"]
    assert (str(after.hex), after.equipment["M1A1"]) == ("C4", 80 - 64 // 2 * 5 // 8)
    assert "held up by a delaying action" in war.text("co", "campaign:turn", 1)
    go_back(war, battles)
    war.pass_deadline()
    assert war.position.units["a1"] == after
    war.play_at_random(2)
    assert verifies(record(war))
