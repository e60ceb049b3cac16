"""Rule T1, in a battle that is fitted to its players."""

from random import Random

import pytest

from bench import fair_losses
from tests.wargame.boards import go, play, turn_file, unit
from wargame.rulebook.combat.tactical import at_standard_scale, size_of, tactical_forces
from wargame.rulebook.combat.waves import waves
from wargame.rulebook.forces.units import pooled
from wargame.rulebook.rules.standard import STANDARD
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result

RED, BLUE = Side.RED, Side.BLUE
BRIGADE = {"M1A1": 116, "M2A2 Bradley": 54, "M901": 12, "HMMWV": 20, "Troops": 324}
DIVISION = {"T80": 250, "BMP2": 300, "BTR80": 150, "BRDM2": 28, "Troops": 900}
RECON = {"Luchs": 18, "Leopard 1": 22}
REGIMENT = {"T72": 94, "BMP1": 40}


def assault(red, blue, **more):
    units = {"b1": unit("brigade", "D4", blue), "r1": unit("division", "E4", red)}
    turn = play(turn_file(units=units, orders={"r1": go("W")}, **more))
    return turn.rules, turn.moved.position, turn.moved.battles[0]


def waves_in(fight, players):
    return waves(fight[0], fight[2], tactical_forces(*fight, players), players, 90)


@pytest.mark.parametrize("pair", [(DIVISION, BRIGADE), (REGIMENT, BRIGADE), (REGIMENT, RECON)])
def test_from_2_to_12_players_each_has_a_platoon_to_a_company_and_the_ratio_is_kept(pair):
    fight = assault(*pair)
    for players in range(2, 13):
        for side in waves_in(fight, players).values():
            assert 2.5 <= size_of(STANDARD, side[0].fielded) / players <= 13
        assert fair_losses.skew(fight, players) < 0.05


@pytest.mark.parametrize(
    "pair", [(DIVISION, BRIGADE), (REGIMENT, RECON), (REGIMENT, {"M1A1": 14, "M113": 9})]
)
@pytest.mark.parametrize("side", Side)
def test_the_mean_loss_on_the_map_stays_within_a_tenth_from_2_to_12_players(pair, side):
    fight = assault(*pair)
    means = [fair_losses.mean_loss(fight, side, players, 150) for players in (2, 3, 5, 8, 12)]
    assert means == pytest.approx([1] * 5, abs=0.1)
    assert max(means) / min(means) < 1.1


@pytest.mark.parametrize("enemy", [10, 30, 94])
@pytest.mark.parametrize("side", Side)
def test_ten_tanks_lose_their_due_too(enemy, side):
    fight = assault({"T80": enemy}, {"M1A1": 10})
    means = [fair_losses.mean_loss(fight, side, players, 300) for players in (2, 12)]
    assert means == pytest.approx([1, 1], abs=0.1)


def test_losses_fall_on_the_type_that_took_them_and_none_is_no_loss():
    fight = assault({"T80": 240, "BMP2": 240}, {"M1A1": 160})
    forces = tactical_forces(*fight, 2)
    assert forces[RED].fielded == {"T80": 12, "BMP2": 12}
    counted = at_standard_scale(STANDARD, forces, Result(None, {RED: {"T80": 6}, BLUE: {}}))
    assert counted.losses == {RED: {"T80": 120}, BLUE: {}}


def test_a_type_too_rare_to_be_fielded_is_not_safe():
    forces = tactical_forces(*assault(DIVISION, {"M1A1": 152, "M901": 8}), 2)
    assert list(forces[BLUE].fielded) == ["M1A1"]
    counted = at_standard_scale(STANDARD, forces, Result(None, {BLUE: forces[BLUE].fielded}))
    assert counted.losses[BLUE] == {"M1A1": 152, "M901": 8}


@pytest.mark.parametrize(
    ("tanks", "times"), [(290, [0]), (300, [0, 30]), (599, [0, 30]), (600, [0, 20, 40])]
)
def test_a_much_stronger_side_arrives_in_waves(tanks, times):
    arriving = waves_in(assault({"M1A1": tanks}, {"M1A1": 100}), 5)
    assert [wave.at for wave in arriving[RED]] == times
    assert [wave.at for wave in arriving[BLUE]] == [0]


def test_at_the_fixed_scale_there_are_no_waves():
    assert len(waves_in(assault({"M1A1": 900}, {"M1A1": 100}), None)[RED]) == 1


def test_what_options_add_to_a_sides_strength_is_kept_even_at_the_finest_scale():
    dug_in = {
        "rules": {"options": {"terrain_defense": {}}},
        "geography": {"terrain": {"city": ["D4"]}},
    }
    rules, _, battle = fight = assault({"M1A1": 40}, {"M1A1": 20}, **dug_in)
    red, blue = (rules.worth(each.fielded) for each in tactical_forces(*fight, 12).values())
    assert battle.ratio(RED) < 1.9
    assert red / blue == pytest.approx(battle.ratio(RED), rel=0.03)


def test_any_forces_are_fielded_within_what_is_held_and_their_waves_add_up():
    random = Random(7)
    for _ in range(150):
        red, blue = (
            {i: random.choice([1, 3, 40, 900]) for i in random.sample(list(BRIGADE), types)}
            for types in random.choices(range(1, 5), k=2)
        )
        fight, players = assault(red, blue), random.choice([1, 2, 7, 50])
        forces = tactical_forces(*fight, players)
        for side, held in ((RED, red), (BLUE, blue)):
            fielded, parts = forces[side].fielded, waves_in(fight, players)[side]
            assert all(0 < count <= held[item] for item, count in fielded.items())
            assert all(wave.fielded for wave in parts)
            assert pooled(wave.fielded for wave in parts) == fielded
