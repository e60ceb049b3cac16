from dataclasses import replace

import pytest

from tests.wargame.boards import play, turn_file, unit
from tests.wargame.random_turns import played_turn
from wargame.rulebook.forces.orders import Action, Order, Orders, Refusal
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.events import What
from wargame.rulebook.state.supply_routes import supply_state
from wargame.rulebook.turn import finish


def state_of(**units):
    return supply_state(play(turn_file(units=units)).before)


def names(hexes):
    return [str(hex) for hex in hexes]


def test_a_supplied_hq_has_an_unbroken_route_to_its_source():
    state = state_of(bhq=unit("hq", "C4"), b1=unit("brigade", "D2"))
    assert not state.cut_off
    assert [(names(r.hexes), r.breaks) for r in state.routes] == [(["C4", "B4", "A4"], ())]


def test_an_encircled_unit_is_shown_the_fewest_hexes_that_would_restore_its_line():
    state = state_of(bhq=unit("hq", "A4"), b1=unit("brigade", "G4"))
    assert state.cut_off == {"b1"}
    assert names(state.pockets) == ["G4"]
    assert names(state.routes[-1].breaks) == ["F4", "E4"]


def test_an_encircled_hq_cuts_off_its_whole_formation():
    assert state_of(bhq=unit("hq", "G4"), b1=unit("brigade", "A4")).cut_off == {"bhq", "b1"}


def test_a_unit_with_no_hq_is_cut_off_and_has_no_route():
    state = state_of(b1=unit("brigade", "A4"))
    assert (state.cut_off, state.routes) == ({"b1"}, ())


@pytest.mark.parametrize("seed", range(60))
def test_the_units_cut_off_are_those_that_the_rules_refuse_for_want_of_a_line(seed):
    played = played_turn(seed)
    position = replace(played.before, surprised=None)
    asking = {id: Order(Action.REPLACE) for id, each in position.units.items() if each.hex}
    _, events = finish(played.rules, Moved(position, (), Orders(asking)), {}, played.dice)
    refusals = {e.unit: e.cause for e in events if e.what is What.REPLACEMENTS_REFUSED}
    near_enemy = {id for id, cause in refusals.items() if cause == Refusal.NEAR_ENEMY}
    assert supply_state(position).cut_off - near_enemy == refusals.keys() - near_enemy
