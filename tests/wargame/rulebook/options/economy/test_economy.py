"""Income from territory, upkeep and victory centers. Blue holds columns A to D."""

from dataclasses import replace

import pytest

from tests.wargame.boards import go, play, turn_file, unit
from wargame.formats.library import shipped_file
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.map.places import Hex
from wargame.rulebook.options.victory.victory_centers import VictoryCenters
from wargame.rulebook.scenario.victory import Victory
from wargame.rulebook.sides import Side

HQ = {"b0": unit("hq", "A4")}


def turn(options, units=HQ, **keys):
    return play(turn_file(units=units, rules={"options": options}, **keys))


def earning(**settings):
    return {"territory_income": {"points_per_pu": 1} | settings}


def points(played, formation="blue"):
    """They are checked against the ledger too."""
    before, after = (p.formations[formation].logistics for p in (played.before, played.after))
    assert after - before == sum(e.points for e in played.events if e.formation == formation)
    return after


@pytest.mark.parametrize(("kind", "pu"), [("light", 5), ("medium", 7), ("heavy", 9)])
def test_each_industry_earns_what_the_manuals_table_says(kind, pu):
    assert points(turn(earning(industry={"B2": kind, "H2": "heavy"}))) == pu


def test_territory_industry_and_resources_add_to_a_formations_own_income():
    options = earning(territory={"B2": 9, "C2": 2}, industry={"B2": "heavy"}, resources={"C2": 10})
    assert points(turn(options, formations={"blue": {"income": 100}})) == 130


def test_with_nothing_listed_towns_earn_and_cities_have_light_industry():
    sizes = {"A1": "village", "A2": "town", "A3": "city", "H1": "city"}
    towns = [{"name": hex, "hex": hex, "size": size} for hex, size in sizes.items()]
    assert points(turn({"territory_income": {}}, geography={"towns": towns})) == 130


def test_formations_share_the_points_with_none_lost():
    units = HQ | {"b9": unit("hq", "B4", formation="b-two")}
    played = turn(earning(territory={"B2": 7}), units, formations={"b-two": {}})
    assert (points(played), points(played, "b-two")) == (4, 3)


@pytest.mark.parametrize(("winner", "earned"), [("blue", 5), ("draw", 0), ("red", 0)])
def test_a_hex_earns_nothing_while_its_battle_is_undecided(winner, earned):
    units = HQ | {"b1": unit("brigade", "D4"), "r1": unit("brigade", "E4")}
    keys = {"orders": {"r1": go("W")}, "results": [{"hex": "D4", "winner": winner}]}
    assert points(turn(earning(territory={"D4": 5}), units, **keys)) == earned


@pytest.mark.parametrize(("income", "left"), [(20, 11), (5, 0)])
def test_upkeep_is_paid_for_each_piece_that_is_not_exempt_and_leaves_no_debt(income, left):
    upkeep = {"points_per_unit": 2, "points_per_piece": 1, "exempt": ["Truck"]}
    units = HQ | {"b1": unit("brigade", "C4", {"M1A1": 7, "Truck": 50})}
    assert points(turn({"upkeep": upkeep}, units, formations={"blue": {"income": income}})) == left


FORCES = {"r1": unit("division", "I1"), "b1": unit("brigade", "A1")}


def centers(count, red_holds, **settings):
    """The victory of a scenario whose centers are no one's at first, and a later position."""
    objectives, opening = tuple(Hex(n, 99) for n in range(count)), turn({}, FORCES).before
    victory = VictoryCenters(**settings).victory(Victory(10, objectives, count), opening)
    return victory, replace(opening, control=dict.fromkeys(objectives[:red_holds], Side.RED))


@pytest.mark.parametrize(("held", "winner"), [(20, None), (21, Side.RED)])
def test_21_of_29_centers_win_before_the_last_turn(held, winner):
    victory, position = centers(29, held)
    assert victory.winner(position) is winner


def test_an_outright_win_on_the_last_turn_prevails_and_otherwise_the_standard_rule_decides():
    for held, winner in ((21, Side.RED), (20, Side.BLUE)):
        victory, position = centers(29, held)
        assert victory.winner(replace(position, turn=11)) is winner


@pytest.mark.parametrize(("asked", "needed"), [(1, 4), (5, 5), (50, 6)])
def test_a_side_needs_more_than_half_and_no_more_than_all(asked, needed):
    assert centers(6, 0, needed=asked)[0].outright == dict.fromkeys(Side, needed)


def test_no_side_wins_with_the_centers_that_it_began_with():
    rules = {"rules": {"options": {"victory_centers": {}}}}
    scenario = read_scenario(shipped_file("fulda-gap") | rules)
    assert scenario.victory.outright == {Side.RED: 7}
    assert scenario.victory.winner(replace(scenario.opening, turn=2)) is None
