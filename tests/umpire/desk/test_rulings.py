"""Each row of W4's table, from the reports to the next turn's map."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied

from campaign.refusal import Refused
from campaign.storage import situations
from combat.models import Ruling
from tests.forms import fields_of
from tests.war import SCENARIO, SUNDAY_NIGHT, T80, TUESDAY_NIGHT, War
from umpire.clock import resolution
from wargame.rulebook.schedule.week import Week
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result, Unplayed
from wargame.rulebook.state.events import What

# At 1:1, a hasty attack loses 4 times its tactical losses, and a hasty defense 3 times.


@pytest.fixture
def battle(war):
    war.to_battle()
    return war.stage


def tanks(war):
    units = war.position.units
    return units["g1"].equipment["T80"], units["a1"].equipment["M1A1"]


def simulated(war):
    events = situations.whole_truth(war.campaign, war.stage)[1]
    return [(str(e.hex), e.side) for e in events if e.what is What.BATTLE_SIMULATED]


def test_two_reports_that_agree_are_the_result(war, battle):
    for who in ("co", "enemy"):
        war.report(who, "red", red={T80: 5}, blue={"M1A1": 4})
    war.pass_deadline()
    assert (tanks(war), war.where("g1"), simulated(war)) == ((220, 68), "D4", [])
    assert "reports agreed" in war.text("player", "combat:battle", battle.pk, "D4")


def test_one_report_is_the_result(war, battle):
    war.report("enemy", "blue", red={T80: 1})
    war.pass_deadline()
    assert (tanks(war), war.where("g1"), simulated(war)) == ((236, 80), "E4", [])


def test_a_battle_with_no_report_is_auto_resolved(war, battle):
    war.pass_deadline()
    assert simulated(war) == [("D4", None)]
    assert "auto-resolved" in war.text("player", "combat:battle", battle.pk, "D4")


def test_a_ruling_outranks_reports_that_agree(war, battle):
    for who in ("co", "enemy"):
        war.report(who, "red")
    war.rule(Result(None, {Side.RED: {T80: 2}}))
    assert war.stage == battle
    war.pass_deadline()
    assert (tanks(war), war.where("g1")) == ((232, 80), "E4")


def test_reports_that_differ_hold_the_turn_for_24_hours(war, battle):
    war.report("co", "red")
    war.report("enemy", "blue")
    war.pass_deadline()
    assert (war.stage.kind, war.stage.deadline) == ("ruling", SUNDAY_NIGHT + timedelta(hours=24))
    assert "reports differ" in war.client("webmaster").get("/").text
    assert not resolution.resolve_if_due(war.pk)


def test_with_no_ruling_the_same_winner_gets_the_mean_of_each_loss_rounded_up(war, battle):
    war.report("co", "red", red={T80: 2}, blue={"M1A1": 5})
    war.report("enemy", "red", red={T80: 5})
    war.pass_deadline()
    war.pass_deadline()
    assert (tanks(war), war.where("g1"), simulated(war)) == ((224, 71), "D4", [])
    assert war.stage.deadline == TUESDAY_NIGHT + timedelta(days=7)


def test_with_no_ruling_different_winners_are_auto_resolved(war, battle):
    war.report("co", "red")
    war.report("enemy", None)
    war.pass_deadline()
    war.pass_deadline()
    assert simulated(war) == [("D4", None)]


def test_the_last_ruling_that_a_turn_waits_for_ends_it_at_once(war):
    war.submit("guards", g1="move-W")
    war.submit("tanks", t1="move-SW")
    war.pass_deadline()
    for who, place in (("co", "D4"), ("ally", "D6")):
        war.report(who, "red", place=place)
    for who, place in (("enemy", "D4"), ("enemy-ally", "D6")):
        war.report(who, "blue", place=place)
    war.pass_deadline()

    war.rule(Result(Side.RED))
    assert war.stage.kind == "ruling"
    war.rule(Result(None), place="D6")
    assert (war.stage.turn, war.where("g1"), war.where("t1")) == (2, "D4", "E5")


def test_a_campaign_that_allows_no_time_for_rulings_does_not_wait(db, travel):
    war = War(travel, SCENARIO, week=Week(ruling_hours=0))
    war.to_battle()
    war.report("co", "red")
    war.report("enemy", "blue")
    war.pass_deadline()
    assert war.stage.turn == 2


def test_a_ruling_that_a_side_did_not_show_reaches_the_auto_resolver(war, battle):
    form = {"winner": "no-show-blue", "edition": 1, "reason": "West never came"}
    page = war.client("webmaster").post(
        war.url("umpire:ruling", battle.pk, "D4"), form, follow=True
    )
    assert "West did not show" in page.text
    war.pass_deadline()
    assert simulated(war) == [("D4", Side.BLUE)]
    assert '"no_shows": [\n  {\n   "hex": "D4"' in war.text("co", "campaign:turn-file", 1)


def test_a_repeated_ruling_is_made_once(war, battle):
    war.rule(Unplayed())
    war.rule(Unplayed())
    assert Ruling.objects.count() == 1


def test_a_ruling_after_the_turn_has_ended_is_refused(war, battle):
    war.pass_deadline()
    with pytest.raises(Refused, match="has ended"):
        war.rule(Result(Side.RED))


def test_a_commander_cannot_rule(war, battle):
    with pytest.raises(PermissionDenied):
        war.rule(Result(Side.RED), who="co")


def test_losses_at_a_coarser_scale_count_for_more(db, travel):
    """1,280 tanks are fielded at 1 to 16, so each one lost counts as two."""
    big = [u | {"equipment": {"T72": 1280}} if u["id"] == "g1" else u for u in SCENARIO["units"]]
    war = War(travel, SCENARIO | {"units": big})
    war.to_battle()
    war.report("co", None, red={"Leopard 2A4 (no TIS)": 10})
    war.pass_deadline()
    assert war.position.units["g1"].equipment == {"T72": 1280 - 10 * 2 * 2}


def test_the_ruling_form_starts_from_the_reports_and_previews_the_losses(war, battle):
    war.report("co", "red", red={T80: 2}, blue={"M1A1": 6})
    war.report("enemy", "blue", red={T80: 5}, blue={"M1A1": 6})
    client, url = war.client("webmaster"), war.battle_url("umpire:ruling")
    page = client.get(url).text
    both, blues = fields_of(page), fields_of(client.get(url, {"from": "blue"}).text)
    assert (both.get("winner"), both[f"red-{T80}"], both["blue-M1A1"]) == (None, "4", "6")
    assert (blues["winner"], blues[f"red-{T80}"]) == ("blue", "5")
    assert "loses 18 M1A1" in page
    live = client.post(url, blues | {"reason": "Typing"}, headers={"HX-Request": "true"})
    assert ("loses 20 T80" in live.text, Ruling.objects.count()) == (True, 0)
