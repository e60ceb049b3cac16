"""XLSX workbooks.

openpyxl either streams a sheet, without its merged cells, hidden rows and formulas, or builds every
cell that the file declares, however many. So this reads the XML itself, within the limits.
"""

import io
import posixpath
import re
import zipfile
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element

from wargame.formats.faults import BadFile, Fault
from wargame.formats.imports import bounds
from wargame.formats.imports.safe_xml import markup_allowance, parse_xml
from wargame.formats.spreadsheets.sheets import EMPTY, LONGEST_READ, Cell, Row, Sheet, tidy
from wargame.rulebook.map.places import hex_named

SAVE_AS = "save it as an Excel workbook (.xlsx) or as CSV"
A_DATE = "the spreadsheet turned this into a date; format the column as Text and type it again"
NO_VALUE = "is a formula with no saved value; open the file in a spreadsheet and save it again"
ESCAPE = re.compile("_x([0-9A-F]{4})_")
RANGE = re.compile("([A-Z]+)([0-9]+):([A-Z]+)([0-9]+)")
BUILT_IN_DATES = frozenset(map(str, [*range(14, 23), *range(27, 37), 45, 46, 47, *range(50, 59)]))
LITERALS = re.compile(r'"[^"]*"|\[[^]]*]|[\\_*].|general|standard')
TRUE = ("1", "true")
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, LookupError, ValueError, OSError)


def read_workbook(content: bytes) -> list[Sheet]:
    # Counted first, since opening an archive reads its whole directory.
    bounds.within(content.count(b"PK\x01\x02"), bounds.MOST_PARTS, "files inside it")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return _Workbook(archive).sheets()
    except DAMAGE as error:
        raise BadFile(Fault("", f"is a damaged workbook; open it, and {SAVE_AS}")) from error


