"""What a mission sheet holds. Distances are in meters, and bearings in degrees from true north."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from wargame.rulebook.rules.numbers import Posture
from wargame.rulebook.sides import Side
from wargame.tactical.sheet.places import Coordinates, Point


class MissionKind(StrEnum):
    ASSAULT = "assault"
    MEETING = "meeting"
    DELAY = "delay"


class Light(StrEnum):
    DAY = "day"
    TWILIGHT = "twilight"
    NIGHT = "night"


class Sky(StrEnum):
    CLEAR = "clear"
    CLOUDY = "cloudy"
    OVERCAST = "overcast"
    RAIN = "rain"
    SNOW = "snow"
    FOG = "fog"


@dataclass(frozen=True, slots=True)
class Weather:
    sky: Sky
    visibility: int
    wind_from: int
    wind_speed: int
    """In meters a second."""
    temperature: int | None = None
    """In degrees Celsius, where the scenario gives a climate."""


@dataclass(frozen=True, slots=True)
class Timing:
    start: datetime
    """Local time at the battlefield, with its offset. Without `dated`, only its clock counts."""
    dated: bool
    minutes: int
    light: Light
    sunrise: datetime | None = None
    sunset: datetime | None = None


@dataclass(frozen=True, slots=True)
class Objective:
    name: str
    center: Point
    radius: int


@dataclass(frozen=True, slots=True)
class Zone:
    """Where a side deploys. Its corners run counterclockwise, and the first is not repeated."""

    name: str
    corners: tuple[Point, ...]


@dataclass(frozen=True, slots=True)
class Route:
    """From the box's edge to the objective. `road` names the map's road, if it follows one."""

    name: str
    points: tuple[Point, ...]
    road: str = ""


@dataclass(frozen=True, slots=True)
class Obstacle:
    """A line on the ground. `kind` is a plain noun, such as "minefield" or "river"."""

    name: str
    kind: str
    points: tuple[Point, ...]


@dataclass(frozen=True, slots=True)
class Platoon:
    """What one player commands, whatever the scenario calls it. It is all of one type."""

    call_sign: str
    equipment: str
    """Its type on the price list."""
    plays_as: str
    """Its name in the game, and so in the report."""
    count: int
    vehicle: bool
    """False for soldiers on foot, who are counted by the head."""
    start: Point
    heading: int
    zone: str
    """The name of the zone or route where it starts."""
    waypoints: tuple[Point, ...] = ()
    """Empty if it holds its ground."""
    wave: int = 1
    arrives: int = 0
    """Minutes after the start."""
    march_order: int | None = None
    """Its place in the column, from 1, if it starts on the road."""
    attached: bool = False
    """Whether it is cross-attached to a company of another type."""


@dataclass(frozen=True, slots=True)
class Company:
    call_sign: str
    platoons: tuple[Platoon, ...]


@dataclass(frozen=True, slots=True)
class Support:
    """What a side has beside its platoons (T2)."""

    tubes: int = 0
    rounds: int = 0
    """For each tube."""
    mine_meters: int = 0
    dug_in: bool = False
    march_spacing: int = 0
    """Between vehicles in column."""
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Paragraph:
    heading: str
    lines: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Order:
    """Situation, mission, execution, sustainment, and command and signal."""

    paragraphs: tuple[Paragraph, ...]

    @property
    def text(self) -> str:
        """As it is pasted into the game."""
        return "\n\n".join(
            "\n".join([f"{number}. {paragraph.heading.upper()}", *paragraph.lines])
            for number, paragraph in enumerate(self.paragraphs, 1)
        )


@dataclass(frozen=True, slots=True)
class SideSheet:
    side: Side
    name: str
    posture: Posture
    task: str
    """Its mission in one sentence."""
    companies: tuple[Company, ...]
    zones: tuple[Zone, ...]
    routes: tuple[Route, ...]
    obstacles: tuple[Obstacle, ...]
    support: Support
    order: Order

    @property
    def platoons(self) -> list[Platoon]:
        return [platoon for company in self.companies for platoon in company.platoons]


@dataclass(frozen=True, slots=True)
class MissionSheet:
    title: str
    turn: int
    hex: str
    kind: MissionKind
    defender: Side | None
    center: Coordinates | None
    """None if the scenario is not tied to the globe. `center.locate(point)` places any point."""
    width: int
    height: int
    """The box runs east to west and north to south, around `Point(0, 0)`."""
    objective: Objective
    obstacles: tuple[Obstacle, ...]
    """Those of the ground itself."""
    timing: Timing
    weather: Weather
    sides: Mapping[Side, SideSheet]
