"""Nations' income from the ground and the sea, less blockade and upkeep (TI3 to TI5, UP1)."""

from dataclasses import replace

from tests.wargame.rulebook.options.economy.plants import war_of_pieces
from tests.wargame.rulebook.options.theater.war_economy import Game
from wargame.rulebook.map.places import place_named
from wargame.rulebook.options.economy.territory_income.numbers import Claims
from wargame.rulebook.planning.forecast import Forecast
from wargame.rulebook.sides import Side
from wargame.rulebook.visibility.facts import facts_about

RED, BLUE = 19, 13
SEAS = {"sea_zones": {"H1": 2, "B1": 1}, "sea_owners": {"H1": "redland"}, "warships": ["Escort"]}


def start(income=(), **keys):
    income = {"by_nation": True, "industry": {}} | dict(income)
    return Game(war_of_pieces(industry=None, income=income, **keys))


def gains(game, **moves):
    red, blue = game.points(), game.points("blue")
    game.play(**moves)
    return game.points() - red, game.points("blue") - blue


def facts(game, about):
    return {fact.label: fact.text for fact in facts_about(game.rules, game.position, about)}


def sunk(game, id):
    units = {**game.position.units, id: game.position.units[id]._replace(hex=None, equipment={})}
    game.position = replace(game.position, units=units)
    return game


def test_treasuries_are_paid_only_if_the_scenario_says_so():
    assert gains(game := start()) == (RED, BLUE)
    assert {e.formation for e in game.events if e.rule == "TI1"} == {"gov-red", "gov-blue"}
    assert gains(start({"by_nation": False})) == (0, 0)


def test_conquered_ground_pays_its_captor_but_a_depot_is_gone_for_good():
    game = start({"depots": {"E6": 8}})
    assert gains(game) == (RED + 8, BLUE)
    assert gains(game, p1="E6") == (RED - 5, BLUE + 5)
    assert gains(sunk(game, "p1").give(Side.RED, "E6")) == (RED, BLUE)


def test_a_sea_zone_stays_with_the_last_nation_whose_warships_held_it_alone():
    ships = [("guards", "H1", {"Escort": 1}), ("armor", "H1", {"Escort": 1})]
    game = start(SEAS, ships=[*ships, ("guards", "B1", {"Ferry": 1})])
    assert gains(game) == (RED, BLUE)
    assert "contested" in facts(game, place_named("H1"))["Earns"]
    assert gains(sunk(game, "ship0")) == (RED, BLUE + 2)
    assert gains(sunk(game, "ship1")) == (RED, BLUE + 2)
    assert facts(game, place_named("H1"))["Earns"] == "2 PU, for Blueland"


def test_under_fog_a_side_knows_only_its_own_sea_zones():
    game = start(SEAS, ships=[("guards", "B1", {"Escort": 1})], fog={})
    assert gains(game) == (RED + 3, BLUE)
    assert game.known(Side.BLUE).state(Claims).seas == {"gov-blue": ()}


def test_each_ship_blockades_once_and_a_territory_loses_no_more_than_its_value():
    def blockade(count):
        income = {"blockade": {"Escort": 2}, "resources": {"H2": 4}}
        return start(income, ships=[("armor", "H1", {"Escort": count, "Ferry": 5})])

    assert gains(blockade(1)) == (RED + 4 - 2, BLUE)
    assert gains(game := blockade(9)) == (RED + 4 - 7, BLUE)
    assert "Redland earned 7 PU less, because its coasts were blockaded" in game.told()
    assert facts(game, place_named("H2"))["Blockade"] == "enemy ships take 5 PU of that"
    assert (
        "blockade −7" in facts(game, game.position.formations["gov-red"])["Income from territory"]
    )


def test_the_nation_pays_upkeep_by_type_for_ships_and_cargo_too():
    upkeep = {"points_per_unit": 0, "by_type": {"Ferry": 2, "Rifles": 1}, "by_nation": True}
    game = start(ships=[("guards", "H1", {"Ferry": 3, "Escort": 1})], upkeep=upkeep)
    cargo = game.position.units["g3"]._replace(hex=None, aboard="ship0", equipment={"Rifles": 4})
    game.position = replace(game.position, units={**game.position.units, "g3": cargo})
    assert facts(game, game.position.formations["gov-red"])["Upkeep"] == "10 points a turn"
    assert Forecast(game.scenario, game.position, game.orders()).of("gov-red").points_spent == 0
    assert gains(game) == (RED - 10, BLUE)
