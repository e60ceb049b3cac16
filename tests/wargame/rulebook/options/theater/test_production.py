"""Income, purchases, rebuilding, upgrades and strategic bombing (PD)."""

import json
from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest

from tests.wargame.rulebook.options.theater.war_economy import TANKS, Game, economy
from wargame.computer.commander import joint_orders
from wargame.computer.simulation.games import turns
from wargame.formats.faults import BadFile
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.formats.turn.record import write_record
from wargame.rulebook.map.places import place_named as at
from wargame.rulebook.narration.sentences import tell
from wargame.rulebook.options.theater.production.option import Production
from wargame.rulebook.options.theater.production.records import (
    Account,
    Budget,
    Economy,
    Rebuild,
    Target,
)
from wargame.rulebook.options.theater.sea.numbers import AtSea
from wargame.rulebook.options.theater.unit_purchases import Purchase
from wargame.rulebook.planning.routes import Movement
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved, Result
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import What
from wargame.rulebook.state.position import breaches
from wargame.rulebook.state.table import Table
from wargame.rulebook.visibility.secrets import known_to

DUE = {"due": 1, "at": "G4", "formation": "guards", "design": "Tank Corps"}


def build(design="Tank Corps", formation=None, place=None, times=1):
    return Budget(build=(Purchase(design, formation, place and at(place)),) * times)


def account(game, side="red"):
    return game.position.state(Economy).accounts.get(f"gov-{side}", Account())


def test_a_city_earns_one_and_a_resource_center_two_on_every_fourth_turn():
    game = Game(treasury=0)
    assert [game.play().points() for _ in range(8)] == [0, 0, 0, 4, 4, 4, 4, 8]
    assert game.told() == ["Redland gained 4 points from its cities, resource centers and convoys"]


def test_captured_ground_pays_its_captor_and_the_industrial_base_multiplies():
    bases = [{"nation": "redland", "percent": n, "turn": t} for n, t in ((200, 1), (300, 2))]
    game = Game(treasury=0, production={"every": 1, "bases": bases}).give(Side.BLUE, "H6")
    assert (game.play().points(), game.points("blue"), game.play().points()) == (4, 104, 10)


def test_a_unit_is_paid_for_at_once_and_is_nowhere_until_its_delay_is_over():
    game = Game().play(build("Rifle Corps", "tanks", "H2"))
    assert (game.points(), game.new, game.play().new) == (96, [], [])
    (unit,) = game.play().new
    assert (unit.hex, unit.formation, unit.equipment) == (at("H2"), "tanks", {"Troops": 500})
    assert game.told("tanks")[-1] == f"{unit.insignia.name} took the field in H2 (H2ton)"
    assert account(game).deliveries == ()


def test_units_that_do_not_fit_in_the_city_stand_next_to_it_away_from_the_enemy():
    game = Game().play(blue=build(place="B4", times=9))
    assert len({unit.insignia.name for unit in game.new}) == 9
    assert max(game.position.board.distance(unit.hex, at("B4")) for unit in game.new) == 1
    assert list(breaches(game.rules, game.position)) == []


def test_no_unit_is_placed_next_to_an_enemy():
    game = Game(production={"cities": ["E4"]}).play(build())
    assert game.new[0].hex in game.position.board.neighbors(at("E4"))
    assert game.new[0].hex not in game.position.surroundings[Side.BLUE]


def test_a_unit_whose_city_has_fallen_goes_to_the_nearest_and_with_none_it_waits():
    game = Game().play(build("Rifle Corps", place="H2")).give(Side.BLUE, "H2", "G4").wait(2)
    assert game.told() == ["Redland had nowhere to place Rifle Corps, which waits a turn"]
    assert [unit.hex for unit in game.give(Side.RED, "G4").play().new] == [at("G4")]


