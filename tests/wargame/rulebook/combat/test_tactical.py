"""Rule T1."""

import pytest

from tests.wargame.boards import go, play, turn_file, unit
from wargame.rulebook.combat.tactical import (
    TacticalForce,
    at_standard_scale,
    is_walkover,
    tactical_forces,
)
from wargame.rulebook.rules.standard import STANDARD
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result

RED, BLUE = Side.RED, Side.BLUE


def assault(red, *blue):
    defenders = {f"b{n}": unit("brigade", "D4", held) for n, held in enumerate(blue)}
    units = defenders | {"r1": unit("division", "E4", red)}
    moved = play(turn_file(units=units, orders={"r1": go("W")})).moved
    return moved.position, moved.battles[0]


def forces(red, *blue):
    return tactical_forces(STANDARD, *assault(red, *blue))


@pytest.mark.parametrize(
    ("held", "fielded"),
    [
        pytest.param({"M1A1": 99}, {"M1A1": 12}, id="12 3/8 is nearer 12"),
        pytest.param({"M1A1": 100}, {"M1A1": 12}, id="12 1/2 is no nearer 13"),
        pytest.param({"M1A1": 101}, {"M1A1": 13}, id="12 5/8 is nearer 13"),
        pytest.param({"Marder": 54, "M1A1": 116}, {"M1A1": 15, "Marder": 6}, id="dearest first"),
        pytest.param({"M1A1": 97, "Marder": 53}, {"M1A1": 12, "Marder": 7}, id="then the next"),
        pytest.param({"M1A1": 96, "M60": 15}, {"M1A1": 12, "M60": 2}, id="a whole number stays"),
        pytest.param({"M1A1": 96, "Truck": 3}, {"M1A1": 12}, id="a handful drops out"),
    ],
)
def test_a_side_fields_an_eighth_rounded_toward_its_strength(held, fielded):
    force = forces({"T80": 300}, held)[BLUE]
    assert force == TacticalForce(8, fielded)
    assert list(force.fielded) == list(fielded)


def test_a_sides_units_are_pooled_before_they_are_scaled():
    assert forces({"T80": 300}, {"M1A1": 44}, {"M1A1": 44})[BLUE].fielded == {"M1A1": 11}


@pytest.mark.parametrize(
    ("tanks", "scale", "red", "blue"),
    [(644, 8, 80, 25), (645, 9, 72, 22), (1600, 20, 80, 10), (4000, 50, 80, 4)],
)
def test_both_sides_share_the_smallest_scale_that_leaves_80_vehicles(tanks, scale, red, blue):
    assert forces({"T80": tanks}, {"M1A1": 200}) == {
        RED: TacticalForce(scale, {"T80": red}),
        BLUE: TacticalForce(scale, {"M1A1": blue}),
    }


def test_troops_are_scaled_but_do_not_count_as_vehicles():
    force = forces({"T80": 640, "Troops": 800}, {"M1A1": 100})[RED]
    assert force == TacticalForce(8, {"T80": 80, "Troops": 100})


@pytest.mark.parametrize(
    ("held", "scale", "fielded"), [(32, 8, 4), (20, 5, 4), (8, 2, 4), (3, 1, 3)]
)
def test_a_small_side_alone_takes_a_finer_scale_to_field_four_or_all_it_has(held, scale, fielded):
    assert forces({"T80": 320}, {"BRDM2": held}) == {
        RED: TacticalForce(8, {"T80": 40}),
        BLUE: TacticalForce(scale, {"BRDM2": fielded}),
    }


@pytest.mark.parametrize(
    ("scale", "lost", "counted"),
    [(8, 7, 7), (9, 3, 3), (9, 4, 5), (20, 6, 15), (2, 3, 1), (1, 3, 1), (3, 1, 1), (3, 0, 0)],
)
def test_losses_count_at_own_scale_over_eight_rounded_and_at_least_one(scale, lost, counted):
    scales = {RED: TacticalForce(16, {"T80": 40}), BLUE: TacticalForce(scale, {"M1A1": 12})}
    played = Result(BLUE, {RED: {"T80": 5}, BLUE: {"M1A1": lost}})
    blue = {"M1A1": counted} if counted else {}
    assert at_standard_scale(STANDARD, scales, played) == Result(
        BLUE, {RED: {"T80": 10}, BLUE: blue}
    )


@pytest.mark.parametrize(
    ("red", "blue", "walkover"),
    [(99, 10, False), (100, 10, True), (10, 99, False), (10, 100, True)],
)
def test_a_battle_at_ten_to_one_either_way_is_not_played(red, blue, walkover):
    _, battle = assault({"M1A1": red}, {"M1A1": blue})
    assert is_walkover(STANDARD, battle) is walkover
