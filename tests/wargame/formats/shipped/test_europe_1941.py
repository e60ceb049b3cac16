"""The map and the forces of June 1941."""

import pytest

from wargame.formats.library import shipped_scenario
from wargame.rulebook.options.theater.nations.option import Nations
from wargame.rulebook.sides import Side


@pytest.fixture
def scenario():
    return shipped_scenario("europe-1941")


def place_of(scenario, name):
    return next(town.hex for town in scenario.geography.towns if town.name == name)


@pytest.mark.parametrize(
    ("town", "nation", "holder"),
    [
        ("Königsberg", "germany", Side.RED),
        ("Breslau", "germany", Side.RED),
        ("Warsaw", "poland", Side.RED),
        ("Białystok", "ussr", Side.BLUE),
        ("Kishinev", "ussr", Side.BLUE),
        ("Tobruk", "libya", Side.BLUE),
        ("Bordeaux", "france", Side.RED),
        ("Kolozsvár", "hungary", None),
        ("Lyon", "vichy", None),
        ("Tangier", "spain", None),
    ],
)
def test_a_town_lies_in_its_country_of_that_year(scenario, town, nation, holder):
    place = place_of(scenario, town)
    assert scenario.rules.option(Nations).by_place[place].id == nation
    assert scenario.opening.control.get(place) is holder
    assert (place in scenario.opening.board.closed) == (holder is None)


@pytest.mark.parametrize(
    ("town", "across"), [("London", "Calais"), ("Gibraltar", "Tangier"), ("Helsinki", "Tallinn")]
)
def test_water_lies_between_the_shores_of_a_strait(scenario, town, across):
    assert scenario.opening.board.distance(*(place_of(scenario, t) for t in (town, across))) > 1


def test_it_plays_with_every_option_of_the_theater(scenario):
    theater = {"nations", "politics", "air", "weather", "sea", "production", "research", "events"}
    land = {"overrun", "redeployment", "contested_ground"}
    assert {option.name for option in scenario.rules.options} >= theater | land
