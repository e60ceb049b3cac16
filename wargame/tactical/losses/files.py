"""Telling what a file of losses is from its content, and handing it to the right reader."""

import io
import re
import zipfile
from collections.abc import Iterable
from pathlib import PurePosixPath

from wargame.formats.faults import BadFile, Fault
from wargame.formats.imports import bounds
from wargame.formats.json_text import decode, refuse_if_large
from wargame.formats.spreadsheets.delimited import read_delimited
from wargame.formats.spreadsheets.sheets import Sheet
from wargame.formats.spreadsheets.workbooks import DAMAGE, SAVE_AS, read_workbook
from wargame.tactical.losses.debriefing import Debriefing, Reader
from wargame.tactical.losses.limits import LARGEST_TABLE
from wargame.tactical.losses.questions import Inquiry
from wargame.tactical.losses.sides import SideNames
from wargame.tactical.losses.tables.headings import likeness
from wargame.tactical.losses.tables.html import read_html
from wargame.tactical.losses.tables.reading import NO_TABLE, read_tables
from wargame.tactical.losses.tacview import A_RECORDING

Parsed = Debriefing | list[Sheet]
"""A table's losses depend on what people say of its columns."""

A_PICTURE = "is a picture; attach it to the report as a screenshot, and paste or type the losses"
PACKED = "is compressed; unpack it first, or use a .zip file"
OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": f"is an old Excel file (.xls), or has a password; {SAVE_AS}",
    b"%PDF": "is a PDF; copy its table, and paste that",
    b"\x89PNG": A_PICTURE,
    b"\xff\xd8\xff": A_PICTURE,
    b"\x1f\x8b": PACKED,
    b"7z\xbc\xaf": PACKED,
    b"Rar!": PACKED,
}
ZIP = (b"PK\x03\x04", b"PK\x05\x06")
WORKBOOKS = frozenset({"xl/workbook.xml", "xl/workbook.bin", "content.xml"})
GAPS = re.compile(r" {2,}")


def parse(content: bytes, readers: Iterable[Reader]) -> Parsed:
    """Raises `BadFile`, and nothing else, whatever the content."""
    refuse_if_large(len(content))
    if content.startswith(ZIP):
        if (inside := _unzipped(content)) is None:
            return read_workbook(content)
        content = inside
    for mark, cause in OTHER_KINDS.items():
        if content.startswith(mark):
            raise _refusal(cause)
    if content.startswith(ZIP):
        raise _refusal("holds a workbook or another archive; unpack it first")
    text = decode(content).rstrip("\x00\x1a").lstrip("\ufeff")
    if not (start := text.lstrip()):
        raise _refusal("is empty")
    for reader in readers:
        if found := reader(start):
            return found.checked()
    if "\x00" in text:
        raise _refusal("holds a NUL character, so it is no log or table; save it again as text")
    if start.startswith("{"):
        raise _refusal(NO_TABLE)
    bounds.within(len(text), LARGEST_TABLE, "characters for a table, and is no game’s log")
    if start.startswith("<") or "<table" in text.casefold():
        return [read_html(text)]
    if not any(mark in text for mark in "\t,;|"):
        text = GAPS.sub("\t", text)
    return [read_delimited(text, likeness)]


def debriefing_of(parsed: Parsed, inquiry: Inquiry, names: SideNames) -> Debriefing:
    return (
        parsed if isinstance(parsed, Debriefing) else read_tables(parsed, inquiry, names).checked()
    )


def _unzipped(content: bytes) -> bytes | None:
    """The one file in a ZIP archive, or None for a workbook."""
    bounds.within(content.count(b"PK\x01\x02"), bounds.MOST_PARTS, "files inside it")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if not WORKBOOKS.isdisjoint(archive.namelist()):
                return None
            entry = _only_file(archive)
            bounds.within(entry.file_size, bounds.LARGEST_UNPACKED, "bytes when unpacked")
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise _refusal("is packed by an unusual method; unpack it first")
            with archive.open(entry) as file:
                return file.read(entry.file_size)
    except DAMAGE as error:
        raise _refusal("is a damaged ZIP file or workbook, or has a password") from error


def _only_file(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    """What macOS adds to an archive begins with a period."""
    if "mission" in archive.namelist():
        raise _refusal("is a DCS mission or track; send debrief.log, from Saved Games\\DCS\\Logs")
    files = {
        entry: path.name.casefold()
        for entry in archive.infolist()
        if not entry.is_dir() and not (path := PurePosixPath(entry.filename)).name.startswith(".")
    }
    wanted = [entry for entry, name in files.items() if name == "debrief.log"] or [
        entry for entry, name in files.items() if not name.endswith(".acmi")
    ]
    if files and not wanted:
        raise _refusal(A_RECORDING)
    if len(wanted) != 1:
        raise _refusal(f"is a ZIP archive of {len(files)} files; send the one that has the losses")
    return wanted[0]


def _refusal(cause: str) -> BadFile:
    return BadFile(Fault("", cause))
