"""The map and the forces of June 1941."""

from dataclasses import replace

import pytest

from wargame.computer.commander import joint_orders
from wargame.computer.simulation.games import turns
from wargame.formats.library import shipped_scenario
from wargame.rulebook.options.theater.nations.option import Nations
from wargame.rulebook.options.theater.politics.option import Politics
from wargame.rulebook.options.theater.politics.records import Diplomacy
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


def policy(scenario, government, position=None):
    rules = scenario.rules
    return rules.option(Politics).govern(rules, position or scenario.opening, government, 17)


def test_computer_heads_offer_a_pact_only_to_an_enemy_out_of_their_reach(scenario):
    offers = {
        id: policy(scenario, id).offer_a_pact for id in ("germany", "italy", "britain", "ussr")
    }
    assert offers == {"germany": None, "italy": "ussr", "britain": None, "ussr": "italy"}


@pytest.mark.parametrize(
    ("town", "war"), [("Athens", None), ("Lublin", None), ("Kursk", "italy"), ("Iași", "italy")]
)
def test_a_computer_head_ends_a_pact_whose_partner_invades_or_shields_its_foe(scenario, town, war):
    opening = scenario.opening
    army = opening.units["italian-11th-army"].at(place_of(scenario, town))
    bound = Diplomacy(pacts={"italy": ("ussr",), "ussr": ("italy",)})
    units, states = {**opening.units, army.id: army}, {**opening.states, Diplomacy: bound}
    assert policy(scenario, "ussr", replace(opening, units=units, states=states)).declare_war == war


def test_the_computers_first_turns_use_the_air_the_sea_and_the_governments(scenario):
    played = turns(scenario, dict.fromkeys(Side, joint_orders), "a")
    causes = {event.cause for _ in range(3) for event in next(played).events}
    assert causes >= {
        *("air.struck", "air.prepared", "sea.convoy_raided", "sea.embarked"),
        *("production.bombed", "purchases.bought", "research.changed", "politics.took_sides"),
    }