def test_a_purchase_that_names_no_place_is_not_sent_into_a_pocket():
    game = Game(production={"cities": ["H5", "H1"]})
    game.give(Side.BLUE, *map(str, game.position.board.neighbors(at("H5"))))
    assert game.give(Side.RED, "I4").play(build(formation="tanks")).new[0].hex == at("H1")


def test_aircraft_are_placed_in_a_city_and_ships_off_a_port():
    both = Budget(build=(Purchase("Wing", None, at("B4")), Purchase("Fleet")))
    placed = [(unit.domain, str(unit.hex)) for unit in Game().play(blue=both).new]
    assert placed == [("air", "B4"), ("sea", "A1")]


def test_a_ship_is_launched_in_port_and_a_convoy_point_earns_one():
    sea = {"ports": ["B1"], "convoys": [{"formation": "armor", "port": "B1", "points": 3}]}
    game = Game(sea=sea).play(blue=build("Fleet"))
    assert game.position.state(AtSea).in_port == {game.new[0].id: at("B1")}
    assert [game.wait(turns).points("blue") for turns in (2, 1, 4)] == [88, 88 + 2 + 3, 98]


@pytest.mark.parametrize(
    ("budget", "why"),
    [
        (build(times=3), "the price is 10, which is more than is left"),
        (build("Zeppelin"), "not on the nation's list"),
        (build("Rifle Corps", times=3), "no more than 2"),
        (build(place="B4"), "needs a friendly city"),
        (build("Fleet", place="G4"), "or for a ship a port"),
        (build(formation="armor"), "needs a formation"),
        (build(formation="gov-red"), "needs a formation"),
        (build("Zeppelin", times=10_000), "no more than 20 in each list"),
        (Budget(rebuild=(Rebuild("g1"),)), "not among those"),
        (Budget(rebuild=(Rebuild("a1"),)), "not among those"),
        (Budget(bombers=2), "the price is 20"),
        (Budget(upgrades=2), "the price is 20"),
    ],
)
def test_what_cannot_be_bought_is_warned_of_and_then_reported(budget, why):
    game = Game(treasury=25)
    warned = game.warnings(budget)[-1]
    assert why in warned
    assert warned.replace("will not", "did not") in game.play(budget).told()
    assert game.points() == 25 + sum(e.points for e in game.events if e.formation == "gov-red")


def test_a_design_may_be_for_some_nations_only():
    game = Game(production={"designs": [TANKS | {"nations": ["blueland"]}]})
    assert [unit.side for unit in game.play(build(), build()).new] == [Side.BLUE]


def test_a_neutral_earns_and_builds_at_home_for_its_own_formations():
    document = economy(production={"every": 1})
    del document["rules"]["options"]["nations"]["nations"][0]["side"]
    game = Game(document).play(build(place="G4"))
    assert (game.points(), game.new[0].hex, game.new[0].formation) == (94, at("G4"), "guards")


def with_a_loss(*, cut_off, **keys):
    """Red's g1 is wiped out in E4. It has three times the strength of a Tank Corps."""
    document = economy(**keys)
    next(unit for unit in document["units"] if unit["id"] == "g1")["equipment"] = {"T80": 300}
    game = Game(document)
    if cut_off:
        game.give(Side.BLUE, *(f"G{row}" for row in range(1, 8)))
    game.play(a1="E4", results={at("E4"): Result(Side.BLUE, {Side.RED: {"T80": 300}})})
    assert not game.position.units["g1"].equipment
    return game


def test_a_dissolved_unit_returns_whole_for_two_fifths_of_its_price_and_only_once():
    game = with_a_loss(cut_off=False).play(Budget(rebuild=(Rebuild("g1", at("H2")),) * 2))
    unit = game.position.units["g1"]
    assert (game.points(), unit.hex, unit.equipment) == (100 - 12, at("H2"), {"T80": 300})


def test_a_unit_lost_while_cut_off_costs_its_whole_price_after_a_year():
    game = with_a_loss(cut_off=True, production={"every": 2, "per_city": 0, "per_resource": 0})
    again = Budget(rebuild=(Rebuild("g1"),))
    assert "cannot be rebuilt before turn 13" in game.wait(10).warnings(again)[0]
    assert [game.play(again).points() for _ in range(2)] == [100, 70]


