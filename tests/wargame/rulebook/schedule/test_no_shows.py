from datetime import UTC, datetime, timedelta

import pytest

from wargame.rulebook.schedule.no_shows import Attendance, Effort, attendance
from wargame.rulebook.sides import Side

DEADLINE = datetime(2027, 1, 11, 6, tzinfo=UTC)
BLUE_MISSED, CONTESTED, ALL_CAME = Attendance(Side.BLUE), Attendance(contested=True), Attendance()
QUIET, CLAIMS, CONTESTS = Effort(True), Effort(True, claims=True), Effort(True, contests=True)


def before(hours):
    return DEADLINE - timedelta(hours=hours)


CASES = {
    "no one did anything": (QUIET, QUIET, before(99), ALL_CAME),
    "unanswered for 48 hours": (Effort(True, before(48)), QUIET, before(24), BLUE_MISSED),
    "proposed too late": (Effort(True, before(47.99)), QUIET, before(99), ALL_CAME),
    "proposed with no orders": (Effort(False, before(99)), QUIET, before(99), ALL_CAME),
    "no mission": (Effort(True, before(99)), QUIET, None, ALL_CAME),
    "a late mission": (Effort(True, before(99)), QUIET, before(23.99), ALL_CAME),
    "a claim": (CLAIMS, QUIET, before(99), BLUE_MISSED),
    "a claim with no orders": (Effort(False, claims=True), QUIET, before(99), ALL_CAME),
    "a contested claim": (CLAIMS, CONTESTS, before(99), CONTESTED),
    "contested with no orders": (CLAIMS, Effort(False, contests=True), before(99), CONTESTED),
    "claims by both": (CLAIMS, CLAIMS, before(99), CONTESTED),
    "a denial of nothing": (QUIET, CONTESTS, before(99), ALL_CAME),
    "a claim against a proposal": (CLAIMS, Effort(True, before(99)), before(99), BLUE_MISSED),
}


@pytest.mark.parametrize(("red", "blue", "mission", "expected"), CASES.values(), ids=CASES)
def test_who_did_not_show_is_judged_alike_for_either_side(red, blue, mission, expected):
    assert attendance({Side.RED: red, Side.BLUE: blue}, mission, DEADLINE) == expected
    mirrored = Attendance(expected.no_show and expected.no_show.enemy, expected.contested)
    assert attendance({Side.RED: blue, Side.BLUE: red}, mission, DEADLINE) == mirrored
