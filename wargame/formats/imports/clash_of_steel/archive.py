"""Finding the game's seven files in a zip archive, however it was packed."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Mapping

from wargame.formats.faults import BadFile, Fault, reject
from wargame.formats.imports import bounds
from wargame.formats.imports.zips import ZIP_AGAIN, member_of, unreadable
from wargame.formats.spreadsheets.sheets import tidy
from wargame.formats.spreadsheets.workbooks import DAMAGE

MAP, SEAS, CLIMATES, CONTROL = "karte.cos", "seezone.cos", "wz.cos", "cntl.cos"
COUNTRIES, CITIES, UNITS = "country2.cos", "cityname.cos", "obn.cos"
HOLDS = {
    MAP: "the map",
    SEAS: "the sea zones",
    CLIMATES: "the weather zones",
    CONTROL: "who controls each hex",
    COUNTRIES: "the countries",
    CITIES: "the cities",
    UNITS: "the units",
}
NUMBERED_UNITS = re.compile(r"ob\d\.cos")
"""The layout's "obn" may well mean "ob" and a scenario's number."""
LARGEST_MEMBER = 32_000
"""A thousand units, and over four times the map."""
ALONE = f"is one of the files of Clash of Steel; zip {', '.join(HOLDS)}, and choose the zip"


def unpacked(content: bytes) -> dict[str, bytes] | None:
    """The seven files by their usual names, or None for an archive with no `.cos` file."""
    # Counted first, since opening an archive reads its whole directory.
    bounds.within(content.count(b"PK\x01\x02"), bounds.MOST_PARTS, "files inside it")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if not (found := _by_name(archive)):
                return None
            reject(_faults(found))
            return {
                name: member_of(archive, found[name][0], name, LARGEST_MEMBER) for name in HOLDS
            }
    except DAMAGE as error:
        if b".cos" in content[:2_000].lower():
            raise BadFile(Fault("", f"is a damaged zip archive; {ZIP_AGAIN}")) from error
        return None


def _by_name(archive: zipfile.ZipFile) -> dict[str, list[zipfile.ZipInfo]]:
    found = defaultdict(list)
    for entry in archive.infolist():
        name = re.split(r"[/\\]", entry.filename)[-1].casefold()
        # A Mac adds a "._" twin of each file.
        if name.endswith(".cos") and not name.startswith("._"):
            found[name].append(entry)
    numbered = [entry for name in found if NUMBERED_UNITS.fullmatch(name) for entry in found[name]]
    return ({UNITS: numbered} if numbered else {}) | found


def _faults(found: Mapping[str, list[zipfile.ZipInfo]]) -> Iterator[Fault]:
    for name, holds in HOLDS.items():
        if name not in found:
            yield Fault(name, f"is not in the zip; add it, since it holds {holds}")
            continue
        entry, *others = found[name]
        if rivals := [each for each in others if each.CRC != entry.CRC]:
            both = " and ".join(tidy(each.filename)[-80:] for each in (entry, rivals[0]))
            yield Fault(name, f"{both} differ; zip the files of one scenario only")
        elif entry.file_size > LARGEST_MEMBER:
            yield Fault(name, f"has more than the limit of {LARGEST_MEMBER:,} bytes when unpacked")
        elif cause := unreadable(entry):
            yield Fault(name, cause)
