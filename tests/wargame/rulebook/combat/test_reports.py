"""Each row of the table in W4."""

import pytest

from wargame.rulebook.combat.reports import Basis, reconcile
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result, Unplayed

RED, BLUE = Side.RED, Side.BLUE
RED_WON = Result(RED, {RED: {"T80": 9}, BLUE: {"M1A1": 4}})
BLUE_WON = Result(BLUE, RED_WON.losses)
DRAWN = Result(None, RED_WON.losses)


def settled(*reports, ruling=None):
    settlement = reconcile(reports, ruling)
    return settlement.basis, settlement.result, "waits" if settlement.disputed else "at once"


@pytest.mark.parametrize("reports", [[], [RED_WON], [RED_WON, RED_WON], [RED_WON, BLUE_WON]])
@pytest.mark.parametrize("ruling", [DRAWN, Unplayed(), Unplayed(no_show=RED)])
def test_a_ruling_stands_whatever_was_reported(reports, ruling):
    assert settled(*reports, ruling=ruling) == (Basis.RULING, ruling, "at once")


def test_two_reports_that_agree_are_the_result():
    assert settled(RED_WON, RED_WON) == (Basis.AGREED, RED_WON, "at once")


def test_a_loss_of_zero_agrees_with_a_loss_left_out():
    assert reconcile([Result(RED, {RED: {"T80": 0}, BLUE: {}}), Result(RED)]).basis is Basis.AGREED


def test_a_single_report_is_the_result():
    assert settled(BLUE_WON) == (Basis.ONE_REPORT, BLUE_WON, "at once")


def test_a_battle_with_no_report_is_auto_resolved():
    assert settled() == (Basis.NO_REPORT, Unplayed(), "at once")


@pytest.mark.parametrize("winner", [RED, BLUE, None])
def test_reports_that_differ_only_in_losses_wait_and_then_take_each_mean_rounded_up(winner):
    one = Result(winner, {RED: {"T80": 9, "BMP2": 1}, BLUE: {"M1A1": 4}})
    other = Result(winner, {RED: {"T80": 12}, BLUE: {"M1A1": 2, "M113": 6}})
    mean = Result(winner, {RED: {"T80": 11, "BMP2": 1}, BLUE: {"M1A1": 3, "M113": 3}})
    assert settled(one, other) == settled(other, one) == (Basis.SPLIT, mean, "waits")


@pytest.mark.parametrize("side", Side)
def test_one_vehicle_of_either_side_is_enough_for_a_dispute(side):
    assert reconcile([Result(RED), Result(RED, {side: {"Truck": 1}})]).disputed


@pytest.mark.parametrize("other", [BLUE_WON, DRAWN])
def test_reports_that_name_different_winners_wait_and_then_are_auto_resolved(other):
    assert settled(RED_WON, other) == (Basis.DEADLOCK, Unplayed(), "waits")
