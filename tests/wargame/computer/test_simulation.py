from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random

import pytest

from tests.wargame.cartography.sketches import sketch
from tests.wargame.random_turns import random_position
from wargame.computer.commander import joint_orders
from wargame.computer.levels import Level
from wargame.computer.simulation.figures import figures_of
from wargame.computer.simulation.games import GameRecord, play, turns
from wargame.computer.simulation.random_orders import random_orders
from wargame.formats.library import shipped_file, shipped_ids, shipped_scenario
from wargame.formats.scenario.presets import Preset, with_preset
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.forces.orders import Orders, combined
from wargame.rulebook.scenario.victory import Victory
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved, Result
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.state.events import What
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.secrets import Known, known_to

REFUSED = {What.ORDER_REFUSED, What.ROAD_MOVE_CUT}
UNMET = {What.TURNED_BACK, What.REPLACEMENTS_REFUSED, What.REPLACEMENTS_CUT, What.ASSETS_CUT}
UNMET |= {What.SUPPORT_CUT}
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


def checked(scenario, known, formations, friends, seed, level=Level.NORMAL):
    given = joint_orders(scenario, known, formations, friends, seed, level)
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
    happened = {event.what for turn in played for event in turn.events}
    assert happened.isdisjoint(REFUSED)
    assert happened >= {What.MOVED, What.ATTACKED, What.SUPPORTED, What.WORKS_DUG}


@pytest.mark.parametrize("side", Side)
def test_the_computer_beats_random_orders(side):
    commanders = COMPUTERS | {side.enemy: random_orders}
    assert play(shipped_scenario("fulda-gap"), commanders, "seed").winner == side


def test_the_same_seed_gives_the_same_campaign_and_another_seed_does_not():
    first, again, other = (play(shipped_scenario("fulda-gap"), COMPUTERS, seed) for seed in "aab")
    assert first == again != other


def test_the_figures_count_what_the_turns_show():
    scenario = sketch(formations={"red": {"logistics": 700}})
    commanders = {Side.RED: joint_orders, Side.BLUE: lambda *_: Orders()}
    played = list(turns(scenario, commanders, "seed"))
    figures = figures_of(scenario, [play(scenario, commanders, "seed")])
    taken = next(
        n for n, t in enumerate(played, 1) if scenario.victory.held_by(Side.RED, t.position)
    )
    assert (figures.wins[Side.RED], figures.decided, figures.red_holds) == (1, taken, {1: 1})
    left = played[-1].position.units["b1"].equipment.get("M1A1", 0)
    assert figures.lost[Side.BLUE] == pytest.approx(1 - left / 50)
    assert figures.battles == sum(len(turn.battles) for turn in played) > 0
    assert (figures.unspent, figures.lopsided, figures.certain, figures.reversed) == (1, 1, 1, 0)


def test_points_that_are_spent_and_a_lead_that_is_lost_at_the_last_are_counted():
    even = GameRecord("red", ["blue", "blue", "red"], ["D4"], points_spent=300, points_left=100)
    easy = GameRecord("blue", ["blue", "blue", "blue"], battles={"D4": 4}, lopsided=1)
    figures = figures_of(sketch(), [even, easy])
    assert (figures.unspent, figures.lopsided, figures.reversed) == (0.25, 0.25, 0.5)
    assert (figures.objectives, figures.certain, figures.fighting) == ({"D4": 0.5}, 0, {"D4": 2})


@pytest.mark.parametrize("level", Level)
def test_every_level_gives_orders_that_stand_under_the_recommended_rules(level):
    scenario = read_scenario(with_preset(shipped_file("fulda-gap"), Preset.RECOMMENDED))
    played = turns(scenario, dict.fromkeys(Side, partial(checked, level=level)), "seed")
    rules = {event.rule for turn in islice(played, 5) for event in turn.events}
    assert rules >= {"SP2", "SC1", "B3"}


@pytest.mark.parametrize("level", Level)
def test_under_fog_the_enemys_hidden_units_change_nothing_in_its_orders(level):
    def reds_orders(**changes):
        document = with_preset(shipped_file("fulda-gap"), Preset.RECOMMENDED)
        document["units"] = [u | changes if u["id"] == "8id-2" else u for u in document["units"]]
        scenario = read_scenario(document)
        known = known_to(scenario.rules, Side.RED, Moved(scenario.opening), (), turn_is_over=True)
        return joint_orders(scenario, known, ["8ga", "nva3", "1gta"], Orders(), "seed", level)

    assert reds_orders() == reds_orders(hex="I8", equipment={"M1A1": 5}) != Orders()
