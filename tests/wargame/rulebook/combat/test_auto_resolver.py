from functools import cache
from itertools import pairwise
from math import ceil

import pytest

from bench.auto_resolver import MEETING, TABLE, Matchup, Tally, markdown, measure, staged
from tests.wargame.boards import go, play, shown, turn_file, unit
from tests.wargame.random_turns import played_turn
from wargame.rulebook.combat.auto_resolver import chances, fight
from wargame.rulebook.combat.tactical import tactical_forces
from wargame.rulebook.rules.numbers import Posture
from wargame.rulebook.rules.standard import STANDARD
from wargame.rulebook.sides import Side
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import ACCOUNT, What
from wargame.rulebook.turn import finish

RED, BLUE = Side.RED, Side.BLUE
HASTY, DELIBERATE = Posture.HASTY_ATTACK, Posture.DELIBERATE_ATTACK
OPEN, DUG_IN = Posture.HASTY_DEFENSE, Posture.DELIBERATE_DEFENSE
POSTURES = [MEETING[:2], (HASTY, OPEN), (HASTY, DUG_IN), (DELIBERATE, OPEN), (DELIBERATE, DUG_IN)]
RED_RANK = {BLUE: 0, None: 1, RED: 2}

measured = cache(measure)


def winners(position, battle, no_show=None, seeds=150):
    dice = (Dice(str(seed)) for seed in range(seeds))
    return [fight(STANDARD, position, battle, each, no_show).result.winner for each in dice]


def meeting(red, blue, blue_by_road=False):
    turn = play(
        turn_file(
            map={"roads": {"A": ["B4", "C4", "D4"]}},
            units={
                "r1": unit("division", "E4", red),
                "b1": unit("brigade", "B4" if blue_by_road else "C4", blue),
            },
            orders={"r1": go("W"), "b1": go("E", "E") if blue_by_road else go("E")},
        )
    )
    return turn.moved.position, turn.moved.battles[0]


@pytest.mark.parametrize("matchup", TABLE)
def test_the_measured_battles_have_their_postures_and_exact_ratios(matchup):
    _, battle = staged(matchup)
    red, blue = battle.forces[RED], battle.forces[BLUE]
    assert (red.posture, blue.posture, red.strength / blue.strength) == matchup
    assert blue.strength == 116 * 100 + 54 * 45


def test_an_even_meeting_is_fair_sometimes_drawn_and_costly_to_both():
    tally = measured(MEETING)
    assert abs(tally.wins[RED] - tally.wins[BLUE]) <= 3
    assert 10 <= tally.wins[None] <= 25
    assert 12 <= tally.losses[RED] <= 25
    assert 12 <= tally.losses[BLUE] <= 25


@pytest.mark.parametrize(
    ("defense", "ratio", "least", "most"),
    [(OPEN, 1, 20, 35), (OPEN, 2, 65, 80), (OPEN, 3, 85, 97), (DUG_IN, 3, 45, 65)],
)
def test_a_hasty_attack_wins_as_often_as_intended(defense, ratio, least, most):
    assert least <= measured(Matchup(HASTY, defense, ratio)).wins[RED] <= most


def test_a_deliberate_attack_at_two_to_one_is_at_least_five_points_better():
    hasty, deliberate = (measured(Matchup(attack, OPEN, 2)) for attack in (HASTY, DELIBERATE))
    assert deliberate.wins[RED] >= hasty.wins[RED] + 5


def test_a_deliberate_attack_is_that_much_better_against_works_too():
    hasty, deliberate = (measure(Matchup(each, DUG_IN, 2), 1000) for each in (HASTY, DELIBERATE))
    assert deliberate.wins[RED] >= hasty.wins[RED] + 5


