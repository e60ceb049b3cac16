import math

import pytest

from tests.war import SCENARIO
from tests.wargame.tactical.sheet.fixtures import ON_THE_GLOBE
from wargame.formats.library import shipped_scenario
from wargame.formats.scenario.checking import check
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.map.globe import KM_PER_DEGREE

GLOBE = ON_THE_GLOBE["globe"]


@pytest.mark.parametrize(
    ("keys", "place", "cause"),
    [
        ({"globe": GLOBE | {"hex": "Z9"}}, "globe.hex", "Z9"),
        ({"globe": GLOBE | {"latitude": "50.5 N"}}, "globe.latitude", "should be a number"),
        ({"globe": GLOBE | {"latitude": 83.9}}, "globe.latitude", "beyond latitude 84"),
        ({"globe": {"hex": "D4", "latitude": 50}}, "globe.longitude", "is required"),
        ({"geography": {}}, "geography.km_per_hex", "needs a scale"),
        ({"calendar": {"first_day": "15.8.1988"}}, "calendar.first_day", "such as 1988-08-15"),
        ({"calendar": {"first_day": "1989-02-29"}}, "calendar.first_day", "no such day"),
        ({"calendar": {"first_day": "9999-12-31"}}, "calendar.first_day", "from 2 to 2999"),
        ({"calendar": {"start_times": ["6pm"]}}, "calendar.start_times[0]", "24-hour clock"),
        ({"calendar": {"weather": ["hail"]}}, "calendar.weather[0]", "'overcast'"),
        ({"missions": {"call_signs": {"red": ["A 1"]}}}, "missions.call_signs.red[0]", "letters"),
        ({"missions": {"call_signs": {"red": ["ALPHA"]}}}, "missions.call_signs", "used twice"),
    ],
)
def test_the_checker_names_each_mistake(keys, place, cause):
    (problem,) = (each for each in check(SCENARIO | ON_THE_GLOBE | keys) if not each.warning)
    assert problem.place == place
    assert cause in problem.cause


def test_a_town_far_from_its_hex_is_a_warning():
    town = {"name": "Altdorf", "hex": "D4", "latitude": 9.7, "longitude": 50.5}
    found = check(SCENARIO | ON_THE_GLOBE | {"geography": {"km_per_hex": 10, "towns": [town]}})
    assert [each.warning for each in found if "not near D4" in each.cause] == [True]


def test_a_scenario_with_its_own_game_inherits_no_artillery_or_mines():
    own = {"game": {"name": "Kriegsspiel", "group_size": 6}, "missions": {"tubes": {"usual": 4}}}
    numbers = read_scenario(SCENARIO | own).missions
    assert (numbers.tubes, numbers.mine_meters, numbers.foot_group_size) == ({"usual": 4}, 0, 6)


@pytest.mark.parametrize(
    ("id", "hexes"), [("fulda-gap", 1), ("central-front", 1), ("budapest-relief", 2)]
)
def test_the_real_maps_put_their_towns_hexes_where_the_towns_are(id, hexes):
    scenario = shipped_scenario(id)
    for town in filter(lambda town: town.position, scenario.geography.towns):
        latitude, longitude = scenario.globe.locate(scenario.opening.board, town.hex)
        east = (town.position[1] - longitude) * math.cos(math.radians(latitude))
        km = math.hypot(town.position[0] - latitude, east) * KM_PER_DEGREE
        assert km < hexes * scenario.globe.km_per_hex, town
    assert sum(bool(town.position) for town in scenario.geography.towns) > 10
