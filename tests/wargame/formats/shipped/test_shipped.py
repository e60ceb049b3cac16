"""What holds for every scenario that ships, and for those that tools/scenarios builds."""

import pytest

from tests.wargame.formats.surveying import (
    combat_units,
    first_attack,
    hexsides,
    reachable,
    strength,
)
from wargame.formats.library import shipped_ids, shipped_scenario
from wargame.rulebook.forces.units import HQ
from wargame.rulebook.sides import Side
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.supply import SupplyLines
from wargame.rulebook.turn import finish

BUILT = ["central-front", "fulda-gap"]


@pytest.fixture(params=BUILT)
def scenario(request):
    return shipped_scenario(request.param)


@pytest.fixture
def opening(scenario):
    return scenario.opening


@pytest.fixture
def board(opening):
    return opening.board


@pytest.mark.parametrize("id", shipped_ids())
def test_a_file_is_named_for_its_scenario(id):
    assert shipped_scenario(id).id == id


def test_it_says_that_it_is_a_game_and_credits_its_data(scenario):
    assert "hypothetical" in scenario.summary
    assert "approximate" in scenario.summary
    assert any("GeoNames" in credit for credit in scenario.credits)


def test_control_changes_only_at_a_border(scenario, opening, board):
    changes = {
        frozenset((hex, neighbor))
        for hex in opening.control
        for neighbor in board.neighbors(hex)
        if opening.control[hex] is not opening.control.get(neighbor)
    }
    assert changes <= hexsides(scenario.geography.borders)


def test_the_inner_german_border_has_a_side_on_either_hand(scenario, opening):
    border = hexsides(scenario.geography.borders, "Inner German border")
    assert {frozenset(map(opening.control.get, pair)) for pair in border} == {frozenset(Side)}


def test_towns_roads_rivers_and_terrain_keep_out_of_the_water(scenario, board):
    geography = scenario.geography
    dry = [geography.town_in, geography.terrain, *board.roads.values(), *hexsides(geography.rivers)]
    assert not board.water & set().union(*dry)


def test_all_roads_form_one_network_with_those_in_neutral_countries(board):
    board = board.opening(frozenset(board.neutrals.values()))
    on_roads = {hex for road in board.roads.values() for hex in road}
    assert reachable(board, min(on_roads), board.joined_by_road) == on_roads


@pytest.mark.parametrize("side", Side)
def test_supply_enters_a_sides_own_ground_by_road_at_the_edge_or_the_coast(opening, board, side):
    assert board.sources[side]
    for source in board.sources[side]:
        assert opening.control[source] is side
        assert len(board.neighbors(source)) < 6
        assert any(source in road for road in board.roads.values())


def test_a_formation_has_one_supplied_hq_and_its_units_have_a_line_to_it(opening, board):
    lines = SupplyLines(board, opening.control)
    for formation in opening.formations:
        units = opening.units_of(formation)
        (hq,) = (unit for unit in units if unit.kind == HQ)
        assert lines.reach_source(hq.hex), formation
        assert {unit.hex for unit in units} <= set(lines.region(hq.hex)), formation


def test_a_formation_earns_a_share_of_its_strength_and_starts_with_as_much(scenario, opening):
    percent = {"fulda-gap": 3, "central-front": 1.6}[scenario.id]
    for formation in opening.formations.values():
        share = percent / 100 * strength(scenario, opening.units_of(formation.id))
        assert formation.income == pytest.approx(share, abs=25), formation.id
        assert formation.logistics == formation.income


def test_blue_is_surprised_and_only_red_starts_with_assets(opening):
    assets = {(formation.side, formation.assets) for formation in opening.formations.values()}
    assert assets == {(Side.RED, 12), (Side.BLUE, 0)}
    assert opening.surprised is Side.BLUE


def test_no_two_units_share_a_name_or_a_label(scenario):
    insignia = scenario.insignia.values()
    assert len({each.name for each in insignia}) == len(insignia)
    assert len({each.label for each in insignia}) == len(insignia)


def test_every_objective_is_a_western_town_that_red_could_reach_in_time(scenario, opening, board):
    red = combat_units(scenario, Side.RED)
    for objective in scenario.victory.objectives:
        assert objective in scenario.geography.town_in
        assert opening.control[objective] is Side.BLUE
        assert min(board.distance(unit.hex, objective) for unit in red) < scenario.victory.last_turn


def test_red_can_fight_five_battles_on_turn_one_and_win_ground(scenario):
    moved = first_attack(scenario)
    assert len(moved.battles) >= 5

    after, _ = finish(scenario.rules, moved, {}, Dice("Point Alpha"))
    assert any(after.control[battle.hex] is Side.RED for battle in moved.battles)
