"""The columns of an order of battle that are not equipment, and what people call them."""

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


REQUIRED = (Column.SIDE, Column.FORMATION, Column.UNIT, Column.KIND, Column.HEX)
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
FOR_PEOPLE = frozenset(
    {"note", "notes", "comment", "comments", "remark", "remarks", "description"}
    | {"total", "totals", "sum", "#", "no", "nr", "id"}
)
ENOUGH_FOR_A_HEADER = 3


def likeness(texts: Iterable[str]) -> int:
    """How many of the required headings a row has."""
    keys = {folded(text) for text in texts if len(text) < 40 and not text.isdecimal()}
    return len({NAMED.get(key) or ALSO_CALLED.get(key) for key in keys}.intersection(REQUIRED))
