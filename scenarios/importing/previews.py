"""What the preview page shows of a spreadsheet or a map."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from scenarios.importing.forms import field_for
from scenarios.importing.proposals import Wishes
from wargame.formats.areas.polygon_map import PolygonMap
from wargame.formats.imports.reading import ConvertedScenario
from wargame.formats.imports.tiled.hex_map import GROUNDS, NO_TILE, SEE_THROUGH, TiledMap
from wargame.formats.spreadsheets.findings import Inquiry, Topic, in_order
from wargame.formats.spreadsheets.headings import MAIN, Column
from wargame.formats.spreadsheets.layouts.tables import Table
from wargame.formats.spreadsheets.meanings.units import UnitRow
from wargame.formats.spreadsheets.order_of_battle import OrderOfBattle
from wargame.formats.spreadsheets.sheets import EMPTY, CellName
from wargame.rulebook.map.hex_grid import Layout, as_hex
from wargame.rulebook.map.places import Hex, column_letters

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
    questions = list(_questions(order.inquiry))
    types = [each for each in questions if each["subject"].topic is Topic.COLUMN]
    for each in types:
        key = each["subject"].key
        entry, basis = order.armory.offered[key]
        price = order.inquiry.answers.prices.get(key, entry["price"])
        each |= {"price_name": f"price:{key}", "price": price}
        each["basis"] = basis if price == entry["price"] else ""
    return {
        "tables": tables,
        "unshown": len(order.rows) - sum(table["units"] for table in tables),
        "questions": [each for each in questions if "price" not in each],
        "types": types,
        "suggested": any(each["suggested"] for each in questions),
        "notes": [note.fault() for note in in_order(order.inquiry.notes)],
    }


def of_areas(drawn: PolygonMap) -> dict[str, Any]:
    return {"questions": list(_questions(drawn.inquiry)), "notes": drawn.notes}


def of_a_game(game: ConvertedScenario) -> dict[str, Any]:
    return {
        "converted": True,
        "own_title": game.title,
        "questions": list(_questions(game.inquiry)),
        "notes": game.notes,
        "not_taken": list(game.not_taken.items()),
    }


def _questions(inquiry: Inquiry) -> Iterator[dict[str, Any]]:
    topics = list(Topic)
    for subject in sorted(inquiry.questions, key=lambda each: topics.index(each.topic)):
        question = inquiry.questions[subject]
        answer = inquiry.answers.choices.get(subject)
        yield {
            "subject": subject,
            "name": field_for(subject),
            "words": question.words,
            "choices": list(question.choices.items()),
            "answer": answer or "",
            "suggestion": question.suggestion,
            "chosen": answer or question.suggestion,
            "suggested": not answer and question.suggestion,
        }


def _table(
    table: Table, units: list[UnitRow], faults: Mapping[CellName | None, list[str]]
) -> dict[str, Any]:
    """Rows and columns with a fault are the last to be left out of a large table."""
    rows = {unit.number: unit for unit in units if unit.table is table}
    at_fault = [
        (number, at)
        for number in ((table.top, *table.rows) if faults else ())
        for at, place in table.places(number).items()
        if place in faults
    ]
    used = {at for number in rows for at in table.rows[number]}
    own = _own_columns(table)
    wanted = [*own.values(), *(at for _, at in at_fault)]
    wanted += [at for at in table.equipment if at in used]
    rank = {own[column]: n for n, column in enumerate(MAIN) if column in own}
    columns = list(dict.fromkeys(wanted))[:MOST_COLUMNS_SHOWN]
    columns.sort(key=lambda at: (rank.get(at, len(MAIN)), at))
    faulty = sorted({number for number, _ in at_fault} - {table.top})
    lines = sorted(list(dict.fromkeys([*faulty, *rows]))[:MOST_ROWS_SHOWN])
    names = {at: column.value for column, at in own.items()} | table.equipment
    if Column.HEX in own:
        names[own[Column.HEX]] = "Location"

    def shown(number: int, at: int, understood: Mapping[int, str]) -> Shown:
        written = (table.header if number == table.top else table.rows[number]).get(at, EMPTY)
        found = faults.get(table.place(number, at), [])
        text = written.text if found else understood.get(at, written.text)
        in_sheet = at > 0 and (number, at) not in table.origins
        letters = (f"Row {at}" if table.turned else column_letters(at)) if in_sheet else ""
        return Shown(text[:80], found, at in table.equipment, letters)

    def line(number: int) -> list[Shown]:
        understood = _understood(rows[number], own) if number in rows else {}
        return [shown(number, at, understood) for at in columns]

    return {
        "sheet": table.sheet.name,
        "line": table.row_word,
        "header": [shown(table.top, at, names) for at in columns],
        "rows": [
            (column_letters(number) if table.turned else number, line(number)) for number in lines
        ],
        "units": len(rows.keys() & lines),
    }


def _own_columns(table: Table) -> dict[Column, int]:
    """Those that the table lacks get numbers that no column has."""
    lacking = [each for each in MAIN[:-1] if each not in table.columns]
    return {column: n - len(lacking) for n, column in enumerate(lacking)} | table.columns


def _understood(unit: UnitRow, columns: Mapping[Column, int]) -> dict[int, str]:
    table, side = unit.table, unit.side and unit.side.title()
    values = zip(MAIN, (side, unit.formation, unit.name, unit.kind, unit.hex), strict=True)
    own: dict[Column, str] = {column: str(value) for column, value in values if value}
    if not unit.hex and (written := table.cell(unit.number, Column.HEX).text):
        own[Column.HEX] = written[:60] + ("" if unit.carrier else " (in the tray)")
    # Columns that are added together are each shown as written.
    times = Counter(table.equipment.values())
    alone = ((at, item) for at, item in table.equipment.items() if times[item] == 1)
    counts = {at: unit.equipment.get(item) for at, item in alone}
    return {at: str(count or "") for at, count in counts.items()} | {
        at: own[column] for column, at in columns.items() if column in own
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