def test_a_conquered_nation_builds_and_rebuilds_nothing():
    game = with_a_loss(cut_off=False).play(build("Rifle Corps")).give(Side.BLUE, "I4")
    game.play(Budget(rebuild=(Rebuild("g1"),))).wait(2)
    assert not [unit for unit in game.position.units.values() if unit.side is Side.RED and unit.hex]


def test_each_upgrade_adds_a_twentieth_as_far_as_guns_and_tanks_allow():
    game = Game(research={"red_start": {"anti_tank_guns": 1, "heavy_tanks": 1}, "heavy_tanks": 0})
    before = game.play(g1="D4", results={at("D4"): Result(None)}).moved.battles[0]
    assert "the limit is now 2" in game.warnings(Budget(upgrades=3))[0]
    after = game.play(Budget(upgrades=3)).play(g1="D4").moved.battles[0]
    assert after.forces[Side.RED].strength == pytest.approx(1.1 * before.forces[Side.RED].strength)
    assert after.forces[Side.BLUE].strength == before.forces[Side.BLUE].strength
    assert game.points() == 60


def raids(target, times=400, **keys):
    """Blueland's books after each of many first raids by one bomber."""
    game = Game(production={"every": 1}, **keys)
    opening, books = game.position, []
    for seed in range(times):
        game.position, game.dice = opening, Dice(str(seed))
        books.append(account(game.play(Budget(bombers=1, target=target)), "blue"))
    assert game.points() == 100 - 20 + 4
    return books


def test_a_bomber_scores_0_to_15_hits_on_factories_each_raising_a_price_by_one():
    hits = Counter(sum(each.damage.values()) for each in raids(Target.FACTORIES))
    assert set(hits) == set(range(16))
    assert max(hits.values()) < 45


def test_a_pact_keeps_the_bombers_at_home():
    pacts = [{"first": "redland", "second": "blueland"}]
    game = Game(production={"every": 1}, politics={"pacts": pacts}).play(Budget(bombers=5))
    assert game.told()[-1] == "Redland had no nation that its strategic bombers could raid"
    assert account(game, "blue").damage == {}


def test_hits_on_harbors_all_fall_on_ships():
    struck = {key for each in raids(Target.HARBORS, 30) for key in each.damage}
    assert struck == {f"Fleet #{number}" for number in range(1, 11)}


def test_radar_takes_a_fifth_off_a_raid_and_rockets_triple_it():
    def hits(**research):
        return sum(sum(e.damage.values()) for e in raids(Target.FACTORIES, 100, research=research))

    usual = hits(red_start={"rockets": 6}, blue_start={"radar": 1})
    assert hits(red_start={"rockets": 7}) == 3 * usual
    assert hits(blue_start={"radar": 2}) == pytest.approx(0.8 * usual, rel=0.02)


def test_half_of_the_raids_on_oil_cost_a_unit_an_action_point():
    lost = Counter(sum(each.fuel.values()) for each in raids(Target.OIL, action_points={}))
    assert set(lost) == {0, 1}
    assert lost[1] == pytest.approx(200, abs=25)


def test_a_unit_short_of_fuel_moves_less_but_keeps_its_last_point():
    game = Game(action_points={}).keep(Economy({"gov-red": Account(fuel={"g1": 1, "g3": 9})}))
    table, movement = Table(game.rules, game.position), game.rules.option(Movement)
    g1, g3 = table.units["g1"], table.units["g3"]
    assert movement.allowance(table, g1) == movement.full_allowance(table.rules, g1) - 1
    assert movement.allowance(table, g3) == 1


def test_damage_is_paid_for_by_the_one_unit_that_it_fell_on():
    game = Game().keep(Economy({"gov-red": Account(damage={"Tank Corps #2": 7})}))
    assert [game.play(build()).points() for _ in range(3)] == [90, 73, 63]


