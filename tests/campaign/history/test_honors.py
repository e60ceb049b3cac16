"""Battle streamers and titles, as a campaign earns and shows them."""

from copy import deepcopy

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.history.chronicle import chronicle_of
from campaign.history.honors import decorated_units
from tests.war import SCENARIO, War


def war_with(travel, name="9th Tank Division", **red):
    """A longer war, in which g1 has a name to put a title in."""
    scenario = deepcopy(SCENARIO)
    scenario["victory"]["last_turn"] = 6
    scenario["sides"]["red"] |= red
    next(unit for unit in scenario["units"] if unit["id"] == "g1")["name"] = name
    scenario["formations"][2]["assets"] = 9
    return War(travel, scenario)


def fight(war, winner):
    """g1 attacks to the west."""
    war.submit("guards", g1="move-W")
    war.pass_deadline()
    place = war.campaign.current.battles.get().place
    war.report("co", winner, place=place)
    url = war.dossier(place=place).url
    war.pass_deadline()
    return url


def roll(war):
    decorated = decorated_units(war.seat("co"), chronicle_of(war.seat("co")))
    return [(each.honors.name, [s.name for s in each.honors.streamers]) for each in decorated]


def test_every_unit_on_the_winning_side_earns_a_streamer_named_for_the_place(war):
    war.submit("tanks", t1="support-NW")
    url = fight(war, "red")
    assert roll(war) == [("Unit G1", ["Altdorf"]), ("Unit T1", ["Altdorf"])]
    for page in (["campaign:formation", "tanks"], ["campaign:turn", 1], ["campaign:overview"]):
        assert f'<a href="{url}" title="Victory in D4 (Altdorf)">' in war.text("enemy", *page)
    assert "Battle streamers" not in war.text("co", "campaign:formation", "armor")


def test_a_draw_earns_nothing_and_nor_does_a_win_until_the_turn_ends(war):
    fight(war, None)
    war.to_battle()
    war.report("co", "red")
    assert roll(war) == []
    assert "None yet." in war.text("co", "campaign:overview")


def test_an_auto_resolved_win_in_empty_country_is_named_for_its_hex(war):
    war.submit("guards", g2="move-W")
    war.pass_deadline()
    war.pass_deadline()
    assert roll(war) == [("Unit G2", ["Hex D2"])]


def test_a_red_unit_becomes_guards_with_its_third_victory_at_no_cost_in_queries(db, travel):
    war, counts = war_with(travel), []
    client = war.client("co")
    for number in (1, 2, 3):
        fight(war, "red")
        with CaptureQueriesContext(connection) as queries:
            report = client.get(war.url("campaign:turn", number)).text
        counts.append(len(queries))
        assert ("Earns the title Guards" in report) == (number == 3)
        assert report.count("Victory in") == 1
    assert len(set(counts)) == 1
    assert roll(war) == [("9th Guards Tank Division", ["Altdorf", "Altdorf", "Hex B4"])]
    assert "9th Guards" not in war.text("co", "campaign:turn", 2)
    for page in (["campaign:formation", "guards"], ["campaign:overview"]):
        assert "9th Guards Tank Division" in war.text("co", *page)
        assert "Guards since turn 3" in war.text("co", *page)


def test_the_most_decorated_come_first_and_a_blue_unit_has_no_title_to_earn(db, travel):
    war = war_with(travel)
    war.submit("guards", g2="move-W")
    war.pass_deadline()
    war.pass_deadline()
    for _ in range(3):
        fight(war, "blue")
    assert roll(war) == [("Unit A1", ["Altdorf"] * 3), ("Unit G2", ["Hex D2"])]


def test_a_unit_that_is_already_guards_is_not_made_guards_again(db, travel):
    war = war_with(travel, "7th Guards Tank Division", honorific={"victories": 1})
    fight(war, "red")
    assert roll(war) == [("7th Guards Tank Division", ["Altdorf"])]
    assert "Earns the title" not in war.text("co", "campaign:turn", 1)


def test_a_scenarios_own_title_is_used_and_never_taken_for_markup(db, travel):
    war = war_with(travel, honorific={"title": "<Shock>", "victories": 1})
    fight(war, "red")
    for page in (["campaign:formation", "guards"], ["campaign:turn", 1], ["campaign:rules"]):
        html = war.text("co", *page)
        assert "&lt;Shock&gt;" in html
        assert "<Shock>" not in html
