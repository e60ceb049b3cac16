"""A mission sheet's files, and the ZIP file that holds them all."""

import io
import json
from collections.abc import Iterator
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from wargame.formats.plain_text import Cell, csv_file
from wargame.tactical.sheet import overlay, summary
from wargame.tactical.sheet.contents import MissionSheet, listed

COLUMNS = (
    "side", "company", "call_sign", "type", "stands_for", "count", "wave", "arrives_minute",
    "starts_in", "march_order", "cross_attached", "heading", "grid", "latitude", "longitude",
)  # fmt: skip


def as_zip(sheet: MissionSheet, printable: str) -> bytes:
    """The same sheet gives the same bytes. An overlay needs a place on the globe."""
    files = {
        "sheet.html": printable.encode(),
        "sheet.txt": as_text(sheet).encode(),
        "forces.csv": csv_file([COLUMNS, *_rows(sheet)]),
    }
    for side, own in sheet.sides.items():
        if not own.secret:
            files[f"order-{side}.txt"] = f"{own.order.text}\n".encode()
    if center := sheet.center:
        features = overlay.as_geojson(sheet, center)
        files["overlay.geojson"] = json.dumps(features, ensure_ascii=False).encode()
        files["overlay.kml"] = overlay.as_kml(sheet, center)
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return packed.getvalue()


def as_text(sheet: MissionSheet) -> str:
    return "\n".join(_lines(sheet)) + "\n"


def _lines(sheet: MissionSheet) -> Iterator[str]:
    yield f"MISSION SHEET: {sheet.title}"
    yield f"Turn {sheet.turn}, {sheet.kind}\n"
    for heading, lines in summary.facts(sheet).items():
        yield f"{heading}: " + "\n    ".join(lines)
    yield "\nTO PLACE"
    for each in overlay.control_measures(sheet):
        owner = f" ({sheet.sides[each.side].name})" if each.side else ""
        yield f"{each.name}{owner}. {each.note}: {'; '.join(map(sheet.grid, each.points))}"
    for own in sheet.sides.values():
        yield f"\n{own.name.upper()}: {own.posture.replace('_', ' ')}"
        yield f"Fielded: {listed(own.fielded)}"
        yield from (f"{heading}: {line}" for heading, line in summary.support(own).items())
        for platoon in own.platoons:
            what = f"{platoon.call_sign}: {platoon.count} {platoon.plays_as}"
            where = f"{platoon.zone}, {sheet.grid(platoon.start)}, facing {platoon.heading:03}°"
            yield f"{what}. {where}. {summary.remarks(own, platoon)}".rstrip()
        if not own.secret:
            yield f"\n{own.order.text}"


def _rows(sheet: MissionSheet) -> Iterator[list[Cell]]:
    """A row for each platoon. Of a side whose plan is secret, one for each type."""
    for own in sheet.sides.values():
        for name, count in own.fielded.items() if own.secret else ():
            known: dict[str, Cell] = {"side": own.name, "type": name, "count": count}
            yield [known.get(column) for column in COLUMNS]
        for company in own.companies:
            for each in company.platoons:
                at = sheet.center.locate(each.start) if sheet.center else None
                yield [
                    *(own.name, company.call_sign, each.call_sign, each.plays_as, each.equipment),
                    *(each.count, each.wave, each.arrives, each.zone, each.march_order),
                    *("yes" if each.attached else None, each.heading, sheet.grid(each.start)),
                    *((at.latitude, at.longitude) if at else (None, None)),
                ]
