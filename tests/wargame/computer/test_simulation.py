from dataclasses import replace
from random import Random

import pytest

from tests.wargame.cartography.sketches import sketch
from tests.wargame.random_turns import random_position
from wargame.computer.commander import joint_orders
from wargame.computer.random_orders import random_orders
from wargame.computer.simulation import play, turns
from wargame.formats.library import shipped_ids, shipped_scenario
from wargame.rulebook.forces.orders import Orders, combined
from wargame.rulebook.scenario.victory import Victory
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved, Result
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.state.events import What
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.secrets import Known

REFUSED = {What.ORDER_REFUSED, What.ROAD_MOVE_CUT}
UNMET = {What.TURNED_BACK, What.REPLACEMENTS_REFUSED, What.REPLACEMENTS_CUT, What.ASSETS_CUT}
COMPUTERS = dict.fromkeys(Side, joint_orders)


def faults(scenario, position, given):
    """What would go wrong with orders if the enemy held and every battle were drawn."""
    moved, moves = move(scenario.rules, position, given, NO_DICE)
    draws = {battle.hex: Result(None) for battle in moved.battles}
    events = moves + finish(scenario.rules, moved, draws, NO_DICE)[1]
    # An enemy HQ that is driven off (M5) does not hold, and may land on a line of supply.
    held = all(event.what is not What.DISPLACED for event in events)
    wrong = REFUSED | (UNMET if held else {What.TURNED_BACK})
    return [event for event in events if event.what in wrong]


def checked(scenario, known, formations, friends, seed):
    given = joint_orders(scenario, known, formations, friends, seed)
    assert faults(scenario, known.position, given) == []
    return given


@pytest.mark.parametrize("id", shipped_ids())
def test_every_order_of_a_whole_campaign_is_accepted_and_could_be_carried_out(id):
    assert play(shipped_scenario(id), dict.fromkeys(Side, checked), "seed").winner


def test_sheets_written_one_after_another_on_crowded_random_boards_are_all_accepted():
    base = sketch()
    for seed in range(120):
        random = Random(seed)
        position = random_position(random)
        objectives = tuple(random.sample(sorted(position.control), 2))
        scenario = replace(base, opening=position, victory=Victory(8, objectives, 1))
        for side in Side:
            given = Orders()
            for id in (id for id, each in position.formations.items() if each.side is side):
                sheet = joint_orders(scenario, Known(Moved(position), ()), [id], given, str(seed))
                assert {position.units[unit].formation for unit in sheet.units} <= {id}
                given = combined([given, sheet])
            assert faults(scenario, position, given) == [], seed


def test_random_orders_are_legal_and_of_every_kind():
    played = turns(shipped_scenario("fulda-gap"), dict.fromkeys(Side, random_orders), "seed")
    happened = {event.what for _, events in played for event in events}
    assert happened.isdisjoint(REFUSED)
    assert happened >= {What.MOVED, What.ATTACKED, What.SUPPORTED, What.WORKS_DUG}


@pytest.mark.parametrize("side", Side)
def test_the_computer_beats_random_orders(side):
    commanders = COMPUTERS | {side.enemy: random_orders}
    assert play(shipped_scenario("fulda-gap"), commanders, "seed").winner is side


def test_the_same_seed_gives_the_same_campaign_and_another_seed_does_not():
    first, again, other = (play(shipped_scenario("fulda-gap"), COMPUTERS, seed) for seed in "aab")
    assert first == again != other


def test_an_outcome_counts_the_losses_and_says_when_the_lead_was_taken():
    scenario = sketch()
    commanders = {Side.RED: joint_orders, Side.BLUE: lambda *_: Orders()}
    positions = [position for position, _ in turns(scenario, commanders, "seed")]
    outcome = play(scenario, commanders, "seed")
    taken = next(p.turn - 1 for p in positions if scenario.victory.held_by(Side.RED, p))
    assert (outcome.winner, outcome.decided, outcome.red_holds) == (Side.RED, taken, 1)
    left = positions[-1].units["b1"].equipment.get("M1A1", 0)
    assert outcome.share_lost[Side.BLUE] == pytest.approx(1 - left / 50)