class _Workbook:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.unpacked = bounds.Allowance(bounds.LARGEST_UNPACKED, "bytes when unpacked")
        self.markup = markup_allowance()
        self.cells = bounds.Allowance(bounds.MOST_CELLS, "filled cells")
        self.rows = bounds.Allowance(bounds.MOST_ROWS, "rows")
        self.strings: list[Cell] = []
        self.dates: set[str] = set()

    def sheets(self) -> list[Sheet]:
        self._refuse_other_archives()
        links = {link.get("Id"): link for link in self._part("xl/_rels/workbook.xml.rels")}
        listed = self._part("xl/workbook.xml").findall("{*}sheets/{*}sheet")
        bounds.within(len(listed), bounds.MOST_SHEETS, "sheets")
        by_type = {link.get("Type", "").rpartition("/")[2]: link for link in links.values()}
        if "sharedStrings" in by_type:
            strings = self._linked(by_type["sharedStrings"])
            bounds.within(len(strings), bounds.MOST_CELLS, "shared strings")
            self.strings = [Cell(_text(each)) for each in strings]
        if "styles" in by_type:
            self.dates = set(_date_styles(self._linked(by_type["styles"])))
        sheets = []
        for entry in listed:
            hidden = entry.get("state", "visible") != "visible"
            sheet = Sheet(tidy(entry.get("name", ""))[:50], hidden=hidden)
            if not hidden:
                ids = [value for key, value in entry.items() if key.endswith("}id")]
                self._fill(sheet, self._linked(links[ids[0]]))
            sheets.append(sheet)
        return sheets

    def _refuse_other_archives(self) -> None:
        names = self.archive.namelist()
        if "content.xml" in names:
            raise BadFile(Fault("", f"is an OpenDocument file (.ods); {SAVE_AS}"))
        if "xl/workbook.bin" in names:
            raise BadFile(Fault("", f"is a binary Excel workbook (.xlsb); {SAVE_AS}"))
        if "xl/workbook.xml" not in names:
            raise BadFile(Fault("", f"is a zip archive but not a workbook; unpack it or {SAVE_AS}"))

    def _linked(self, link: Element) -> Element:
        target = posixpath.join("/xl", link.get("Target", ""))
        return self._part(posixpath.normpath(target).lstrip("/"))

    def _part(self, name: str) -> Element:
        entry = self.archive.getinfo(name)
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("zipfile cannot bound what other methods unpack")
        self.unpacked.spend(entry.file_size)
        with self.archive.open(entry) as part:
            return parse_xml(part.read(entry.file_size), self.markup)

    def _fill(self, sheet: Sheet, root: Element) -> None:
        number = 0
        for line in (line for data in root.iterfind("{*}sheetData") for line in data):
            number = int(line.get("r") or number + 1)
            if len(line) and (row := self._row(line)):
                self.rows.spend()
                self.cells.spend(len(row))
                bounds.within(max(row), bounds.MOST_COLUMNS, "columns")
                sheet.rows[number] = row
                if line.get("hidden") in TRUE:
                    sheet.hidden_rows.add(number)
        numbers = sorted(sheet.rows)
        merges = root.findall("{*}mergeCells/{*}mergeCell")
        bounds.within(len(merges), bounds.MOST_ROWS, "merged ranges")
        for merge in merges:
            if not (span := RANGE.fullmatch(merge.get("ref", ""))):
                continue
            left, top, bottom = _column(span[1]), int(span[2]), int(span[4])
            if cell := sheet.rows.get(top, {}).get(left):
                sheet.spans[top, left] = _column(span[3])
                covered = numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)]
                self.cells.spend(len(covered))
                merged = cell._replace(merged=True)
                for number in covered:
                    sheet.rows[number][left] = merged

    def _row(self, line: Element) -> Row:
        row, column = {}, 0
        for element in line:
            letters = element.get("r", "").rstrip("0123456789")
            column = _column(letters) if letters else column + 1
            if len(element) and (cell := self._cell(element)).text:
                row[column] = cell
        return row

    def _cell(self, element: Element) -> Cell:
        space, kind = element.tag[:-1], element.get("t", "n")
        value = element.findtext(f"{space}v")
        if kind == "inlineStr":
            return Cell(_text(element[-1]))
        if not value:
            formula = element.findtext(f"{space}f")
            if formula is None or (kind == "str" and value is not None):
                return EMPTY
            return Cell(tidy(f"={formula}"), trouble=NO_VALUE)
        if kind == "s":
            return self.strings[int(value)]
        if kind == "d" or (kind == "n" and element.get("s", "0") in self.dates):
            return Cell("(a date)", trouble=A_DATE)
        if kind == "n":
            return _number(value[:40])
        if kind == "b":
            return Cell("TRUE" if value in TRUE else "FALSE")
        return Cell(tidy(value), trouble="is a formula that failed; mend it" if kind == "e" else "")


@lru_cache(maxsize=4096)
def _column(letters: str) -> int:
    return hex_named(f"{letters}1").column


@lru_cache(maxsize=4096)
def _number(value: str) -> Cell:
    """Spreadsheets show 15 digits, which hides what binary fractions leave over."""
    return Cell(f"{float(value):.15g}", is_number=True)


def _text(string: Element) -> str:
    """A string's runs, joined, without the pronunciation guide that may follow them."""
    runs = [part for part in string if part.tag.endswith(("}t", "}r"))]
    text = "".join([(run[-1] if len(run) else run).text or "" for run in runs])[:LONGEST_READ]
    return tidy(ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text)


def _date_styles(styles: Element) -> Iterator[str]:
    own = styles.findall("{*}numFmts/{*}numFmt")
    bounds.within(len(own), bounds.MOST_ROWS, "number formats")
    codes = {each.get("numFmtId"): each.get("formatCode", "")[:255].casefold() for each in own}
    dates = {id for id, code in codes.items() if re.search("[dmyhs]", LITERALS.sub("", code))}
    dates |= BUILT_IN_DATES - codes.keys()
    for place, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
        if style.get("numFmtId") in dates:
            yield str(place)
