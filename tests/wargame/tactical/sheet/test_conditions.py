import pytest

from tests.wargame.tactical.sheet.fixtures import ON_THE_GLOBE, sheet_with
from wargame.tactical.sheet.places import Coordinates, Point


def on(turn=1, latitude=50.5, **calendar):
    globe = ON_THE_GLOBE["globe"] | {"latitude": latitude}
    keys = {"globe": globe, "calendar": ON_THE_GLOBE["calendar"] | calendar}
    return sheet_with(ON_THE_GLOBE | keys, turn=turn)


def test_each_turn_takes_the_next_day_time_and_weather():
    sheet = on(3, days_per_turn=7, start_times=["6:30", "14:00"], weather=["clear", "rain", "fog"])
    assert sheet.timing.when == "06:30 local time on 29 August 1988"
    assert str(sheet.weather) == "Fog, visibility 500 m, calm"


@pytest.mark.parametrize(
    ("clock", "light"), [("05:00", "night"), ("05:55", "twilight"), ("06:30", "day")]
)
def test_the_light_follows_the_sun(clock, light):
    timing = on(start_times=[clock]).timing
    assert (timing.light, timing.sunrise.hour, timing.sunset.hour) == (light, 6, 20)


def test_a_polar_night_has_no_sunrise():
    assert on(latitude=80, first_day="1944-12-21").timing.daylight == "Night"


def test_a_scenario_with_no_calendar_fights_on_a_clear_morning():
    sheet = sheet_with()
    assert (sheet.timing.when, sheet.timing.daylight) == ("10:00 local time", "Day")


def test_it_rains_on_a_turn_of_mud():
    keys = {"rules": {"options": {"mud": {"first_turn": 2}}}}
    assert [sheet_with(keys, turn=turn).weather.sky for turn in (1, 2)] == ["clear", "rain"]


def test_a_grid_reference_is_in_groups_of_ten_meters():
    # Zone 31's central meridian is 3° east, which has the easting 500,000.
    assert Coordinates(0, 3).mgrs == "31N EA 0000 0000"
    assert str(Coordinates(-33.5, -70.25)) == "33.5000°S 70.2500°W"


def test_a_battlefield_may_cross_the_date_line():
    assert Coordinates(0, 179.99).locate(Point(2224, 0)) == Coordinates(0, -179.99)
