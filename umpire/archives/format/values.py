"""The types of the values in an archive's rows."""

from datetime import UTC, datetime, time
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StrictInt, StrictStr

from wargame.formats.fields import Name
from wargame.rulebook.combat.tactical import MOST_PLAYERS

YEARS = range(2000, 2200)


def _read_moment(value: object) -> datetime:
    try:
        moment = datetime.fromisoformat(value) if isinstance(value, str) else None
    except ValueError:
        moment = None
    if not (moment and moment.tzinfo and moment.year in YEARS):
        raise ValueError('should be a time such as "2027-01-06T06:00:00+00:00", from 2000 to 2199')
    return moment.astimezone(UTC)


def _read_time_of_day(value: object) -> time:
    if not isinstance(value, str) or (read := time.fromisoformat(value)).tzinfo:
        raise ValueError('should be a time of day such as "20:00:00"')
    return read


Moment = Annotated[datetime, BeforeValidator(_read_moment)]
MomentText = Annotated[StrictStr, AfterValidator(lambda text: _read_moment(text).isoformat())]
TimeOfDay = Annotated[time, BeforeValidator(_read_time_of_day)]
Row = Annotated[StrictInt, Field(ge=1)]
Tally = Annotated[StrictInt, Field(ge=0, le=10**9)]
Text = Annotated[StrictStr, Field(max_length=100_000)]
Title = Annotated[StrictStr, Field(min_length=1, max_length=100)]
FileName = Annotated[StrictStr, Field(min_length=1, max_length=120)]
Digest = Annotated[StrictStr, Field(pattern="^[0-9a-f]{64}$")]
SideOrNone = Literal["red", "blue", ""]
Cap = Annotated[StrictInt, Field(ge=0, le=99)]
Players = Annotated[StrictInt, Field(ge=1, le=MOST_PLAYERS)]
Minutes = Annotated[StrictInt, Field(ge=1, le=600)]
GameKey = Annotated[StrictStr, Field(max_length=40)]
Hours = Annotated[Tally, Field(le=10_000)]
Fielded = Annotated[dict[Name, Annotated[Tally, Field(ge=1)]], Field(min_length=1)]
