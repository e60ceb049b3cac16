"""The scenario file: a turn file's opening position, with names, geography and a way to win."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from functools import cache
from typing import Annotated, Literal
from zoneinfo import available_timezones

from pydantic import AfterValidator, Field, StrictStr

from wargame.formats.faults import Fault, reject, unknown
from wargame.formats.fields import (
    Count,
    Name,
    Number,
    PlaceName,
    Positive,
    Section,
    Text,
    described,
    validated,
)
from wargame.formats.json_text import Json
from wargame.formats.limits import oversteps
from wargame.formats.sections.board import off_the_map
from wargame.formats.sections.medals import MOST_MEDALS, MedalSection, medal_faults, medals_with
from wargame.formats.sections.missions import (
    CalendarSection,
    GlobeSection,
    MissionsSection,
    call_sign_faults,
)
from wargame.formats.sections.position import FormationSection, UnitSection
from wargame.formats.sections.rules import read_rules, write_rules
from wargame.formats.sections.setting import GameSection, NamesSection, SideSection, setting_for
from wargame.formats.sections.symbols import ArmName, Label, SizeName, SymbolsSection
from wargame.formats.turn.turn_file import BoardFile
from wargame.formats.vocabulary import words_of
from wargame.rulebook.forces.stacks import Roll
from wargame.rulebook.forces.units import Insignia
from wargame.rulebook.map.board import Board
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.scenario.victory import Victory, WayToWin
from wargame.rulebook.schedule.periods import Periods, standard_periods
from wargame.rulebook.schedule.week import Week
from wargame.rulebook.sides import Side

STANDARD_WEEK = Week()
LONGEST_TURN = 28

_zones = cache(available_timezones)  # each call opens every zone's file


def _known_zone(zone: str) -> str:
    if zone != STANDARD_WEEK.zone and zone not in _zones():
        raise ValueError(unknown("time zone", zone, _zones()))
    return zone


Id = Annotated[
    StrictStr,
    Field(pattern=r"^[a-z0-9][a-z0-9-]*$", max_length=50),
    described("lower-case letters, digits and hyphens, such as fulda-gap"),
]


class NamedFormationSection(FormationSection):
    id: Id
    name: Name


class NamedUnitSection(UnitSection):
    id: Id
    name: Name
    label: Label
    arm: ArmName
    size: SizeName

    def insignia(self) -> None:
        """The scenario keeps them, so that no situation need repeat them."""


class VictorySection(Section):
    last_turn: Positive
    objectives: Annotated[tuple[PlaceName, ...], Field(min_length=1)]
    red_needs: Positive
    allowance: Count | None = None

    def faults(self, board: Board) -> Iterator[Fault]:
        yield from off_the_map(board, "victory.objectives", self.objectives)
        for hex, times in Counter(self.objectives).items():
            if hex in board.water:
                cause = f"{hex} is water, which no one controls"
                yield Fault(
                    "victory.objectives", cause, f"Choose {board.graph.terms.a} on land.", hex
                )
            if times > 1:
                yield Fault(
                    "victory.objectives",
                    f"{board.graph.terms.a} is listed twice",
                    f"List {hex} once.",
                    hex,
                )
        if self.red_needs > len(self.objectives):
            cause = f"there are only {len(self.objectives)} objectives"
            yield Fault("victory.red_needs", cause, "Lower it, or add objectives.")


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
                yield Fault(
                    f"week.{key}", f"a turn has only {self.days} days", "Choose an earlier day."
                )
        if self.orders_day == self.results_day:
            cause = "orders and results cannot be due on the same day"
            yield Fault("week.results_day", cause, "Leave at least a day for the battles.")


Hours = Annotated[Count, Field(le=24 * LONGEST_TURN)]


class PeriodsSection(Section):
    proposal_hours: Hours | None = None
    mission_hours: Hours | None = None
    answer_hours: Hours | None = None
    slot_hours: Hours | None = None
    claim_from_minutes: Annotated[Count, Field(le=60)] | None = None
    claim_until_hours: Annotated[Hours, Field(ge=2)] | None = None
    contest_hours: Hours | None = None
    post_hours: Hours | None = None
    pick_hours: Annotated[Hours, Field(ge=1)] | None = None
    picking_percent: Annotated[Number, Field(ge=1, le=90)] | None = None

    def periods(self, week: Week) -> Periods:
        return replace(standard_periods(week), **self.model_dump(exclude_none=True))


class ScenarioFile(BoardFile):
    schema_address: StrictStr = Field("", alias="$schema")
    id: Id
    title: Name
    summary: Text = ""
    credits: tuple[Text, ...] = ()
    turn: Literal[1] = 1
    game: GameSection | None = None
    names: NamesSection = Field(default_factory=NamesSection)
    symbols: SymbolsSection = Field(default_factory=SymbolsSection)
    sides: dict[Side, SideSection] = {}
    medals: Annotated[dict[Id, MedalSection | None], Field(max_length=MOST_MEDALS)] = {}
    week: WeekSection = Field(default_factory=WeekSection)
    periods: PeriodsSection = Field(default_factory=PeriodsSection)
    globe: GlobeSection | None = None
    calendar: CalendarSection = Field(default_factory=CalendarSection)
    missions: MissionsSection = Field(default_factory=MissionsSection)
    victory: VictorySection
    formations: Sequence[NamedFormationSection]
    units: Sequence[NamedUnitSection]

    def faults(self, rules: Rules, board: Board) -> Iterator[Fault]:
        """All that is wrong in a file whose every value is of the right kind."""
        yield from self.map.faults()
        yield from self.position_faults(rules, board)
        yield from self.geography.faults(board)
        yield from self.victory.faults(board)
        yield from self.week.faults()
        yield from medal_faults(self.medals)
        yield from self._counter_faults(rules)
        if self.globe:
            yield from self.globe.faults(board, self.geography.km_per_hex)
        yield from call_sign_faults(setting_for(self.game).missions_with(self.missions))

    def _counter_faults(self, rules: Rules) -> Iterator[Fault]:
        """Or the campaign could not enroll a unit that an option creates."""
        symbols = self.symbols.symbols()
        for option in rules.options:
            for arm, size in dict.fromkeys(option.counters()):
                for what, word, known in (
                    ("arm", arm, symbols.arms),
                    ("size", size, symbols.sizes),
                ):
                    if word not in known:
                        field, cause = f"rules.options.{option.name}", unknown(what, word, known)
                        yield Fault(field, cause, "Use one that there is, or add it to symbols.")

    def scenario(self, rules: Rules, board: Board) -> Scenario:
        week, setting = Week(**dict(self.week)), setting_for(self.game)
        victory = Victory(**dict(self.victory))
        board = rules.bordered(replace(board, objectives=frozenset(victory.objectives)))
        opening = self.position(board, rules)
        for way in rules.options_of(WayToWin):
            victory = way.victory(victory, opening)
        return Scenario(
            id=self.id,
            title=self.title,
            summary=self.summary,
            credits=self.credits,
            rules=rules,
            week=week,
            victory=victory,
            opening=opening,
            side_names={side: side.title() for side in Side}
            | {side: given.name for side, given in self.sides.items()},
            formation_names={formation.id: formation.name for formation in self.formations},
            insignia=Roll({u.id: Insignia(u.name, u.label, u.arm, u.size) for u in self.units}),
            symbols=self.symbols.symbols(),
            honorifics=setting.honorifics_with(self.sides),
            colors={side: each.color.lower() for side, each in self.sides.items() if each.color},
            game=setting.the_game(),
            names=setting.names_with(self.names, rules.kinds, board.geography.terrain_types),
            periods=self.periods.periods(week),
            globe=self.globe.globe(self.geography.km_per_hex) if self.globe else None,
            calendar=self.calendar.calendar(),
            missions=setting.missions_with(self.missions),
            medals=medals_with(self.medals),
        )


def read_scenario(document: Json) -> Scenario:
    """Raises `BadFile`. It stops at values of the wrong kind, where `checking.check` goes on."""
    reject(oversteps(document))
    file = validated(ScenarioFile, document)
    words = words_of(document)
    del document  # The largest takes as much memory as all that is made from it.
    rules, board = read_rules(file.rules, words), file.board()
    reject(file.faults(rules, board))
    return file.scenario(rules, board)


def read_playable(document: Json) -> Scenario:
    """For a new campaign. One that is under way must open, whatever its scenario lacks."""
    scenario = read_scenario(document)
    reject(missing_forces(scenario))
    return scenario


def missing_forces(scenario: Scenario) -> Iterator[Fault]:
    fielded = [unit for unit in scenario.opening.units.values() if unit.hex or unit.arrival]
    for side, name in scenario.side_names.items():
        own = any(unit.side is side for unit in fielded)
        if not (own and any(unit.fights for unit in fielded)):
            cause = f"{name} has no forces on the map, and none that arrive"
            yield Fault("units", cause, "Give it a combat unit, with a hex.")


def frozen(document: Json, week: Week) -> Json:
    """A scenario file with a campaign's deadlines and every rule number written out."""
    return document | {"rules": write_rules(read_scenario(document).rules), "week": asdict(week)}
