"""What wings, ships and neutrals leave on the map and in the replay."""

from dataclasses import replace

from tests.air_war import air_war
from tests.wargame.cartography.sketches import drawn
from tests.wargame.cartography.test_maps import arrow_kinds
from tests.wargame.narrow_sea import scenario_at_sea, ships
from tests.wargame.rulebook.options.theater.realms import three_nations
from wargame.cartography.replay.scenes import Marks, Scene, ways
from wargame.cartography.replay.sketch import draw_sketch
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.map.places import hex_named as at
from wargame.rulebook.options.theater.air.missions import Rebase, Strike
from wargame.rulebook.options.theater.sea.tasks import Sail
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.turn import move


def shown(document, **tasks):
    """The arrows of the turn's trails, and the ways along which the replay slides counters."""
    scenario = read_scenario(document)
    orders = Orders({id: Order(Action.TASK, task=task) for id, task in tasks.items()})
    moved, events = move(scenario.rules, scenario.opening, orders, Dice(""))
    return arrow_kinds(drawn(scenario, moved, trails=events)), ways(scenario.rules, events)


def test_a_wing_that_moves_its_base_leaves_a_trail_and_one_that_strikes_stays_where_it_is():
    assert shown(air_war(), gw=Rebase(at("H5"))) == (["trail"], {"gw": [at("F3"), at("H5")]})
    assert shown(air_war(), gw=Strike(at("D4"))) == (["support"], {})


def test_a_fleet_that_sails_leaves_a_trail():
    document = scenario_at_sea({"bfleet": ships("E4", Cruiser=1)})
    assert shown(document, bfleet=Sail(at("H4"))) == (["trail"], {"bfleet": [at("E4"), at("H4")]})


def test_the_replay_shades_a_neutral_until_it_enters_the_war():
    scenario = read_scenario(three_nations())
    board = scenario.opening.board
    at_war = replace(scenario.opening, board=board.opening(frozenset({"midland"})))
    sketches = [
        draw_sketch(scenario, Scene(Moved(p), (), Marks())) for p in (scenario.opening, at_war)
    ]
    assert ['class="neutral"' in each for each in sketches] == [True, False]
