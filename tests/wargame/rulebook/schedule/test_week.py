"""Rule W1. In 2026 Chicago's clocks change on March 8 and November 1, and Berlin's on March 29."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from wargame.rulebook.schedule.week import Week

SECOND = timedelta(seconds=1)
WEEK = Week()


def utc(text):
    return datetime.fromisoformat(f"2026-{text}").replace(tzinfo=UTC)


MONDAY = utc("01-05 15:00")


def deadlines(week, began, turns):
    """Each stage opens a few seconds after the last one's deadline, as it does on a server."""
    due, now = [], began
    for deadline in (week.orders_deadline, week.results_deadline) * turns:
        due.append(deadline(began, now))
        now = due[-1] + 20 * SECOND
    return due


def times(*texts):
    return [utc(text) for text in texts]


def test_orders_are_due_at_the_end_of_tuesday_and_results_at_the_end_of_sunday_in_chicago():
    expected = times("01-07 06:00", "01-12 06:00", "01-14 06:00", "01-19 06:00")
    assert deadlines(WEEK, MONDAY, 2) == expected


def test_the_week_in_which_daylight_saving_begins_is_an_hour_short():
    expected = times("03-04 06:00", "03-09 05:00", "03-11 05:00", "03-16 05:00")
    assert deadlines(WEEK, utc("03-02 15:00"), 2) == expected


def test_the_week_in_which_daylight_saving_ends_is_an_hour_long():
    expected = times("10-28 05:00", "11-02 06:00", "11-04 06:00", "11-09 06:00")
    assert deadlines(WEEK, utc("10-26 15:00"), 2) == expected


def test_two_years_of_deadlines_all_fall_on_a_chicago_midnight():
    local = [due.astimezone(ZoneInfo("America/Chicago")) for due in deadlines(WEEK, MONDAY, 104)]
    assert [f"{due:%u %H:%M:%S}" for due in local] == ["3 00:00:00", "1 00:00:00"] * 104


@pytest.mark.parametrize(
    ("opened", "due"),
    [
        ("01-07 05:59:59", "01-08 06:00"),
        ("01-07 06:00", "01-14 06:00"),
        ("01-07 06:00:01", "01-14 06:00"),
    ],
)
def test_orders_opened_a_second_before_the_deadline_get_a_day_and_after_it_a_week(opened, due):
    assert WEEK.orders_deadline(MONDAY, utc(opened)) == utc(due)


@pytest.mark.parametrize(
    ("opened", "due"),
    [
        ("01-12 05:59:59", "01-13 06:00"),
        ("01-12 06:00", "01-19 06:00"),
        ("01-12 06:00:01", "01-19 06:00"),
    ],
)
def test_battles_opened_a_second_before_the_deadline_get_a_day_and_after_it_a_week(opened, due):
    assert WEEK.results_deadline(MONDAY, utc(opened)) == utc(due)


def test_a_stage_that_opens_late_gets_a_full_day_and_ends_at_the_usual_hour():
    assert WEEK.orders_deadline(MONDAY, utc("01-06 18:25")) == utc("01-08 06:00")


def test_daily_deadlines_do_not_drift_after_a_late_start():
    daily = Week(days=2, orders_day=1, results_day=2)
    assert {deadline.hour for deadline in deadlines(daily, utc("01-05 18:25"), 6)} == {6}


def test_a_full_wait_for_a_ruling_leaves_tuesdays_deadline_where_it_was():
    ruling = WEEK.ruling_deadline(utc("01-12 06:00:20"))
    assert ruling == utc("01-13 06:00")
    assert WEEK.orders_deadline(MONDAY, ruling + 20 * SECOND) == utc("01-14 06:00")


def test_a_campaign_may_wait_another_time_for_a_ruling():
    assert Week(ruling_hours=6).ruling_deadline(utc("01-12 06:00")) == utc("01-12 12:00")


def test_the_wait_for_a_ruling_is_in_real_hours_whatever_the_callers_zone():
    saturday_noon = datetime(2026, 3, 7, 12, tzinfo=ZoneInfo("America/Chicago"))
    assert WEEK.ruling_deadline(saturday_noon) == utc("03-08 18:00")


def test_a_campaign_begun_on_a_friday_has_its_first_orders_due_on_tuesday():
    assert deadlines(WEEK, utc("01-09 15:00"), 1) == times("01-14 06:00", "01-19 06:00")


@pytest.mark.parametrize(
    ("week", "began", "expected"),
    [
        (Week("Europe/Berlin", hour=20), "03-23 09:00", ["03-24 19:00", "03-29 18:00"]),
        (Week("Asia/Kolkata"), "01-05 04:00", ["01-06 18:30", "01-11 18:30"]),
        (Week("Pacific/Auckland"), "01-04 20:00", ["01-06 11:00", "01-11 11:00"]),
    ],
)
def test_a_campaign_may_choose_another_zone_and_hour(week, began, expected):
    assert deadlines(week, utc(began), 1) == times(*expected)


def test_a_fortnightly_turn_counts_from_the_monday_of_the_first_week():
    fortnight = Week("UTC", days=14, orders_day=4, results_day=14)
    expected = times("01-09 00:00", "01-19 00:00", "01-23 00:00", "02-02 00:00")
    assert deadlines(fortnight, utc("01-06 12:00"), 2) == expected


def test_a_three_day_turn_runs_through_the_weekdays():
    short = Week("UTC", days=3, orders_day=1, results_day=3, hour=18)
    expected = times("01-08 18:00", "01-10 18:00", "01-11 18:00", "01-13 18:00")
    assert deadlines(short, utc("01-06 12:00"), 2) == expected


def test_daily_deadlines_stay_at_midnight_through_a_day_of_23_hours():
    daily = Week(days=2, orders_day=1, results_day=2)
    expected = times("03-07 06:00", "03-08 06:00", "03-09 05:00", "03-10 05:00")
    assert deadlines(daily, utc("03-06 06:00"), 2) == expected
