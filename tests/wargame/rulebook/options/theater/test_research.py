"""Research points, their chances and what the levels give (RS)."""

import json

import pytest

from tests.wargame.rulebook.options.theater.war_economy import Game, economy
from wargame.formats.turn.record import write_record
from wargame.rulebook.combat.modifiers import modified_strength
from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import place_named as at
from wargame.rulebook.options.theater.air.numbers import efficiency_of
from wargame.rulebook.options.theater.events.records import History
from wargame.rulebook.options.theater.research.option import Research
from wargame.rulebook.options.theater.research.records import Discoveries, Program, Weapon
from wargame.rulebook.options.theater.sea.combat.battles import spot_percent
from wargame.rulebook.options.theater.sea.navies import Navies
from wargame.rulebook.options.theater.sea.option import Sea
from wargame.rulebook.planning.forecast import Forecast
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved, Result
from wargame.rulebook.state.dice import NO_DICE, Dice
from wargame.rulebook.state.table import Table
from wargame.rulebook.turn import move
from wargame.rulebook.visibility.facts import facts_about
from wargame.rulebook.visibility.secrets import known_to

CERTAIN = {"every": 1, "chances": [{"points": 1, "percent": 100}]}


def lab(research=(), **options):
    return Game(production=None, research=dict(research), **options)


def level(game, weapon, reader=Side.RED):
    return game.rules.option(Research).level(game.known(reader), Side.RED, weapon)


def test_the_chances_are_those_of_the_manuals_table():
    assert [Research().chance(n) for n in range(11)] == [0, 7, 7, 14, 14, 14, 20, 20, 20, 20, 27]


def test_ten_points_on_a_field_advance_it_27_times_in_100():
    game, advances = lab({"every": 1}), 0
    opening = game.position
    for seed in range(600):
        game.position, game.dice = opening, Dice(str(seed))
        advances += level(game.play(Program({Weapon.JETS: 10})), Weapon.JETS)
    assert advances / 600 == pytest.approx(0.27, abs=0.04)


@pytest.mark.parametrize(("weapon", "top"), [("rocket_launchers", 3), ("radar", 2), ("rockets", 7)])
def test_points_stand_from_turn_to_turn_and_a_field_stops_at_its_highest_level(weapon, top):
    game = lab(CERTAIN).play(Program({Weapon(weapon): 1})).wait(8)
    assert level(game, weapon) == top
    assert "no more to find" in game.told()[-1]


def test_a_field_has_its_chance_only_on_every_fourth_turn():
    game = lab(CERTAIN | {"every": 4}).play(Program({Weapon.JETS: 1}))
    assert [level(game.play(), Weapon.JETS) for _ in range(7)] == [0, 0, 1, 1, 1, 1, 2]


def test_a_sheet_warns_of_points_that_are_too_many_wasted_or_idle():
    game = lab({"every": 1})
    assert game.warnings(Program({Weapon.RADAR: 6, Weapon.JETS: 9})) == [
        "Redland asks for more research points than it has, and will go without 5",
        "1 of your side's points on jets will add nothing to the chance",
    ]
    assert game.warnings(Program({Weapon.RADAR: 6})) == [
        "Redland leaves 4 of its research points idle"
    ]


def with_an_ally():
    document = economy(production=None, research={"every": 1})
    document["formations"].append({"id": "gov-pink", "name": "Pinkland", "side": "red"})
    ally = {"id": "pink", "name": "Pinkland", "side": "red", "government": "gov-pink"}
    document["rules"]["options"]["nations"]["nations"].append(ally)
    return Game(document)


def test_allies_share_the_ten_points_and_theirs_add_up():
    game, all_in = with_an_ally(), Program({Weapon.JETS: 10})
    game.keep(Discoveries({"gov-pink": all_in})).play(all_in)
    programs = game.position.state(Discoveries).programs
    assert [each.points for each in programs.values()] == [{Weapon.JETS: 5}] * 2
    assert "Research into jets had a chance of 27%, and made no advance" in game.told()


def test_allied_computers_use_all_ten_points_and_waste_none():
    game = with_an_ally()
    heads, research = ("gov-red", "gov-pink"), game.rules.option(Research)
    programs = {id: research.govern(game.rules, game.known(Side.RED), id, 30) for id in heads}
    assert [sum(each.points.values()) for each in programs.values()] == [5, 5]
    assert game.keep(Discoveries(programs)).warnings(programs["gov-red"]) == []


def test_the_computer_leaves_a_finished_field():
    game = lab({"red_start": {"bazookas": 3}})
    program = game.rules.option(Research).govern(game.rules, game.position, "gov-red", 30)
    assert Weapon.BAZOOKAS not in program.points
    assert max(program.points, key=program.points.get) is Weapon.ANTI_TANK_GUNS


