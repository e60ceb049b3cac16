"""A unit as it was understood, and what the readers of all the tables share."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from wargame.formats.spreadsheets.findings import Inquiry, Question
from wargame.formats.spreadsheets.headings import Column
from wargame.formats.spreadsheets.known import Known
from wargame.formats.spreadsheets.layouts import other_rows
from wargame.formats.spreadsheets.layouts.tables import Table
from wargame.formats.spreadsheets.meanings.locations import Locations
from wargame.rulebook.forces.units import Kind
from wargame.rulebook.map.places import Place
from wargame.rulebook.sides import Side

FUNDS = (Column.ASSETS, Column.LOGISTICS, Column.INCOME)


@dataclass
class UnitRow:
    """A unit as its row gives it. What is None was left empty, or has a fault against it."""

    table: Table
    number: int
    side: Side | None
    formation: str
    name: str
    kind: Kind | None
    hex: Place | None
    equipment: dict[str, int]
    arrives: int
    label: str
    arm: str | None
    size: str | None
    funds: dict[Column, int]
    side_name: str = ""
    """As the sheet calls it."""
    doubtful: bool = False
    """Whether a fault is against it or its header, so that it may have more equipment."""
    carrier: "UnitRow | None" = None
    """For cargo, which has no hex."""


@dataclass
class SheetsContext:
    """What the readers of all the tables share."""

    known: Known
    inquiry: Inquiry
    locations: Locations
    side_questions: Mapping[str, Question]
    sums: other_rows.Sums = field(default_factory=other_rows.Sums)
