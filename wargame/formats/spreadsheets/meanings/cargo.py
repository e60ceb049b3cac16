"""Cargo, whose location is written as "aboard" and the name of its carrier."""

import re
from collections import defaultdict

from wargame.formats.spreadsheets.findings import Inquiry
from wargame.formats.spreadsheets.headings import Column
from wargame.formats.spreadsheets.meanings.units import UnitRow
from wargame.formats.spreadsheets.sheets import quoted

ABOARD = re.compile(r"aboard (.+)", re.IGNORECASE)


def aboard(carrier: str, formation: str | None = None) -> str:
    """The formation tells a carrier from its namesakes."""
    return f"aboard {carrier} ({formation})" if formation else f"aboard {carrier}"


def find_carriers(rows: list[UnitRow], inquiry: Inquiry) -> None:
    called = defaultdict(list)
    for row in (row for row in rows if row.hex):
        for text in (aboard(row.name), aboard(row.name, row.formation)):
            called[row.side, text.casefold()].append(row)
    for row in (row for row in rows if not row.hex):
        text = row.table.cell(row.number, Column.HEX).text
        if not (named := ABOARD.fullmatch(text)):
            continue
        found, place = called[row.side, text.casefold()], row.table.place(row.number, Column.HEX)
        if len(found) == 1:
            row.carrier = found[0]
        elif found:
            example = quoted(aboard(found[0].name, found[0].formation))
            inquiry.fault(place, f"several units are called {quoted(named[1])}; write {example}")
        else:
            cause = f"its side has no unit on the map called {quoted(named[1])}"
            inquiry.fault(place, f"{cause}; write the name in its carrier's row")