@pytest.mark.parametrize(("red", "blue"), POSTURES)
def test_a_quarter_more_strength_never_fares_worse_with_the_same_dice(red, blue):
    ladder = [winners(*staged(Matchup(red, blue, 1.25**n)), seeds=50) for n in range(-4, 9)]
    for weaker, stronger in pairwise(ladder):
        assert all(RED_RANK[a] <= RED_RANK[b] for a, b in zip(weaker, stronger, strict=True))
    assert ladder[0].count(RED) < 10 < 35 < ladder[-1].count(RED)


def test_equipment_counts_by_its_price_and_not_by_its_number():
    even = winners(*meeting({"M1A1": 90}, {"M1A1": 90}))
    assert winners(*meeting({"T72": 300}, {"M1A1": 90})) == even
    assert winners(*meeting({"T72": 90}, {"M1A1": 90})).count(RED) < even.count(RED) / 4


def test_a_column_fights_like_a_unit_of_half_its_strength():
    in_column = winners(*meeting({"M1A1": 100}, {"M1A1": 100}, blue_by_road=True))
    assert in_column == winners(*meeting({"M1A1": 100}, {"M1A1": 50}))
    assert in_column.count(RED) > 3 * in_column.count(BLUE)


@pytest.mark.parametrize(("absent", "red", "blue"), [(BLUE, 150, 100), (RED, 100, 150)])
def test_the_side_that_showed_up_counts_one_and_a_half_times(absent, red, blue):
    with_no_show = winners(*meeting({"M1A1": 100}, {"M1A1": 100}), no_show=absent)
    assert with_no_show == winners(*meeting({"M1A1": red}, {"M1A1": blue}))
    assert with_no_show.count(absent.enemy) > 2 * with_no_show.count(absent)


def test_strength_counts_even_where_the_odds_round_it_away():
    even, nearly_double = (meeting({"M1A1": count}, {"M1A1": 100}) for count in (100, 199))
    assert str(even[1].forces[RED].odds) == str(nearly_double[1].forces[RED].odds) == "1:1"
    assert winners(*nearly_double).count(RED) > 1.5 * winners(*even).count(RED)


def test_strength_counts_even_where_the_tactical_forces_round_it_away():
    weaker, stronger = (meeting({"M1A1": count}, {"M1A1": 32}) for count in (29, 35))
    assert tactical_forces(STANDARD, *weaker) == tactical_forces(STANDARD, *stronger)
    assert winners(*stronger).count(RED) > winners(*weaker).count(RED)


def test_one_battles_dice_do_not_depend_on_another():
    north = {"b1": unit("brigade", "D1"), "r1": unit("division", "E1")}
    south = {"b2": unit("brigade", "D7"), "r2": unit("division", "E7")}
    alike = 0
    for seed in map(str, range(20)):
        both = turn_file(units=north | south, orders={"r1": go("W"), "r2": go("W")}, seed=seed)
        together = play(both).after.units
        alone = play(turn_file(units=south, orders={"r2": go("W")}, seed=seed)).after.units
        assert {id: together[id] for id in south} == alone
        alike += together["r1"].equipment == together["r2"].equipment
    assert alike < 10


def test_the_same_battle_has_new_dice_on_another_turn():
    units, orders = {"b1": unit("brigade", "D4"), "r1": unit("brigade", "E4")}, {"r1": go("W")}
    turns = [play(turn_file(units=units, orders=orders, turn=turn)) for turn in range(2, 12)]
    assert len({turn.after.units["r1"].equipment["M1A1"] for turn in turns}) > 1


def test_losses_grow_round_by_round_and_never_pass_what_was_fielded():
    fights = [(turn, b) for turn in map(played_turn, range(200)) for b in turn.moved.battles]
    assert len(fights) > 200
    for turn, battle in fights:
        with shown(turn):
            simulation = fight(STANDARD, turn.moved.position, battle, turn.dice)
            assert len(simulation.rounds) == 8
            for side, force in tactical_forces(STANDARD, turn.moved.position, battle).items():
                lost = [each[side] for each in simulation.rounds]
                for earlier, later in pairwise([*lost, force.fielded]):
                    assert all(0 < count <= later[item] for item, count in earlier.items())
                counted = {} if side is simulation.overrun else simulation.result.losses[side]
                for item, count in counted.items():
                    assert count <= ceil(lost[-1][item] * force.scale / 8)


