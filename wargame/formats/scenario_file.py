"""The scenario file: a turn file's opening position, with names, geography and a way to win."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import cache
from typing import Annotated, Literal
from zoneinfo import available_timezones

from pydantic import AfterValidator, Field, StrictStr

from wargame.formats.faults import Fault, reject, unknown
from wargame.formats.fields import Count, HexName, Name, Positive, Section, validated
from wargame.formats.geography_section import GeographySection
from wargame.formats.json_text import Json
from wargame.formats.map_section import off_the_map
from wargame.formats.position_section import FormationSection, UnitSection
from wargame.formats.rules_section import write_rules
from wargame.formats.turn_file import BoardFile
from wargame.rulebook.board import Board
from wargame.rulebook.forces import Side
from wargame.rulebook.scenario import Arm, Echelon, Honorific, Insignia, Scenario
from wargame.rulebook.victory import Victory
from wargame.rulebook.week import Week

STANDARD_WEEK = Week()
LONGEST_TURN = 28
GUARDS = Honorific("Guards", 3)

_zones = cache(available_timezones)  # each call opens every zone's file


def _known_zone(zone: str) -> str:
    if zone != STANDARD_WEEK.zone and zone not in _zones():
        raise ValueError(unknown("time zone", zone, _zones()))
    return zone


Id = Annotated[StrictStr, Field(pattern=r"^[a-z0-9][a-z0-9-]*$", max_length=50)]


class HonorificSection(Section):
    title: Name = GUARDS.title
    victories: Positive = GUARDS.victories


class SideSection(Section):
    name: Name
    honorific: HonorificSection | None = None


class NamedFormationSection(FormationSection):
    id: Id
    name: Name


class NamedUnitSection(UnitSection):
    id: Id
    name: Name
    label: Annotated[StrictStr, Field(min_length=1, max_length=8)]
    arm: Arm
    size: Echelon


class VictorySection(Section):
    last_turn: Positive
    objectives: Annotated[tuple[HexName, ...], Field(min_length=1)]
    red_needs: Positive

    def faults(self, board: Board) -> Iterator[Fault]:
        yield from off_the_map(board, "victory.objectives", self.objectives)
        for hex in board.water.intersection(self.objectives):
            yield Fault("victory.objectives", f"{hex} is water, which no one controls")
        if len(set(self.objectives)) < len(self.objectives):
            yield Fault("victory.objectives", "a hex is listed twice")
        if self.red_needs > len(self.objectives):
            yield Fault("victory.red_needs", f"there are only {len(self.objectives)} objectives")


class WeekSection(Section):
    zone: Annotated[StrictStr, AfterValidator(_known_zone)] = STANDARD_WEEK.zone
    days: Annotated[Positive, Field(ge=2, le=LONGEST_TURN)] = STANDARD_WEEK.days
    orders_day: Positive = STANDARD_WEEK.orders_day
    results_day: Positive = STANDARD_WEEK.results_day
    hour: Annotated[Positive, Field(le=24)] = STANDARD_WEEK.hour
    ruling_hours: Annotated[Count, Field(le=24 * LONGEST_TURN)] = STANDARD_WEEK.ruling_hours

    def faults(self) -> Iterator[Fault]:
        for key, day in (("orders_day", self.orders_day), ("results_day", self.results_day)):
            if day > self.days:
                yield Fault(f"week.{key}", f"a turn has only {self.days} days")
        if self.orders_day == self.results_day:
            yield Fault("week.results_day", "orders and results cannot be due on the same day")


class ScenarioFile(BoardFile):
    id: Id
    title: Name
    summary: StrictStr = ""
    credits: tuple[StrictStr, ...] = ()
    turn: Literal[1] = 1
    sides: dict[Side, SideSection] = {}
    week: WeekSection = Field(default_factory=WeekSection)
    victory: VictorySection
    geography: GeographySection = Field(default_factory=GeographySection)
    formations: Sequence[NamedFormationSection]
    units: Sequence[NamedUnitSection]


def read_scenario(document: Json) -> Scenario:
    """Raises `BadFile`, which lists each field at fault and the cause."""
    file = validated(ScenarioFile, document)
    rules, opening = file.checked_opening()
    board = opening.board
    reject([*file.geography.faults(board), *file.victory.faults(board), *file.week.faults()])
    return Scenario(
        id=file.id,
        title=file.title,
        summary=file.summary,
        credits=file.credits,
        rules=rules,
        week=Week(**dict(file.week)),
        victory=Victory(**dict(file.victory)),
        geography=file.geography.geography(),
        opening=opening,
        side_names={side: side.title() for side in Side}
        | {side: given.name for side, given in file.sides.items()},
        formation_names={formation.id: formation.name for formation in file.formations},
        insignia={u.id: Insignia(u.name, u.label, u.arm, u.size) for u in file.units},
        honorifics=_honorifics(file.sides),
    )


def _honorifics(sides: dict[Side, SideSection]) -> dict[Side, Honorific]:
    """Red has its Guards unless the file says otherwise, as it does with a null."""
    given = {Side.RED: HonorificSection()} | {
        side: each.honorific for side, each in sides.items() if "honorific" in each.model_fields_set
    }
    return {side: Honorific(**dict(each)) for side, each in given.items() if each}


def frozen(document: Json, week: Week) -> Json:
    """A scenario file with a campaign's deadlines and every rule number written out."""
    return document | {"rules": write_rules(read_scenario(document).rules), "week": asdict(week)}
