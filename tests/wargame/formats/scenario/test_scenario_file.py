import json
from dataclasses import replace

import pytest

from tests.wargame.formats.samples import LEFT_OUT, SCENARIO, changed
from wargame.formats.scenario.scenario_file import frozen, read_scenario
from wargame.rulebook.forces.units import Insignia
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.rules.standard import STANDARD
from wargame.rulebook.scenario.victory import Victory
from wargame.rulebook.schedule.week import Week


def test_a_scenario_opens_on_turn_one_with_its_names_and_its_way_to_win():
    scenario = read_scenario(SCENARIO)
    assert (scenario.id, scenario.title, scenario.rules) == ("small-gap", "A Small Gap", STANDARD)
    assert (scenario.opening.turn, list(scenario.opening.units)) == (1, ["b1", "rhq"])
    assert scenario.victory == Victory(4, (hex_named("B4"), hex_named("D4")), 1)
    assert scenario.side_names == {"blue": "NATO", "red": "Red"}
    assert scenario.formation_names["8ga"] == "8th Guards Army"
    assert scenario.insignia["b1"] == Insignia("1st Brigade", "1/3", "armor", "brigade")


def test_whatever_the_week_leaves_out_is_standard():
    assert read_scenario(SCENARIO).week == Week("Europe/Berlin", 7, 2, 7, 20, 24)
    assert read_scenario(changed(SCENARIO, "week", LEFT_OUT)).week == Week()


def test_terrain_fills_its_rectangles_and_the_rest_is_open():
    geography = read_scenario(SCENARIO).geography
    found = [geography.terrain_of(hex_named(name)) for name in ("B1", "C2", "F6", "D2")]
    assert found == ["forest", "forest", "hills", "open"]


@pytest.mark.parametrize(
    "place", ["D4 (Fulda)", "E3 (Hünfeld)", "F3 (near Hünfeld)", "E4 (near Fulda)", "H7"]
)
def test_a_hex_is_known_by_its_town_or_the_largest_one_next_to_it(place):
    assert read_scenario(SCENARIO).place(hex_named(place[:2])) == place


def test_a_frozen_scenario_has_the_campaigns_week_and_every_number_written_out():
    week = Week("UTC", days=14, results_day=14)
    document = json.loads(json.dumps(frozen(SCENARIO | {"rules": {"asset_price": 700}}, week)))
    assert (document["rules"]["stacking_limit"], document["rules"]["asset_price"]) == (6, 700)
    scenario = read_scenario(document)
    assert (scenario.week, scenario.rules) == (week, replace(STANDARD, asset_price=700))
