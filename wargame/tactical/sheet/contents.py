"""What a mission sheet holds. Distances are in meters, and bearings in degrees from true north."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from itertools import pairwise

from wargame.rulebook.forces.units import Holdings
from wargame.rulebook.rules.numbers import Posture
from wargame.rulebook.scenario.missions import Sky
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


@dataclass(frozen=True, slots=True)
class Weather:
    sky: Sky
    visibility: int
    wind_from: int
    wind_speed: int
    """In meters a second."""
    temperature: int | None = None
    """In degrees Celsius, where the scenario gives a climate."""

    def __str__(self) -> str:
        wind = f"wind from {self.wind_from:03}° at {self.wind_speed} m/s"
        warmth = "" if self.temperature is None else f", {self.temperature} °C"
        air = f"visibility {self.visibility:,} m, {wind if self.wind_speed else 'calm'}"
        return f"{self.sky.capitalize()}{warmth}, {air}"


@dataclass(frozen=True, slots=True)
class Timing:
    start: datetime
    """Local time at the battlefield, with its offset. Without `dated`, only its clock counts."""
    dated: bool
    minutes: int
    light: Light
    sunrise: datetime | None = None
    sunset: datetime | None = None

    @property
    def when(self) -> str:
        start = self.start
        day = f" on {start.day} {start:%B} {start.year}" if self.dated else ""
        return f"{start:%H:%M} local time{day}"

    @property
    def daylight(self) -> str:
        times = (("sunrise", self.sunrise), ("sunset", self.sunset))
        return ", ".join([self.light.capitalize(), *(f"{n} {at:%H:%M}" for n, at in times if at)])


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
    rear: bool = False
    """Under rule SU1. Where it overlaps a forward zone, the ground is rear."""

    @property
    def center(self) -> Point:
        count = len(self.corners)
        east, north = sum(p.east for p in self.corners), sum(p.north for p in self.corners)
        return Point(round(east / count), round(north / count))

    def holds(self, point: Point) -> bool:
        """A zone is convex."""
        return all(
            (end.east - start.east) * (point.north - start.north)
            > (end.north - start.north) * (point.east - start.east)
            for start, end in pairwise((*self.corners, self.corners[0]))
        )


@dataclass(frozen=True, slots=True)
class Route:
    """From the box's edge to the objective. `road` names the map's road, if it follows one."""

    name: str
    points: tuple[Point, ...]
    road: str = ""
    purpose: str = ""


@dataclass(frozen=True, slots=True)
class Obstacle:
    """A line on the ground. `kind` is "minefield" or "river"."""

    name: str
    kind: str
    points: tuple[Point, ...]
    meters: int = 0
    """Of a minefield, how much to lay. More than the line is long goes in rows."""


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
    """What a side has beside its platoons (T2, SP4)."""

    tubes: int = 0
    rounds: int = 0
    """For each tube."""
    mine_meters: int = 0
    helicopters: int = 0
    """Flights of two."""
    air_strikes: int = 0
    dug_in: bool = False
    march_spacing: int = 0
    """Between vehicles in column."""
    notes: tuple[str, ...] = ()
    allotted: str = ""
    """In words, the part of all this that was bought as combat support."""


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
    fielded: Holdings = field(default_factory=dict)
    """By the game's names."""
    waves: tuple[str, ...] = ()
    """When each arrives, in words."""
    secret: bool = False
    """The reader may not know its plan, which is left out."""

    def without_plan(self) -> "SideSheet":
        """What its enemy knows: what it fields, and where it comes from."""
        return replace(
            self,
            companies=(),
            obstacles=(),
            support=Support(),
            order=Order(()),
            waves=(),
            secret=True,
        )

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
    ground: tuple[str, ...] = ()
    """The terrain and what is built on it, in sentences."""
    length: str = ""
    victory: str = ""
    """These two are in words."""
    hold_until: int | None = None
    """In a delay, the minutes for which the defender must hold out."""

    @property
    def corners(self) -> dict[str, Point]:
        east, north = self.width // 2, self.height // 2
        return {
            "southwest": Point(-east, -north),
            "southeast": Point(east, -north),
            "northeast": Point(east, north),
            "northwest": Point(-east, north),
        }

    def grid(self, point: Point) -> str:
        """In MGRS, or without a globe in meters from the box's southwest corner."""
        if self.center:
            return self.center.locate(point).mgrs
        return f"E {point.east + self.width // 2:.0f} N {point.north + self.height // 2:.0f}"

    def with_plans_of(self, sides: Container[Side]) -> "MissionSheet":
        known = {s: each if s in sides else each.without_plan() for s, each in self.sides.items()}
        return replace(self, sides=known)


def listed(holdings: Holdings) -> str:
    return ", ".join(f"{count} {name}" for name, count in holdings.items())