@pytest.mark.parametrize(
    ("levels", "on_foot", "in_tanks", "in_the_air"),
    [
        ({"bazookas": 2}, 10, 0, 0),
        ({"anti_tank_guns": 2}, 6, 0, 0),
        ({"heavy_tanks": 2}, 0, 6, 0),
        ({"jets": 2}, 0, 0, 0),
        ({"jets": 3}, 0, 0, 10),
        ({"jets": 5}, 0, 0, 30),
    ],
)
def test_each_level_adds_the_manuals_efficiency(levels, on_foot, in_tanks, in_the_air):
    game = lab({"red_start": levels}, condition={"efficiency": 80})
    table, tanks = Table(game.rules, game.position), game.position.units["g1"]
    units = (tanks._replace(authorized={"Troops": 9}), tanks)
    strengths = [modified_strength(100, table, unit, None) for unit in units]
    assert strengths == pytest.approx([80 + on_foot, 80 + in_tanks])
    assert efficiency_of(table, tanks._replace(domain=Domain.AIR)) == 80 + in_the_air


@pytest.mark.parametrize(("sonar", "percent"), [(0, 5), (2, 5), (3, 15)])
def test_a_fleet_spots_5_submarines_in_100_until_sonar_makes_it_15(sonar, percent):
    document = economy(production=None, research={"blue_start": {"sonar": sonar}})
    document["rules"]["options"]["sea"] = {"ships": {"BRDM2": {"raid": 1, "submarine": True}}}
    game = Game(document)
    boat = Unit("u", "guards", Side.RED, "fleet", at("A1"), {"BRDM2": 1}, domain=Domain.SEA)
    navies = Navies(game.rules.option(Sea), Table(game.rules, game.position))
    assert spot_percent(navies, boat) == percent


@pytest.mark.parametrize(("launchers", "share"), [(2, 0), (3, 0.15)])
def test_rocket_launchers_halve_the_defense_in_15_attacks_of_100(launchers, share):
    game = lab({"red_start": {"rocket_launchers": launchers}})

    def defense(dice):
        moved, _ = move(game.rules, game.position, game.orders(g1="D4"), dice)
        return moved.battles[0].forces[Side.BLUE].strength

    shares = [defense(Dice(str(seed))) / defense(NO_DICE) for seed in range(500)]
    assert set(shares) <= {1, 0.5}
    assert shares.count(0.5) / 500 == pytest.approx(share, abs=0.04 * bool(share))


def test_a_disruption_lasts_for_one_battle():
    game = lab({"red_start": {"rocket_launchers": 3}, "disruption": 100})
    game.play(g1="D4", results={at("D4"): Result(None)})
    assert game.moved.position.state(Discoveries).disrupted == (at("D4"),)
    assert game.position.state(Discoveries).disrupted == ()


def after(turns, **options):
    game = lab(CERTAIN, **options).play(Program({Weapon.HEAVY_TANKS: 1} if turns else {}))
    return game.wait(max(turns - 1, 0)).play(Program()).wait(4 - max(turns, 1))


def test_the_enemy_knows_a_level_rounded_down_to_an_even_one():
    assert [level(after(n), Weapon.HEAVY_TANKS, Side.BLUE) for n in range(5)] == [0, 0, 2, 2, 4]
    game = after(3)
    known = game.known(Side.BLUE)
    facts = {f.label: f.text for f in facts_about(game.rules, known, known.formations["gov-blue"])}
    assert facts["Heavy tanks"] == "level 0 of 5. The enemy: 2 to 3"


@pytest.mark.parametrize("options", [{}, {"fog": {}}])
@pytest.mark.parametrize("levels", [(0, 1), (2, 3)])
def test_two_levels_in_one_range_give_the_enemy_the_same_position_and_odds(levels, options):
    def seen(game):
        known = game.known(Side.BLUE)
        odds = Forecast(game.scenario, known, game.orders(a1="E4")).of("armor").battles
        return json.dumps(write_record(Moved(known, odds), ()))

    low, high = (seen(after(turns, **options)) for turns in levels)
    assert low == high


def test_a_declared_battle_gives_both_sides_the_same_true_reasons():
    game = after(3).play(g1="D4")
    (battle,) = game.moved.battles
    known = (known_to(game.rules, side, game.moved, (), turn_is_over=False) for side in Side)
    red, blue = (facts_about(game.rules, each.position, battle) for each in known)
    assert red == blue
    assert "(9%)" in red[0].text


def test_an_event_waits_for_a_level():
    event = {"name": "V-weapons", "research": "rockets", "researched_by": "red", "level": 2}
    game = lab(CERTAIN, events={"events": [event]})
    program = Program({Weapon.ROCKETS: 1})
    assert [len(game.play(program).position.state(History).happened) for _ in range(2)] == [0, 1]
