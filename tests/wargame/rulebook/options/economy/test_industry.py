"""Heads buy pieces at plants, and build and repair them (IN)."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.wargame.rulebook.options.economy.plants import CAMP, job, jobs, war_of_pieces
from tests.wargame.rulebook.options.theater.war_economy import Game
from wargame.formats.scenario.checking import check
from wargame.rulebook.map.places import place_named
from wargame.rulebook.options.economy.industry.option import Industry
from wargame.rulebook.options.economy.industry.records import Sites
from wargame.rulebook.sides import Side
from wargame.rulebook.state.industry import Plant, plants_on
from wargame.rulebook.state.table import Table

INCOME = 19 + 7


def start(**keys):
    return Game(war_of_pieces(**keys))


def plant(game, at):
    found = game.rules.option(Industry).factories(game.rules, game.position).get(place_named(at))
    return found and (found.type.name, found.damage)


def bomb(game, at, damage):
    table = Table(game.rules, game.position)
    game.rules.option(Industry).bomb(table, place_named(at), damage, "IN5")
    game.position = table.position()
    return game


def stacks(game):
    return [(str(unit.hex), unit.kind, unit.equipment) for unit in game.new]


def without(game, *ids):
    units = {id: unit for id, unit in game.position.units.items() if id not in ids}
    game.position = replace(game.position, units=units)
    return game


def test_pieces_make_one_stack_of_each_kind_and_later_ones_join_it():
    game = start().play(jobs(job("H2", Rifles=2, Tank=1, Escort=1)))
    assert stacks(game) == [
        ("H2", "brigade", {"Rifles": 2, "Tank": 1}),
        ("H1", "fleet", {"Escort": 1}),
    ]
    assert game.points() == 100 - 17 + INCOME
    game.play(jobs(job("H2", Tank=2, Plane=1)))
    assert [held for *_, held in stacks(game)] == [
        {"Rifles": 2, "Tank": 3},
        {"Escort": 1},
        {"Plane": 1},
    ]
    assert game.new[0].authorized == game.new[0].equipment


def test_they_join_the_formation_that_is_named_or_else_the_nearest():
    game = start().play(jobs(job("E6", Rifles=1), job("H2", Rifles=1)))
    game.play(jobs(job("H2", "tanks", Rifles=1)))
    assert [unit.formation for unit in game.new] == ["tanks", "guards", "tanks"]


@pytest.mark.parametrize(
    ("order", "warning", "bought"),
    [
        (job("H2", Rifles=3, Tank=3), "2 Tank in H2: the limit there is 4 a turn", 15),
        (job("H2", Staff=2), "1 Staff in H2: the nation may have no more than 1", 10),
        (job("E6", Tank=1), "Tank in E6: no plant there builds it", 0),
        (job("F3", Rifles=1), "Rifles in F3: no plant there builds it", 0),
        (job("F3", Bunker=3), "1 Bunker in F3: the limit there is 2 a turn", 10),
        (job("F4", Bunker=1), "it needs a territory worth 1 PU", 0),
        (job("B2", Rifles=1), "must hold the place for the whole turn", 0),
        (job("H2", Zeppelin=1), "it is not on the nation's list", 0),
        (job("H2", "armor", Rifles=1), "it needs a formation", 0),
        (job("H2", zone="A1", Escort=1), "it needs an open sea zone", 0),
        (job("H2", repair=1), "the damage there is only 0", 0),
        (job("F3", plant="Works"), "it needs a territory worth 5 PU", 0),
        (job("H2", plant="Camp"), "it is not a type that can be built there", 0),
    ],
)
def test_what_cannot_be_had_is_warned_of_and_is_not_paid_for(order, warning, bought):
    game = start()
    (told,) = game.warnings(jobs(order))
    assert warning in told
    assert game.play(jobs(order)).points() == 100 - bought + INCOME


def test_the_treasury_pays_from_the_top_down_and_a_place_has_one_job():
    game = start(treasury=14)
    game.play(jobs(job("H2", Tank=2), job("E6", Rifles=1), job("H2", Rifles=1)))
    assert stacks(game) == [("H2", "brigade", {"Tank": 2})]


def test_each_nation_has_its_own_list_and_prices():
    game = start().play(blue=jobs(job("B2", Tank=1, Staff=1)))
    assert (stacks(game), game.points("blue")) == ([("B2", "brigade", {"Tank": 1})], 100 - 7 + 27)


def test_no_more_is_bought_than_the_place_can_hold():
    limits = {"most": 5, "pieces": {"Rifles": 5}, "two_hit": [], "fixed": []}
    game = start(count_stacking=limits).play(jobs(job("H2", Rifles=4)))
    assert "3 Rifles in H2: no room" in game.warnings(jobs(job("H2", Rifles=4)))[0]
    assert stacks(game.play(jobs(job("H2", Rifles=4)))) == [("H2", "brigade", {"Rifles": 5})]


@pytest.mark.parametrize(("hostile_seas", "launched"), [(False, 0), (True, 1)])
def test_ships_are_launched_among_the_enemys_only_if_the_scenario_allows(hostile_seas, launched):
    ships = [("armor", hex, {"Escort": 1}) for hex in ("G1", "H1", "I1")]
    game = start(ships=ships, industry={"hostile_seas": hostile_seas})
    assert len(game.play(jobs(job("H2", Escort=1))).new) == launched


def test_a_new_plant_builds_from_the_next_turn_and_an_upgrade_costs_the_difference():
    game = start().play(jobs(job("H5", plant="Works", Rifles=1), job("E6", plant="Works")))
    assert (plant(game, "H5"), plant(game, "E6"), game.new) == (("Works", 0), ("Works", 0), [])
    assert game.points() == 100 - 20 - 11 + INCOME + 14
    assert len(game.play(jobs(job("H5", Rifles=1))).new) == 1


def test_bombs_slow_stop_and_destroy_a_plant_and_a_repair_works_at_once():
    game, h2 = bomb(start(), "H2", 1), place_named("H2")
    assert "the limit there is 3" in game.warnings(jobs(job("H2", Rifles=4)))[0]
    assert plants_on(Table(game.rules, game.position))[h2] == Plant("Works", 2, 3)
    assert bomb(game, "H2", 2).play().points() == 100 + INCOME - 7
    assert plants_on(Table(game.rules, game.position))[h2].rail == 0
    game.play(jobs(job("H2", repair=3, Rifles=4)))
    assert (plant(game, "H2"), game.new[0].equipment) == (("Works", 0), {"Rifles": 4})
    assert plant(bomb(game, "H2", 6), "H2") is None


def test_a_plain_factory_builds_its_territorys_value_and_takes_twice_that_in_damage():
    game = start(industry={"types": [{"name": "Works"}, CAMP]})
    assert "the limit there is 5" in game.warnings(jobs(job("H2", Rifles=6)))[0]
    assert plant(bomb(game, "H2", 50), "H2") == ("Works", 10)


def test_capture_damages_or_destroys_a_plant_which_builds_for_no_one_that_turn():
    game = without(start(), "p1").play(
        jobs(job("D6", Rifles=1)), jobs(job("D6", Rifles=1)), t1="D5"
    )
    assert [unit.side for unit in game.new] == [Side.BLUE]
    game = without(game, game.new[0].id)
    game.play(jobs(job("D6", Rifles=1)), jobs(job("D6", Rifles=1)), t1="D6")
    assert (plant(game, "D6"), game.new) == (("Works", 2), [])
    assert len(game.play(jobs(job("D6", Rifles=1))).new) == 1
    assert plant(start().play(p1="E6"), "E6") is None


def test_under_fog_a_side_knows_only_the_plants_that_it_holds_or_sees():
    game = start(fog={}).play(jobs(job("H5", plant="Works")))
    assert list(game.known(Side.RED).state(Sites).changed) == [place_named("H5")]
    assert Sites not in game.known(Side.BLUE).states


def test_under_fog_a_side_is_shown_the_ground_that_it_loses_and_so_no_plant_just_vanishes():
    game, lost = without(start(fog={}), "p1", "phq", "a1", "a2", "a3"), place_named("D6")
    assert game.play(t1="D5").known(Side.BLUE).control[lost] is Side.BLUE
    assert game.play(t1="D6").known(Side.BLUE).control[lost] is Side.RED


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"industry": {"sites": {"H2": "Mill"}}}, "'Mill', which is not among the types"),
        ({"industry": {"sites": {"H1": "Camp"}}}, "H1 is water"),
        (
            {"industry": {"designs": [{"name": "Ray", "price": 1}]}},
            "Ray should be named for a type",
        ),
        ({"income": {"industry": {"H2": "light"}}}, "territory_income lists industry too"),
        ({"income": {"sea_zones": {"H2": 1}}}, "is neither a sea zone"),
        ({"income": {"sea_zones": {"H1": 1}, "sea_owners": {"H1": "oz"}}}, "no nation's id"),
    ],
)
def test_numbers_that_do_not_fit_the_scenario_are_refused(keys, fault):
    assert any(fault in str(problem) for problem in check(war_of_pieces(**keys)))


def governed(game, turns_left=10):
    known = game.known(Side.RED)
    return game.rules.option(Industry).govern(game.rules, known, "gov-red", turns_left)


def bought(schedule):
    return sum((Counter(each.pieces) for each in schedule.jobs), Counter())


@pytest.mark.parametrize("treasury", [10, 30, 60])
def test_the_computer_spends_nearly_all_and_is_refused_nothing(treasury):
    game = start(treasury=treasury)
    schedule = governed(game)
    assert game.warnings(schedule) == []
    paid = -sum(
        e.points for e in game.play(schedule).events if e.formation == "gov-red" and e.points < 0
    )
    assert treasury - paid < 5


def test_the_computer_repairs_and_builds_only_while_that_can_pay():
    game = bomb(start(), "H2", 3)
    early, late = ({str(each.at): each for each in governed(game, n).jobs} for n in (10, 1))
    assert (early["H2"].repair, early["H5"].plant) == (3, "Works")
    assert not any(each.plant for each in late.values())
    assert governed(game, 0).jobs == ()


def test_the_computer_buys_transports_and_escorts_only_when_the_enemy_is_overseas():
    def buys(game):
        total = Counter()
        for _ in range(4):
            total += bought(schedule := governed(game, 2))
            game.play(schedule)
        return total

    sea = {"ships": {"Ferry": {"guns": 0, "lift": 1}}}
    island = war_of_pieces(sea=sea)
    island["map"]["water"] += [f"F{row}" for row in range(2, 7)]
    island["units"] = [unit for unit in island["units"] if not unit["hex"].startswith("F")]
    island["map"].pop("roads", None)
    for nation in island["rules"]["options"]["nations"]["nations"]:
        nation["ground"] = [place for place in nation["ground"] if place[0] != "F"]
    assert {"Ferry", "Escort"} <= buys(Game(island)).keys()
    assert "Ferry" not in buys(start(sea=sea))


def test_an_event_puts_a_piece_on_the_list_or_takes_one_off_while_it_lasts():
    document = war_of_pieces()
    document["rules"]["options"]["events"] = {
        "events": [{"name": "Tracks", "from_turn": 2, "lasts": 1}],
        "effects": [
            {"event": "Tracks", "does": "offer", "design": "Tank"},
            {"event": "Tracks", "does": "withdraw", "design": "Rifles"},
        ],
    }
    game, held = Game(document), []
    for _ in range(3):
        game.play(jobs(job("H2", Rifles=1, Tank=1)))
        held.append(stacks(game)[0][2])
    assert held == [{"Rifles": 1}, {"Rifles": 1, "Tank": 1}, {"Rifles": 2, "Tank": 1}]
