"""The keys that mission sheets are made from: `globe`, `calendar` and `missions`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, time
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StrictStr

from wargame.formats.faults import Fault
from wargame.formats.fields import (
    Count,
    Name,
    Number,
    PlaceName,
    Printable,
    Section,
    Whole,
    described,
)
from wargame.formats.sections.board import off_the_map
from wargame.formats.sections.geography import Latitude, Longitude
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.globe import FARTHEST_LATITUDE, Globe
from wargame.rulebook.map.hex_grid import HexGrid
from wargame.rulebook.map.places import Hex, Place
from wargame.rulebook.scenario.missions import Calendar, MissionNumbers, Sky
from wargame.rulebook.sides import Side

YEARS = range(2, 3000)
PLAIN_NUMBERS: dict[str, Any] = {
    "box": 8000,
    "company": "group",
    "company_size": 3,
    "call_signs": {
        Side.RED: (
            "Amber", "Birch", "Cedar", "Dagger", "Ember", "Flint", "Granite", "Hazel", "Ivory",
            "Jade", "Kestrel", "Lance", "Maple", "Nettle", "Onyx", "Pine", "Quartz", "Raven",
        ),
        Side.BLUE: (
            "Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel", "India",
            "Juliet", "Kilo", "Lima", "Mike", "November", "Oscar", "Papa", "Quebec", "Romeo",
        ),
    },
    "tubes": {},
    "rounds": {},
    "mine_meters": 0,
    "cross_attached": 0,
    "march_spacing": 50,
}  # fmt: skip


def _real_day(text: str) -> str:
    try:
        year = date.fromisoformat(text).year
    except ValueError:
        raise ValueError(f"there is no such day as {text}") from None
    if year not in YEARS:
        raise ValueError(f"the year should be from {YEARS[0]} to {YEARS[-1]}")
    return text


Day = Annotated[
    StrictStr,
    Field(pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$"),
    described("a year, month and day, such as 1988-08-15"),
    AfterValidator(_real_day),
]
Clock = Annotated[
    StrictStr,
    Field(pattern=r"^([01]?[0-9]|2[0-3]):[0-5][0-9]$"),
    described("a time on the 24-hour clock, such as 06:30"),
]
CallSign = Annotated[
    StrictStr,
    Field(pattern=r"^[^0-9\s]+( [^0-9\s]+)*$", max_length=20),
    described("in letters, such as Alpha, since numbers are added to it"),
    Printable,
]
Case = Literal["usual", "deliberate_attack", "deliberate_defense", "in_column"]


class GlobeSection(Section):
    hex: PlaceName
    latitude: Latitude
    longitude: Longitude

    def globe(self, km_per_hex: float | None) -> Globe | None:
        return Globe(self.hex, self.latitude, self.longitude, km_per_hex) if km_per_hex else None

    def faults(self, board: Board, km_per_hex: float | None) -> Iterator[Fault]:
        yield from off_the_map(board, "globe.hex", [self.hex])
        if not (globe := self.globe(km_per_hex)):
            cause = "a map on the globe needs a scale"
            yield Fault("geography.km_per_hex", cause, "Say how many kilometers across a hex is.")
            return
        grid = board.graph
        edges: Iterable[Place] = grid
        if isinstance(grid, HexGrid):
            edges = (Hex(column, row) for column in (1, 2) for row in (1, grid.rows))
        elif not board.has(self.hex):
            return
        if any(abs(globe.locate(board, hex)[0]) > FARTHEST_LATITUDE for hex in edges):
            cause = f"the map would reach beyond latitude {FARTHEST_LATITUDE}"
            yield Fault("globe.latitude", cause, "Check it, and the kilometers to a hex.")


class CalendarSection(Section):
    first_day: Day | None = None
    days_per_turn: Annotated[Whole, Field(ge=1, le=366)] = 1
    utc_offset: Annotated[Number, Field(ge=-12, le=14)] | None = None
    start_times: Annotated[tuple[Clock, ...], Field(max_length=100)] = ()
    weather: Annotated[tuple[Sky, ...], Field(max_length=100)] = ()
    temperature: Annotated[Whole, Field(ge=-60, le=60)] | None = None
    wind_from: Annotated[Count, Field(le=360)] = 270
    wind_speed: Annotated[Count, Field(le=40)] = 0

    def calendar(self) -> Calendar:
        times = tuple(time.fromisoformat(each.zfill(5)) for each in self.start_times)
        read: dict[str, Any] = {
            "first_day": date.fromisoformat(self.first_day) if self.first_day else None,
            "start_times": times or (time(10),),
            "weather": self.weather or (Sky.CLEAR,),
        }
        return Calendar(**dict(self) | read)


class MissionsSection(Section):
    box: Annotated[Whole, Field(ge=1000, le=50_000)] | None = None
    company: Annotated[Name, Field(max_length=40)] | None = None
    company_size: Annotated[Whole, Field(ge=2, le=8)] | None = None
    foot_group_size: Annotated[Whole, Field(ge=1, le=1000)] | None = None
    call_signs: dict[Side, Annotated[tuple[CallSign, ...], Field(max_length=50)]] = {}
    tubes: dict[Case, Annotated[Count, Field(le=1000)]] = {}
    rounds: dict[Case, Annotated[Count, Field(le=1000)]] = {}
    mine_meters: Annotated[Count, Field(le=100_000)] | None = None
    cross_attached: Annotated[Count, Field(le=3)] | None = None
    march_spacing: Annotated[Whole, Field(ge=5, le=500)] | None = None

    def numbers(self, setting: "MissionsSection", group_size: int) -> MissionNumbers:
        """These, laid over the setting's."""
        numbers: dict[str, Any] = PLAIN_NUMBERS | {"foot_group_size": group_size}
        for key, value in (*setting, *self):
            if isinstance(value, dict):
                numbers[key] = numbers[key] | {k: v for k, v in value.items() if v != ()}
            elif value is not None:
                numbers[key] = value
        return MissionNumbers(**numbers)


def call_sign_faults(numbers: MissionNumbers) -> Iterator[Fault]:
    signs = Counter(sign.title() for side in Side for sign in numbers.call_signs[side])
    for sign, times in signs.items():
        if times > 1:
            cause = f"the call sign {sign} is used twice"
            yield Fault("missions.call_signs", cause, "List both sides’ signs, each sign once.")
