"""The overview and the formations' pages."""

import re
from copy import deepcopy
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.history.chronicle import chronicle_of
from campaign.history.ledger import ledger_of
from campaign.history.overview import overview_of
from campaign.history.war_diary import war_diary_of
from campaign.roster import appointments
from tests.war import CO_OF, SCENARIO, T80, War
from wargame.rulebook.sides import Side

LONG = SCENARIO | {"victory": SCENARIO["victory"] | {"last_turn": 8}}


def with_units_in(**places):
    """The small war, with some units placed elsewhere and holding those hexes."""
    scenario = deepcopy(SCENARIO)
    for unit in scenario["units"]:
        unit["hex"] = places.get(unit["id"], unit["hex"])
    scenario["control"] = {"blue": ["A1:D7", "I1"], "red": ["E1:H1", "E2:I7"]}
    return scenario


CORNERED = with_units_in(p1="I1", phq="I1", g2="H1", g3="I2", t1="H2")


def words(war, key=None, who="co"):
    """The overview, or a formation's page, without its markup."""
    html = war.text(who, *(("campaign:formation", key) if key else ("campaign:overview",)))
    return " ".join(unescape(re.sub("<[^>]+>", "", re.sub("</t[dh]>", " ", html))).split())


def diary(war, key, who="co"):
    return war_diary_of(war.seat(who), chronicle_of(war.seat(who)), war.formation(key))


def take_altdorf(war):
    war.to_battle()
    for who in ("co", "enemy"):
        war.report(who, "red", red={T80: 3}, blue={"M1A1": 2})
    war.pass_deadline()


def overrun_the_corner(war):
    war.submit("guards", g2="move-E")
    war.pass_deadline()
    for who in ("co", "enemy-ally"):
        war.report(who, "red", place="I1")
    war.pass_deadline()


def assert_ledgers_balance(war):
    seat = war.seat("co")
    for key, stores in war.position.formations.items():
        last = ledger_of(seat, chronicle_of(seat), key).entries[-1]
        assert (last.assets, last.points) == (stores.assets, stores.logistics)


def test_a_ledgers_running_balance_equals_the_position_after_every_turn(db, travel):
    war = War(travel, LONG)
    for seed in range(4):
        war.play_at_random(1, seed)
        assert_ledgers_balance(war)
    war.draft("tanks", assets=1)
    war.submit("tanks")
    war.pass_deadline()
    assert_ledgers_balance(war)
    war.pass_deadline()
    assert_ledgers_balance(war)


def test_a_ledger_links_each_line_to_its_rule_and_its_turn(war):
    war.submit("guards", g1="move-W", g3="replace?T80=5", assets=1)
    war.pass_deadline()
    war.pass_deadline()
    ledger = war.text("co", "campaign:formation", "guards").split('class="ledger"')[1]
    rows = ledger.split("<tr")[3:-1]
    assert [re.search(r"rules/#(\w+)", row)[1] for row in rows] == ["O7", "L3", "L4", "L5"]
    assert all(f'href="{war.url("campaign:turn", 1)}"' in row for row in rows)
    assert "−1, leaving 1 3,000" in words(war, "guards")


def test_a_formation_shows_each_units_holdings_against_its_authorized_strength(war):
    page = words(war, "guards")
    assert "T80 83% 200 of 240" in page
    assert "BMP2 0% 0 of 80" in page
    assert "The HQ is supplied, and every unit has a line to it." in page


def test_the_xo_is_shown_in_command_while_the_co_is_absent(war):
    assert diary(war, "guards").standing.commander.user.username == "co"
    appointments.record_absence(war.seat("co"), war.formation("guards"), absent=True)
    assert "CO co Absent XO xo In command" in words(war, "guards")


def test_a_vacant_command_is_shown_as_vacant(db, travel):
    war = War(travel, cast={}, public=True)
    assert "No one commands it." in words(war, "guards", who=None)
    assert "The Guards No commander" in words(war, who=None)


def test_a_battle_is_listed_with_the_formations_own_units_and_losses(war):
    take_altdorf(war)
    (action,) = diary(war, "guards").actions
    assert (action.turn, action.units, action.enemies) == (1, ["g1"], ("a1",))
    assert action.losses == {"T80": 240 - war.position.units["g1"].equipment["T80"]}
    assert "Victory Lost" in words(war, "guards")
    assert "Defeat Lost" in words(war, "armor")
    assert "It has not been in a battle." in words(war, "tanks")


def test_a_battle_still_to_be_fought_is_undecided(war):
    war.to_battle()
    page = words(war, "guards")
    assert "Undecided" in page
    assert "Turn 1, so far Unit G1 attacked D4 (Altdorf)" in page


def test_a_cut_off_formation_is_told_what_it_goes_without(db, travel):
    war = War(travel, CORNERED)
    page = words(war, "panzer")
    assert "no income or replacements: no line from the HQ to a supply source" in page
    war.pass_deadline()
    war.pass_deadline()
    (entry,) = diary(war, "panzer").ledger.entries
    assert "gained no points or assets" in entry.line.text


