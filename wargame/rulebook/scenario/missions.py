"""What a scenario says of its missions: when they are fought, and with what. No rule reads it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, time
from enum import StrEnum

from wargame.rulebook.sides import Side


class Sky(StrEnum):
    CLEAR = "clear"
    CLOUDY = "cloudy"
    OVERCAST = "overcast"
    RAIN = "rain"
    SNOW = "snow"
    FOG = "fog"


@dataclass(frozen=True, slots=True)
class Calendar:
    """Each turn takes the next of `start_times` and of `weather`, and both start over."""

    first_day: date | None
    days_per_turn: int
    utc_offset: float | None
    start_times: tuple[time, ...]
    weather: tuple[Sky, ...]
    temperature: int | None
    wind_from: int
    wind_speed: int


@dataclass(frozen=True, slots=True)
class MissionNumbers:
    """Distances are in meters. `tubes` and `rounds` are by posture, "in_column" or "usual"."""

    box: int
    company: str
    company_size: int
    foot_group_size: int
    call_signs: Mapping[Side, tuple[str, ...]]
    tubes: Mapping[str, int]
    rounds: Mapping[str, int]
    mine_meters: int
    cross_attached: int
    march_spacing: int
