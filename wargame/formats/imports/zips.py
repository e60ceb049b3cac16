"""Reading one file of a zip archive that anyone may have made."""

import zipfile

from wargame.formats.faults import BadFile, Fault
from wargame.formats.spreadsheets.workbooks import DAMAGE

ENCRYPTED = 1
ZIP_AGAIN = "zip the files again"


def unreadable(entry: zipfile.ZipInfo) -> str | None:
    """Why the file is not to be opened, if there is a reason."""
    if entry.flag_bits & ENCRYPTED:
        return f"has a password; {ZIP_AGAIN} without one"
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # zipfile cannot bound what the other methods unpack.
        return f"is not compressed by the usual method; {ZIP_AGAIN} with Deflate"
    return None


def member_of(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str, most: int) -> bytes:
    try:
        with archive.open(entry) as member:
            return member.read(most)
    except DAMAGE as error:
        raise BadFile(Fault(name, f"is damaged in the zip; {ZIP_AGAIN}")) from error