def test_under_supply_value_an_hq_that_feeds_only_itself_is_not_called_supplied(db, travel):
    war = War(travel, CORNERED | {"rules": {"options": {"supply_value": {}}}})
    assert "no income or replacements: no supply reaching the HQ" in words(war, "panzer")
    war.pass_deadline()
    war.pass_deadline()
    (entry,) = diary(war, "panzer").ledger.entries
    assert "gained no points or assets: no supply reaching the HQ" in entry.line.text


def test_a_unit_with_no_line_to_its_hq_is_marked(db, travel):
    page = words(War(travel, with_units_in(p1="I1")), "panzer")
    assert "1 unit can get no replacements: no line to its HQ" in page
    assert page.count("Cut off") == 1


def test_a_destroyed_unit_and_an_eliminated_hq_stay_in_the_order_of_battle(db, travel):
    war = War(travel, CORNERED)
    overrun_the_corner(war)
    page = words(war, "panzer")
    assert "Destroyed Turn 1: Unit P1 was destroyed in I1" in page
    assert "Eliminated Turn 1: Unit PHQ was overrun in I1, and is due back for turn" in page
    assert "It has no HQ on the map" in page
    assert "Defeat Lost 80 Leopard 2." in page
    blue = overview_of(war.seat("co")).camps[Side.BLUE]
    assert (blue.units_destroyed, blue.losses) == (1, {"Leopard 2": 80})


def test_a_formations_page_keeps_its_orders_secret_until_the_turn_ends(war):
    war.submit("panzer", p1="move-E")
    war.submit("armor", ahq="move-W")
    war.pass_deadline()
    refusal = "its order was refused"
    assert refusal in words(war, "armor", who="enemy")
    assert refusal not in words(war, "armor", who="co")
    assert refusal not in words(war, "armor", who="webmaster")
    war.pass_deadline()
    assert refusal in words(war, "armor", who="co")


def test_the_overview_charts_strength_losses_and_objectives_turn_by_turn(war):
    take_altdorf(war)
    overview = overview_of(war.seat("co"))
    assert overview.objectives_chart.rows() == [(0, (0, 2)), (1, (1, 1))]
    for side in Side:
        before, after = overview.strength_chart.series[side]
        assert overview.losses_chart.series[side] == [before - after] != [0]
    assert [(o.holder, o.taken_in) for o in overview.objectives] == [("red", 1), ("blue", None)]
    assert [camp.battles_won for camp in overview.camps.values()] == [1, 0]
    assert "Turn East West Start 0 2 1 1 1" in words(war)


def test_replacements_add_to_strength_and_do_not_offset_losses(war):
    war.submit("guards", g3="replace?T80=5")
    war.pass_deadline()
    war.pass_deadline()
    overview = overview_of(war.seat("co"))
    before, after = overview.strength_chart.series[Side.RED]
    assert after - before == war.campaign.scenario.rules.worth({"T80": 5})
    assert overview.losses_chart.rows() == [(1, (0, 0))]


def test_the_first_overview_says_how_to_win_and_gives_the_credits(db, travel):
    about = {"summary": "A quarrel <b>over</b> Altdorf.", "credits": ["Towns: A Gazetteer."]}
    war = War(travel, SCENARIO | about)
    page = words(war)
    assert "Turn 1 of 3. If it ended now, West would win." in page
    assert "East wins by holding at least 1 of 2 objectives after turn 3" in page
    assert "Nothing to show until turn 1 ends." in page
    assert about["summary"] in page
    assert about["credits"][0] in page
    html = war.text("co", "campaign:overview")
    assert all(war.url("campaign:formation", key) in html for key in CO_OF)


def test_the_overview_shows_the_outcome_when_the_campaign_ends(war):
    take_altdorf(war)
    assert "has won" not in words(war)
    for _ in range(4):
        war.pass_deadline()
    assert "East has won After turn 3, East held 1 of 2 objectives, and needed 1" in words(war)
    assert len(diary(war, "guards").chart.rows()) == 4


def test_the_pages_make_as_many_queries_after_five_turns_as_after_one(db, travel):
    war = War(travel, LONG)
    client, counts = war.client("co"), []
    for turns in (1, 4):
        war.play_at_random(turns)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(war.url("campaign:overview")).status_code == 200
            assert client.get(war.url("campaign:formation", "guards")).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize(("who", "status"), [(None, 302), ("stranger", 404)])
def test_a_private_campaigns_records_are_closed_to_outsiders(war, who, status):
    for url in (war.url("campaign:overview"), war.url("campaign:formation", "guards")):
        assert war.client(who).get(url).status_code == status


def test_an_unknown_formation_is_not_found(war):
    assert war.client("co").get(war.url("campaign:formation", "nobody")).status_code == 404
