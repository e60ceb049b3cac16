"""What the preview page shows of a spreadsheet or a map."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from scenarios.importing.forms import field_for
from scenarios.importing.proposals import Wishes
from wargame.formats.spreadsheets.findings import Inquiry, Topic, in_order
from wargame.formats.spreadsheets.headings import REQUIRED, Column
from wargame.formats.spreadsheets.order_of_battle import OrderOfBattle
from wargame.formats.spreadsheets.sheets import EMPTY, Place
from wargame.formats.spreadsheets.tables import Table
from wargame.formats.spreadsheets.unit_rows import UnitRow
from wargame.formats.tiled.hex_map import GROUNDS, NO_TILE, SEE_THROUGH, TiledMap
from wargame.rulebook.map.hex_grid import Layout, as_hex
from wargame.rulebook.map.places import Hex

MOST_ROWS_SHOWN = 200
MOST_COLUMNS_SHOWN = 60
MOST_TABLES_SHOWN = 10
MOST_HEXES_NUMBERED = 1_600
OUTLINES = {
    Layout.POINTY: "m0-8 7 4v8l-7 4-7-4v-8z",
    Layout.FLAT: "m-8 0 4 7h8l4-7-4-7h-8z",
}


class Shown(NamedTuple):
    text: str
    faults: list[str]
    is_count: bool = False
    letters: str = ""


def of_forces(order: OrderOfBattle) -> dict[str, Any]:
    faults = defaultdict(list)
    for remark in order.inquiry.faults:
        faults[remark.place].append(remark.words)
    tables = [_table(table, order.rows, faults) for table in order.tables[:MOST_TABLES_SHOWN]]
    return {
        "tables": tables,
        "unshown": len(order.rows) - sum(table["units"] for table in tables),
        "questions": list(_questions(order.inquiry)),
        "notes": [note.fault() for note in in_order(order.inquiry.notes)],
    }


def _questions(inquiry: Inquiry) -> Iterator[dict[str, Any]]:
    """A suggestion is filled in, but counts only once it has been sent back."""
    for subject, question in inquiry.questions.items():
        answer = inquiry.answers.choices.get(subject)
        yield {
            "name": field_for(subject),
            "words": question.words,
            "choices": list(question.choices.items()),
            "chosen": answer or question.suggestion,
            "suggested": not answer and question.suggestion,
            "price_name": subject.topic is Topic.COLUMN and f"price:{subject.key}",
            "price": inquiry.answers.prices.get(subject.key, ""),
        }


def _table(
    table: Table, units: list[UnitRow], faults: Mapping[Place | None, list[str]]
) -> dict[str, Any]:
    """Rows and columns with a fault are the last to be left out of a large table."""
    rows = {unit.number: unit for unit in units if unit.table is table}
    numbers = {table.top, *table.rows}
    at_fault = [p for p in faults if p and p.sheet == table.sheet.name and p.row in numbers]
    used = {at for number in rows for at in table.rows[number]}
    wanted = [*table.columns.values(), *(p.column for p in at_fault)]
    wanted += [at for at in table.equipment if at in used]
    columns = sorted(list(dict.fromkeys(wanted))[:MOST_COLUMNS_SHOWN])
    faulty = sorted({place.row for place in at_fault} - {table.top})
    lines = sorted(list(dict.fromkeys([*faulty, *rows]))[:MOST_ROWS_SHOWN])
    names = {at: column.value for column, at in table.columns.items()} | table.equipment

    def shown(number: int, at: int, understood: Mapping[int, str]) -> Shown:
        written = (table.header if number == table.top else table.rows[number]).get(at, EMPTY)
        found = faults.get(table.place(number, at), [])
        text = written.text if found else understood.get(at, written.text)
        return Shown(text[:80], found, at in table.equipment, str(Hex(at, 1))[:-1])

    def line(number: int) -> list[Shown]:
        understood = _understood(rows[number]) if number in rows else {}
        return [shown(number, at, understood) for at in columns]

    return {
        "sheet": table.sheet.name,
        "header": [shown(table.top, at, names) for at in columns],
        "rows": [(number, line(number)) for number in lines],
        "units": len(rows.keys() & lines),
    }


def _understood(unit: UnitRow) -> dict[int, str]:
    table, side = unit.table, unit.side and unit.side.title()
    values = zip(REQUIRED, (side, unit.formation, unit.name, unit.kind, unit.hex), strict=True)
    own: dict[Column, str] = {column: str(value) for column, value in values if value}
    # Columns that are added together are each shown as written.
    columns = Counter(table.equipment.values())
    alone = ((at, item) for at, item in table.equipment.items() if columns[item] == 1)
    counts = {at: unit.equipment.get(item) for at, item in alone}
    return {at: str(count or "") for at, count in counts.items()} | {
        at: own[column] for column, at in table.columns.items() if column in own
    }


def of_map(tiled: TiledMap, wishes: Wishes) -> dict[str, Any]:
    words = {each: each.replace("_", " ").capitalize() for each in GROUNDS}
    return {
        "tiles": [(tile, wishes.grounds.get(tile.number, tile.ground)) for tile in tiled.tiles],
        "grounds": list((words | {SEE_THROUGH: "Ignore"}).items()),
        "drawing": _drawn(tiled, wishes),
        "towns": tiled.towns,
        "notes": tiled.notes,
    }


def _drawn(tiled: TiledMap, wishes: Wishes) -> SafeString:
    """Each hex in its terrain's color, with its top tile's number, since we have no pictures."""
    grid = tiled.grid

    def center(hex: Hex) -> tuple[int, int]:
        if grid.layout is Layout.FLAT:
            return 12 * hex.column, 14 * hex.row - 7 * (hex.column % 2) + 5
        return 14 * hex.column - 7 * (hex.row % 2) + 5, 12 * hex.row

    paths = defaultdict(list)
    for hex, ground in tiled.ground(wishes.grounds).items():
        paths[ground].append("M{} {}".format(*center(hex)) + OUTLINES[grid.layout])
    numbered = tiled.stacks if len(tiled.stacks) <= MOST_HEXES_NUMBERED else {}
    numbers = [(*center(hex), stack[-1]) for hex, stack in numbered.items() if stack != [NO_TILE]]
    towns = [center(as_hex(town.hex)) for town in tiled.towns if wishes.towns]
    right, bottom = center(Hex(grid.columns, grid.rows))
    return format_html(
        '<svg class="tiled" viewBox="0 0 {} {}" role="img" aria-label="{}">{}{}{}</svg>',
        right + 18,
        bottom + 18,
        "The map as it would be imported",
        format_html_join(
            "", '<path class="ground-{}" d="{}"/>', ((k, "".join(v)) for k, v in paths.items())
        ),
        format_html_join("", '<circle cx="{}" cy="{}" r="5.5"/>', towns),
        format_html_join("", '<text x="{}" y="{}">{}</text>', numbers),
    )
