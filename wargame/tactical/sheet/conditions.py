"""A mission's date, time, light and weather. They follow from the scenario and the turn alone."""

from collections.abc import Callable
from datetime import date, datetime, timedelta, timezone

from astral import Observer, sun

from wargame.rulebook.options.movement.mud import Ground
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.scenario.missions import Sky
from wargame.tactical.sheet.contents import Light, Timing, Weather
from wargame.tactical.sheet.places import Coordinates

EQUINOX = date(2000, 3, 20)
"""Stands in for a date that the scenario does not give."""
SUN_UP, CIVIL_TWILIGHT = -0.833, -6
VISIBILITY = {
    Sky.CLEAR: 10_000,
    Sky.CLOUDY: 8000,
    Sky.OVERCAST: 6000,
    Sky.RAIN: 3000,
    Sky.SNOW: 1500,
    Sky.FOG: 500,
}


def timing(scenario: Scenario, turn: int, place: Coordinates | None, minutes: int) -> Timing:
    """Without both a date and a place, the sun is up from about 6:00 to 18:00."""
    calendar, passed = scenario.calendar, turn - 1
    first, hours = calendar.first_day, calendar.utc_offset
    if hours is None:
        hours = round(place.longitude / 15) if place else 0
    day = first + timedelta(days=passed * calendar.days_per_turn) if first else EQUINOX
    clock = calendar.start_times[passed % len(calendar.start_times)]
    start = datetime.combine(day, clock, timezone(timedelta(minutes=round(hours * 60))))
    if not (first and place):
        light = _light(Observer(0, 0), datetime.combine(EQUINOX, clock))
        return Timing(start, bool(first), minutes, light)
    observer = Observer(place.latitude, place.longitude)

    def time_of(event: Callable[..., datetime]) -> datetime | None:
        try:
            return event(observer, day, start.tzinfo).replace(second=0, microsecond=0)
        except ValueError:  # a polar day or night
            return None

    light = _light(observer, start)
    return Timing(start, True, minutes, light, time_of(sun.sunrise), time_of(sun.sunset))


def weather(scenario: Scenario, turn: int, ground: Ground) -> Weather:
    calendar = scenario.calendar
    sky = calendar.weather[(turn - 1) % len(calendar.weather)]
    sky = {Ground.MUD: Sky.RAIN, Ground.SNOW: Sky.SNOW}.get(ground, sky)
    wind = calendar.wind_from, calendar.wind_speed
    degrees = min(calendar.temperature or 0, 0) if ground is Ground.SNOW else calendar.temperature
    return Weather(sky, VISIBILITY[sky], *wind, degrees)


def _light(observer: Observer, moment: datetime) -> Light:
    height = sun.elevation(observer, moment, with_refraction=False)
    if height > SUN_UP:
        return Light.DAY
    return Light.TWILIGHT if height > CIVIL_TWILIGHT else Light.NIGHT
