import pytest

from tests.wargame.boards import go, play, turn_file, unit
from wargame.rulebook.map.hexes import hex_named
from wargame.rulebook.scenario.victory import Victory
from wargame.rulebook.sides import Side

B2, C3, D4 = map(hex_named, ["B2", "C3", "D4"])
VICTORY = Victory(last_turn=10, objectives=(B2, C3, D4), red_needs=2)


def after(turn, red, blue=(), **keys):
    keys = {"units": {}} | keys
    return play(turn_file(turn=turn, control={"red": red, "blue": list(blue)}, **keys)).after


def test_no_one_wins_before_the_last_turn_is_over():
    assert VICTORY.winner(after(9, red=["A1:I7"])) is None


@pytest.mark.parametrize(
    ("red", "winner"),
    [(["E1:I7"], Side.BLUE), (["D4"], Side.BLUE), (["C3", "D4"], Side.RED), (["A1:I7"], Side.RED)],
)
def test_red_wins_with_enough_objectives_and_otherwise_blue_even_holding_none(red, winner):
    assert VICTORY.winner(after(10, red)) is winner


def test_an_objective_taken_on_the_last_turn_counts():
    taken = after(10, ["C3"], ["D4"], units={"r1": unit("division", "E4")}, orders={"r1": go("W")})
    assert VICTORY.winner(taken) is Side.RED


def test_an_objective_that_no_one_controls_counts_for_neither_side():
    position = after(3, red=["D4"], blue=["B2"])
    assert [VICTORY.held_by(side, position) for side in (Side.RED, Side.BLUE)] == [[D4], [B2]]
