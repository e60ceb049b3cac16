"""One small order of battle, and ways to save it."""

import csv
import io
import zipfile

import pytest
from openpyxl import Workbook

from wargame.catalogs.catalog import known_type
from wargame.formats.faults import BadFile
from wargame.formats.imports.reading import read
from wargame.formats.imports.summary import understood
from wargame.formats.spreadsheets.findings import Answers
from wargame.formats.spreadsheets.known import standard

KNOWN = standard(known_type)
ACCEPT = Answers(accept=True)
HEADER = ["Side", "Formation", "Unit", "Kind", "Hex", "M1A1", "T80", "Troops"]
UNITS = [
    ["Blue", "3rd Armored", "3rd Armored HQ", "hq", "B4", "", "", ""],
    ["Blue", "3rd Armored", "1-11", "acr", "D4", 116, "", 40],
    ["Blue", "5. Panzer", "Jägerbrigade Süd", "brigade", "C6", 12, "", 1200],
    ["Red", "8th Army", "79th Tank Division", "division", "E4", "", 300, 1000],
    ["Red", "8th Army", "Scouts", "recon", "E5", "", 6, ""],
]
CLEAN = [HEADER, *UNITS]


def as_text(rows, delimiter=",", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **dialect).writerows(rows)
    return text.getvalue()


def as_workbook(sheets, touch_up=lambda book: None):
    book = Workbook()
    book.remove(book.active)
    for name, rows in (sheets if isinstance(sheets, dict) else {"Forces": sheets}).items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([None if value == "" else value for value in row])
    touch_up(book)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def repacked(workbook, edits):
    """The workbook with some of its parts rewritten, as another program would have them."""
    content = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook)) as old,
        zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in {*old.namelist(), *edits}:
            part = old.read(name) if name in old.namelist() else b""
            new.writestr(name, edits.get(name, bytes)(part))
    return content.getvalue()


def with_strings(workbook, strings):
    """The workbook with a table of shared strings, where Excel keeps all of its text."""
    link = b'<Relationship Id="s" Type="x/sharedStrings" Target="strings.xml"/></Relationships>'
    edits = {
        "xl/_rels/workbook.xml.rels": lambda xml: xml.replace(b"</Relationships>", link),
        "xl/strings.xml": lambda _: b'<sst xmlns="sheets">%b</sst>' % strings,
    }
    return repacked(workbook, edits)


def changed(rows=CLEAN, **cells):
    """The rows with other values in some cells, named as in a spreadsheet."""
    rows = [list(row) for row in rows]
    for name, value in cells.items():
        rows[int(name[1:]) - 1][ord(name[0]) - ord("A")] = value
    return rows


def reading_of(content, known=KNOWN, answers=None):
    if isinstance(content, list):
        content = as_text(content)
    return read(content.encode() if isinstance(content, str) else content, "f", known, answers)


def result(content, known=KNOWN, answers=None):
    return understood(reading_of(content, known, answers), known, {})


def refusal(content, known=KNOWN, answers=None):
    with pytest.raises(BadFile) as caught:
        result(content, known, answers)
    return str(caught.value)


def rows_in(text):
    return list(csv.reader(line.strip() for line in text.strip().splitlines()))


MODERN = rows_in("""
    Side,Formation,Unit,Type,Location,Stryker,Abrams,T-90M,BMP-3,M109A7,2S19,Personnel
    US,2nd Cavalry,1st Squadron,Battalion,Fulda,65,,,,,,700
    US,2nd Cavalry,1-66 Armor,Battalion,near Kassel,,44,,,,,550
    US,2nd Cavalry,1-41 FA,Artillery,hunfeld,,,,,18,,400
    Russia,4th Guards,1st Bn,Battalion,Eisenach,,,31,,,,200
    Russia,4th Guards,2nd Bn,Battalion,Eisenach,,,10,37,,,500
    Russia,4th Guards,3rd Bn,Battalion,Erfurt,,,,37,,,500
    Russia,4th Guards,Guns,Artillery,Suwalki,,,,,,18,250
""")
