"""Files past each limit, with the words that must name it. Each is built only when it is wanted."""

import base64
import io
import zipfile

from tests.wargame.formats.imports.drawings import PACKERS, as_json, as_tmx, drawing, layer
from tests.wargame.formats.imports.spreadsheets import (
    CLEAN,
    HEADER,
    as_text,
    as_workbook,
    repacked,
    with_strings,
)
from tests.wargame.formats.imports.triplea.games import attachment, game, variable, zipped

MB = 2**20
SHEET = "xl/worksheets/sheet1.xml"
ENTITIES = b'<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;">]>'
ONE = {(0, 0): 1}


def units(count, formations=1):
    rows = (["Red", f"F{n % formations}", f"U{n}", "recon", "A1", 1] for n in range(count))
    return as_text([HEADER, *rows]).encode()


def workbook_with(part, end, filler):
    return repacked(as_workbook(CLEAN), {part: lambda xml: xml.replace(end, filler + end)})


def workbook_of_units(count):
    cells = b"<c t='inlineStr'><is><t>recon</t></is></c>" * 5 + b"<c><v>1</v></c>" * 3
    return workbook_with(SHEET, b"</sheetData>", b"<row>%b</row>" % cells * count)


def tile_bomb(packer):
    data = base64.b64encode(PACKERS[packer](bytes(20 * MB))).decode()
    return as_tmx(drawing(layer(ONE, packer, (2, 2), data=data), size=(2, 2)))


def many_parts():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for number in range(1001):
            archive.writestr(str(number), "")
    return content.getvalue()


def nested_groups(depth):
    return as_tmx(drawing()).replace(
        b"</map>", b"<group>" * depth + b"</group>" * depth + b"</map>"
    )


def merges(count):
    ranges = b'<mergeCell ref="A1:XFD1048576"/>' * count
    rows = b"<row><c><v>1</v></c></row>" * 1000
    tail = rows + b"</sheetData><mergeCells>%b</mergeCells>" % ranges
    return repacked(as_workbook(CLEAN), {SHEET: lambda xml: xml.replace(b"</sheetData>", tail)})


def games_of(xml, count=1):
    return zipped({f"map-master/map/games/{number}.xml": xml for number in range(count)})


def doubling_variables():
    lists = (variable(f"v{n + 1}", *[f"$v{n}$"] * 9) for n in range(30))
    return game(variableList=[variable("v0", "x"), *lists])


def crossed_foreach():
    repeated = attachment("Unit", "foot", foreach="$a$^$a$^$a$")
    return game(variableList=[variable("a", *range(100))], attachmentList=[repeated])


EXCESSES = {
    "a large file": (lambda: b"a" * (32 * MB + 1), "limit of 32 MB"),
    "too many units": (lambda: units(10_001), "limit of 10,000 units"),
    "too many units in a workbook": (lambda: workbook_of_units(10_001), "limit of 10,000 units"),
    "too many formations": (lambda: units(2001, 2001), "limit of 2,000 formations"),
    "too many rows": (lambda: b"a\n" * 100_000, "limit of 30,000 rows"),
    "too many columns": (lambda: b"a," * 2000, "limit of 1,100 columns"),
    "too many cells": (lambda: (b"a," * 1000 + b"\n") * 301, "limit of 300,000 filled cells"),
    "nothing but commas": (lambda: b"," * 30 * MB, "limit of 2,000,000 cells"),
    "an endless cell": (lambda: b'"' + b"a" * MB, "limit of 131,072 characters"),
    "a zip bomb": (
        lambda: workbook_with(SHEET, b"</sheetData>", b" " * 33 * MB),
        "limit of 33,554,432 bytes when unpacked",
    ),
    "a zip of many files": (many_parts, "limit of 1,000 files"),
    "a huge table of strings": (
        lambda: with_strings(as_workbook(CLEAN), b"<si/>" * 300_001),
        "limit of 300,000 shared strings",
    ),
    "endless empty cells": (
        lambda: workbook_with(SHEET, b"</sheetData>", b"<c/>" * 1_500_000),
        "limit of 1,500,000 XML tags",
    ),
    "huge merged ranges": (lambda: merges(400), "limit of 300,000 filled cells"),
    "entities in a workbook": (
        lambda: workbook_with(SHEET, b"<worksheet", ENTITIES),
        "XML entities, which can expand; the limit",
    ),
    "entities in a map": (lambda: ENTITIES + b"<map>&b;</map>", "XML entities"),
    "a zip bomb in a TripleA map": (
        lambda: games_of("<game>" + " " * 33 * MB, 2),
        "limit of 33,554,432 bytes when unpacked",
    ),
    "entities in a TripleA map": (
        lambda: games_of(ENTITIES + b"<game>&b;</game>", 100),
        "XML entities",
    ),
    "too many TripleA games": (
        lambda: zipped({"centers.txt": ""} | {f"{n}.xml": "<game/>" for n in range(101)}),
        "limit of 100 XML files",
    ),
    "endless tags in a TripleA game": (
        lambda: games_of("<game>" + "<a/>" * 1_500_001, 3),
        "limit of 1,500,000 XML tags",
    ),
    "variables that double": (lambda: games_of(doubling_variables(), 3), "limit of 8,000,000"),
    "a crossed foreach": (lambda: crossed_foreach().encode(), "limit of 200,000 attachments"),
    "deep JSON": (lambda: b'{"a":' * 100_000, "limit of 20 levels"),
    "deep groups": (lambda: nested_groups(5000), "limit of 20 levels of groups"),
    "a huge map": (lambda: as_tmx(drawing(size=(10**9, 10**9))), "limit of 500 each way"),
    "a huge scenario": (lambda: b'{"map": {"columns": 501}}', "limit of 500 columns"),
    "chunks far apart": (
        lambda: as_json(drawing(layer({(-(10**9), 0): 1, (10**9, 0): 1}))),
        "limit of 500 each way",
    ),
    "a huge chunk": (
        lambda: as_tmx(drawing(layer(ONE, chunks=[{"width": 9999, "height": 9999, "data": ""}]))),
        "limit of 1,000,000 tiles",
    ),
    "too many layers": (lambda: as_tmx(drawing(*[layer(ONE)] * 201)), "limit of 200 layers"),
    "too many different tiles": (
        lambda: as_json(drawing(layer({(n, 0): n for n in range(402)}))),
        "limit of 400 different tiles",
    ),
    **{
        f"a {packer} bomb": (lambda packer=packer: tile_bomb(packer), "limit of 4 tiles")
        for packer in ("gzip", "zlib", "zstd")
    },
}
LARGE = {
    "5,000 units": lambda: units(5000, 500),
    "200 by 200 hexes": lambda: as_tmx(
        drawing(layer({(199, 199): 1}, "zlib", (200, 200)), size=(200, 200))
    ),
}
