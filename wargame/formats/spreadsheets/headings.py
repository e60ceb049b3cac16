"""The columns of an order of battle that are not equipment, and what people call them."""

import re
from collections.abc import Iterable
from enum import StrEnum

from wargame.formats.spreadsheets.sheets import folded


class Column(StrEnum):
    SIDE = "Side"
    FORMATION = "Formation"
    UNIT = "Unit"
    KIND = "Kind"
    HEX = "Hex"
    ARRIVES = "Arrives"
    LABEL = "Label"
    ARM = "Arm"
    SIZE = "Size"
    ASSETS = "Assets"
    LOGISTICS = "Logistics"
    INCOME = "Income"


MAIN = (Column.SIDE, Column.FORMATION, Column.UNIT, Column.KIND, Column.HEX)
NAMED = {folded(column): column for column in Column}
ALSO_CALLED = {
    "formationname": Column.FORMATION,
    "parent": Column.FORMATION,
    "parentunit": Column.FORMATION,
    "unitname": Column.UNIT,
    "name": Column.UNIT,
    "subunit": Column.UNIT,
    "type": Column.KIND,
    "unittype": Column.KIND,
    "unitkind": Column.KIND,
    "location": Column.HEX,
    "position": Column.HEX,
    "starthex": Column.HEX,
    "startinghex": Column.HEX,
    "arrival": Column.ARRIVES,
    "arrivalturn": Column.ARRIVES,
}
AT_A_PINCH = dict.fromkeys(("area", "sector", "town", "city", "place", "garrison"), Column.HEX) | {
    "units": Column.UNIT,
    "subunits": Column.UNIT,
    "designation": Column.UNIT,
    "einheit": Column.UNIT,
    "faction": Column.SIDE,
}
NAMES = (NAMED, ALSO_CALLED, AT_A_PINCH)
"""A column's own name outranks its other names: beside Unit, Name is something else."""
EQUIPMENT = frozenset(
    {"equipment", "equipmenttype", "vehicle", "vehicles", "vehicletype", "weapon", "weapons"}
    | {"item", "system", "platform", "model", "type", "gerät", "fahrzeug"}
)
QUANTITY = frozenset({"qty", "quantity", "count", "number", "amount", "held", "anzahl"})
PERSONNEL = re.compile(
    r"^(?:men|strength|officers?|ncos?|enlisted|otherranks|soldiers|pers|pax|mann)$"
    r"|personn?el|crew|manpower|headcount|besatzung"
)
FIGURES = re.compile(
    r"^(?:pts|value|worth|year|weight|speed|range|morale|quality|seats|each)$|price|cost|points|%"
)
"""Numbers that describe a unit or a type, and count nothing."""
FOR_PEOPLE = frozenset(
    {"note", "notes", "comment", "comments", "remark", "remarks", "description"}
    | {"total", "totals", "sum", "#", "no", "nr", "id"}
)
ENOUGH_FOR_A_HEADER = 3
CHOICES_SHEET = "FuldaChoices"
"""The template's hidden sheet, with the words for its drop-down lists."""


def likeness(texts: Iterable[str]) -> int:
    """How many of the main headings a row has."""
    keys = {folded(text) for text in texts if len(text) < 40 and not text.isdecimal()}
    return len({NAMED.get(key) or ALSO_CALLED.get(key) for key in keys}.intersection(MAIN))


def tabularity(texts: Iterable[str]) -> int:
    """Its headings show that a line was split at the right mark, or failing those its numbers."""
    cells = list(texts)
    numbers = sum(text.replace(",", "").replace(".", "").isdecimal() for text in cells)
    return 100 * likeness(cells) + min(numbers, 99)


def column_called(text: str) -> Column | None:
    return next((names[folded(text)] for names in NAMES if folded(text) in names), None)
