"""The periods of W5 to W7 are scenario data."""

from datetime import UTC, datetime

import pytest

from tests.wargame.formats.samples import SCENARIO
from wargame.formats.scenario.scenario_file import frozen, read_scenario
from wargame.rulebook.schedule.no_shows import Effort, attendance, claim_window
from wargame.rulebook.schedule.periods import HOUR, MINUTE, Periods
from wargame.rulebook.schedule.week import Week
from wargame.rulebook.sides import Side

DEADLINE = datetime(2027, 1, 11, tzinfo=UTC)


@pytest.mark.parametrize(
    ("days", "orders_day", "results_day", "hours"),
    [
        (7, 2, 7, (48, 24, 12)),
        (7, 6, 2, (48, 24, 12)),
        (3, 1, 3, (24, 12, 6)),
        (2, 1, 2, (12, 6, 3)),
    ],
)
def test_the_standard_periods_fit_in_the_time_for_battles(days, orders_day, results_day, hours):
    week = Week(days=days, orders_day=orders_day, results_day=results_day)
    periods = read_scenario(frozen(SCENARIO, week)).periods
    assert (periods.proposal_hours, periods.mission_hours, periods.answer_hours) == hours


def test_a_scenario_sets_any_period_and_the_rest_stay_standard():
    document = SCENARIO | {"periods": {"proposal_hours": 5, "picking_percent": 50}}
    assert read_scenario(document).periods == Periods(proposal_hours=5, picking_percent=50)


@pytest.mark.parametrize(
    ("periods", "no_show"),
    [
        (Periods(proposal_hours=10, mission_hours=8), Side.BLUE),
        (Periods(proposal_hours=11, mission_hours=8), None),
        (Periods(proposal_hours=10, mission_hours=9), None),
    ],
)
def test_silence_is_judged_by_the_scenarios_periods(periods, no_show):
    efforts = {Side.RED: Effort(True, DEADLINE - 10 * HOUR), Side.BLUE: Effort(True)}
    assert attendance(efforts, DEADLINE - 8 * HOUR, DEADLINE, periods).no_show == no_show


def test_so_is_the_time_for_a_claim():
    time, periods = DEADLINE - 30 * HOUR, Periods(claim_from_minutes=5, claim_until_hours=2)
    assert claim_window(time, DEADLINE, periods) == (time + 5 * MINUTE, time + 2 * HOUR)