def test_the_enemy_knows_nothing_of_what_is_bought_until_it_takes_the_field():
    def seen(budget):
        game = Game().play(budget)
        known = known_to(
            game.rules, Side.BLUE, Moved(game.position), game.events, turn_is_over=True
        )
        return json.dumps(write_record(known.moved, known.events))

    assert seen(replace(build("Rifle Corps"), bombers=2, target=Target.HARBORS)) == seen(None)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"arm": "zeppelin"}, "zeppelin"),
        ({"size": "horde"}, "horde"),
        ({"kind": "hq"}, "a kind that fights"),
        ({"equipment": {}}, "needs some equipment"),
        ({"equipment": {"Ray gun": 1}}, "not on the price list"),
        ({"nations": ["atlantis"]}, "no major nation"),
        ({"price": 0}, "1"),
    ],
)
def test_a_design_that_could_not_be_built_is_refused_with_the_scenario(change, why):
    with pytest.raises(BadFile, match=why):
        read_scenario(economy(production={"designs": [TANKS | change]}))


@pytest.mark.parametrize(
    ("account", "why"),
    [
        ({"lost": {"nobody": {"turn": 1}}}, "no unit's id"),
        ({"deliveries": [DUE | {"design": "Zeppelin"}]}, "no design's name"),
        ({"deliveries": [DUE | {"formation": "nobody"}]}, "no formation"),
        ({"deliveries": [DUE | {"formation": "armor"}]}, "no formation"),
        ({"deliveries": [DUE | {"formation": "gov-red"}]}, "no formation"),
        ({"deliveries": [DUE | {"unit": "nobody"}]}, "no unit's id"),
        ({"deliveries": [DUE | {"at": "Z99"}]}, "Z99"),
    ],
)
def test_books_that_name_what_is_not_there_are_refused(account, why):
    with pytest.raises(BadFile, match=why):
        read_scenario(economy() | {"states": {"production": {"accounts": {"gov-red": account}}}})


def computers(game, side="red", turns_left=30):
    known = game.known(Side(side))
    return game.rules.option(Production).govern(game.rules, known, f"gov-{side}", turns_left)


def test_the_computer_rebuilds_first_spends_nearly_all_and_is_refused_nothing():
    game = with_a_loss(cut_off=False)
    budget = computers(game)
    assert (budget.rebuild, game.warnings(budget)) == ((Rebuild("g1"),), [])
    assert game.play(budget).points() < 20


def test_the_computer_builds_in_each_domain_that_it_has_a_place_for():
    game = Game(production={"most_upgrades": 0})
    game.play(computers(game), computers(game, "blue"))
    domains = {side: {unit.domain for unit in game.new if unit.side is side} for side in Side}
    assert domains == {Side.RED: {"land", "air"}, Side.BLUE: {"land", "air", "sea"}}


def test_the_computer_buys_nothing_that_would_arrive_after_the_last_orders():
    game = Game(production={"most_upgrades": 0}, treasury=200)
    designs = [{each.design for each in computers(game, turns_left=n).build} for n in (3, 2, 0)]
    assert designs == [{"Rifle Corps", "Tank Corps", "Wing"}, {"Tank Corps", "Wing"}, set()]


def test_the_computer_buys_a_bomber_only_with_time_for_it_to_pay():
    game = Game(treasury=60)
    assert [computers(game, turns_left=n).bombers for n in (32, 20)] == [1, 0]


def test_a_simulated_campaign_goes_on_with_the_units_that_it_builds():
    scenario = read_scenario(economy(fog={}))
    played = list(islice(turns(scenario, dict.fromkeys(Side, joint_orders), "seed"), 3))
    assert any(e.what is What.MOVED and e.unit not in scenario.insignia for e in played[1].events)
    for turn in played:
        assert all(tell(scenario.naming(turn.position), event) for event in turn.events)