def test_large_forces_lose_the_same_share_although_their_scale_is_coarser():
    def share_lost(count):
        position, battle = meeting({"M1A1": count}, {"M1A1": count})
        fights = [fight(STANDARD, position, battle, Dice(str(seed))) for seed in range(200)]
        return sum(each.result.losses[RED].get("M1A1", 0) for each in fights) / count / 200

    assert share_lost(2560) == pytest.approx(share_lost(320), rel=0.05)


@pytest.mark.parametrize("held", [{"M1A1": 3}, {"M1A1": 12}, {"M1A1": 8, "M113": 8}])
def test_a_small_force_loses_on_the_map_each_type_that_its_account_says_it_lost(held):
    position, battle = meeting(held, {"M1A1": 16})
    fights = [fight(STANDARD, position, battle, Dice(str(seed))) for seed in range(100)]
    assert any(each.rounds[-1][RED] for each in fights)
    for each in fights:
        assert each.result.losses[RED].keys() == each.rounds[-1][RED].keys()


def test_a_simulated_result_is_applied_like_a_reported_one():
    turn = play(
        turn_file(
            units={"b1": unit("brigade", "D4"), "r1": unit("division", "E4")},
            orders={"r1": go("W")},
        )
    )
    (battle,) = turn.moved.battles
    result = fight(STANDARD, turn.moved.position, battle, turn.dice).result
    after, events = finish(STANDARD, turn.moved, {battle.hex: result}, Dice("other dice"))
    assert after == turn.after
    assert turn.finish_events[0].what is What.BATTLE_SIMULATED
    assert tuple(e for e in turn.finish_events[1:] if e.what not in ACCOUNT) == events


def test_the_benchmark_prints_a_markdown_row_for_each_battle():
    tally = Tally({RED: 70, None: 12.34, BLUE: 17.66}, {RED: 15, BLUE: 30})
    heading, rule, row = markdown({Matchup(HASTY, OPEN, 2): tally}).splitlines()
    assert row == "| hasty attack | hasty defense | 2:1 | 70.0% | 12.3% | 17.7% | 15.0% | 30.0% |"
    assert heading.count("|") == rule.count("|") == row.count("|")


@pytest.mark.parametrize("matchup", TABLE)
def test_the_chances_shown_to_players_are_within_a_point_and_a_half_of_those_measured(matchup):
    battle, wins = staged(matchup)[1], measured(matchup).wins
    for side in Side:
        shown = [100 * share for share in chances(STANDARD, battle, side)]
        assert shown == pytest.approx([wins[side], wins[None], wins[side.enemy]], abs=1.5)


def lone_tank(attackers, seed, **keys):
    units = {"r1": unit("division", "E4", {"T80": attackers}), "b1": unit("acr", "D4", {"M1A1": 3})}
    return play(turn_file(units=units, orders={"r1": go("W")}, seed=str(seed), **keys))


def test_a_side_that_loses_at_ten_to_one_is_overrun_and_one_just_short_of_that_is_not():
    for seed in range(20):
        turn = lone_tank(50, seed)
        assert (turn.after.units["b1"].hex, turn.after.units["b1"].equipment) == (None, {})
        assert [e.side for e in turn.events if e.what is What.OVERRUN] == ["blue"]
        assert all(e.what is not What.OVERRUN for e in lone_tank(49, seed).events)


def test_no_one_is_overrun_by_a_ruling_or_under_an_earlier_version_of_the_rules():
    ruled = lone_tank(300, 0, results=[{"hex": "D4", "winner": "red"}])
    assert ruled.after.units["b1"].equipment == {"M1A1": 3}
    assert all(e.what is not What.OVERRUN for e in lone_tank(300, 0, rules_version=2).events)
